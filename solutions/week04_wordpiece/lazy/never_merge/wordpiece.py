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
