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
    ### BEGIN SOLUTION
    return _forward(len(word), _edges(word, log_probs))[-1]
    ### END SOLUTION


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
    ### BEGIN SOLUTION
    expected: defaultdict[str, float] = defaultdict(float)
    for word, count in word_counts.items():
        length, edges = len(word), _edges(word, log_probs)
        before = _forward(length, edges)
        mirrored = [(length - end, length - start, score) for start, end, score in reversed(edges)]
        after = _forward(length, mirrored)[::-1]
        for start, end, score in edges:
            expected[word[start:end]] += count * math.exp(before[start] + score + after[end] - before[-1])
    # A count that has underflowed to 0 has no logarithm.
    return log_shares({piece: count for piece, count in expected.items() if count})
    ### END SOLUTION


### BEGIN SOLUTION
# A piece in its place: start, end and score.
_Edge = tuple[int, int, float]


def log_shares(counts: Mapping[str, float]) -> dict[str, float]:
    """The logarithm of each count's share of their sum."""
    total = math.fsum(counts.values())
    return {piece: math.log(count) - math.log(total) for piece, count in counts.items()}


def _edges(word: str, log_probs: Mapping[str, float]) -> list[_Edge]:
    """Every occurrence of a piece in `word`, ordered by where it ends."""
    return [
        (start, end, log_probs[word[start:end]])
        for end in range(len(word) + 1)
        for start in range(end)
        if word[start:end] in log_probs
    ]


def _forward(length: int, edges: list[_Edge]) -> list[float]:
    """The log probability of all paths from 0 to each position. Edges into a position precede those out of it."""
    sums = [0.0] + [-math.inf] * length
    for start, end, score in edges:
        sums[end] = _log_add(sums[end], sums[start] + score)
    return sums


def _log_add(first: float, second: float) -> float:
    """log(exp(first) + exp(second)), with the larger term factored out so that it cannot underflow."""
    low, high = sorted((first, second))
    return high if low == -math.inf else high + math.log1p(math.exp(low - high))


### END SOLUTION
