"""Never looks beyond single characters, and learns nothing."""

import math


def mark_words(text):
    return text.split()


def viterbi(word, log_probs):
    return list(word), log_likelihood(word, log_probs)


def log_likelihood(word, log_probs):
    return sum(log_probs.get(char, -math.inf) for char in word)


def em_step(word_counts, log_probs):
    return log_probs


def seed_pieces(word_counts, size, max_length=16):
    characters = set("".join(word_counts))
    return dict.fromkeys(characters, -math.log(len(characters)))


def piece_losses(word_counts, log_probs):
    return {piece: 0.0 for piece in log_probs if len(piece) > 1}


def train(word_counts, vocab_size):
    return seed_pieces(word_counts, vocab_size)


class UnigramTokenizer:
    def __init__(self, log_probs):
        pass

    def tokenize(self, text):
        return list(text)

    def detokenize(self, pieces):
        return "".join(pieces)
