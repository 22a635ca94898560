"""Drawing sentences from each of the four models."""

import ngram
import ngram_oracle as oracle
import pytest
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import MLE, AddK, KneserNey
from ngram_rules import (
    SETTINGS,
    far_apart,
    many_words,
    modified_corpus,
    odd_tokens,
    training_corpora,
    with_unk,
    xy_corpus,
)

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
    options = {"weight": 0.999} if name == "Interpolated" else {}
    model = getattr(ngram, name)([["x"] * 500], 1, **options)
    # This seed's first 120 draws all stay clear of the small shares of </s> and <unk>.
    expect(model.sample(2), ["x"] * 50)
    expect(model.sample(2, max_length=120), ["x"] * 120)


@each_model
def test_each_model_draws_from_its_own_probabilities(name):
    """A sample follows its own model's corpus, order and settings, with all the words so far as history."""
    for corpus, n in ((with_unk, 2), (xy_corpus, 2), (far_apart, 8)):
        model, right = (getattr(module, name)(corpus(), n, **SETTINGS[name]) for module in (ngram, oracle))
        for seed in range(4):
            expect(model.sample(seed, 9), right.sample(seed, 9))


def test_estimated_discounts_are_used():
    """With discount=None, samples follow the probabilities of modified Kneser-Ney."""
    model, right = KneserNey(modified_corpus(), 1, None), oracle.KneserNey(modified_corpus(), 1, None)
    for seed in range(8):
        expect(model.sample(seed), right.sample(seed))


def test_unlikely_words_can_be_drawn():
    """However many entries vocab has, each keeps its share of the draws."""
    model, right = AddK(many_words(), 2, 0.05), oracle.AddK(many_words(), 2, 0.05)
    expect(model.sample(0, 6), right.sample(0, 6))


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
