"""Uses the nearest built-in for everything: cuts at whitespace, or after every code point."""


def normalize(text, form="NFC", lowercase=False):
    return text.lower() if lowercase else text


def split_words(text):
    return text.lower().split()


def split_punctuation(text):
    return text.split()


def token_spans(text):
    return [(index, index + 1) for index, char in enumerate(text) if not char.isspace()]


split_characters = tokenize = list
