"""Exercise 2: a best segmentation."""

import math

from coursekit.unigram_cases import MODEL, models
from hypothesis import given
from hypothesis import strategies as st
from unigram import viterbi

from autograder.testing import as_list, as_number, expect


def test_worked_example():
    """The result is a best segmentation, in order, and the sum of its scores; the empty word scores 0."""
    expect(viterbi("ab", MODEL), (["ab"], math.log(1 / 2)))
    expect(viterbi("aba", MODEL), (["ab", "a"], math.log(1 / 8)))
    expect(viterbi("", MODEL), ([], 0.0))


def test_the_score_decides():
    """The highest total wins, not the longest piece or the fewest pieces."""
    expect(viterbi("ab", {"a": -1.0, "b": -1.0, "ab": -3.0}), (["a", "b"], -2.0))
    expect(viterbi("abc", {"a": -2.0, "ab": -1.0, "bc": -2.0, "c": -5.0}), (["a", "bc"], -4.0))


def test_unknown_character():
    """A character that is not a piece may be <unk>, at the lowest score in log_probs minus 10."""
    expect(viterbi("axa", {"a": -1.0, "b": -3.0}), (["a", "<unk>", "a"], -15.0))
    expect(viterbi("abcd", {"ab": -2.0, "bcd": -1.0}), (["<unk>", "bcd"], -13.0))


def test_neighbouring_unknowns_fuse():
    """Neighbouring <unk> pieces fuse into one, though each character is scored."""
    expect(viterbi("xy", {"a": -1.0}), (["<unk>"], -22.0))
    expect(viterbi("xaaxyz", {"a": -1.0}), (["<unk>", "a", "a", "<unk>"], -46.0))


def test_either_side_of_a_tie():
    """Of equally good segmentations any one is right."""
    result = as_list(viterbi("aaa", {"a": -2.0, "aa": -1.0}))
    expect(result, (["a", "aa"] if result[:1] == [["a", "aa"]] else ["aa", "a"], -3.0))


@given(models(), st.lists(st.integers(0, 6), max_size=4))
def test_no_segmentation_is_better(log_probs, picks):
    """A word made of pieces scores at least the sum of those pieces."""
    pieces = [sorted(log_probs)[pick % len(log_probs)] for pick in picks]
    known = sum(log_probs[piece] for piece in pieces)
    result = as_list(viterbi("".join(pieces), log_probs))
    assert len(result) == 2, f"The result should be the pieces and their score, but it is {result}."
    score = as_number(result[1])
    assert score >= known - 1e-9, f"The score is {score}, but {pieces} scores {known}."
