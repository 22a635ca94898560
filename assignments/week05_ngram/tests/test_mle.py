"""The maximum-likelihood model."""

import pytest
from coursekit.ngram_cases import corpora, expect_prob, orders, small
from hypothesis import given, settings
from ngram import MLE
from ngram_checks import (
    expect_sums_to_one,
)

from autograder.testing import expect, expect_error


@pytest.mark.weight(0)
def test_checkpoint_no_context():
    """Checkpoint 1: at n = 1, a word gets its share of all the tokens, with one </s> for each sentence."""
    model = MLE(small(), 1)
    expect_prob(model, "a", [], 3 / 8)
    expect_prob(model, "b", [], 2 / 8)


@pytest.mark.weight(0)
def test_checkpoint_one_token_of_context():
    """Checkpoint 2: at n = 2, after a history of one known token, a word gets its share of what followed it."""
    model = MLE(small(), 2)
    expect_prob(model, "b", ["a"], 1 / 3)
    expect_prob(model, "</s>", ["b"], 1)


@pytest.mark.weight(0.75)
def test_probability_is_a_share_of_the_context():
    """P(w | h) is c(h w) / c(h), where h is the last n-1 tokens of the history, padded with <s>."""
    model = MLE(small(), 2)
    expect_prob(model, "a", [], 2 / 3)
    expect_prob(model, "b", ["a"], 1 / 3)
    expect_prob(model, "</s>", ["a", "b"], 1)
    expect_prob(MLE(small(), 3), "b", ["a"], 1 / 2)


@pytest.mark.weight(0.75)
def test_unigrams_have_no_context():
    """At n = 1, a word gets its share of all the tokens, whatever the history is."""
    expect_prob(MLE(small(), 1), "a", [], 3 / 8)
    expect_prob(MLE(small(), 1), "a", ["b"], 3 / 8)


@pytest.mark.weight(0.5)
def test_unseen_is_impossible():
    """An unseen n-gram has probability 0.0, and so has every word after an unseen context."""
    model = MLE(small(), 2)
    expect_prob(model, "b", [], 1 / 3)
    expect_prob(model, "a", ["b"], 0)
    expect_prob(model, "a", ["z"], 0)


@pytest.mark.weight(2)
def test_vocab_is_the_sorted_tokens_with_two_markers():
    """vocab is the training tokens, </s> and <unk>, sorted together, and never holds <s>."""
    expect(MLE([["b", "a", "!"], ["a"]], 2).vocab, ["!", "</s>", "<unk>", "a", "b"], "the vocab")


@pytest.mark.weight(0.4)
def test_needs_a_sentence_and_an_order():
    """No sentences, or an n below 1, is a ValueError."""
    assert MLE(small(), 2).prob("b", ["a"]) > 0, "A bigram that was seen is possible."
    expect_error(ValueError, lambda: MLE([], 2))
    expect_error(ValueError, lambda: MLE(small(), 0))


@pytest.mark.weight(0.9)
def test_unknown_tokens_are_unk_everywhere():
    """A token outside vocab counts as <unk>, as the word and in the history."""
    model = MLE([["<unk>", "a"], ["a"]], 2)
    expect_prob(model, "z", [], 1 / 2)
    expect_prob(model, "a", ["z"], 1)


@pytest.mark.weight(0.25)
@settings(max_examples=12)
@given(corpora(), orders)
def test_sums_to_one_after_a_seen_context(corpus, n):
    """After a context that training saw, the probabilities of the vocabulary sum to 1."""
    expect_sums_to_one(MLE(corpus, n), corpus, corpus[-1][:3])
