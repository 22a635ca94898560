"""Find special tokens in raw text, before a tokenizer can break them up."""

import re
from collections.abc import Iterable


def split_specials(text: str, specials: Iterable[str]) -> list[str]:
    """Cut each special out of `text` as a piece of its own. No special is the empty string.

    The special that starts leftmost is cut first; of several that start there, the longest. The search
    goes on from its end. Each stretch around the specials stays one piece, so the pieces join to `text`.
    No piece is empty.

    >>> split_specials("The end.<|endoftext|> Next", ["<|endoftext|>"])
    ['The end.', '<|endoftext|>', ' Next']
    >>> split_specials("xabcabx", ["bc", "ab", "abc"])
    ['x', 'abc', 'ab', 'x']
    """
    raise NotImplementedError
