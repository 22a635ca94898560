"""Use learned merges: from a word to its pieces, and from text to ids and back."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .pairs import END, Pair, merge_pair

UNK = "<unk>"


def segment(word: str, merges: Sequence[Pair]) -> list[str]:
    """The pieces of `word`.

    Starts from its characters and END. Then applies the earliest of `merges` that fits anywhere,
    as `merge_pair` does, again and again until none fits. END stays, alone or inside the last piece.

    >>> segment("abc", [("b", "c"), ("a", "b")])
    ['a', 'bc', '</w>']
    """
    ### BEGIN SOLUTION
    return _apply_merges(word, _ranks(merges))
    ### END SOLUTION


class BPETokenizer:
    """Turns text into ids and back, with a fixed alphabet and list of merges.

    `vocab` lists the tokens in id order: UNK, END, the distinct characters of `alphabet` sorted,
    then each merge's result in order, unless it is listed already. The alphabet holds every
    character that the merges use, and may be an iterator that can be read only once.

    >>> BPETokenizer("wool", [("l", "o"), ("lo", "w")]).vocab
    ['<unk>', '</w>', 'l', 'o', 'w', 'lo', 'low']
    """

    vocab: list[str]

    def __init__(self, alphabet: Iterable[str], merges: Sequence[Pair]) -> None:
        ### BEGIN SOLUTION
        characters = sorted(set(alphabet))
        results = [left + right for left, right in merges]
        # Merges learned from text that holds a literal "<unk>" can spell that token a second time.
        self.vocab = list(dict.fromkeys([UNK, END, *characters, *results]))
        self._ids = {token: number for number, token in enumerate(self.vocab)}
        self._ranks = _ranks(merges)
        ### END SOLUTION

    def tokenize(self, text: str) -> list[str]:
        """`segment` of each whitespace-separated word, in one list. Each symbol outside `vocab` becomes UNK.

        >>> BPETokenizer("low", [("l", "o"), ("lo", "w")]).tokenize("low slow")
        ['low', '</w>', '<unk>', 'low', '</w>']
        """
        ### BEGIN SOLUTION
        words = text.split()
        pieces = {word: _apply_merges(word, self._ranks) for word in set(words)}
        return [piece if piece in self._ids else UNK for word in words for piece in pieces[word]]
        ### END SOLUTION

    def encode(self, text: str) -> list[int]:
        """The position in `vocab` of each token of `tokenize(text)`.

        >>> BPETokenizer("low", [("l", "o"), ("lo", "w")]).encode("low slow")
        [6, 1, 0, 6, 1]
        """
        ### BEGIN SOLUTION
        return [self._ids[token] for token in self.tokenize(text)]
        ### END SOLUTION

    def decode(self, ids: Sequence[int]) -> str:
        """The tokens of `ids` joined, each END turned into a space, with no space left at the end.

        >>> BPETokenizer("low", [("l", "o"), ("lo", "w")]).decode([6, 1, 0, 6, 1])
        'low <unk>low'
        """
        ### BEGIN SOLUTION
        text = "".join(self.vocab[number] for number in ids)
        return text.replace(END, " ").rstrip(" ")
        ### END SOLUTION


### BEGIN SOLUTION
def _ranks(merges: Sequence[Pair]) -> dict[Pair, int]:
    return {pair: rank for rank, pair in enumerate(merges)}


def _apply_merges(word: str, ranks: dict[Pair, int]) -> list[str]:
    """Look up the word's few pairs among the merges, which beats trying thousands of merges on the word."""
    symbols: tuple[str, ...] = (*word, END)
    while fitting := [pair for pair in pairwise(symbols) if pair in ranks]:
        symbols = merge_pair(symbols, min(fitting, key=ranks.__getitem__))
    return list(symbols)


### END SOLUTION
