"""A right solution in other shapes: tries, recursion, exact fractions, generators and NumPy scalars."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

BOS, EOS, UNK = "<s>", "</s>", "<unk>"
Tokens = tuple[str, ...]
Corpus = Iterable[Sequence[str]]


class Refused(ValueError):
    pass


def require(condition: object) -> None:
    if not condition:
        raise Refused


def ngrams(sentence: Sequence[str], n: int) -> Iterator[Tokens]:
    require(n >= 1)
    window = deque([BOS] * n, maxlen=n)
    for token in (*sentence, EOS):
        window.append(token)
        yield tuple(window)


def count_ngrams(sentences: Corpus, n: int) -> Mapping[Tokens, np.int64]:
    require(n >= 1)
    counts = Counter({(UNK,) * n: 0})
    counts.update(window for sentence in sentences for window in ngrams(sentence, n))
    return MappingProxyType({window: np.int64(counts[window]) for window in sorted(counts, reverse=True)})


def perplexity(probabilities: Iterable[float | Fraction]) -> np.float64:
    values = np.array([float(p) for p in probabilities])
    require(values.size)
    return np.float64(np.exp(-np.log(values).mean()) if values.all() else np.inf)


class Context:
    """A node of a trie that is read from the latest token backwards."""

    def __init__(self) -> None:
        self.followers: Counter[str] = Counter()
        self.longer: dict[str, Context] = {}


class Model:
    def __init__(self, sentences: Corpus, n: int) -> None:
        require(n >= 1)
        self.n, self.root = n, Context()
        for sentence in sentences:
            for position, word in enumerate((*sentence, EOS)):
                node = self.root
                node.followers[word] += 1
                for token in self.backwards(sentence[:position]):
                    node = node.longer.setdefault(token, Context())
                    node.followers[word] += 1
        require(self.root.followers)
        self.vocab = tuple(sorted({UNK, *self.root.followers}))

    def backwards(self, history: Sequence[str]) -> list[str]:
        return [*reversed(history), *[BOS] * self.n][: self.n - 1]

    def formula(self, word: str, path: list[Context]) -> Fraction:
        """The probability of `word`, given the contexts that were seen, shortest first."""
        raise NotImplementedError

    def prob(self, word: str, history: Sequence[str] = ()) -> Fraction:
        path = [self.root]
        for token in self.backwards(history):
            node = path[-1].longer.get(token if token == BOS or token in self.vocab else UNK)
            if node is None:
                break
            path.append(node)
        return self.formula(word if word in self.vocab else UNK, path)

    def distribution(self, history: Sequence[str] = ()) -> NDArray[np.object_]:
        values = np.array([self.prob(word, history) for word in self.vocab], dtype=object)
        values.flags.writeable = False
        return values

    def perplexity(self, sentences: Corpus) -> np.float64:
        return perplexity(self.prob(word, s[:i]) for s in sentences for i, word in enumerate((*s, EOS)))

    def sample(self, seed: int, max_length: int = 50) -> Iterator[np.str_]:
        history: list[str] = []
        for draw in np.random.default_rng(seed).random(max_length):
            history.append(self.vocab[int((self.distribution(history).cumsum() <= draw).sum())])
            if history[-1] == EOS:
                return
            yield np.str_(history[-1])


class MLE(Model):
    def formula(self, word: str, path: list[Context]) -> Fraction:
        seen = path[-1].followers
        return Fraction(seen[word], seen.total()) if len(path) == self.n else Fraction(0)


class AddK(Model):
    def __init__(self, sentences: Corpus, n: int, k: float = 1.0) -> None:
        require(k > 0)
        super().__init__(sentences, n)
        self.k = Fraction(k)

    def formula(self, word: str, path: list[Context]) -> Fraction:
        seen = (path[-1] if len(path) == self.n else Context()).followers
        return (seen[word] + self.k) / (seen.total() + self.k * len(self.vocab))


class Interpolated(Model):
    def __init__(self, sentences: Corpus, n: int, weight: float = 0.5) -> None:
        require(0 <= weight < 1)
        super().__init__(sentences, n)
        self.weight = Fraction(weight)

    def formula(self, word: str, path: list[Context]) -> Fraction:
        if not path:
            return Fraction(1, len(self.vocab))
        seen, lower = path[-1].followers, self.formula(word, path[:-1])
        return lower + self.weight * (Fraction(seen[word], seen.total()) - lower)


class KneserNey(Model):
    def __init__(self, sentences: Corpus, n: int, discount: float | None = 0.75) -> None:
        require(discount is None or 0 < discount <= 1)
        super().__init__(sentences, n)
        self.discounts: list[list[Fraction]] = []
        level = [self.root]
        for _ in range(n):
            for node in level:
                if node.longer:
                    node.followers = Counter(word for c in node.longer.values() for word in c.followers)
            if discount is None:
                t = Counter(count for node in level for count in node.followers.values())
                require(t[1] * t[2] * t[3])
                y = Fraction(t[1], t[1] + 2 * t[2])
                found = [k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3)]
                require(min(found) > 0)
            else:
                found = [Fraction(discount)] * 3
            self.discounts.append([Fraction(0), *found])
            level = [child for node in level for child in node.longer.values()]

    def backwards(self, history: Sequence[str]) -> list[str]:
        return [*reversed(history), BOS][: self.n - 1]

    def formula(self, word: str, path: list[Context]) -> Fraction:
        if not path:
            return Fraction(1, len(self.vocab))
        seen, taken = path[-1].followers, self.discounts[len(path) - 1]
        freed = sum(taken[min(count, 3)] for count in seen.values())
        return (seen[word] - taken[min(seen[word], 3)] + freed * self.formula(word, path[:-1])) / seen.total()
