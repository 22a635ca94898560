"""Scanning text, and GPT-2's file format."""

import io
from collections.abc import Iterator, Sequence

import regex

RULE = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


class FormatError(ValueError):
    pass


def pre_tokenize(text: str) -> Iterator[str]:
    return (match[0] for match in regex.finditer(RULE, text))


def scan(text: str, specials: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each stretch, with the special that ends it or else an empty string."""
    while found := [special for special in specials if special in text]:
        first = min(found, key=lambda special: (text.find(special), -len(special)))
        stretch, _, text = text.partition(first)
        yield stretch, first
    yield text, ""


def make_alphabet() -> str:
    spare = iter(range(0x100, 0x200))
    return "".join(chr(next(spare) if b <= 32 or 127 <= b <= 160 or b == 173 else b) for b in range(256))


ALPHABET = make_alphabet()


def to_printable(data: bytes) -> str:
    return data.decode("latin-1").translate(ALPHABET)


def from_printable(text: str) -> bytes:
    values = [ALPHABET.find(char) for char in text]
    if -1 in values:
        raise FormatError(text)
    return bytes(values)


def parse_merges(text: str) -> Iterator[list[bytes]]:
    for number, line in enumerate(io.StringIO(text)):
        line = line.rstrip("\r\n")
        if not line or (number == 0 and line.startswith("#version")):
            continue
        sides = line.split(" ")
        if len(sides) != 2:
            raise FormatError(line)
        yield [from_printable(side) for side in sides]
