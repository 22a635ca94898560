"""Counting, merging, and a trainer that recounts each changed word and scans for the best pair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from types import MappingProxyType

import numpy as np

END = "</w>"
Pair = tuple[str, str]


class SettingError(ValueError):
    pass


def count_words(text: str) -> Mapping[str, np.int64]:
    return MappingProxyType({word: np.int64(count) for word, count in Counter(text.split()).items()})


def count_pairs(words: Mapping[tuple[str, ...], int]) -> Mapping[Pair, Fraction]:
    counts: defaultdict[Pair, Fraction] = defaultdict(Fraction, {(END, END): Fraction(0)})
    for symbols, count in words.items():
        for pair, times in Counter(pairwise(symbols)).items():
            counts[pair] += times * count
    return counts


def merge_pair(symbols: Sequence[str], pair: Pair) -> Iterator[str]:
    at = 0
    while at < len(symbols):
        width = 2 if symbols[at : at + 2] == pair else 1
        yield "".join(symbols[at : at + width])
        at += width


def train(word_counts: Mapping[str, int], num_merges: int, *, ties: str = "smallest") -> Iterator[list[str]]:
    if num_merges < 0 or ties not in {"smallest", "greatest"}:
        raise SettingError(num_merges, ties)
    spelling = {word: (*word, END) for word in word_counts}
    counts: Counter[Pair] = Counter()
    found_in: defaultdict[Pair, set[str]] = defaultdict(set)

    def tally(word: str, sign: int) -> None:
        for pair in pairwise(spelling[word]):
            counts[pair] += sign * word_counts[word]
            found_in[pair].add(word)
            if not counts[pair]:
                del counts[pair]

    for word in spelling:
        tally(word, +1)
    for _ in range(num_merges):
        if not counts:
            return
        if ties == "smallest":
            best = min(counts, key=lambda pair: (-counts[pair], pair))
        else:
            best = max(counts, key=lambda pair: (counts[pair], pair))
        for word in list(found_in[best]):
            tally(word, -1)
            spelling[word] = tuple(merge_pair(spelling[word], best))
            tally(word, +1)
        yield list(best)
