"""The unigram model, written literally from the handout."""

from .estimating import em_step, log_likelihood
from .segmenting import viterbi
from .tokenizer import UnigramTokenizer, mark_words
from .training import piece_losses, seed_pieces, train

__all__ = [
    "UnigramTokenizer",
    "em_step",
    "log_likelihood",
    "mark_words",
    "piece_losses",
    "seed_pieces",
    "train",
    "viterbi",
]
