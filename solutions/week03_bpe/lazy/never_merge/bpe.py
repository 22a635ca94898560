"""A tokenizer of characters, which never merges anything."""

END = "</w>"


def count_words(text):
    return {word: text.split().count(word) for word in text.split()}


def count_pairs(words):
    return {}


def merge_pair(symbols, pair):
    return tuple(symbols)


def train(word_counts, num_merges, *, ties="smallest"):
    if num_merges < 0 or ties not in ("smallest", "greatest"):
        raise ValueError
    return []


def segment(word, merges):
    return [*word, END]


class BPETokenizer:
    def __init__(self, alphabet, merges):
        self.vocab = ["<unk>", END, *sorted(set(alphabet))]

    def tokenize(self, text):
        return [s if s in self.vocab else "<unk>" for word in text.split() for s in (*word, END)]

    def encode(self, text):
        return [self.vocab.index(token) for token in self.tokenize(text)]

    def decode(self, ids):
        return "".join(self.vocab[number] for number in ids).replace(END, " ").rstrip()
