"""A right solution in other shapes: generators, tuples, NumPy scalars, fractions and its own exceptions."""

from .sequences import pad_batch, split_specials
from .table import UNK, Vocab, build_vocab

__all__ = ["UNK", "Vocab", "build_vocab", "pad_batch", "split_specials"]
