"""Kneser-Ney with one discount."""

from coursekit.ngram_cases import corpora, expect_prob, expect_sums_to_one, histories, orders, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import KneserNey

from autograder.testing import expect_error


def test_highest_order_uses_plain_counts():
    """Windows of n tokens keep their plain counts, less a discount: 0.75 by default, and never 0."""
    model = KneserNey(small(), 1)
    expect_prob(model, "a", [], 45 / 128)
    expect_prob(model, "b", ["a"], 29 / 128)
    expect_prob(model, "z", [], 9 / 128)
    expect_error(ValueError, lambda: KneserNey(small(), 1, discount=0))


def test_lower_orders_count_distinct_predecessors():
    """A shorter window counts the distinct tokens seen just before it, and an unseen context is skipped."""
    model = KneserNey(small(), 2)
    expect_prob(model, "b", ["a"], 119 / 384)
    expect_prob(model, "a", ["b"], 29 / 256)
    expect_prob(model, "a", ["z"], 29 / 96)


def test_one_start_marker_whatever_the_order():
    """There is only one <s>, so a trigram model predicts the first word as a bigram model does."""
    model = KneserNey(small(), 3)
    expect_prob(model, "a", [], 109 / 192)
    expect_prob(model, "b", ["a"], 183 / 512)
    expect_prob(model, "</s>", ["a", "b"], 823 / 1024)


@settings(max_examples=25)
@given(corpora(), orders, st.sampled_from([0.75, 0.1, 0.9]), histories)
def test_sums_to_one(corpus, n, discount, history):
    """After any history, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(KneserNey(corpus, n, discount), corpus, history)
