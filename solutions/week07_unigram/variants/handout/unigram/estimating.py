"""Likelihoods and expectation maximisation."""

import math
from collections.abc import Mapping


def log_add(x: float, y: float) -> float:
    """Add two probabilities that are held as logarithms."""
    x, y = max(x, y), min(x, y)
    return x if y == -math.inf else x + math.log(1 + math.exp(y - x))


def log_shares(counts: Mapping[str, float]) -> dict[str, float]:
    """Return the logarithm of each count's share of their sum."""
    total = math.fsum(counts.values())
    return {piece: math.log(count) - math.log(total) for piece, count in counts.items()}


def log_likelihood(word: str, log_probs: Mapping[str, float]) -> float:
    """Return the logarithm of the summed probability of all segmentations."""
    sums = [0.0] + [-math.inf] * len(word)
    for end in range(1, len(word) + 1):
        for start in range(end):
            if word[start:end] in log_probs:
                sums[end] = log_add(sums[end], sums[start] + log_probs[word[start:end]])
    return sums[-1]


def em_step(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> dict[str, float]:
    """Return the logarithm of each piece's share of all expected counts."""
    expected: dict[str, float] = {}
    for word, count in sorted(word_counts.items()):
        before = [log_likelihood(word[:i], log_probs) for i in range(len(word) + 1)]
        after = [log_likelihood(word[j:], log_probs) for j in range(len(word) + 1)]
        for i in range(len(word)):
            for j in range(i + 1, len(word) + 1):
                piece = word[i:j]
                if piece in log_probs:
                    share = math.exp(before[i] + log_probs[piece] + after[j] - before[-1])
                    expected[piece] = expected.get(piece, 0.0) + count * share
    return log_shares({piece: count for piece, count in expected.items() if count > 0})
