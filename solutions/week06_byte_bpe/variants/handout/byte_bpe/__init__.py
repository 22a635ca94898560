"""Byte-level BPE, written from the handout alone in the most literal way."""

from .pieces import Pair, pre_tokenize
from .printable import from_printable, parse_merges, to_printable
from .tokenizer import ByteBPETokenizer
from .training import train

__all__ = [
    "ByteBPETokenizer",
    "Pair",
    "from_printable",
    "parse_merges",
    "pre_tokenize",
    "to_printable",
    "train",
]
