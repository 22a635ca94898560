"""A lazy trainer that updates its counts and compares scores by cross-multiplying."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

Pair = tuple[str, str]


class NoRoomError(ValueError):
    """The vocabulary is too small for what it must hold."""


class Tally:
    """Counts of symbols and pairs, in which those that are gone stay as zeros."""

    def __init__(self) -> None:
        self.symbols: Counter[str] = Counter()
        self.pairs: Counter[Pair] = Counter()

    def add(self, word: Sequence[str], weight: int) -> None:
        for at, symbol in enumerate(word):
            self.symbols[symbol] += weight
            if at:
                self.pairs[word[at - 1], symbol] += weight

    def chance(self, pair: Pair) -> int:
        return self.symbols[pair[0]] * self.symbols[pair[1]]

    def best(self) -> Pair | None:
        winner, above, below = None, 0, 1
        for pair, count in sorted(self.pairs.items()):
            if count * below > above * self.chance(pair):
                winner, above, below = pair, count, self.chance(pair)
        return winner


def pair_scores(words: Mapping[tuple[str, ...], int]) -> Mapping[Pair, Fraction]:
    tally = Tally()
    for word, weight in words.items():
        tally.add(word, weight)
    pairs = sorted(tally.pairs, reverse=True)
    return MappingProxyType({pair: Fraction(tally.pairs[pair], tally.chance(pair)) for pair in pairs})


def train(
    word_counts: Mapping[str, int],
    vocab_size: int,
    specials: Sequence[str] = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"),
) -> Iterator[str]:
    tally = Tally()
    words = [([word[0]] + ["##" + char for char in word[1:]], n) for word, n in word_counts.items()]
    for word, weight in words:
        tally.add(word, weight)
    room = vocab_size - len(specials) - len(tally.symbols)
    if room < 0:
        raise NoRoomError(vocab_size)
    yield from specials
    yield from sorted(tally.symbols)
    while room and (pair := tally.best()):
        left, right = pair
        for word, weight in words:
            if left in word and right in word:
                tally.add(word, -weight)
                at = 0
                while at < len(word):
                    if word[at : at + 2] == [left, right]:
                        word[at : at + 2] = [left + right[2:]]
                    at += 1
                tally.add(word, weight)
        yield left + right[2:]
        room -= 1
