"""The methods distribution and perplexity."""

import math

from coursekit.ngram_cases import corpora, histories, orders, small
from hypothesis import given, settings
from ngram import MLE, AddK

from autograder.testing import as_array, as_list, as_number, expect, expect_error


def test_distribution_is_an_array_in_vocab_order():
    """distribution is a NumPy array with the prob of each entry of vocab."""
    model = AddK(small(), 2)
    expect(as_array(model.distribution()), [1 / 7, 1 / 7, 3 / 7, 2 / 7])
    expect(as_array(model.distribution(["b"])), [3 / 6, 1 / 6, 1 / 6, 1 / 6])


def test_perplexity_pools_every_token_and_end():
    """A model's perplexity is pooled over every token and one </s> for each sentence."""
    model = AddK(small(), 2)
    expect(model.perplexity([["a", "b"]]), (7 / 3 * 7 / 2 * 2) ** (1 / 3))
    expect(model.perplexity([["a", "b"], ["b"]]), (7 / 3 * 7 / 2 * 2 * 7 / 2 * 2) ** (1 / 5))


def test_impossible_text_is_infinite_and_none_is_an_error():
    """A token of probability 0 makes the perplexity inf; no sentences are a ValueError."""
    model = MLE(small(), 2)
    expect(model.perplexity([["a", "b"]]), 4.5 ** (1 / 3))
    expect(model.perplexity([["b", "a"]]), math.inf)
    expect_error(ValueError, lambda: model.perplexity([]))


@settings(max_examples=20)
@given(corpora(), orders, histories)
def test_training_text_beats_blind_guessing(corpus, n, history):
    """A smoothed distribution sums to 1, and on its training text the model's perplexity is below V."""
    model, size = AddK(corpus, n), len({"</s>", "<unk>"}.union(*corpus))
    expect(sum(as_list(model.distribution(history), of=float)), 1.0, "the sum of the distribution")
    found = as_number(model.perplexity(corpus))
    assert 1 < found < size * 0.999, f"The perplexity should be above 1 and below V = {size}, not {found}."
