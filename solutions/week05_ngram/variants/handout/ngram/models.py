"""What every model shares, and the three models built on plain counts."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from .counting import BOS, EOS, UNK, check_order, count_ngrams
from .scoring import perplexity


class LanguageModel:
    """A vocabulary, and everything that follows from `prob`."""

    def __init__(self, corpus: Sequence[Sequence[str]], n: int) -> None:
        check_order(n)
        if not corpus:
            raise ValueError("no sentences")
        self.n = n
        self.known = {token for sentence in corpus for token in sentence} | {EOS, UNK}
        self.vocab: list[str] = sorted(self.known)

    def lookup(self, token: str) -> str:
        """Return the token, or UNK if it is outside the vocabulary."""
        return token if token in self.known else UNK

    def context(self, history: Sequence[str]) -> tuple[str, ...]:
        """Return the last n-1 tokens of the padded history."""
        padded = [BOS] * (self.n - 1) + [self.lookup(token) for token in history]
        return tuple(padded[len(padded) - (self.n - 1) :])

    def prob(self, word: str, history: Sequence[str] = ()) -> float:
        """Return the probability that `word` comes after `history`."""
        raise NotImplementedError

    def distribution(self, history: Sequence[str] = ()) -> NDArray[np.float64]:
        """Return the probability of each entry of the vocabulary."""
        return np.array([self.prob(word, history) for word in self.vocab])

    def perplexity(self, sentences: Iterable[Sequence[str]]) -> float:
        """Pool every token and each sentence's end into one perplexity."""
        return perplexity(
            self.prob(word, sentence[:i]) for sentence in sentences for i, word in enumerate([*sentence, EOS])
        )

    def sample(self, seed: int, max_length: int = 50) -> list[str]:
        """Write a sentence, drawing one number for each step."""
        rng = np.random.default_rng(seed)
        sentence: list[str] = []
        while len(sentence) < max_length:
            draw = rng.random()
            sums = np.cumsum(self.distribution(sentence))
            word = next(w for w, total in zip(self.vocab, sums, strict=True) if total > draw)
            if word == EOS:
                break
            sentence.append(word)
        return sentence


class MLE(LanguageModel):
    """Each word's share of what followed the context."""

    def __init__(self, sentences: Iterable[Sequence[str]], n: int) -> None:
        corpus = list(sentences)
        super().__init__(corpus, n)
        self.counts = count_ngrams(corpus, n)

    def total(self, history: Sequence[str]) -> int:
        """Return c(h) for the context of `history`."""
        h = self.context(history)
        return sum(self.counts.get((*h, v), 0) for v in self.vocab)

    def prob(self, word: str, history: Sequence[str] = ()) -> float:
        total = self.total(history)
        if total == 0:
            return 0.0
        return self.counts.get((*self.context(history), self.lookup(word)), 0) / total


class AddK(LanguageModel):
    """Add k to every count."""

    def __init__(self, sentences: Iterable[Sequence[str]], n: int, k: float = 1.0) -> None:
        corpus = list(sentences)
        super().__init__(corpus, n)
        if not k > 0:
            raise ValueError("k must be above 0")
        self.k = k
        self.counts = count_ngrams(corpus, n)

    def prob(self, word: str, history: Sequence[str] = ()) -> float:
        h = self.context(history)
        count = self.counts.get((*h, self.lookup(word)), 0)
        total = sum(self.counts.get((*h, v), 0) for v in self.vocab)
        return (count + self.k) / (total + self.k * len(self.vocab))


class Interpolated(LanguageModel):
    """Mix the maximum likelihood estimates of every order."""

    def __init__(self, sentences: Iterable[Sequence[str]], n: int, weight: float = 0.5) -> None:
        corpus = list(sentences)
        super().__init__(corpus, n)
        if not 0 <= weight < 1:
            raise ValueError("weight must be at least 0 and below 1")
        self.weight = weight
        self.orders = [MLE(corpus, j) for j in range(1, n + 1)]

    def prob(self, word: str, history: Sequence[str] = ()) -> float:
        p = 1 / len(self.vocab)
        for mle in self.orders:
            if mle.total(history) > 0:
                p = self.weight * mle.prob(word, history) + (1 - self.weight) * p
        return p
