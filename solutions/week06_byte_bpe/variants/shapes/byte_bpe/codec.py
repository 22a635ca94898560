"""A tokenizer that tries every merge in turn, and cuts streams where whitespace begins."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
import regex

from .learning import join_in_place, symbols_of
from .text import ALPHABET, pre_tokenize, scan


class UnknownId(IndexError):
    pass


class ByteBPETokenizer:
    def __init__(self, merges: Sequence[tuple[bytes, bytes]], specials: Sequence[str] = ()) -> None:
        self.merges, self.specials = tuple(merges), tuple(specials)
        order = sorted(range(256), key=lambda byte: ALPHABET[byte])
        self.table = [bytes([byte]) for byte in order] + [b"".join(pair) for pair in merges]
        self.table += [special.encode("utf-8") for special in self.specials]
        self.word = lru_cache(maxsize=4096)(self.work_out)

    def work_out(self, piece: str) -> tuple[np.int32, ...]:
        row = symbols_of(piece)
        for left, right in self.merges:
            join_in_place(row, left, right)
        return tuple(np.int32(self.table.index(symbol)) for symbol in row)

    def encode(self, text: str, *, allow_specials: bool = False) -> Iterator[int]:
        for stretch, special in scan(text, self.specials if allow_specials else ()):
            for piece in pre_tokenize(stretch):
                yield from map(int, self.word(piece))
            if special:
                yield 256 + len(self.merges) + self.specials.index(special)

    def decode(self, ids: Sequence[int]) -> str:
        data = bytearray()
        for i in ids:
            if i < 0 or i >= len(self.table):
                raise UnknownId(i)
            data += self.table[i]
        return str(data, "utf-8", "replace")

    def encode_stream(self, chunks: Iterable[str]) -> Iterator[np.int64]:
        return map(np.int64, (i for part in self.recut(chunks) for i in self.encode(part)))

    def recut(self, chunks: Iterable[str]) -> Iterator[str]:
        buffer = ""
        for count, chunk in enumerate(chunks, 1):
            buffer += chunk
            if count % 3 == 0:
                *done, buffer = regex.split(r"(?<=\S)(?=\s)", buffer)
                yield from done
        yield buffer
