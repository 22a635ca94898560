"""Drawing sentences from each of the four models. A mistake in prob is not charged here."""

import pytest
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram_checks import check_simplest_sample
from ngram_own import Own, Unusable, model_test, on_model, own_test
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

from autograder.testing import as_list, call_each, expect, fresh_import, live, spoil


@pytest.mark.weight(0.5)
def test_first_word_of_the_simplest_model():
    """The first number of default_rng(seed) picks the first word, by cumulative probability."""
    check_simplest_sample()


@pytest.mark.weight(1.25)
@model_test
def test_the_seed_fixes_the_sentence(name, trained):
    """Each call starts its own generator, and draws from all of vocab, <unk> too, given the words so far."""
    subject = trained(name, xy_corpus(), 3)
    subject.samples([4], 12)
    spoil(live(subject.model.sample, 4, 12))
    subject.expect_samples([4, 0, 4, 1, 2, 5, 7, 8, 9, 10, 2**40], 12)


@pytest.mark.weight(2)
def test_the_end_marker_is_left_out():
    """A sample stops at </s>, and leaves it out."""

    def check(name, trained):
        subject = trained(name, [["x"], ["y"], ["x"]], 2)
        subject.samples(range(6), 30)
        found = [as_list(each) for each in call_each(subject.model.sample, [(seed, 30) for seed in range(6)])]
        assert any(found), "Some of these samples should hold a word."
        for sample in found:
            assert "</s>" not in sample, f"The sample {sample} holds </s>."

    on_model("AddK", check)


@own_test
def test_max_length_is_fifty_by_default(name):
    """A sentence that does not end is cut at max_length tokens, which is 50 unless it is given."""
    options = {"weight": 0.999} if name == "Interpolated" else {}
    own = Own(name, [["x"] * 500], 1, **options)
    # This seed's first 120 draws all stay clear of the small shares of </s> and <unk>.
    for shares in (own.distribution([]), own.distribution(["x"])):
        if own.sample(2, 120, lambda _, shares=shares: shares) != ["x"] * 120:
            raise Unusable("This test needs a model that gives nearly all its probability to its only word.")
    expect(own.model.sample(2), ["x"] * 50)
    expect(own.model.sample(2, max_length=120), ["x"] * 120)
    expect(own.model.sample(seed=2, max_length=2), ["x"] * 2)
    expect(own.model.sample(2, 0), [])


@pytest.mark.weight(1.25)
@model_test
def test_each_model_draws_from_its_own_probabilities(name, trained):
    """A sample follows its own model's corpus, order and settings, with all the words so far as history."""
    for corpus, n in ((with_unk, 2), (xy_corpus, 2), (far_apart, 8)):
        trained(name, corpus(), n, **SETTINGS[name]).expect_samples(range(4), 9)


@pytest.mark.weight(0.2)
def test_estimated_discounts_are_used():
    """With discount=None, samples follow the probabilities of modified Kneser-Ney."""

    def check(name, trained):
        subject = trained(name, modified_corpus(), 1, **({"discount": None} if name == "KneserNey" else {}))
        subject.expect_samples(range(8), 8)

    on_model("KneserNey", check)


@pytest.mark.weight(0.3)
def test_unlikely_words_can_be_drawn():
    """However many entries vocab has, each keeps its share of the draws."""

    def check(name, trained):
        trained(name, many_words(), 2, **({"k": 0.05} if name == "AddK" else {})).expect_samples([0], 6)

    on_model("AddK", check)


@pytest.mark.weight(0.75)
def test_a_certain_step_still_draws():
    """Every step uses up exactly one random number, even when only one word can come next."""

    def check(name, trained):
        subject = trained(name, [["go", "to", place, "now"] for place in "abcd"], 2)
        subject.expect_samples(range(5), 9)

    on_model("MLE", check)


@pytest.mark.weight(0.3)
def test_same_sentence_in_every_process():
    """The words are tried in the order of vocab, so PYTHONHASHSEED does not change a sample."""

    def check(name, trained):
        with fresh_import("ngram", hash_seed=1) as other:
            trained(name, odd_tokens(), 2, package=other).expect_samples(range(3), 6)

    on_model("AddK", check)


@pytest.mark.weight(0.3)
@settings(max_examples=12)
@given(training_corpora, orders, st.integers(0, 10_000), st.integers(1, 8))
def test_agrees_with_the_definition(corpus, n, seed, max_length):
    """Each step takes the first entry of vocab whose cumulative probability is above the number drawn."""

    def check(name, trained):
        subject = trained(name, [*map(list, corpus), ["x"]], n, **({"k": 0.5} if name == "AddK" else {}))
        subject.expect_samples([seed], max_length)

    on_model("AddK", check)
