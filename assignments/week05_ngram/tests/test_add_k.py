"""Add-k smoothing."""

from coursekit.ngram_cases import corpora, expect_prob, expect_sums_to_one, histories, orders, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import AddK

from autograder.testing import expect_error


def test_one_is_added_by_default():
    """P(w | h) is (c(h w) + k) / (c(h) + k V), and k is 1 unless it is given."""
    model = AddK(small(), 2)
    expect_prob(model, "a", [], 3 / 7)
    expect_prob(model, "b", ["a"], 2 / 7)
    expect_prob(model, "a", ["b"], 1 / 6)
    expect_prob(model, "z", ["a"], 1 / 7)
    expect_prob(model, "a", ["z"], 1 / 4)


def test_k_is_any_number_above_zero():
    """k may be a fraction, and V counts k times in the denominator; k = 0 is a ValueError."""
    expect_prob(AddK(small(), 3, k=0.5), "b", ["a"], 3 / 8)
    expect_error(ValueError, lambda: AddK(small(), 2, k=0))


def test_sentences_may_be_read_only_once():
    """The sentences may be a one-shot iterator, and a history may be a tuple."""
    expect_prob(AddK(iter(small()), 2), "</s>", ("a", "b"), 1 / 2)


@settings(max_examples=25)
@given(corpora(), orders, st.sampled_from([1.0, 0.01, 2.5]), histories)
def test_sums_to_one(corpus, n, k, history):
    """After any history, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(AddK(corpus, n, k), corpus, history)
