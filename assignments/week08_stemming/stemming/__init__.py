"""Two ways to bring the forms of a word together: Porter's stemmer and a lemmatizer."""

from .grouping import collisions
from .lemmas import Lemmatizer
from .letters import measure
from .porter import stem, step1

__all__ = ["Lemmatizer", "collisions", "measure", "stem", "step1"]
