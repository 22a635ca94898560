"""Cut sentences into n-grams and count them."""

from collections import Counter
from collections.abc import Iterable, Sequence

BOS = "<s>"
EOS = "</s>"
UNK = "<unk>"


def check_order(n: int) -> None:
    """Reject an order below 1."""
    if n < 1:
        raise ValueError("n must be at least 1")


def ngrams(sentence: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """Return every window of n tokens of the padded sentence."""
    check_order(n)
    padded = [BOS] * (n - 1) + list(sentence) + [EOS]
    return [tuple(padded[i : i + n]) for i in range(len(padded) - n + 1)]


def count_ngrams(sentences: Iterable[Sequence[str]], n: int) -> dict[tuple[str, ...], int]:
    """Count the n-grams of all the sentences."""
    check_order(n)
    return dict(Counter(gram for sentence in sentences for gram in ngrams(sentence, n)))
