"""Every answer is the input, more or less."""

END = "</w>"


def count_words(text):
    return dict.fromkeys(text.split(), 1)


def count_pairs(words):
    return words


def merge_pair(symbols, pair):
    return symbols


def train(word_counts, num_merges, *, ties="smallest"):
    if num_merges < 0 or ties not in ("smallest", "greatest"):
        raise ValueError
    return list(word_counts)


def segment(word, merges):
    return [word + END]


class BPETokenizer:
    def __init__(self, alphabet, merges):
        self.vocab = list(alphabet)

    def tokenize(self, text):
        return text.split()

    def encode(self, text):
        return list(map(ord, text))

    def decode(self, ids):
        return "".join(map(chr, ids))
