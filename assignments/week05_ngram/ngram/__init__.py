"""N-gram language models: counting, smoothing, perplexity and sampling."""

from .counting import BOS, EOS, UNK, count_ngrams, ngrams
from .kneser_ney import KneserNey
from .models import MLE, AddK, Interpolated
from .scoring import perplexity

__all__ = [
    "BOS",
    "EOS",
    "MLE",
    "UNK",
    "AddK",
    "Interpolated",
    "KneserNey",
    "count_ngrams",
    "ngrams",
    "perplexity",
]
