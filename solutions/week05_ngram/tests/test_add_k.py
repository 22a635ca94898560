"""Add-k smoothing."""

import ngram_oracle as oracle
import ngram_rules as rules
from coursekit.ngram_cases import expect_prob, orders
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import AddK

from autograder.testing import expect_error


def test_k_may_be_tiny_or_large_but_not_zero():
    """Any k above 0 is used as it is given; any other is a ValueError."""
    expect_prob(AddK([["x"]], 2, k=1e-6), "x", ["x"], 1e-6 / (1 + 3e-6))
    expect_prob(AddK([["x"]], 2, k=10), "x", [], 11 / 31)
    expect_error(ValueError, lambda: AddK([["x"]], 2, k=0.0))
    expect_error(ValueError, lambda: AddK([["x"]], 2, k=-0.5))


def test_context_is_the_end_of_the_history():
    """The context is the last n-1 tokens of a history of any length, padded with <s> if it is short."""
    rules.check_contexts(AddK, oracle.AddK)


def test_tokens_are_taken_as_given():
    """vocab is the training tokens exactly as given, with </s> and <unk> once each, sorted together."""
    rules.check_vocabulary(AddK, oracle.AddK)


def test_unknown_tokens_count_as_unk():
    """A token outside vocab counts as <unk>, as the word and in the history; in training <unk> is a word."""
    rules.check_unknowns(AddK, oracle.AddK)


def test_trains_on_any_iterable_of_sentences():
    """Training takes a one-shot iterator, tuples and empty sentences; none, or n below 1, is a ValueError."""
    rules.check_training_input(AddK, oracle.AddK)


def test_models_and_calls_are_independent():
    """Arguments stay unchanged, and other models, earlier calls and later edits of the corpus do nothing."""
    rules.check_independence(AddK, oracle.AddK)


def test_arguments_may_be_given_by_name():
    """The constructor and prob give the same answers when their arguments are named as in the handout."""
    rules.check_names(AddK, oracle.AddK)


def test_no_size_is_special():
    """The formula holds for high orders, long histories, large counts and many words."""
    rules.check_sizes(AddK, oracle.AddK)


@settings(max_examples=30)
@given(rules.training_corpora, orders, st.sampled_from([1.0, 0.5, 0.01, 3]), rules.held_out_sentences)
def test_agrees_with_the_definition(corpus, n, k, history):
    """Every probability is (c(h w) + k) / (c(h) + k V)."""
    right, seen = oracle.AddK(corpus, n, k), corpus[-1][:3]
    rules.expect_same(AddK(corpus, n, k), right, history, seen)
