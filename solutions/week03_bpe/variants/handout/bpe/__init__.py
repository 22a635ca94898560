"""Byte-pair encoding, following the handout word for word, with no regard for speed."""

from .pairs import END, Pair, count_pairs, count_words, merge_pair
from .tokenizer import BPETokenizer, segment
from .training import train

__all__ = ["END", "BPETokenizer", "Pair", "count_pairs", "count_words", "merge_pair", "segment", "train"]
