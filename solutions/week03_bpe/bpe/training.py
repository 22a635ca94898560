"""Learn a list of merges from word counts."""

### BEGIN SOLUTION
import heapq
from collections import defaultdict

### END SOLUTION
from collections.abc import Mapping
from itertools import pairwise

from .pairs import END, Pair


def train(word_counts: Mapping[str, int], num_merges: int, *, ties: str = "smallest") -> list[Pair]:
    """The first `num_merges` merges that BPE learns from `word_counts`, in order.

    Each word starts as its characters and END. Each round merges the most frequent pair in every
    word, even a pair seen once. Training stops early when no pair is left.

    Of equally frequent pairs the smallest wins, or with ties="greatest" the greatest; pairs compare
    as tuples of strings. Any other `ties`, or a negative `num_merges`, is a ValueError.

    >>> train({"low": 3, "lower": 2, "newest": 2}, 3)
    [('l', 'o'), ('lo', 'w'), ('low', '</w>')]
    >>> train({"ab": 1}, 10, ties="greatest")
    [('b', '</w>'), ('a', 'b</w>')]
    """
    ### BEGIN SOLUTION
    if ties not in ("smallest", "greatest"):
        raise ValueError(f"ties must be 'smallest' or 'greatest', not {ties!r}")
    if num_merges < 0:
        raise ValueError(f"num_merges must not be negative, but is {num_merges}")

    corpus = _Corpus(word_counts)
    ranking = _Ranking(corpus.pair_counts, ties)
    merges: list[Pair] = []
    while len(merges) < num_merges and (best := ranking.pop()):
        merges.append(best)
        for pair in corpus.merge(best):
            ranking.push(pair)
    return merges
    ### END SOLUTION


### BEGIN SOLUTION
class _Corpus:
    """The words as merged so far, with pair counts that each merge keeps up to date."""

    def __init__(self, word_counts: Mapping[str, int]) -> None:
        self.words = [([*word, END], count) for word, count in word_counts.items()]
        self.pair_counts: defaultdict[Pair, int] = defaultdict(int)
        # The words to visit for each pair. One that has lost the pair may stay: the visit finds nothing.
        self.holders: defaultdict[Pair, list[int]] = defaultdict(list)
        for number, (symbols, count) in enumerate(self.words):
            for pair in pairwise(symbols):
                self.pair_counts[pair] += count
                self.holders[pair].append(number)

    def merge(self, pair: Pair) -> set[Pair]:
        """Merge `pair` everywhere, and return the pairs that this creates.

        When x a b y becomes x ab y, only the neighbours change: (x, a) turns into (x, ab),
        and (b, y) into (ab, y).
        """
        left, right = pair
        joined = left + right
        created: set[Pair] = set()

        def replace(old: Pair, new: Pair, number: int, count: int) -> None:
            self.pair_counts[old] -= count
            self.pair_counts[new] += count
            self.holders[new].append(number)
            created.add(new)

        for number in self.holders.pop(pair):
            symbols, count = self.words[number]
            i = 0
            while i + 1 < len(symbols):
                if symbols[i] == left and symbols[i + 1] == right:
                    symbols[i : i + 2] = [joined]
                    if i > 0:
                        replace((symbols[i - 1], left), (symbols[i - 1], joined), number, count)
                    if i + 1 < len(symbols):
                        replace((right, symbols[i + 1]), (joined, symbols[i + 1]), number, count)
                i += 1
        del self.pair_counts[pair]
        return created


class _Ranking:
    """A heap that gives the best pair, while the counts that it looks at keep changing.

    Every pair that a merge creates holds the new symbol, so the count of an older pair can only
    fall. An entry may thus be too high but never too low, and is corrected when it reaches the top.
    """

    def __init__(self, counts: Mapping[Pair, int], ties: str) -> None:
        self.counts = counts
        self.order = _Descending if ties == "greatest" else tuple
        self.heap: list[tuple[int, tuple[str, ...], Pair]] = []
        for pair in counts:
            self.push(pair)

    def push(self, pair: Pair) -> None:
        if self.counts[pair] > 0:
            heapq.heappush(self.heap, (-self.counts[pair], self.order(pair), pair))

    def pop(self) -> Pair | None:
        """Take out the best pair, or give None if no pair is left."""
        while self.heap:
            negated_count, _, pair = heapq.heappop(self.heap)
            if -negated_count == self.counts[pair]:
                return pair
            self.push(pair)
        return None


class _Descending(tuple[str, ...]):
    """A tuple that sorts backwards: heapq gives the smallest first, and strings cannot be negated."""

    __slots__ = ()
    __lt__ = tuple.__gt__


### END SOLUTION
