"""Exercise 5: the pieces that training starts from."""

from coursekit.unigram_cases import logs
from unigram import seed_pieces

from autograder.testing import expect, expect_error


def test_worked_example():
    """Scores are the logarithms of shares among the pieces kept; words' counts and overlaps count."""
    expect(seed_pieces({"aaa": 2}, 3), logs({"a": 6, "aa": 4, "aaa": 2}))
    expect(seed_pieces({"aaa": 2, "abc": 1}, 6), logs({"a": 7, "b": 1, "c": 1, "aa": 4, "aaa": 2, "ab": 1}))


def test_characters_must_fit():
    """Every character is kept, however rare, and a size too small for them is a ValueError."""
    expect(seed_pieces({"ab": 5, "c": 1}, 3), logs({"a": 5, "b": 5, "c": 1}))
    expect_error(ValueError, lambda: seed_pieces({"ab": 5, "c": 1}, 2))


def test_ties_go_to_the_smaller():
    """Of equally frequent substrings the smaller wins."""
    expect(seed_pieces({"cba": 1}, 4), logs({"a": 1, "b": 1, "c": 1, "ba": 1}))


def test_max_length():
    """Substrings have at most max_length characters, and may run out before size is reached."""
    expect(seed_pieces({"abc": 1}, 99, max_length=2), logs({"a": 1, "b": 1, "c": 1, "ab": 1, "bc": 1}))
