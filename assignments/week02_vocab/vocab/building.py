"""Choose the tokens of a vocabulary, and their order."""

from collections import Counter
from collections.abc import Iterable, Sequence

UNK = "<unk>"


def build_vocab(
    tokens: Iterable[str],
    *,
    min_count: int = 1,
    max_size: int | None = None,
    specials: Sequence[str] = (),
) -> list[str]:
    """The vocabulary of a corpus, in id order, with no token twice.

    First comes `<unk>`. Then the specials in the order given, without repeats, whether or not the corpus
    holds them. Then the other tokens seen at least `min_count` times, sorted.

    `max_size`, unless it is None, bounds the whole list: of the other tokens the most frequent stay, and
    of equally frequent ones the smaller. Raises ValueError if it has no room for `<unk>` and the specials.

    >>> build_vocab("to be or not to be".split())
    ['<unk>', 'be', 'not', 'or', 'to']
    >>> build_vocab("to be or not to be".split(), max_size=5, specials=["<pad>"])
    ['<unk>', '<pad>', 'be', 'not', 'to']
    """
    raise NotImplementedError
