"""The methods distribution and perplexity. They are checked against your own prob."""

import math

import pytest
from coursekit.ngram_cases import corpora, histories, orders, small
from hypothesis import given, settings
from ngram import MLE, AddK
from ngram_checks import charge_once, expect_sums_to_one, probs, vocab_of

from autograder.testing import as_array, as_list, as_number, expect, expect_error

A_B = [("a", ()), ("b", ("a",)), ("</s>", ("a", "b"))]
B = [("b", ()), ("</s>", ("b",))]


def trained():
    """A bigram model of the handout's corpus that tells words apart: AddK, or else MLE."""
    for kind in (AddK, MLE):
        model = kind(small(), 2)
        found = probs(model, A_B + B)
        if len(set(found)) > 1 and min(found) > 0:
            return model
    raise AssertionError("This test needs an AddK or an MLE whose prob has learnt from its sentences.")


def check_simplest_distribution():
    model = MLE([["a", "b", "c"]], 1)
    expected = [0.0 if word in ("<s>", "<unk>") else 0.25 for word in vocab_of(model, [["a", "b", "c"]])]
    expect(model.distribution([]), expected)


@pytest.mark.weight(1.25)
def test_distribution_is_an_array_in_vocab_order():
    """distribution is a NumPy array with the prob of each entry of vocab."""
    model = trained()
    for history in ([], ["b"]):
        expected = probs(model, [(word, history) for word in as_list(model.vocab)])
        expect(as_array(model.distribution(history)), expected)


@pytest.mark.weight(2)
def test_perplexity_pools_every_token_and_end():
    """A model's perplexity is pooled over every token and one </s> for each sentence."""
    model = trained()
    first, second = math.prod(probs(model, A_B)), math.prod(probs(model, B))  # 3/49 and 1/7 for AddK
    expect(model.perplexity([["a", "b"]]), first ** (-1 / 3))
    expect(model.perplexity([["a", "b"], ["b"]]), (first * second) ** (-1 / 5))


@pytest.mark.weight(0.75)
def test_impossible_text_is_infinite_and_none_is_an_error():
    """A token of probability 0 makes the perplexity inf; no sentences are a ValueError."""
    assert as_number(trained().perplexity([["a"]])) > 0, "A perplexity is above 0."
    model = MLE([["a", "b"]], 2)
    expect(model.perplexity([["z"]]), math.inf)
    expect_error(ValueError, lambda: model.perplexity([]))


@pytest.mark.weight(0.25)
@settings(max_examples=10)
@given(corpora(), orders, histories)
def test_training_text_beats_blind_guessing(corpus, n, history):
    """A smoothed distribution sums to 1, and on its training text the model's perplexity is below V."""
    corpus = [list(sentence) for sentence in corpus]

    def check():
        model = AddK(corpus, n)
        size = len({"</s>", "<unk>"}.union(vocab_of(model, corpus)))
        expect(sum(as_list(model.distribution(list(history)), of=float)), 1.0, "the sum of the distribution")
        found = as_number(model.perplexity(corpus))
        assert 1 <= found < size * 0.999, (
            f"The perplexity should be at least 1 and below V = {size}, not {found}."
        )

    def check_prob():
        model = AddK(corpus, n)
        expect_sums_to_one(model, corpus, history)
        seen = [(word, sentence[:i]) for sentence in corpus for i, word in enumerate(sentence)]
        unseen = [("<unk>", before) for _, before in seen]
        assert all(p > q for p, q in zip(probs(model, seen), probs(model, unseen), strict=True))
        assert all(model.prob("</s>", sentence) > model.prob("<unk>", sentence) for sentence in corpus)

    charge_once(check, check_prob, check_simplest_distribution)
