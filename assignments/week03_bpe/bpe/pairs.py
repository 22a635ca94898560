"""The small steps of BPE: count the words, count their pairs, merge one pair."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

END = "</w>"  # closes every word, as a symbol of its own: "low" starts as l o w </w>
Pair = tuple[str, str]


def count_words(text: str) -> dict[str, int]:
    """How often each word occurs in `text`.

    Any run of whitespace (as `str.isspace` has it) separates words, and nothing else does.
    Words are kept exactly as written, case and punctuation included.

    >>> count_words("low  lower low") == {"low": 2, "lower": 1}
    True
    """
    raise NotImplementedError


def count_pairs(words: Mapping[tuple[str, ...], int]) -> dict[Pair, int]:
    """How often each pair of neighbouring symbols occurs in `words`, which maps symbols to a count.

    Each occurrence adds the count of its word. Overlaps count: a a a holds (a, a) twice.
    The symbols are taken as given, and no pair reaches from one word into another.

    >>> count_pairs({("a", "a", "a", END): 5}) == {("a", "a"): 10, ("a", END): 5}
    True
    """
    raise NotImplementedError


def merge_pair(symbols: Sequence[str], pair: Pair) -> tuple[str, ...]:
    """`symbols` with every occurrence of `pair` joined into one symbol, from left to right.

    Only whole symbols match, and each takes part in at most one join.

    >>> merge_pair(("a", "a", "a", END), ("a", "a"))
    ('aa', 'a', '</w>')
    """
    raise NotImplementedError
