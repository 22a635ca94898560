"""Kneser-Ney smoothing, with one fixed discount or three estimated for each order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from .counting import BOS, EOS
from .models import LanguageModel


def adjusted_counts(corpus: Iterable[Sequence[str]], n: int) -> dict[tuple[str, ...], int]:
    """Return the adjusted count of every window of 1 to n tokens."""
    plain: Counter[tuple[str, ...]] = Counter()
    before: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for sentence in corpus:
        padded = [BOS, *sentence, EOS]
        for size in range(1, n + 1):
            for i in range(len(padded) - size + 1):
                window = tuple(padded[i : i + size])
                if window[-1] == BOS:
                    continue
                plain[window] += 1
                if i > 0:
                    before[window].add(padded[i - 1])
    return {
        window: count if len(window) == n or window[0] == BOS else len(before[window])
        for window, count in plain.items()
    }


def estimate_discounts(adjusted: dict[tuple[str, ...], int], j: int) -> list[float]:
    """Return Dj(0) to Dj(3)."""
    t = Counter(count for window, count in adjusted.items() if len(window) == j)
    if 0 in (t[1], t[2], t[3]):
        raise ValueError("the corpus is too small to estimate discounts")
    # Exact, because floats can leave a discount of 0 just above 0.
    y = Fraction(t[1], t[1] + 2 * t[2])
    discounts = [k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3)]
    if any(d <= 0 for d in discounts):
        raise ValueError("the corpus is too small to estimate discounts")
    return [0.0, *map(float, discounts)]


class KneserNey(LanguageModel):
    """Discount the adjusted counts, and share what is freed by the order below."""

    def __init__(self, sentences: Iterable[Sequence[str]], n: int, discount: float | None = 0.75) -> None:
        corpus = list(sentences)
        super().__init__(corpus, n)
        if discount is not None and not 0 < discount <= 1:
            raise ValueError("discount must be None, or above 0 and at most 1")
        self.adjusted = adjusted_counts(corpus, n)
        self.discounts = {
            j: estimate_discounts(self.adjusted, j)
            if discount is None
            else [0.0, discount, discount, discount]
            for j in range(1, n + 1)
        }

    def prob(self, word: str, history: Sequence[str] = ()) -> float:
        tokens = [BOS, *(self.lookup(token) for token in history)]
        p = 1 / len(self.vocab)
        for j in range(1, self.n + 1):
            if len(tokens) < j - 1:
                break
            h = tokens[len(tokens) - (j - 1) :]
            counts = [self.adjusted.get((*h, v), 0) for v in self.vocab]
            if sum(counts) == 0:
                continue
            d = self.discounts[j]
            a = self.adjusted.get((*h, self.lookup(word)), 0)
            freed = sum(d[min(count, 3)] for count in counts)
            p = (a - d[min(a, 3)] + p * freed) / sum(counts)
        return p
