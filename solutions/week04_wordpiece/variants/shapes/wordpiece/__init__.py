"""WordPiece by other algorithms, with answers in other shapes."""

from .learning import pair_scores, train
from .reading import WordPieceTokenizer, pre_tokenize, segment

__all__ = ["WordPieceTokenizer", "pair_scores", "pre_tokenize", "segment", "train"]
