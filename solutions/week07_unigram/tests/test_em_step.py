"""Exercise 4: one step of expectation maximisation."""

from types import MappingProxyType

from coursekit.unigram_cases import MODEL, logs, models, word_counts
from hypothesis import given
from unigram import em_step
from unigram_oracle import expected_shares

from autograder.testing import expect, live, spoil, unchanged


def check(counts, log_probs):
    expect(em_step(counts, log_probs), expected_shares(counts, log_probs))


def test_overlapping_pieces():
    """A piece's expected count takes in the ways to cut what stands before it and what stands after it."""
    check({"aaa": 1}, {"a": -1.0, "aa": -1.5})
    check({"abcd": 2, "cab": 5}, logs({"a": 1, "b": 2, "c": 3, "d": 4, "ab": 5, "bc": 6, "cd": 7, "abc": 8}))


def test_rare_pieces_stay():
    """A piece that some segmentation uses stays, with its true share, however small that is."""
    check({"ab": 1}, {"a": -1.0, "b": -1.0, "ab": -200.0})
    check({"ab": 1}, {"a": -90.0, "b": -90.0, "ab": -1.0})
    check({"a": 10**12, "b": 1}, MODEL)


def test_unlikely_words_do_not_underflow():
    """A word counts in full even where its probability is too small for a float."""
    expect(em_step({"ab": 1}, {"a": -400.0, "b": -400.0, "ab": -800.0}), logs({"a": 1, "b": 1, "ab": 1}))
    expect(em_step({"a" * 100: 1, "b": 50}, {"a": -9.0, "b": -1.0}), logs({"a": 2, "b": 1}))


def test_arguments_are_taken_as_given():
    """Words and pieces may have any length and characters, and both mappings are left unchanged."""
    word = "▁Abcdefghijklmnop\ufb01😀"
    counts, log_probs = {word: 2, "b": 1}, dict.fromkeys(word, -1.0) | {word: -18.0, "bb": -1.0}
    expected = expected_shares(counts, log_probs)
    with unchanged(counts, log_probs):
        expect(em_step(word_counts=counts, log_probs=log_probs), expected)
    spoil(live(em_step, counts, log_probs))
    expect(em_step(MappingProxyType(counts), MappingProxyType(log_probs)), expected)


@given(word_counts(), models(complete=True))
def test_any_corpus(counts, log_probs):
    """Each score is the logarithm of the piece's share of the expected counts."""
    check(counts, log_probs)
