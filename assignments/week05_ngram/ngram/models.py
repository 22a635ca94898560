"""What every language model can do, and the three models that are built on plain counts."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from .counting import BOS, EOS, UNK, Ngram, Sentence, count_ngrams
from .scoring import perplexity


class LanguageModel(ABC):
    """The part that the four models share. Each of them adds its training and its `prob`."""

    vocab: list[str]

    def __init__(self, corpus: Sequence[Sentence], n: int) -> None:
        """Set `vocab`: the distinct tokens of `corpus`, `</s>` and `<unk>`, sorted together. Never `<s>`.

        No sentences, or an `n` below 1, is a ValueError.

        >>> MLE([["b", "a", "!"]], 2).vocab
        ['!', '</s>', '<unk>', 'a', 'b']
        """
        raise NotImplementedError

    @abstractmethod
    def prob(self, word: str, history: Sentence = ()) -> float:
        """The probability that `word` comes next. Each model has its own formula.

        `history` is the sentence so far, unpadded and of any length. A token outside `vocab`, in either
        argument, counts as `<unk>`. Neither holds `<s>`, and the history holds no `</s>`.
        """

    def distribution(self, history: Sentence = ()) -> NDArray[np.float64]:
        """A NumPy array with the `prob` of each entry of `vocab` after `history`.

        >>> MLE([["a", "b"], ["a", "a", "b", "a"]], 2).distribution(["a"]).tolist()
        [0.25, 0.0, 0.25, 0.5]
        """
        raise NotImplementedError

    def perplexity(self, sentences: Iterable[Sentence]) -> float:
        """One perplexity, pooled over every token of `sentences` and one `</s>` for each sentence.

        Each sentence starts from an empty history. No sentences is a ValueError.

        >>> MLE([["a"]], 1).perplexity([["a", "a"], []])
        2.0
        """
        raise NotImplementedError

    def sample(self, seed: int, max_length: int = 50) -> list[str]:
        """A sentence drawn from the model with `rng = np.random.default_rng(seed)`.

        Each step draws one `rng.random()` and takes the first entry of `vocab` whose cumulative
        probability is above it. It stops at `</s>`, which is left out, or at `max_length` tokens.

        >>> AddK([["a", "b"], ["a", "a"], ["b"]], 2).sample(1)
        ['a', 'b']
        """
        raise NotImplementedError


class MLE(LanguageModel):
    """Maximum likelihood: what was never seen is impossible."""

    def __init__(self, sentences: Iterable[Sentence], n: int) -> None:
        """Train on `sentences`. None at all, or an `n` below 1, is a ValueError."""
        raise NotImplementedError

    def prob(self, word: str, history: Sentence = ()) -> float:
        """c(h w) / c(h), or 0.0 if the context h was never seen.

        h is the last n-1 tokens of the history, padded with `<s>`. c(h w) is as in `count_ngrams`, and
        c(h) is its sum over all w. A token outside `vocab` counts as `<unk>`.

        >>> MLE([["a", "b"], ["a", "a"], ["b"]], 2).prob("</s>", ["a", "b"])
        1.0
        """
        raise NotImplementedError


class AddK(LanguageModel):
    """Add-k smoothing: every word has been seen k more times after every context."""

    def __init__(self, sentences: Iterable[Sentence], n: int, k: float = 1.0) -> None:
        """Train on `sentences`. None at all, an `n` below 1 or a `k` not above 0 is a ValueError."""
        raise NotImplementedError

    def prob(self, word: str, history: Sentence = ()) -> float:
        """(c(h w) + k) / (c(h) + k V), with the counts of `MLE` and V the size of `vocab`.

        >>> AddK([["a", "b"], ["a", "a"], ["b"]], 2).prob("</s>", ["a", "b"])
        0.5
        """
        raise NotImplementedError


class Interpolated(LanguageModel):
    """Interpolation: each order is mixed with the ones below it."""

    def __init__(self, sentences: Iterable[Sentence], n: int, weight: float = 0.5) -> None:
        """Train on `sentences`. ValueError for none, for an `n` below 1, and unless 0 <= weight < 1."""
        raise NotImplementedError

    def prob(self, word: str, history: Sentence = ()) -> float:
        """P(n), where P(0) = 1/V and P(j) = weight * MLE(j) + (1 - weight) * P(j-1).

        MLE(j) is what `MLE` of order j gives. Where order j never saw its context, P(j) = P(j-1).

        >>> Interpolated([["a", "b"], ["a", "a"], ["b"]], 2).prob("a", ["b"])
        0.15625
        """
        raise NotImplementedError
