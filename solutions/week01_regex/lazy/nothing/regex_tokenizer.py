"""Finds nothing in any text."""


def normalize(text, form="NFC", lowercase=False):
    return ""


def tokenize(text):
    return []


split_characters = split_words = split_punctuation = token_spans = tokenize
