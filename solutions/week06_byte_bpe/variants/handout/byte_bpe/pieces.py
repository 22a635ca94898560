"""Cutting text into pieces, and pieces into symbols."""

from collections.abc import Sequence

import regex

Pair = tuple[bytes, bytes]

PATTERN = regex.compile(r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+")


def pre_tokenize(text: str) -> list[str]:
    """Return the matches of GPT-2's pattern, from left to right."""
    return [match.group() for match in PATTERN.finditer(text)]


def cut_specials(text: str, specials: Sequence[str]) -> list[tuple[str, str | None]]:
    """Return each stretch with the special that follows it, or None for the last."""
    parts: list[tuple[str, str | None]] = []
    start = position = 0
    while position < len(text):
        found = [special for special in specials if text.startswith(special, position)]
        if found:
            longest = max(found, key=len)
            parts.append((text[start:position], longest))
            start = position = position + len(longest)
        else:
            position += 1
    parts.append((text[start:], None))
    return parts


def spell(piece: str) -> list[bytes]:
    """Return one symbol for each UTF-8 byte."""
    return [bytes([byte]) for byte in piece.encode("utf-8")]


def merge(symbols: list[bytes], pair: Pair) -> list[bytes]:
    """Join the pair wherever it occurs, from left to right."""
    merged: list[bytes] = []
    position = 0
    while position < len(symbols):
        if tuple(symbols[position : position + 2]) == pair:
            merged.append(pair[0] + pair[1])
            position += 2
        else:
            merged.append(symbols[position])
            position += 1
    return merged
