"""Every answer is empty."""

END = "</w>"


def count_words(text):
    return {}


def count_pairs(words):
    return {}


def merge_pair(symbols, pair):
    return ()


def train(word_counts, num_merges, *, ties="smallest"):
    if num_merges < 0 or ties not in ("smallest", "greatest"):
        raise ValueError
    return []


def segment(word, merges):
    return []


class BPETokenizer:
    def __init__(self, alphabet, merges):
        self.vocab = []

    def tokenize(self, text):
        return []

    def encode(self, text):
        return []

    def decode(self, ids):
        return ""
