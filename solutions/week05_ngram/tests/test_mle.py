"""The maximum-likelihood model."""

import ngram_oracle as oracle
import ngram_rules as rules
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from ngram import MLE


def test_context_is_the_end_of_the_history():
    """The context is the last n-1 tokens of a history of any length, padded with <s> if it is short."""
    rules.check_contexts(MLE, oracle.MLE)


def test_tokens_are_taken_as_given():
    """vocab is the training tokens exactly as given, with </s> and <unk> once each, sorted together."""
    rules.check_vocabulary(MLE, oracle.MLE)


def test_unknown_tokens_count_as_unk():
    """A token outside vocab counts as <unk>, as the word and in the history; in training <unk> is a word."""
    rules.check_unknowns(MLE, oracle.MLE)


def test_trains_on_any_iterable_of_sentences():
    """Training takes a one-shot iterator, tuples and empty sentences; none, or n below 1, is a ValueError."""
    rules.check_training_input(MLE, oracle.MLE)


def test_models_and_calls_are_independent():
    """Arguments stay unchanged, and other models, earlier calls and later edits of the corpus do nothing."""
    rules.check_independence(MLE, oracle.MLE)


def test_arguments_may_be_given_by_name():
    """The constructor and prob give the same answers when their arguments are named as in the handout."""
    rules.check_names(MLE, oracle.MLE)


def test_no_size_is_special():
    """The formula holds for high orders, long histories, large counts and many words."""
    rules.check_sizes(MLE, oracle.MLE)


@settings(max_examples=30)
@given(rules.training_corpora, orders, rules.held_out_sentences)
def test_agrees_with_the_definition(corpus, n, history):
    """Every probability is c(h w) / c(h), or 0.0 after an unseen context."""
    right, seen = oracle.MLE(corpus, n), corpus[-1][:3]
    rules.expect_same(MLE(corpus, n), right, history, seen)
