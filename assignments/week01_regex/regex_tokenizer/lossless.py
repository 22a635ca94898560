"""A tokenizer for any script that loses nothing, and the positions of its tokens."""

import regex


def tokenize(text: str) -> list[str]:
    """Cut `text` into tokens that join to give `text` again.

    At each position, take the longest match of the first rule that applies:

    1. a word: a letter (category L), then letters and marks (category M); an apostrophe,
       ' or ’ (U+2019), stays inside when a letter comes next;
    2. a number: decimal digits (category Nd); . or , stays inside when a digit comes next;
    3. a run of whitespace;
    4. any one character, with the marks that follow it.

    >>> tokenize("Don't  pay 1,234.50.")
    ["Don't", '  ', 'pay', ' ', '1,234.50', '.']
    """
    raise NotImplementedError


def token_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each token of `tokenize(text)`, in order, except the runs of whitespace.

    Positions are indices into `text` as given, so that `text[start:end]` is the token.

    >>> token_spans("Don't  pay 1,234.50.")
    [(0, 5), (7, 10), (11, 19), (19, 20)]
    """
    raise NotImplementedError
