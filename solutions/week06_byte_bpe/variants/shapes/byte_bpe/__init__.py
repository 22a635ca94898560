"""Byte-level BPE with other algorithms, and with generators, tuples and NumPy values for lists."""

from .codec import ByteBPETokenizer
from .learning import train
from .text import from_printable, parse_merges, pre_tokenize, to_printable

__all__ = ["ByteBPETokenizer", "from_printable", "parse_merges", "pre_tokenize", "to_printable", "train"]
