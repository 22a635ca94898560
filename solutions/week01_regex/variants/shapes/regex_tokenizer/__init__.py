"""A right solution with no regular expressions, giving generators, tuples, deques and NumPy integers."""

import string
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal

import numpy as np


class UnknownFormError(ValueError):
    pass


class Text(str):
    pass


def normalize(
    text: str, form: Literal["NFC", "NFD", "NFKC", "NFKD"] = "NFC", lowercase: bool = False
) -> Text:
    if form not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise UnknownFormError(form)
    for step in (str, str.lower) if lowercase else (str,):
        text = unicodedata.normalize(form, step(text))
    return Text(text)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc", "Me")


def split_characters(text: str) -> tuple[str, ...]:
    starts = [index for index, char in enumerate(text) if index == 0 or not _is_mark(char)]
    return tuple(text[start:end] for start, end in pairwise([*starts, len(text)]))


def _kind(char: str) -> str:
    if char in string.ascii_lowercase:
        return "letter"
    if char in string.digits:
        return "digit"
    return "dropped" if char.isalnum() or char.isspace() or char == "_" else "single"


def split_words(text: str) -> Iterator[str]:
    for kind, run in groupby(text.lower(), _kind):
        if kind == "single":
            yield from run
        elif kind != "dropped":
            yield "".join(run)


def split_punctuation(text: str) -> deque[str]:
    for separator in ("--", *",.:;?_!\"()'"):
        text = text.replace(separator, f" {separator} ")
    return deque(text.split())


def _continues(first: str, char: str, following: str) -> bool:
    if first.isalpha():
        return char.isalpha() or _is_mark(char) or (char in "'’" and following.isalpha())
    if first.isdecimal():
        return char.isdecimal() or (char in ".," and following.isdecimal())
    return char.isspace() if first.isspace() else _is_mark(char)


def _bounds(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in range(1, len(text) + 1):
        if end == len(text) or not _continues(text[start], text[end], text[end + 1 : end + 2]):
            yield start, end
            start = end


def tokenize(text: str) -> Iterator[str]:
    return (text[start:end] for start, end in _bounds(text))


def token_spans(text: str) -> Iterator[list[np.int64]]:
    return ([np.int64(start), np.int64(end)] for start, end in _bounds(text) if not text[start].isspace())
