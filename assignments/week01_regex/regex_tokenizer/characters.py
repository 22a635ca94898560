"""Characters: the ways to spell one, and the marks that belong to it."""

import unicodedata
from typing import Literal

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]


def normalize(text: str, form: Form = "NFC", lowercase: bool = False) -> str:
    r"""Put `text` in the Unicode normalisation form `form`.

    `form` is exactly "NFC", "NFD", "NFKC" or "NFKD"; anything else is a ValueError.
    With `lowercase`, apply the form, then `str.lower`, then the form again. Nothing else changes.

    >>> normalize("Cafe\u0301") == "Caf\u00e9"
    True
    >>> normalize("Brand\u2122", "NFKC", lowercase=True)
    'brandtm'
    """
    raise NotImplementedError


def split_characters(text: str) -> list[str]:
    r"""Cut `text` into characters, each with all the marks (category M) that follow it.

    Any character can carry marks, whitespace too. Marks at the very start form one piece.
    The pieces join to `text`: nothing is dropped or normalised.

    >>> split_characters("ne\u0301e!") == ["n", "e\u0301", "e", "!"]
    True
    """
    raise NotImplementedError
