"""Kneser-Ney smoothing, with one discount or with estimated ones, as KenLM computes it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from .counting import BOS, EOS, Ngram, Sentence
from .models import LanguageModel


class KneserNey(LanguageModel):
    """Take a discount from every count, and share it out by how many contexts a word has followed."""

    def __init__(self, sentences: Iterable[Sentence], n: int, discount: float | None = 0.75) -> None:
        """Train on `sentences`, each padded with one `<s>` and one `</s>`.

        Take every window of 1 to n tokens that does not end in `<s>`. Its adjusted count a is its plain
        count if it has n tokens or starts with `<s>`, and otherwise the number of distinct tokens seen
        just before it.

        D(0) is 0, and any other D(a) is `discount`. With `discount=None` each order j has its own: if
        t(k) distinct windows of j tokens have a = k, and Y = t(1) / (t(1) + 2 t(2)), then
        D(k) = k - (k+1) Y t(k+1) / t(k) for k = 1, 2 and 3, and D(3) serves all larger counts.

        It is a ValueError if there are no sentences, if `n` is below 1, or if `discount` is neither None
        nor above 0 and at most 1. With None it is one too if, at any order, t(1), t(2) or t(3) is 0 or a
        D(k) is not above 0.
        """
        ### BEGIN SOLUTION
        if discount is not None and not 0 < discount <= 1:
            raise ValueError(f"The discount must be above 0 and at most 1, or None, not {discount}.")
        corpus = list(sentences)
        super().__init__(corpus, n)
        self._orders = [
            _Order(counts, _estimate_discounts(counts) if discount is None else [discount] * 3)
            for counts in _adjusted_counts(corpus, n)
        ]
        ### END SOLUTION

    def prob(self, word: str, history: Sentence = ()) -> float:
        """The last P(j), from P(0) = 1/V, for j = 1 up to n or as far as `<s>` and the history reach.

        With h the last j-1 tokens of one `<s>` followed by the history, and sums over every word v:

            P(j) = (a(h w) - D(a(h w)) + P(j-1) * sum of D(a(h v))) / sum of a(h v)

        An unseen h leaves P(j) = P(j-1). A token outside `vocab` counts as `<unk>`.

        >>> KneserNey([["a", "b"], ["a", "a"], ["b"]], 2).prob("zebra", ["a"])
        0.0703125
        """
        ### BEGIN SOLUTION
        # No window holds two <s>, so an order that reaches past the first finds its context unseen.
        ngram = self._ngram(word, history)
        p = 1 / len(self.vocab)
        for length, order in enumerate(self._orders, start=1):
            p = order.refine(ngram[-length:], p)
        return p
        ### END SOLUTION


### BEGIN SOLUTION
class _Order:
    """The windows of one length, and what discounting them sets free after each context."""

    def __init__(self, counts: Counter[Ngram], discounts: Sequence[float]) -> None:
        self._counts = counts
        self._discounts = [0.0, *discounts]
        self._totals: dict[Ngram, int] = defaultdict(int)
        self._freed: dict[Ngram, float] = defaultdict(float)
        for window, count in counts.items():
            context = window[:-1]
            self._totals[context] += count
            self._freed[context] += self._discount(count)

    def _discount(self, count: int) -> float:
        return self._discounts[min(count, 3)]

    def refine(self, window: Ngram, lower: float) -> float:
        """The probability of the window's last word, given what the order below says of it."""
        context = window[:-1]
        if context not in self._totals:
            return lower
        count = self._counts.get(window, 0)
        return (count - self._discount(count) + lower * self._freed[context]) / self._totals[context]


def _adjusted_counts(corpus: Sequence[Sentence], n: int) -> list[Counter[Ngram]]:
    """The adjusted counts of the windows of 1, 2, ... n tokens."""
    counts: list[Counter[Ngram]] = [Counter() for _ in range(n)]
    for sentence in corpus:
        padded = (BOS, *sentence, EOS)
        # The longest window that ends at a token has n tokens or starts with <s>: it keeps its plain count.
        for end in range(2, len(padded) + 1):
            window = padded[max(0, end - n) : end]
            counts[len(window) - 1][window] += 1
    # Each distinct longer window is one more distinct token seen before its tail.
    for shorter in reversed(range(n - 1)):
        counts[shorter].update(window[1:] for window in counts[shorter + 1])
    return counts


def _estimate_discounts(counts: Counter[Ngram]) -> list[float]:
    """D(1), D(2) and D(3) for the order that has these adjusted counts.

    With t(1), t(2), t(3) = 25, 15, 22, D(2) is exactly 0, though a rounded Y would make it 2e-16:

    >>> counts = [1] * 25 + [2] * 15 + [3] * 22
    >>> _estimate_discounts(Counter({(str(i),): count for i, count in enumerate(counts)}))
    Traceback (most recent call last):
    ValueError: The corpus is too small: it gives the discounts [0.4545454545454546, 0.0, 3.0].
    """
    t = Counter(counts.values())
    if not (t[1] and t[2] and t[3]):
        raise ValueError("The corpus is too small: each order needs windows with counts of 1, 2 and 3.")
    # Whole numbers up to the one division, so that rounding cannot lift a discount of exactly 0 above 0.
    discounts = [k - (k + 1) * t[1] * t[k + 1] / ((t[1] + 2 * t[2]) * t[k]) for k in (1, 2, 3)]
    if min(discounts) <= 0:
        raise ValueError(f"The corpus is too small: it gives the discounts {discounts}.")
    return discounts


### END SOLUTION
