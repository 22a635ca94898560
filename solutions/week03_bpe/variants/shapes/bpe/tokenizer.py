"""Segmenting by replaying every merge in order."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from .steps import END, Pair, merge_pair


def segment(word: str, merges: Iterable[Pair]) -> tuple[str, ...]:
    symbols: tuple[str, ...] = (*word, END)
    for pair in merges:
        symbols = tuple(merge_pair(symbols, pair))
    return symbols


class BPETokenizer:
    def __init__(self, alphabet: Iterable[str], merges: Iterable[Pair]) -> None:
        self._merges = tuple(merges)
        self._tokens = ["<unk>", END]
        for token in [*sorted(alphabet), *map("".join, self._merges)]:
            if token not in self._tokens:
                self._tokens.append(token)

    @property
    def vocab(self) -> tuple[str, ...]:
        return tuple(self._tokens)

    def tokenize(self, text: str) -> Iterator[str]:
        for word in text.split():
            for piece in segment(word, self._merges):
                yield piece if piece in self._tokens else "<unk>"

    def encode(self, text: str) -> NDArray[np.int32]:
        return np.fromiter(map(self._tokens.index, self.tokenize(text)), dtype=np.int32)

    def decode(self, ids: Iterable[int]) -> str:
        return "".join(self._tokens[number].replace(END, " ") for number in ids).rstrip()
