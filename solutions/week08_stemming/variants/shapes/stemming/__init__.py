"""Stemming by regular expressions, with answers in unusual shapes."""

from .lookup import Lemmatizer, collisions
from .stripping import measure, stem, step1

__all__ = ["Lemmatizer", "collisions", "measure", "stem", "step1"]
