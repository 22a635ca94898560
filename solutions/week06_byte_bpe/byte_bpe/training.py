"""Learn merges of bytes from text."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .pieces import Pair, pre_tokenize

### BEGIN SOLUTION
from .pieces import merge_pair, spell, split_specials  # isort: skip
### END SOLUTION


def train(text: str, num_merges: int, specials: Sequence[str] = ()) -> list[Pair]:
    """Up to `num_merges` merges, in the order learned. A negative number is a ValueError.

    Cuts the specials out (leftmost first, then longest first), pre-tokenizes each stretch between them,
    and spells each piece as its UTF-8 bytes, with no end symbol. Each round counts the pairs inside the
    pieces, overlaps included, and merges the most frequent from left to right, even one seen once.
    The greatest pair of byte strings wins a tie. Stops early when no pair is left.

    >>> train("ab<|e|>ab ab", 10, ["<|e|>"])
    [(b'a', b'b'), (b' ', b'ab')]
    """
    ### BEGIN SOLUTION
    if num_merges < 0:
        raise ValueError(f"num_merges must not be negative, but is {num_merges}")
    stretches = split_specials(text, specials)[::2]
    pieces = Counter(piece for stretch in stretches for piece in pre_tokenize(stretch))
    words = [(spell(piece), count) for piece, count in pieces.items()]
    merges: list[Pair] = []
    while len(merges) < num_merges and (counts := _count_pairs(words)):
        best = max(counts, key=lambda pair: (counts[pair], pair))
        merges.append(best)
        words = [(merge_pair(symbols, best), count) for symbols, count in words]
    return merges
    ### END SOLUTION


### BEGIN SOLUTION
def _count_pairs(words: list[tuple[list[bytes], int]]) -> Counter[Pair]:
    counts: Counter[Pair] = Counter()
    for symbols, count in words:
        for pair in pairwise(symbols):
            counts[pair] += count
    return counts


### END SOLUTION
