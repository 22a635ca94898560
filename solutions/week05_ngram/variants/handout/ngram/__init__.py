"""N-gram language models, following the handout's formulas literally."""

from .counting import BOS, EOS, UNK, count_ngrams, ngrams
from .kneser_ney import KneserNey
from .models import MLE, AddK, Interpolated, LanguageModel
from .scoring import perplexity

__all__ = [
    "BOS",
    "EOS",
    "MLE",
    "UNK",
    "AddK",
    "Interpolated",
    "KneserNey",
    "LanguageModel",
    "count_ngrams",
    "ngrams",
    "perplexity",
]
