"""Counting words and pairs, and merging a pair."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

END = "</w>"
Pair = tuple[str, str]


def count_words(text: str) -> dict[str, int]:
    """Count the whitespace-separated words of `text`."""
    return dict(Counter(text.split()))


def count_pairs(words: Mapping[tuple[str, ...], int]) -> dict[Pair, int]:
    """Count neighbouring symbols, each occurrence weighted by its word's count."""
    counts: dict[Pair, int] = {}
    for symbols, count in words.items():
        for pair in pairwise(symbols):
            counts[pair] = counts.get(pair, 0) + count
    return counts


def merge_pair(symbols: Sequence[str], pair: Pair) -> tuple[str, ...]:
    """Join every occurrence of `pair`, from left to right."""
    merged: list[str] = []
    i = 0
    while i < len(symbols):
        if tuple(symbols[i : i + 2]) == pair:
            merged.append(pair[0] + pair[1])
            i += 2
        else:
            merged.append(symbols[i])
            i += 1
    return tuple(merged)
