"""WordPiece, the tokenizer of BERT."""

from .pretokenizing import pre_tokenize
from .segmenting import segment
from .tokenizer import WordPieceTokenizer
from .training import pair_scores, train

__all__ = ["WordPieceTokenizer", "pair_scores", "pre_tokenize", "segment", "train"]
