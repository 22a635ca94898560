"""Encoding and decoding with a list of merges. Nothing is remembered between pieces."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .pieces import Pair, cut_specials, merge, pre_tokenize, spell
from .printable import to_printable


class ByteBPETokenizer:
    """A tokenizer that numbers its tokens as GPT-2 does."""

    def __init__(self, merges: Sequence[Pair], specials: Sequence[str] = ()) -> None:
        self._merges = list(merges)
        self._specials = list(specials)
        ordinary = sorted((bytes([byte]) for byte in range(256)), key=to_printable)
        ordinary += [left + right for left, right in self._merges]
        self._ids = {token: number for number, token in enumerate(ordinary)}
        self._special_ids = {special: len(ordinary) + index for index, special in enumerate(self._specials)}
        self._tokens = ordinary + [special.encode("utf-8") for special in self._specials]

    def _encode_piece(self, piece: str) -> list[int]:
        symbols = spell(piece)
        while True:
            pairs = set(pairwise(symbols))
            earliest = next((pair for pair in self._merges if pair in pairs), None)
            if earliest is None:
                return [self._ids[symbol] for symbol in symbols]
            symbols = merge(symbols, earliest)

    def encode(self, text: str, *, allow_specials: bool = False) -> list[int]:
        """Return the ids of the text. Specials are plain text unless allowed."""
        ids: list[int] = []
        for stretch, special in cut_specials(text, self._specials if allow_specials else ()):
            for piece in pre_tokenize(stretch):
                ids += self._encode_piece(piece)
            if special is not None:
                ids.append(self._special_ids[special])
        return ids

    def decode(self, ids: list[int]) -> str:
        """Return the text of the ids, with U+FFFD for bytes that are not UTF-8."""
        for number in ids:
            if not 0 <= number < len(self._tokens):
                raise IndexError(f"no token has id {number}")
        return b"".join(self._tokens[number] for number in ids).decode("utf-8", errors="replace")

    def encode_stream(self, chunks: Iterable[str]) -> Iterator[int]:
        """Lazily yield the ids of the joined chunks."""
        waiting = ""
        for chunk in chunks:
            pieces = pre_tokenize(waiting + chunk)
            # More text can change the last two pieces: "'" and "l" may yet become "'ll".
            for piece in pieces[:-2]:
                yield from self._encode_piece(piece)
            waiting = "".join(pieces[-2:])
        yield from self.encode(waiting)
