"""Empty answers."""


def mark_words(text):
    return []


def viterbi(word, log_probs):
    return [], 0.0


def log_likelihood(word, log_probs):
    return float("-inf")


def em_step(*args, **kwargs):
    return {}


seed_pieces = piece_losses = train = em_step


class UnigramTokenizer:
    def __init__(self, log_probs):
        pass

    def tokenize(self, text):
        return []

    def detokenize(self, pieces):
        return ""
