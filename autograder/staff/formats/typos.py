"""Tell a typing mistake from a name that is meant to be different."""

import re
from difflib import SequenceMatcher
from os.path import commonprefix

import regex

from .tables import folded

_KINDS = ("team", "group", "section", "class")
_NEARLY_THE_SAME = 0.85  # the ratio of `difflib` from which a word counts as a misspelling of another


def words_of(text: str) -> list[str]:
    """Words and numbers, so `LabA-01` has the words lab, a and 1."""
    spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", text)
    words: list[str] = regex.findall(r"\d+|[\p{L}\p{M}]+|\p{So}|[+]", folded(spaced))
    return [word.lstrip("0") or "0" for word in words]


def is_one_typo(one: str, other: str) -> bool:
    """Whether one letter was added, left out or changed, or two were swapped."""
    # Remove what the two share at the start, and then, with both reversed, what they share at the end.
    start = len(commonprefix([one, other]))
    one, other = one[start:][::-1], other[start:][::-1]
    end = len(commonprefix([one, other]))
    one, other = one[end:], other[end:]
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])


def is_misspelt(word: str, right: str) -> bool:
    """Numbers and very short words are labels, in which every character counts."""
    if min(len(word), len(right)) < 3 or word == right or re.fullmatch(r"\d+|[ivx]+", word):
        return False
    if len(word) == len(right) == 3:
        return is_one_typo(word, right) and sorted(word) == sorted(right)
    return is_one_typo(word, right) or SequenceMatcher(None, word, right).ratio() >= _NEARLY_THE_SAME


def label_words(name: str) -> list[str]:
    """The words that tell one group or section from another. `Team 1` is `1`."""
    words = words_of(name)
    return [word for word in words if word not in _KINDS] or words


def is_respelt(one: list[str], other: list[str]) -> bool:
    """Whether only spaces, punctuation or leading zeros differ."""
    return "".join(one) == "".join(other) and numbers_in(one) == numbers_in(other)


def numbers_in(words: list[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word.isdecimal())


def is_mistyped(one: list[str], other: list[str]) -> bool:
    """Whether one word is misspelt. In `laba` and `labb` the last letter is a label."""
    if len(one) != len(other):
        return False
    different = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    if len(different) != 1:
        return False
    ((a, b),) = different
    is_label = a[:-1] == b[:-1] and {a[-1], b[-1]} <= set("abcdef")
    return not is_label and is_misspelt(a, b)
