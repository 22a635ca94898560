"""Learning merges, with all pairs counted afresh in each round."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .pieces import Pair, cut_specials, merge, pre_tokenize, spell


def train(text: str, num_merges: int, specials: Sequence[str] = ()) -> list[Pair]:
    """Return up to `num_merges` merges, in the order learned."""
    if num_merges < 0:
        raise ValueError("num_merges must not be negative")
    pieces = [spell(piece) for stretch, _ in cut_specials(text, specials) for piece in pre_tokenize(stretch)]
    merges: list[Pair] = []
    for _ in range(num_merges):
        counts = Counter(pair for symbols in pieces for pair in pairwise(symbols))
        if not counts:
            break
        _, best = max((count, pair) for pair, count in counts.items())
        merges.append(best)
        pieces = [merge(symbols, best) for symbols in pieces]
    return merges
