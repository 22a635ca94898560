"""Hands the text back in one piece."""


def normalize(text, form="NFC", lowercase=False):
    return text


def tokenize(text):
    return [text] if text else []


def token_spans(text):
    return [(0, len(text))] if text else []


split_characters = split_words = split_punctuation = tokenize
