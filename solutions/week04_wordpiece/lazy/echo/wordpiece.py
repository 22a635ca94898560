"""Every answer is the input, more or less."""


def pre_tokenize(text):
    return text.split()


def pair_scores(words):
    return words


def train(word_counts, vocab_size, specials=("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")):
    return [*specials, *word_counts]


def segment(word, vocab, max_chars=100):
    return [word] if word in vocab else ["[UNK]"]


class WordPieceTokenizer:
    def __init__(self, vocab):
        self.vocab = vocab

    def tokenize(self, text):
        return text.split()

    def encode(self, text, pair=None):
        return [self.vocab.index(word) for word in text.split() if word in self.vocab]

    def decode(self, ids):
        return " ".join(self.vocab[index] for index in ids)
