"""A vocabulary that is built from sorted runs and searched by bisection."""

import heapq
import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise

import numpy as np

UNK = "<unk>"


class VocabError(ValueError):
    pass


class NoSuchId(IndexError):
    pass


def build_vocab(
    tokens: Iterable[str], *, min_count: int = 1, max_size: int | None = None, specials: Sequence[str] = ()
) -> Iterator[str]:
    given = (UNK, *specials)
    reserved = sorted(set(given), key=given.index)
    runs = [(-len(list(run)), token) for token, run in groupby(sorted(tokens)) if token not in given]
    room = len(runs) if max_size is None else max_size - len(reserved)
    if room < 0:
        raise VocabError
    yield from reserved
    yield from sorted(token for negated, token in heapq.nsmallest(room, runs) if -negated >= min_count)


class Vocab:
    __slots__ = ("entries", "ordered")

    def __init__(self, tokens: Sequence[str]) -> None:
        self.entries = tuple(tokens)
        self.ordered = sorted((token, index) for index, token in enumerate(tokens))
        if self.entries[:1] != (UNK,) or any(a == b for (a, _), (b, _) in pairwise(self.ordered)):
            raise VocabError

    def _find(self, token: str) -> int:
        at = bisect_left(self.ordered, (token, 0))
        return next((index for found, index in self.ordered[at : at + 1] if found == token), 0)

    def _marker(self, name: str) -> int:
        if index := self._find(f"<|{name}|>"):
            return index
        raise VocabError(name)

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, token: str) -> bool:
        return token in self.entries

    def encode(self, tokens: Iterable[str]) -> tuple[np.int32, ...]:
        return tuple(np.int32(self._find(token)) for token in tokens)

    def decode(self, ids: Iterable[int]) -> Iterator[str]:
        for index in ids:
            if index not in range(len(self)):
                raise NoSuchId(index)
            yield self.entries[index]

    def oov_rate(self, tokens: Iterable[str]) -> Fraction:
        unknown = [not self._find(token) for token in tokens]
        return Fraction(sum(unknown), len(unknown) or 1)

    def to_json(self) -> str:
        return json.dumps(self.entries, ensure_ascii=False, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Vocab":
        return cls(tuple(json.loads(text)))

    def encode_chat(self, messages: Iterable[tuple[str, str]]) -> Iterator[int]:
        for role, content in messages:
            yield self._marker(role)
            for word in content.split():
                yield 0 if word[:2] + word[-2:] == "<||>" else self._find(word)
            yield self._marker("endoftext")
