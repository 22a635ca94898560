"""Interpolation."""

import pytest
from coursekit.ngram_cases import corpora, expect_prob, histories, orders, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import Interpolated
from ngram_checks import (
    expect_sums_to_one,
    needs_mle,
    with_size,
)

from autograder.testing import expect_error


@pytest.mark.weight(1.25)
@needs_mle("Interpolated")
def test_each_order_is_mixed_with_the_one_below():
    """From P0 = 1/V, each Pj is weight * MLEj + (1 - weight) * Pj-1; the weight is 0.5 by default."""
    model, v = with_size(Interpolated, small(), 2)  # V is 4.
    a, b = (3 / 8 + 1 / v) / 2, (2 / 8 + 1 / v) / 2  # These are P1 of a and of b.
    expect_prob(model, "b", ["a"], (1 / 3 + b) / 2)
    expect_prob(model, "a", [], (2 / 3 + a) / 2)


@pytest.mark.weight(0.75)
@needs_mle("Interpolated")
def test_an_unseen_word_is_mixed_in_as_zero():
    """After a context that was seen, a word that never followed it has MLEj = 0."""
    model, v = with_size(Interpolated, small(), 2)
    expect_prob(model, "a", ["b"], (3 / 8 + 1 / v) / 4)


@pytest.mark.weight(0.75)
@needs_mle("Interpolated")
def test_an_unseen_context_is_skipped():
    """Where order j never saw its context, Pj is Pj-1."""
    model, v = with_size(Interpolated, small(), 2)
    expect_prob(model, "a", ["z"], (3 / 8 + 1 / v) / 2)


@pytest.mark.weight(1.25)
@needs_mle("Interpolated")
def test_weight_is_the_share_of_the_higher_order():
    """The weight goes to the higher order."""
    model, v = with_size(Interpolated, small(), 3, weight=0.75)
    expect_prob(model, "b", ["a"], 115 / 256 + 1 / 64 / v)


def test_weight_is_below_one():
    """A weight of 1 is a ValueError."""
    assert Interpolated(small(), 2, weight=0.9).prob("a", []) > 0, "A weight of 0.9 is allowed."
    expect_error(ValueError, lambda: Interpolated(small(), 2, weight=1))


@pytest.mark.weight(0.5)
@settings(max_examples=12)
@given(corpora(), orders, st.sampled_from([0.5, 0.1, 0.9]), histories)
@needs_mle("Interpolated")
def test_sums_to_one(corpus, n, weight, history):
    """After any history, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(Interpolated(corpus, n, weight), corpus, history)
