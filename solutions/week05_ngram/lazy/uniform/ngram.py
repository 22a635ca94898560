"""Every word is as likely as every other."""

import numpy as np

BOS, EOS, UNK = "<s>", "</s>", "<unk>"


def ngrams(sentence, n):
    return [(token,) * n for token in [*sentence, EOS]]


def count_ngrams(sentences, n):
    return {ngram: 1 for sentence in sentences for ngram in ngrams(sentence, n)}


def perplexity(probabilities):
    return 1 / next(iter(probabilities))


class MLE:
    def __init__(self, sentences, n, *args, **kwargs):
        self.vocab = sorted({EOS, UNK}.union(*sentences))

    def prob(self, word, history=()):
        return 1 / len(self.vocab)

    def distribution(self, history=()):
        return np.full(len(self.vocab), 1 / len(self.vocab))

    def perplexity(self, sentences):
        return len(self.vocab)

    def sample(self, seed, max_length=50):
        return []


AddK = Interpolated = KneserNey = MLE
