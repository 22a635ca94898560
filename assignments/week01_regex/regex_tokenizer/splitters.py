"""Two quick splitters of the kind that tutorials use. Both throw part of the text away."""

import re


def split_words(text: str) -> list[str]:
    """Lowercase `text` with `str.lower`, then list these, from left to right:

    - each run of ASCII letters;
    - each run of ASCII digits;
    - each single character that `re` counts as neither a word character nor whitespace.

    Everything else is dropped, and ends the run before it.

    >>> split_words("Tiny models learn, too!")
    ['tiny', 'models', 'learn', ',', 'too', '!']
    >>> split_words("café")
    ['caf']
    """
    raise NotImplementedError


def split_punctuation(text: str) -> list[str]:
    """Scanning left to right, cut `text` at whitespace, at `--` and at each of , . : ; ? _ ! " ( ) '

    Each `--` and each of those eleven characters is a piece of its own. Case is kept.
    Whitespace and empty pieces are dropped.

    >>> split_punctuation("Hello, world. Is this-- a test?")
    ['Hello', ',', 'world', '.', 'Is', 'this', '--', 'a', 'test', '?']
    >>> split_punctuation("a---b")
    ['a', '--', '-b']
    """
    raise NotImplementedError
