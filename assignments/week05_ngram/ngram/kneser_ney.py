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
        raise NotImplementedError

    def prob(self, word: str, history: Sentence = ()) -> float:
        """The last P(j), from P(0) = 1/V, for j = 1 up to n or as far as `<s>` and the history reach.

        With h the last j-1 tokens of one `<s>` followed by the history, and sums over every word v:

            P(j) = (a(h w) - D(a(h w)) + P(j-1) * sum of D(a(h v))) / sum of a(h v)

        An unseen h leaves P(j) = P(j-1). A token outside `vocab` counts as `<unk>`.

        >>> KneserNey([["a", "b"], ["a", "a"], ["b"]], 2).prob("zebra", ["a"])
        0.0703125
        """
        raise NotImplementedError
