"""Interpolation."""

from coursekit.ngram_cases import corpora, expect_prob, expect_sums_to_one, histories, orders, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import Interpolated

from autograder.testing import expect_error


def test_each_order_is_mixed_with_the_one_below():
    """From P0 = 1/V, each Pj is weight * MLEj + (1 - weight) * Pj-1; the weight is 0.5 by default."""
    model = Interpolated(small(), 2)
    expect_prob(model, "b", ["a"], 7 / 24)
    expect_prob(model, "a", [], 47 / 96)
    expect_prob(model, "a", ["b"], 5 / 32)
    expect_prob(model, "a", ["z"], 5 / 16)


def test_weight_is_the_share_of_the_higher_order():
    """The weight goes to the higher order, and a weight of 1 is a ValueError."""
    expect_prob(Interpolated(small(), 3, weight=0.75), "b", ["a"], 29 / 64)
    expect_error(ValueError, lambda: Interpolated(small(), 2, weight=1))


@settings(max_examples=25)
@given(corpora(), orders, st.sampled_from([0.5, 0.1, 0.9]), histories)
def test_sums_to_one(corpus, n, weight, history):
    """After any history, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(Interpolated(corpus, n, weight), corpus, history)
