"""Sum up a model's predictions in one number."""

import math
from collections.abc import Iterable


def perplexity(probabilities: Iterable[float]) -> float:
    """2 to the power of the mean of -log2 p, without underflow however many there are.

    It is `math.inf` if any probability is 0, and a ValueError if there are none.
    Each probability is 0 or at least 1e-300.

    >>> perplexity([0.5, 0.125])
    4.0
    """
    raise NotImplementedError
