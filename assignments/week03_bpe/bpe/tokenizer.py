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
    raise NotImplementedError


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
        raise NotImplementedError

    def tokenize(self, text: str) -> list[str]:
        """`segment` of each whitespace-separated word, in one list. Each symbol outside `vocab` becomes UNK.

        >>> BPETokenizer("low", [("l", "o"), ("lo", "w")]).tokenize("low slow")
        ['low', '</w>', '<unk>', 'low', '</w>']
        """
        raise NotImplementedError

    def encode(self, text: str) -> list[int]:
        """The position in `vocab` of each token of `tokenize(text)`.

        >>> BPETokenizer("low", [("l", "o"), ("lo", "w")]).encode("low slow")
        [6, 1, 0, 6, 1]
        """
        raise NotImplementedError

    def decode(self, ids: Sequence[int]) -> str:
        """The tokens of `ids` joined, each END turned into a space, with no space left at the end.

        >>> BPETokenizer("low", [("l", "o"), ("lo", "w")]).decode([6, 1, 0, 6, 1])
        'low <unk>low'
        """
        raise NotImplementedError
