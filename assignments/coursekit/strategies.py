"""Hypothesis strategies for text, from characters that every supported Python classifies alike."""

import string
import unicodedata
from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

LETTERS = "abcABZéÉñßøİıΣσςΟжЯאبकहกあカ你好가ǅ"
MARKS = "\u0301\u0308\u0323\u093e\u0948\u0e31\u20dd\u3099"  # categories Mn, Mc and Me
DIGITS = "0179\u0663\u096b\uff12"  # category Nd
OTHER_NUMBERS = "²½Ⅷ"
COMPATIBILITY = "\ufb01\uff21\u212b\u2122\uf900"  # NFKC changes each of these
PUNCTUATION = string.punctuation + "’“—…¿«。।"
SYMBOLS = "€©±"
WHITESPACE = " \t\n\r\x0b\x0c\x85\xa0\u2003\u2028\u3000"
INVISIBLE = "\x00\x07\x7f\u200d\ufeff\ue000\ufffd"
EMOJI = "😀🎉👍🐍"
POOLS = (
    LETTERS,
    MARKS,
    DIGITS,
    OTHER_NUMBERS + COMPATIBILITY,
    PUNCTUATION,
    SYMBOLS + EMOJI,
    WHITESPACE,
    INVISIBLE,
)


def is_stable(char: str) -> bool:
    """Whether a test may use `char` without the grade depending on the version of Unicode."""
    category = unicodedata.category(char)
    settled = category == unicodedata.ucd_3_2_0.category(char) and category not in ("Cn", "Cs")
    return char in EMOJI or (settled and not "\x1c" <= char <= "\x1f")


def texts(*pools: str, min_size: int = 0, max_size: int = 20) -> st.SearchStrategy[str]:
    """Text in which each of `pools` (by default `POOLS`) is equally likely to give the next character."""
    characters = st.one_of([st.sampled_from(pool) for pool in pools or POOLS])
    return st.lists(characters, min_size=min_size, max_size=max_size).map("".join)


def merge_lists(alphabet: Sequence[Any], end: Any = None) -> st.SearchStrategy[list[tuple[Any, Any]]]:
    """Lists in which each side of a merge exists by then, and no two merges have the same result.

    Symbols are strings or bytes. `end` is one that closes a word, so nothing that ends in it stands on the left.
    """

    def build(choices: list[tuple[int, int]]) -> list[tuple[Any, Any]]:
        known = list(alphabet)
        merges = []
        for first, second in choices:
            lefts = [symbol for symbol in known if not (end and symbol.endswith(end))]
            rights = [*known, end] if end else known
            left, right = lefts[first % len(lefts)], rights[second % len(rights)]
            if left + right not in known:
                known.append(left + right)
                merges.append((left, right))
        return merges

    choice = st.integers(0, 11)
    return st.lists(st.tuples(choice, choice), min_size=1, max_size=8).map(build)
