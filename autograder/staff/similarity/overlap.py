"""Add up what submissions share, for a few of them at a time. A table of all pairs would not fit in memory."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

K = TypeVar("K", bound=Hashable)
Numbers = NDArray[np.float32]
Indexes = NDArray[np.int32]

# How many submissions and how many hashes are worked on at once.
_ROWS = 128
_HASHES = 512


def holders_of(sets: Iterable[Iterable[K]]) -> dict[K, Indexes]:
    """For each key, the positions of the sets that have it."""
    holders: dict[K, list[int]] = {}
    for index, keys in enumerate(sets):
        for key in keys:
            holders.setdefault(key, []).append(index)
    return {key: np.array(indexes, np.int32) for key, indexes in holders.items()}


class Overlap:
    """Every list of weights has one number for each hash, in the order of `holders`."""

    def __init__(self, sets: Sequence[frozenset[int]]) -> None:
        self._sets = sets
        self.holders = dict(sorted(holders_of(sets).items()))
        self._places = {
            key: place for place, (key, indexes) in enumerate(self.holders.items()) if len(indexes) > 1
        }

    def totals(self, weights: Numbers) -> Numbers:
        """The weight of each submission's hashes."""
        totals = np.zeros(len(self._sets))
        for indexes, weight in zip(self.holders.values(), weights, strict=True):
            totals[indexes] += weight
        return totals.astype(np.float32)

    def shared(self, *weightings: Numbers) -> Iterator[tuple[slice, Numbers]]:
        """Some rows of the table of pairs, with the weight that each pair shares by each of the weightings.

        A submission shares nothing with itself or with those before it, so each pair is counted once.
        """
        count = len(self._sets)
        for start in range(0, count, _ROWS):
            rows = slice(start, min(start + _ROWS, count))
            keys = sorted(self._places.keys() & frozenset().union(*self._sets[rows]))
            tables = np.zeros((len(weightings), rows.stop - start, count), np.float32)
            for at in range(0, len(keys), _HASHES):
                some = keys[at : at + _HASHES]
                has = np.zeros((len(some), count), np.float32)
                for line, key in zip(has, some, strict=True):
                    line[self.holders[key]] = 1
                places = [self._places[key] for key in some]
                for table, weights in zip(tables, weightings, strict=True):
                    table[:, start:] += (has[:, rows].T * weights[places]) @ has[:, start:]
            yield rows, np.triu(tables, start + 1)
