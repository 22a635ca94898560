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
    ### BEGIN SOLUTION
    return {pair: float(score) for pair, score in _exact_scores(words).items()}
    ### END SOLUTION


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
    ### BEGIN SOLUTION
    words = {_starting_symbols(word): count for word, count in word_counts.items()}
    alphabet = {symbol for symbols in words for symbol in symbols}
    vocab = [*specials, *sorted(alphabet)]
    if vocab_size < len(vocab):
        raise ValueError(f"The specials and starting symbols need {len(vocab)} entries, not {vocab_size}.")

    while len(vocab) < vocab_size:
        # A merge lowers the counts of its two symbols, so it moves scores even in words that it leaves alone.
        scores = _exact_scores(words)
        if not scores:
            break
        best = min(scores, key=lambda pair: (-scores[pair], pair))
        words = {_merge(symbols, best): count for symbols, count in words.items()}
        vocab.append(_join(best))
    return vocab
    ### END SOLUTION


### BEGIN SOLUTION
def _exact_scores(words: Mapping[Symbols, int]) -> dict[Pair, Fraction]:
    symbol_counts: Counter[str] = Counter()
    pair_counts: Counter[Pair] = Counter()
    for symbols, count in words.items():
        for symbol in symbols:
            symbol_counts[symbol] += count
        for pair in pairwise(symbols):
            pair_counts[pair] += count
    return {
        (left, right): Fraction(together, symbol_counts[left] * symbol_counts[right])
        for (left, right), together in pair_counts.items()
    }


def _starting_symbols(word: str) -> Symbols:
    return (word[0], *(f"##{char}" for char in word[1:]))


def _join(pair: Pair) -> str:
    left, right = pair
    return left + right.removeprefix("##")


def _merge(symbols: Symbols, pair: Pair) -> Symbols:
    """`symbols` with every occurrence of `pair` joined, from left to right."""
    merged: list[str] = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] = _join(pair)
        else:
            merged.append(symbol)
    return tuple(merged)


### END SOLUTION
