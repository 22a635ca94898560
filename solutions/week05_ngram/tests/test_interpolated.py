"""Interpolation."""

import ngram_oracle as oracle
import ngram_rules as rules
from coursekit.ngram_cases import expect_prob, orders
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import Interpolated

from autograder.testing import expect_error


def test_weight_runs_from_zero_to_below_one():
    """A weight of 0 gives 1/V and 0.99 is allowed; one below 0, or of 1 or more, is a ValueError."""
    expect_prob(Interpolated([["x"]], 2, weight=0), "x", [], 1 / 3)
    expect_prob(Interpolated([["x"]], 1, weight=0.99), "x", [], 0.99 / 2 + 0.01 / 3)
    for weight in (-0.1, 1.0, 1.5):
        expect_error(ValueError, lambda weight=weight: Interpolated([["x"]], 2, weight=weight))


def test_context_is_the_end_of_the_history():
    """The context is the last n-1 tokens of a history of any length, padded with <s> if it is short."""
    rules.check_contexts(Interpolated, oracle.Interpolated)


def test_tokens_are_taken_as_given():
    """vocab is the training tokens exactly as given, with </s> and <unk> once each, sorted together."""
    rules.check_vocabulary(Interpolated, oracle.Interpolated)


def test_unknown_tokens_count_as_unk():
    """A token outside vocab counts as <unk>, as the word and in the history; in training <unk> is a word."""
    rules.check_unknowns(Interpolated, oracle.Interpolated)


def test_trains_on_any_iterable_of_sentences():
    """Training takes a one-shot iterator, tuples and empty sentences; none, or n below 1, is a ValueError."""
    rules.check_training_input(Interpolated, oracle.Interpolated)


def test_models_and_calls_are_independent():
    """Arguments stay unchanged, and other models, earlier calls and later edits of the corpus do nothing."""
    rules.check_independence(Interpolated, oracle.Interpolated)


def test_arguments_may_be_given_by_name():
    """The constructor and prob give the same answers when their arguments are named as in the handout."""
    rules.check_names(Interpolated, oracle.Interpolated)


def test_no_size_is_special():
    """The formula holds for high orders, long histories, large counts and many words."""
    rules.check_sizes(Interpolated, oracle.Interpolated)


@settings(max_examples=30)
@given(rules.training_corpora, orders, st.sampled_from([0.5, 0.25, 0.9]), rules.held_out_sentences)
def test_agrees_with_the_definition(corpus, n, weight, history):
    """Every probability is the orders mixed from 1/V upward, skipping those that never saw their context."""
    right, seen = oracle.Interpolated(corpus, n, weight), corpus[-1][:3]
    rules.expect_same(Interpolated(corpus, n, weight), right, history, seen)
