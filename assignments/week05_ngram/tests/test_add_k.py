"""Add-k smoothing."""

import pytest
from coursekit.ngram_cases import corpora, expect_prob, histories, orders, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import MLE, AddK
from ngram_checks import (
    charge_once,
    check_simplest,
    expect_sums_to_one,
    needs_mle,
    with_size,
)

from autograder.testing import as_number, expect_error


@pytest.mark.weight(1.5)
@needs_mle("AddK")
def test_one_is_added_by_default():
    """P(w | h) is (c(h w) + k) / (c(h) + k V), and k is 1 unless it is given."""
    model, v = with_size(AddK, small(), 2)  # V is 4.
    expect_prob(model, "a", [], 3 / (3 + v))
    expect_prob(model, "b", ["a"], 2 / (3 + v))
    expect_prob(model, "a", ["b"], 1 / (2 + v))
    expect_prob(model, "z", ["a"], 1 / (3 + v))
    expect_prob(model, "a", ["z"], 1 / v)


@needs_mle("AddK")
def test_k_may_be_a_fraction():
    """k may be a fraction, and V counts k times in the denominator."""
    model, v = with_size(AddK, small(), 3, k=0.5)
    expect_prob(model, "b", ["a"], 1.5 / (2 + 0.5 * v))


@pytest.mark.weight(0.75)
def test_k_is_above_zero():
    """A k of 0 is a ValueError."""
    assert AddK(small(), 2, k=0.5).prob("a", []) > 0, "A k of 0.5 is allowed, and makes every word possible."
    expect_error(ValueError, lambda: AddK(small(), 2, k=0))


def check_iterator(kind):
    expected = as_number(kind(small(), 2).prob("b", ["a"]))
    assert expected > kind(small(), 2).prob("b", ["b"]), (
        "b followed a, and never b, so it is likelier after a."
    )
    expect_prob(kind(iter(small()), 2), "b", ("a",), expected)


@pytest.mark.weight(0.4)
def test_sentences_may_be_read_only_once():
    """The sentences may be a one-shot iterator, and a history may be a tuple."""
    charge_once(lambda: check_iterator(AddK), lambda: check_iterator(MLE), lambda: check_simplest("AddK"))


@pytest.mark.weight(0.5)
@settings(max_examples=12)
@given(corpora(), orders, st.sampled_from([1.0, 0.01, 2.5]), histories)
@needs_mle("AddK")
def test_sums_to_one(corpus, n, k, history):
    """After any history, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(AddK(corpus, n, k), corpus, history)
