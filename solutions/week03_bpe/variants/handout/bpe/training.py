"""Learning merges by counting all pairs afresh in each round."""

from collections.abc import Mapping

from .pairs import END, Pair, count_pairs, merge_pair


def train(word_counts: Mapping[str, int], num_merges: int, *, ties: str = "smallest") -> list[Pair]:
    """Return up to `num_merges` merges, in the order learned."""
    if ties not in ("smallest", "greatest"):
        raise ValueError(f"ties must be 'smallest' or 'greatest', not {ties!r}")
    if num_merges < 0:
        raise ValueError(f"num_merges must not be negative, but is {num_merges}")
    words = {(*word, END): count for word, count in word_counts.items()}
    merges: list[Pair] = []
    for _ in range(num_merges):
        counts = count_pairs(words)
        if not counts:
            break
        highest = max(counts.values())
        tied = [pair for pair, count in counts.items() if count == highest]
        best = min(tied) if ties == "smallest" else max(tied)
        merges.append(best)
        words = {merge_pair(symbols, best): count for symbols, count in words.items()}
    return merges
