"""Summing over every way to cut a word, and estimating the pieces' probabilities from those sums."""

import math
from collections import defaultdict
from collections.abc import Mapping


def log_likelihood(word: str, log_probs: Mapping[str, float]) -> float:
    """The logarithm of the summed probability of all segmentations of `word` into pieces.

    There is no `<unk>` here: a word with no segmentation gives `-inf`. The empty word gives 0.0. The answer
    is right even where the probability itself is too small for a float.

    >>> log_probs = {"a": math.log(1 / 4), "b": math.log(1 / 4), "ab": math.log(1 / 2)}
    >>> round(math.exp(log_likelihood("ab", log_probs)), 4)
    0.5625
    """
    raise NotImplementedError


def em_step(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> dict[str, float]:
    """The logarithm of each piece's share of the expected counts.

    Every segmentation of a word counts its pieces, weighted by the word's count and by the segmentation's
    share of the word's probability. Pieces that no segmentation uses are left out. Each character of the
    words is a piece.

    >>> log_probs = {"a": math.log(1 / 4), "b": math.log(1 / 4), "ab": math.log(1 / 2)}
    >>> updated = em_step({"ab": 2, "a": 1}, log_probs)
    >>> [round(29 * math.exp(updated[piece])) for piece in ("a", "b", "ab")]
    [11, 2, 16]
    """
    raise NotImplementedError
