"""Words stay as their characters, and every pair is as good as any other."""

from itertools import pairwise


def pre_tokenize(text):
    return text.lower().split()


def pair_scores(words):
    return {pair: 1.0 for symbols in words for pair in pairwise(symbols)}


def train(word_counts, vocab_size, specials=("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")):
    return [*specials, *sorted({symbol for word in word_counts for symbol in segment(word, ())})]


def segment(word, vocab, max_chars=100):
    return [word[0], *("##" + char for char in word[1:])]


class WordPieceTokenizer:
    def __init__(self, vocab):
        self.vocab = vocab

    def tokenize(self, text):
        return [piece for word in pre_tokenize(text) for piece in segment(word, self.vocab)]

    def encode(self, text, pair=None):
        return [0] * len(self.tokenize(text))

    def decode(self, ids):
        return "".join(self.vocab[index] for index in ids)
