"""Perplexity of a run of probabilities."""

import math
from collections.abc import Iterable


def perplexity(probabilities: Iterable[float]) -> float:
    """Return 2 to the power of the mean surprise."""
    values = list(probabilities)
    if not values:
        raise ValueError("no probabilities")
    if any(p == 0 for p in values):
        return math.inf
    return math.pow(2, sum(-math.log2(p) for p in values) / len(values))
