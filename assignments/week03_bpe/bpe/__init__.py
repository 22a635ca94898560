"""Byte-pair encoding: learn which symbols to join, then cut any word into the pieces learned."""

from .pairs import END, Pair, count_pairs, count_words, merge_pair
from .tokenizer import BPETokenizer, segment
from .training import train

__all__ = ["END", "BPETokenizer", "Pair", "count_pairs", "count_words", "merge_pair", "segment", "train"]
