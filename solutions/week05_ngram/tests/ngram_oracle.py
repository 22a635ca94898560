"""The four models, word for word from their definitions and in exact fractions. Slow on purpose."""

import math
from bisect import bisect_right
from fractions import Fraction
from functools import wraps
from itertools import accumulate

import numpy as np

from autograder.testing import remembered


def padded_windows(sentences, n):
    """Every n-gram of every sentence, repeats included."""
    found = []
    for sentence in sentences:
        context = ["<s>"] * (n - 1)
        for token in [*sentence, "</s>"]:
            found.append((*context, token))
            context = [*context, token][1:]
    return found


def perplexity(probabilities):
    """The N-th root of one over the exact product, which cannot underflow."""
    if 0 in probabilities:
        return math.inf
    numerators, denominators = zip(*(p.as_integer_ratio() for p in probabilities), strict=True)
    surprise = math.log(math.prod(denominators)) - math.log(math.prod(numerators))
    return math.exp(surprise / len(probabilities))


def predictions(sentences):
    """Each token and each </s>, with its history."""
    ended = [(*sentence, "</s>") for sentence in sentences]
    return [(sentence[i], sentence[:i]) for sentence in ended for i in range(len(sentence))]


def sample(vocab, distribution, seed, max_length):
    """The sentence that the seed picks, where `distribution(history)` has a probability for each entry."""
    rng, sentence = np.random.default_rng(seed), []
    while len(sentence) < max_length:
        sums = list(accumulate(distribution(sentence)))
        word = vocab[bisect_right(sums[:-1], rng.random())]
        if word == "</s>":
            break
        sentence.append(word)
    return sentence


def once(method):
    """Work out each answer once for each model. The store is made when the model first needs it."""

    @wraps(method)
    def stored(self, argument):
        answers = vars(self).setdefault("answers", {})
        key = method, argument
        if key not in answers:
            answers[key] = method(self, argument)
        return answers[key]

    return stored


class Model:
    def __init__(self, sentences, n):
        self.sentences, self.n = [tuple(sentence) for sentence in sentences], n
        self.vocab = sorted({"</s>", "<unk>"}.union(*self.sentences))
        self.words = self.vocab  # Sums run over these, even if vocab is replaced.

    def __getstate__(self):
        """What a remembered answer depends on: all but the stored answers."""
        return {name: value for name, value in vars(self).items() if name != "answers"}

    def with_vocab(self, vocab):
        """The same model with a student's vocab, which sets V and the tokens that are known."""
        settings = {name: getattr(self, name) for name in ("k", "weight", "discount") if hasattr(self, name)}
        other = type(self)(self.sentences, self.n, **settings)
        other.vocab = vocab
        return other

    @once
    def windows(self, j):
        return padded_windows(self.sentences, j)

    @once
    def count(self, window):
        return self.windows(len(window)).count(window)

    def counts(self, word, history, j):
        """c(h w) and c(h) at order j."""
        context = (("<s>",) * (j - 1) + history)[len(history) :]
        return self.count((*context, word)), sum(self.count((*context, v)) for v in self.words)

    @remembered
    def prob(self, word, history=()):
        *history, word = (token if token in self.vocab else "<unk>" for token in [*history, word])
        return self.formula(word, tuple(history))

    @remembered
    def probs(self, cases):
        return [float(self.prob(word, history)) for word, history in cases]

    @remembered
    def distribution(self, history):
        return self.probs([(word, history) for word in self.vocab])

    @remembered
    def perplexity(self, sentences):
        return perplexity(self.probs(predictions(sentences)))

    @remembered
    def samples(self, seeds, max_length):
        return [sample(self.vocab, self.distribution, seed, max_length) for seed in seeds]


class MLE(Model):
    def formula(self, word, history):
        count, total = self.counts(word, history, self.n)
        return Fraction(count, total) if total else Fraction(0)


class AddK(Model):
    def __init__(self, sentences, n, k=1):
        super().__init__(sentences, n)
        self.k = Fraction(k)

    def formula(self, word, history):
        count, total = self.counts(word, history, self.n)
        return (count + self.k) / (total + self.k * len(self.vocab))


class Interpolated(Model):
    def __init__(self, sentences, n, weight=0.5):
        super().__init__(sentences, n)
        self.weight = Fraction(weight)

    def formula(self, word, history):
        p = Fraction(1, len(self.vocab))
        for j in range(1, self.n + 1):
            count, total = self.counts(word, history, j)
            if total:
                p = self.weight * Fraction(count, total) + (1 - self.weight) * p
        return p


class KneserNey(Model):
    def __init__(self, sentences, n, discount=0.75):
        super().__init__(sentences, n)
        self.discount = discount

    @once
    def windows(self, j):
        padded = [("<s>", *sentence, "</s>") for sentence in self.sentences]
        windows = [tokens[i : i + j] for tokens in padded for i in range(len(tokens) - j + 1)]
        return [window for window in windows if window[-1] != "<s>"]

    @once
    def adjusted(self, window):
        if len(window) == self.n or window[0] == "<s>":
            return self.count(window)
        return len({longer[0] for longer in self.windows(len(window) + 1) if longer[1:] == window})

    def tally(self, j):
        """t0 to t4 of order j."""
        adjusted = [self.adjusted(window) for window in set(self.windows(j))]
        return [adjusted.count(k) for k in range(5)]

    @once
    def discounts(self, j):
        """Dj(1), Dj(2) and Dj(3), or None if they cannot be computed."""
        if self.discount is not None:
            return [Fraction(self.discount)] * 3
        t = self.tally(j)
        if 0 in t[1:4]:
            return None
        y = Fraction(t[1], t[1] + 2 * t[2])
        return [k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3)]

    @remembered
    def lowest_discount(self):
        """The lowest of any order, taking -1 for one that cannot be computed."""
        return min(min(self.discounts(j) or [-1]) for j in range(1, self.n + 1))

    @remembered
    def rounding_decides(self):
        """Whether a discount is so near 0 that a right solution in floats could find it on either side."""
        for j in range(1, self.n + 1):
            t = self.tally(j)
            for k, discount in enumerate(self.discounts(j) or [], start=1):
                # Division by a power of two never rounds.
                if abs(discount) < 1e-3 and ((t[1] + 2 * t[2]) * t[k]).bit_count() != 1:
                    return True
        return False

    def taken(self, window):
        count = self.adjusted(window)
        return self.discounts(len(window))[min(count, 3) - 1] if count else 0

    @once
    def sums(self, context):
        windows = [(*context, v) for v in self.words]
        return sum(map(self.adjusted, windows)), sum(map(self.taken, windows))

    def formula(self, word, history):
        tokens = ("<s>", *history, word)
        p = Fraction(1, len(self.vocab))
        for j in range(1, min(self.n, len(tokens)) + 1):
            window = tokens[-j:]
            total, freed = self.sums(window[:-1])
            if total:
                p = (self.adjusted(window) - self.taken(window) + p * freed) / total
        return p
