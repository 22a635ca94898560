"""Learn a list of merges from word counts."""

from collections.abc import Mapping
from itertools import pairwise

from .pairs import END, Pair


def train(word_counts: Mapping[str, int], num_merges: int, *, ties: str = "smallest") -> list[Pair]:
    """The first `num_merges` merges that BPE learns from `word_counts`, in order.

    Each word starts as its characters and END. Each round merges the most frequent pair in every
    word, even a pair seen once. Training stops early when no pair is left.

    Of equally frequent pairs the smallest wins, or with ties="greatest" the greatest; pairs compare
    as tuples of strings. Any other `ties`, or a negative `num_merges`, is a ValueError.

    >>> train({"low": 3, "lower": 2, "newest": 2}, 3)
    [('l', 'o'), ('lo', 'w'), ('low', '</w>')]
    >>> train({"ab": 1}, 10, ties="greatest")
    [('b', '</w>'), ('a', 'b</w>')]
    """
    raise NotImplementedError
