"""Every answer is empty or unknown."""


def pre_tokenize(text):
    return []


def pair_scores(words):
    return {}


def train(word_counts, vocab_size, specials=()):
    raise ValueError


def segment(word, vocab, max_chars=100):
    return ["[UNK]"]


class WordPieceTokenizer:
    def __init__(self, vocab):
        pass

    def tokenize(self, text):
        return []

    def encode(self, text, pair=None):
        return []

    def decode(self, ids):
        return ""
