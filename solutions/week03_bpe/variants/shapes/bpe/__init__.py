"""A right solution that shares no algorithm with the reference and answers in other shapes."""

from .steps import END, Pair, count_pairs, count_words, merge_pair, train
from .tokenizer import BPETokenizer, segment

__all__ = ["END", "BPETokenizer", "Pair", "count_pairs", "count_words", "merge_pair", "segment", "train"]
