"""Hands back whatever it is given."""


def build_vocab(tokens, **options):
    return ["<unk>", *tokens]


class Vocab(list):
    def encode(self, items):
        return list(items)

    decode = encode_chat = oov_rate = encode

    def to_json(self):
        return str(self)

    @classmethod
    def from_json(cls, text):
        return cls([text])


def split_specials(text, specials):
    return [text]


def pad_batch(sequences, pad_id, max_length=None):
    return sequences, sequences
