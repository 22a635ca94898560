"""Kneser-Ney with one discount."""

import pytest
from coursekit.ngram_cases import corpora, expect_lead, expect_prob, histories, orders, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import KneserNey
from ngram_checks import (
    MARKERS,
    expect_sums_to_one,
    with_size,
)

from autograder.testing import as_list, as_number, expect, expect_error


@pytest.mark.weight(0)
def test_checkpoint_constructor():
    """Checkpoint 1: the constructor runs the shared one, so the model has a vocab."""
    words = [word for word in as_list(KneserNey(small(), 1).vocab) if word not in MARKERS]
    expect(sorted(words), ["a", "b"], "the words of vocab, without its markers")


@pytest.mark.weight(0)
def test_checkpoint_discount():
    """Checkpoint 2: at n = 1, a seen word keeps its count less the discount, divided by the total count."""
    model = KneserNey(small(), 1)
    expect_lead(model, "a", [], (3 - 0.75) / 8)
    expect_lead(model, "b", [], (2 - 0.75) / 8)


@pytest.mark.weight(0)
def test_checkpoint_sharing():
    """Checkpoint 3: at n = 1, what the discounts free is shared equally, so an unseen word gets 1/V of it."""
    model, v = with_size(KneserNey, small(), 1)  # V is 4, and three words are discounted.
    expect_prob(model, "<unk>", [], 3 * 0.75 / 8 / v)


@pytest.mark.weight(0)
def test_checkpoint_continuation_counts():
    """Checkpoint 4: at n = 2, after an unseen context, a word counts the distinct tokens seen before it."""
    model = KneserNey([["a", "b"], ["a", "b"], ["a", "b"], ["b"]], 2)
    expect_lead(model, "a", ["<unk>"], (1 - 0.75) / 4)  # a follows only <s>, as </s> follows only b.
    expect_lead(model, "b", ["<unk>"], (2 - 0.75) / 4)  # b follows a and <s>.


@pytest.mark.weight(0)
def test_checkpoint_two_orders():
    """Checkpoint 5: at n = 2, what a seen context frees is shared in proportion to the order below."""
    model = KneserNey(small(), 2)
    for word, kept in (("a", 0), ("</s>", 2 - 0.75)):  # Only </s> follows b, and it does so twice.
        below = as_number(model.prob(word, ["<unk>"]))
        expect_prob(model, word, ["b"], (kept + 0.75 * below) / 2)


@pytest.mark.weight(0)
def test_checkpoint_sentence_start():
    """Checkpoint 6: at n = 3, the first word has one <s> as its context, and those windows keep plain counts."""
    model = KneserNey(small(), 3)
    for word, count in (("a", 2), ("b", 1)):
        below = as_number(model.prob(word, ["<unk>", "<unk>"]))
        expect_prob(model, word, [], (count - 0.75 + 2 * 0.75 * below) / 3)


@pytest.mark.weight(1.5)
def test_highest_order_uses_plain_counts():
    """Windows of n tokens keep their plain counts, less a discount that is 0.75 by default."""
    model, v = with_size(KneserNey, small(), 1)  # V is 4.
    expect_prob(model, "a", [], (2.25 + 2.25 / v) / 8)
    expect_prob(model, "b", ["a"], (1.25 + 2.25 / v) / 8)
    expect_prob(model, "z", [], 2.25 / v / 8)


@pytest.mark.weight(0.5)
def test_discount_is_above_zero():
    """A discount of 0 is a ValueError."""
    assert KneserNey(small(), 2, discount=0.5).prob("a", []) > 0, "A discount of 0.5 is allowed."
    expect_error(ValueError, lambda: KneserNey(small(), 1, discount=0))


@pytest.mark.weight(2)
def test_lower_orders_count_distinct_predecessors():
    """A shorter window counts the distinct tokens seen just before it."""
    model, v = with_size(KneserNey, small(), 2)
    p1 = (1.25 + 2.25 / v) / 6  # This is 29/96, for a, b and </s> alike.
    expect_prob(model, "b", ["a"], (0.25 + 2.25 * p1) / 3)


@pytest.mark.weight(0.75)
def test_what_was_not_seen_gets_its_share_from_below():
    """An unseen word gets only its share of what the context frees, and an unseen context is skipped."""
    model, v = with_size(KneserNey, small(), 2)
    p1 = (1.25 + 2.25 / v) / 6
    expect_prob(model, "a", ["b"], 0.75 * p1 / 2)
    expect_prob(model, "a", ["z"], p1)


@pytest.mark.weight(2)
def test_one_start_marker_whatever_the_order():
    """There is only one <s>, so a trigram model predicts the first word as a bigram model does."""
    model, v = with_size(KneserNey, small(), 3)
    p1 = (1.25 + 2.25 / v) / 6
    expect_prob(model, "a", [], (1.25 + 1.5 * p1) / 3)
    expect_prob(model, "b", ["a"], (0.25 + 1.5 * (0.25 + 2.25 * p1) / 3) / 2)
    expect_prob(model, "</s>", ["a", "b"], 0.25 + 0.75 * (1.25 + 0.75 * p1) / 2)


@pytest.mark.weight(0.75)
@settings(max_examples=12)
@given(corpora(), orders, st.sampled_from([0.75, 0.1, 0.9]), histories)
def test_sums_to_one(corpus, n, discount, history):
    """After any history, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(KneserNey(corpus, n, discount), corpus, history)
