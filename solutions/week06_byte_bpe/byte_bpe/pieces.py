"""Cut text into pieces. Helpers that training and encoding share belong here too."""

### BEGIN SOLUTION
from collections.abc import Sequence

### END SOLUTION
import regex

Pair = tuple[bytes, bytes]

PATTERN = regex.compile(r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+")


def pre_tokenize(text: str) -> list[str]:
    """The matches of PATTERN, GPT-2's rule, from left to right. They join to `text`.

    >>> pre_tokenize("I'll pay  $20!")
    ['I', "'ll", ' pay', ' ', ' $', '20', '!']
    """
    ### BEGIN SOLUTION
    return PATTERN.findall(text)
    ### END SOLUTION


### BEGIN SOLUTION
def split_specials(text: str, specials: Sequence[str]) -> list[str]:
    """Stretches of text, perhaps empty, at the even positions, and the specials between them at the odd."""
    if not specials:
        return [text]  # an empty pattern would match everywhere
    longest_first = sorted(specials, key=len, reverse=True)
    choices = "|".join(map(regex.escape, longest_first))
    return regex.split(f"({choices})", text)


def spell(piece: str) -> list[bytes]:
    """One symbol for each byte of the piece."""
    return [bytes([byte]) for byte in piece.encode()]


def merge_pair(symbols: list[bytes], pair: Pair) -> list[bytes]:
    """Join every occurrence of `pair`, from left to right."""
    merged: list[bytes] = []
    for symbol in symbols:
        # A joined symbol is longer than the pair's left side, so it is never joined again.
        if merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
        else:
            merged.append(symbol)
    return merged


### END SOLUTION
