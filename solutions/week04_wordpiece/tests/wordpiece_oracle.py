"""Slow and obvious statements of the week's rules."""

from fractions import Fraction
from itertools import pairwise


def scores(words):
    """Write the corpus out, each word as often as it occurs, and count."""
    corpus = [symbols for symbols, count in words.items() for _ in range(count)]
    symbols = [symbol for word in corpus for symbol in word]
    pairs = [pair for word in corpus for pair in pairwise(word)]
    return {
        (left, right): Fraction(pairs.count((left, right)), symbols.count(left) * symbols.count(right))
        for left, right in dict.fromkeys(pairs)
    }


def segment(word, vocab):
    """Of all the entries that fit, take the longest. The word is within the limit on length."""
    pieces, rest, marker = [], word, ""
    while rest:
        fitting = [piece for piece in vocab if len(piece) > len(marker) and (marker + rest).startswith(piece)]
        if not fitting:
            return ["[UNK]"]
        pieces.append(max(fitting, key=len))
        rest, marker = (marker + rest).removeprefix(pieces[-1]), "##"
    return pieces
