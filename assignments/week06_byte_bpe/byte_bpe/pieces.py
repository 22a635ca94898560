"""Cut text into pieces. Helpers that training and encoding share belong here too."""

import regex

Pair = tuple[bytes, bytes]

PATTERN = regex.compile(r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+")


def pre_tokenize(text: str) -> list[str]:
    """The matches of PATTERN, GPT-2's rule, from left to right. They join to `text`.

    >>> pre_tokenize("I'll pay  $20!")
    ['I', "'ll", ' pay', ' ', ' $', '20', '!']
    """
    raise NotImplementedError
