"""Learn merges of bytes from text."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .pieces import Pair, pre_tokenize


def train(text: str, num_merges: int, specials: Sequence[str] = ()) -> list[Pair]:
    """Up to `num_merges` merges, in the order learned. A negative number is a ValueError.

    Cuts the specials out (leftmost first, then longest first), pre-tokenizes each stretch between them,
    and spells each piece as its UTF-8 bytes, with no end symbol. Each round counts the pairs inside the
    pieces, overlaps included, and merges the most frequent from left to right, even one seen once.
    The greatest pair of byte strings wins a tie. Stops early when no pair is left.

    >>> train("ab<|e|>ab ab", 10, ["<|e|>"])
    [(b'a', b'b'), (b' ', b'ab')]
    """
    raise NotImplementedError
