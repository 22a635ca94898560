"""Learning a vocabulary from the top down: start with too many pieces, then prune."""

import math
from collections import Counter
from collections.abc import Mapping

from .estimating import em_step
from .segmenting import viterbi

SEED_FACTOR = 10
EM_STEPS = 2
SHARE_KEPT = 0.8
FLOOR = 1e-8  # the least probability that training leaves a character, before normalising


def seed_pieces(word_counts: Mapping[str, int], size: int, max_length: int = 16) -> dict[str, float]:
    """Every character, then the most frequent substrings of 2 to `max_length` characters, up to `size` in all.

    Occurrences are weighted by the word's count, overlaps count, and of equally frequent substrings the
    smaller wins. A score is the logarithm of the piece's share of the counts of the pieces kept. A `size`
    below the number of distinct characters is a `ValueError`.

    >>> seed = seed_pieces({"aaa": 2, "abc": 1}, 6)
    >>> sorted((piece, round(16 * math.exp(score))) for piece, score in seed.items())
    [('a', 7), ('aa', 4), ('aaa', 2), ('ab', 1), ('b', 1), ('c', 1)]
    """
    raise NotImplementedError


def piece_losses(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> dict[str, float]:
    """For each piece of two or more characters, how far the corpus's score falls without it.

    The corpus's score is the sum of each word's count times its `viterbi` score. The other pieces keep their
    scores, and a piece that nothing needs has a loss of 0. Each character of the words is a piece.

    >>> piece_losses({"ab": 2, "a": 1}, {"a": -2.0, "b": -2.0, "ab": -1.0, "ba": -1.0})
    {'ab': 6.0, 'ba': 0.0}
    """
    raise NotImplementedError


def train(word_counts: Mapping[str, int], vocab_size: int) -> dict[str, float]:
    """A model of at most `vocab_size` pieces under which the words are likely.

    Seeds 10 × `vocab_size` pieces, then alternates two EM steps with dropping the least useful fifth. Every
    character is kept, the scores are finite, their probabilities sum to 1, and the same arguments give the
    same result. A `vocab_size` with no room for the characters is a `ValueError`. The handout gives the
    log-likelihood to reach on prose.

    >>> sorted(train({"hug": 10, "pug": 1}, 5))
    ['g', 'h', 'hug', 'p', 'u']
    """
    raise NotImplementedError
