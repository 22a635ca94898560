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
        ### BEGIN SOLUTION
        if n < 1:
            raise ValueError(f"n must be at least 1, not {n}.")
        if not corpus:
            raise ValueError("A model needs at least one sentence.")
        self.n = n
        self._known = {token for sentence in corpus for token in sentence} | {EOS, UNK}
        self.vocab = sorted(self._known)
        ### END SOLUTION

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
        ### BEGIN SOLUTION
        return np.array([self.prob(word, history) for word in self.vocab])
        ### END SOLUTION

    def perplexity(self, sentences: Iterable[Sentence]) -> float:
        """One perplexity, pooled over every token of `sentences` and one `</s>` for each sentence.

        Each sentence starts from an empty history. No sentences is a ValueError.

        >>> MLE([["a"]], 1).perplexity([["a", "a"], []])
        2.0
        """
        ### BEGIN SOLUTION
        return perplexity(
            self.prob(word, sentence[:position])
            for sentence in sentences
            for position, word in enumerate([*sentence, EOS])
        )
        ### END SOLUTION

    def sample(self, seed: int, max_length: int = 50) -> list[str]:
        """A sentence drawn from the model with `rng = np.random.default_rng(seed)`.

        Each step draws one `rng.random()` and takes the first entry of `vocab` whose cumulative
        probability is above it. It stops at `</s>`, which is left out, or at `max_length` tokens.

        >>> AddK([["a", "b"], ["a", "a"], ["b"]], 2).sample(1)
        ['a', 'b']
        """
        ### BEGIN SOLUTION
        rng = np.random.default_rng(seed)
        sentence: list[str] = []
        while len(sentence) < max_length:
            cumulative = np.cumsum(self.distribution(sentence))
            # Rounding can leave the last sum just short of 1, where a draw could overshoot it.
            cumulative /= cumulative[-1]
            word = self.vocab[np.searchsorted(cumulative, rng.random(), side="right")]
            if word == EOS:
                break
            sentence.append(word)
        return sentence
        ### END SOLUTION

    ### BEGIN SOLUTION
    def _ngram(self, word: str, history: Sentence) -> Ngram:
        """The n tokens that end in `word`, with `<unk>` for unknown ones and `<s>` for missing ones."""
        recent = [*history[-self.n :], word][-self.n :]
        known = [token if token in self._known else UNK for token in recent]
        return (BOS,) * (self.n - len(known)) + tuple(known)

    ### END SOLUTION


### BEGIN SOLUTION
class _Counts:
    """The counts of one order: c(h w) for each n-gram, and c(h) for each context."""

    def __init__(self, corpus: Sequence[Sentence], order: int) -> None:
        self._ngrams = count_ngrams(corpus, order)
        self._contexts: Counter[Ngram] = Counter()
        for ngram, count in self._ngrams.items():
            self._contexts[ngram[:-1]] += count

    def of(self, ngram: Ngram) -> tuple[int, int]:
        """The count of `ngram`, and that of its context."""
        return self._ngrams.get(ngram, 0), self._contexts.get(ngram[:-1], 0)


### END SOLUTION
class MLE(LanguageModel):
    """Maximum likelihood: what was never seen is impossible."""

    def __init__(self, sentences: Iterable[Sentence], n: int) -> None:
        """Train on `sentences`. None at all, or an `n` below 1, is a ValueError."""
        ### BEGIN SOLUTION
        corpus = list(sentences)
        super().__init__(corpus, n)
        self._counts = _Counts(corpus, n)
        ### END SOLUTION

    def prob(self, word: str, history: Sentence = ()) -> float:
        """c(h w) / c(h), or 0.0 if the context h was never seen.

        h is the last n-1 tokens of the history, padded with `<s>`. c(h w) is as in `count_ngrams`, and
        c(h) is its sum over all w. A token outside `vocab` counts as `<unk>`.

        >>> MLE([["a", "b"], ["a", "a"], ["b"]], 2).prob("</s>", ["a", "b"])
        1.0
        """
        ### BEGIN SOLUTION
        count, total = self._counts.of(self._ngram(word, history))
        return count / total if total else 0.0
        ### END SOLUTION


class AddK(LanguageModel):
    """Add-k smoothing: every word has been seen k more times after every context."""

    def __init__(self, sentences: Iterable[Sentence], n: int, k: float = 1.0) -> None:
        """Train on `sentences`. None at all, an `n` below 1 or a `k` not above 0 is a ValueError."""
        ### BEGIN SOLUTION
        if not k > 0:
            raise ValueError(f"k must be above 0, not {k}.")
        corpus = list(sentences)
        super().__init__(corpus, n)
        self._counts, self.k = _Counts(corpus, n), k
        ### END SOLUTION

    def prob(self, word: str, history: Sentence = ()) -> float:
        """(c(h w) + k) / (c(h) + k V), with the counts of `MLE` and V the size of `vocab`.

        >>> AddK([["a", "b"], ["a", "a"], ["b"]], 2).prob("</s>", ["a", "b"])
        0.5
        """
        ### BEGIN SOLUTION
        count, total = self._counts.of(self._ngram(word, history))
        return (count + self.k) / (total + self.k * len(self.vocab))
        ### END SOLUTION


class Interpolated(LanguageModel):
    """Interpolation: each order is mixed with the ones below it."""

    def __init__(self, sentences: Iterable[Sentence], n: int, weight: float = 0.5) -> None:
        """Train on `sentences`. ValueError for none, for an `n` below 1, and unless 0 <= weight < 1."""
        ### BEGIN SOLUTION
        if not 0 <= weight < 1:
            raise ValueError(f"The weight must be at least 0 and below 1, not {weight}.")
        corpus = list(sentences)
        super().__init__(corpus, n)
        self.weight = weight
        self._orders = [_Counts(corpus, order) for order in range(1, n + 1)]
        ### END SOLUTION

    def prob(self, word: str, history: Sentence = ()) -> float:
        """P(n), where P(0) = 1/V and P(j) = weight * MLE(j) + (1 - weight) * P(j-1).

        MLE(j) is what `MLE` of order j gives. Where order j never saw its context, P(j) = P(j-1).

        >>> Interpolated([["a", "b"], ["a", "a"], ["b"]], 2).prob("a", ["b"])
        0.15625
        """
        ### BEGIN SOLUTION
        ngram = self._ngram(word, history)
        p = 1 / len(self.vocab)
        for order, counts in enumerate(self._orders, start=1):
            count, total = counts.of(ngram[-order:])
            if total:
                p = self.weight * count / total + (1 - self.weight) * p
        return p
        ### END SOLUTION
