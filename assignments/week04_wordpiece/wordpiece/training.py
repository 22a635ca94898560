"""Learn a WordPiece vocabulary from word counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

Pair = tuple[str, str]
Symbols = tuple[str, ...]


def pair_scores(words: Mapping[Symbols, int]) -> dict[Pair, float]:
    """The score of each pair of adjacent symbols: count(pair) / (count(left) * count(right)).

    `words` maps the symbols of a word to how often the word occurs, which weights all three counts.
    Overlapping pairs count, and so do the symbols of one-symbol words.

    >>> pair_scores({("a", "##b"): 1, ("a",): 3})
    {('a', '##b'): 0.25}
    """
    raise NotImplementedError


def train(
    word_counts: Mapping[str, int],
    vocab_size: int,
    specials: Sequence[str] = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"),
) -> list[str]:
    """A vocabulary: the specials as given, the starting symbols that occur, sorted, then each merge's result.

    A word starts as its first character, then `##` before each other. Each round merges the pair
    with the best score in every word, left to right; the right symbol loses its `##`. Scores compare
    as exact fractions, and of equal ones the smallest pair wins. Training stops at `vocab_size`
    entries, or when no pair is left.

    Raises ValueError if `vocab_size` has no room for the specials and the starting symbols.

    >>> train({"hug": 2, "up": 1}, 8, specials=["[UNK]"])
    ['[UNK]', '##g', '##p', '##u', 'h', 'u', 'up', '##ug']
    """
    raise NotImplementedError
