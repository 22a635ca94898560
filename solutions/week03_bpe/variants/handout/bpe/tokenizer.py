"""Cutting text into tokens with a list of merges."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .pairs import END, Pair, merge_pair

UNK = "<unk>"


def segment(word: str, merges: Sequence[Pair]) -> list[str]:
    """Apply the earliest merge that fits, until none does."""
    symbols = (*word, END)
    while True:
        for pair in merges:
            if pair in pairwise(symbols):
                symbols = merge_pair(symbols, pair)
                break
        else:
            return list(symbols)


class BPETokenizer:
    """Turns text into tokens and ids, and ids back into text."""

    def __init__(self, alphabet: Iterable[str], merges: Sequence[Pair]) -> None:
        self.merges = list(merges)
        self.vocab: list[str] = [UNK, END, *sorted(set(alphabet))]
        for left, right in self.merges:
            if left + right not in self.vocab:
                self.vocab.append(left + right)

    def tokenize(self, text: str) -> list[str]:
        """Return the pieces of every word, with `<unk>` for each one outside the vocabulary."""
        pieces = [piece for word in text.split() for piece in segment(word, self.merges)]
        return [piece if piece in self.vocab else UNK for piece in pieces]

    def encode(self, text: str) -> list[int]:
        """Return the ids of the tokens of `text`."""
        return [self.vocab.index(token) for token in self.tokenize(text)]

    def decode(self, ids: Iterable[int]) -> str:
        """Join the tokens, with a space for each `</w>` but none at the end."""
        return "".join(self.vocab[i] for i in ids).replace(END, " ").rstrip(" ")
