"""Training on one long row of symbols, with a gap between pieces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .text import pre_tokenize, scan

GAP = b""


def symbols_of(piece: str) -> list[bytes]:
    data = piece.encode("utf-8")
    return [data[i : i + 1] for i in range(len(data))]


def join_in_place(row: list[bytes], left: bytes, right: bytes) -> None:
    i = 0
    while i < len(row) - 1:
        if row[i] == left and row[i + 1] == right:
            row[i : i + 2] = [left + right]
        i += 1


def train(text: str, num_merges: int, specials: Sequence[str] = ()) -> Iterator[tuple[bytes, bytes]]:
    if num_merges < 0:
        raise ValueError(num_merges)
    pieces = [piece for stretch, _ in scan(text, specials) for piece in pre_tokenize(stretch)]
    row = [symbol for piece in pieces for symbol in [*symbols_of(piece), GAP]]
    for _ in range(num_merges):
        tally = Counter(pair for pair in pairwise(row) if GAP not in pair)
        if not tally:
            return
        top = max(tally.values())
        winner = max(pair for pair in tally if tally[pair] == top)
        yield winner
        join_in_place(row, *winner)
