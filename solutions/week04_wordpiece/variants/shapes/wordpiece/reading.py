"""Text to pieces with regular expressions and a search through the vocabulary."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy
import regex

_DROPPED = regex.compile(r"(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\ufffd]")
_IDEOGRAPH = regex.compile(
    "[\u4e00-\u9fff\u3400-\u4dbf\uf900-\ufaff\U00020000-\U0002a6df"
    "\U0002a700-\U0002b81f\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)
_WORD = regex.compile(r"[^\s\p{P}$+<=>^`|~]+|\S")


def pre_tokenize(text: str) -> Iterator[str]:
    text = unicodedata.normalize("NFD", _IDEOGRAPH.sub(r" \g<0> ", _DROPPED.sub("", text)))
    for match in _WORD.finditer(regex.sub(r"\p{Mn}", "", text)):
        yield match[0].replace("Σ", "σ").lower()


def segment(word: str, vocab: Collection[str], max_chars: int = 100) -> tuple[str, ...]:
    pieces: tuple[str, ...] = ()
    rest, marker = word, 0
    while len(word) <= max_chars:
        piece = max(filter(rest.startswith, vocab), key=len, default="")
        if len(piece) <= marker:
            break
        pieces += (piece,)
        if piece == rest:
            return pieces
        rest, marker = "##" + rest[len(piece) :], 2
    return ("[UNK]",)


class WordPieceTokenizer:
    def __init__(self, vocab: Sequence[str]) -> None:
        self.entries = tuple(vocab)

    def tokenize(self, text: str) -> Iterator[str]:
        for word in pre_tokenize(text):
            yield from segment(word, self.entries)

    def encode(self, text: str, pair: str | None = None) -> Iterator[numpy.int32]:
        yield self._id("[CLS]")
        for part in (text,) if pair is None else (text, pair):
            yield from map(self._id, self.tokenize(part))
            yield self._id("[SEP]")

    def decode(self, ids: Iterable[int]) -> str:
        framing = {int(self._id(special)) for special in ("[CLS]", "[SEP]", "[PAD]")}
        spaced = "".join(" " + self.entries[index] for index in ids if index not in framing)
        return spaced.replace(" ##", "").removeprefix(" ")

    def _id(self, piece: str) -> numpy.int32:
        return numpy.int32(self.entries.index(piece))
