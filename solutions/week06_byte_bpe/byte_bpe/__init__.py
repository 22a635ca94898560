"""Byte-level BPE, as in GPT-2: a tokenizer to which no text is unknown."""

from .pieces import PATTERN, Pair, pre_tokenize
from .printable import from_printable, parse_merges, to_printable
from .tokenizer import ByteBPETokenizer
from .training import train

__all__ = [
    "PATTERN",
    "ByteBPETokenizer",
    "Pair",
    "from_printable",
    "parse_merges",
    "pre_tokenize",
    "to_printable",
    "train",
]
