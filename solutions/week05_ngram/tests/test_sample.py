"""Drawing sentences from each of the four models."""

import ngram
import ngram_oracle as oracle
import pytest
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import MLE, AddK
from ngram_rules import odd_tokens, training_corpora, xy_corpus

from autograder.testing import expect, fresh_import, live, spoil

each_model = pytest.mark.parametrize("name", ["MLE", "AddK", "Interpolated", "KneserNey"])


@each_model
def test_the_seed_fixes_the_sentence(name):
    """Each call starts its own generator, and draws from all of vocab, <unk> too, given the words so far."""
    model, right = getattr(ngram, name)(xy_corpus(), 3), getattr(oracle, name)(xy_corpus(), 3)
    spoil(live(model.sample, 4))
    for seed in (4, 0, 4, 1, 2, 5, 7, 8, 9, 10, 2**40):
        expect(model.sample(seed), right.sample(seed))
    expect(model.sample(seed=4, max_length=2), right.sample(4, 2))
    expect(model.sample(4, 0), [])


@each_model
def test_max_length_is_fifty_by_default(name):
    """A sentence that does not end is cut at max_length tokens, which is 50 unless it is given."""
    corpus = [["x"] * 150]
    model, right = getattr(ngram, name)(corpus, 1), getattr(oracle, name)(corpus, 1)
    # This seed's first 60 draws all stay clear of the small share of </s>.
    expect(model.sample(1), right.sample(1))
    expect(model.sample(1, max_length=55), right.sample(1, 55))


def test_a_certain_step_still_draws():
    """Every step uses up exactly one random number, even when only one word can come next."""
    corpus = [["go", "to", place, "now"] for place in "abcd"]
    model, right = MLE(corpus, 2), oracle.MLE(corpus, 2)
    for seed in range(5):
        expect(model.sample(seed), right.sample(seed))


def test_same_sentence_in_every_process():
    """The words are tried in the order of vocab, so PYTHONHASHSEED does not change a sample."""
    right = oracle.AddK(odd_tokens(), 2)
    with fresh_import("ngram", hash_seed=1) as other:
        model = other.AddK(odd_tokens(), 2)
        for seed in range(3):
            expect(model.sample(seed, 6), right.sample(seed, 6))


@settings(max_examples=20)
@given(training_corpora, orders, st.integers(0, 10_000), st.integers(1, 8))
def test_agrees_with_the_definition(corpus, n, seed, max_length):
    """Each step takes the first entry of vocab whose cumulative probability is above the number drawn."""
    expected = oracle.AddK(corpus, n, 0.5).sample(seed, max_length)
    expect(AddK(corpus, n, 0.5).sample(seed, max_length), expected)
