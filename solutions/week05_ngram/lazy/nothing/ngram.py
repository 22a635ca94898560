"""Every answer is empty, zero or infinite."""

BOS, EOS, UNK = "<s>", "</s>", "<unk>"


def ngrams(sentence, n):
    return []


def count_ngrams(sentences, n):
    return {}


def perplexity(probabilities):
    return float("inf")


class MLE:
    def __init__(self, *args, **kwargs):
        self.vocab = []

    def prob(self, word, history=()):
        return 0.0

    def distribution(self, history=()):
        return []

    def perplexity(self, sentences):
        return float("inf")

    def sample(self, seed, max_length=50):
        return []


AddK = Interpolated = KneserNey = MLE
