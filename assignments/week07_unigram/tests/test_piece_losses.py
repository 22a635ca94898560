"""Exercise 6: what each piece is worth."""

import math

from coursekit.unigram_cases import MODEL
from unigram import piece_losses

from autograder.testing import expect


def test_worked_example():
    """A piece's loss is the fall in the words' best scores, weighted by their counts. Characters have none."""
    expect(piece_losses({"ab": 2, "a": 1}, MODEL), {"ab": 2 * math.log(8)}, abs_tol=1e-6)


def test_needless_pieces_lose_nothing():
    """A piece that no best segmentation needs is listed with a loss of 0."""
    log_probs = {"a": -2.0, "b": -2.0, "ab": -1.0, "ba": -5.0, "bb": -1.0}
    expect(piece_losses({"ab": 1, "ba": 1}, log_probs), {"ab": 3.0, "ba": 0.0, "bb": 0.0}, abs_tol=1e-6)


def test_the_whole_word_is_cut_again():
    """Without the piece, each word takes its best remaining segmentation, which may differ anywhere."""
    log_probs = {"a": -3.0, "b": -3.0, "c": -3.0, "ab": -1.0, "bc": -2.0}
    expect(piece_losses({"abc": 1}, log_probs), {"ab": 1.0, "bc": 0.0}, abs_tol=1e-6)
