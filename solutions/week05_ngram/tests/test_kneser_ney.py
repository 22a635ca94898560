"""Kneser-Ney with one discount."""

import ngram_oracle as oracle
import ngram_rules as rules
from coursekit.ngram_cases import expect_prob, orders
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import KneserNey

from autograder.testing import expect_error


def test_discount_runs_from_above_zero_to_one():
    """A discount of 1 is allowed; one of 0 or less, or above 1, is a ValueError."""
    # Modified Kneser-Ney accepts this corpus, so a 0 that is mistaken for None raises nothing.
    corpus = rules.modified_corpus()
    expect_prob(KneserNey(corpus, 1, discount=1), "y", [], (2 - 1 + 5 / 6) / 11)
    expect_prob(KneserNey(corpus, 1, discount=0.01), "v", [], (4 - 0.01 + 0.05 / 6) / 11)
    for discount in (0, 0.0, -0.5, 1.01):
        expect_error(ValueError, lambda discount=discount: KneserNey(corpus, 1, discount=discount))


def test_a_word_with_one_predecessor_is_a_poor_guess():
    """After an unseen context a word that followed many words beats a more frequent one that followed one."""
    corpus = [["San", "Francisco"]] * 5 + [["my", "tea"], ["her", "tea"], ["tea"]]
    for n in (2, 3):
        model = KneserNey(corpus, n)
        expect_prob(model, "Francisco", ["new"], (1 - 0.75 + 4.5 / 7) / 9)
        expect_prob(model, "tea", ["new"], (3 - 0.75 + 4.5 / 7) / 9)


def test_context_is_the_end_of_the_history():
    """The contexts are the ends of one <s> and the history, up to n-1 tokens or as far as those reach."""
    rules.check_contexts(KneserNey, oracle.KneserNey)


def test_tokens_are_taken_as_given():
    """vocab is the training tokens exactly as given, with </s> and <unk> once each, sorted together."""
    rules.check_vocabulary(KneserNey, oracle.KneserNey)


def test_unknown_tokens_count_as_unk():
    """A token outside vocab counts as <unk>, as the word and in the history; in training <unk> is a word."""
    rules.check_unknowns(KneserNey, oracle.KneserNey)


def test_trains_on_any_iterable_of_sentences():
    """Training takes a one-shot iterator, tuples and empty sentences; none, or n below 1, is a ValueError."""
    rules.check_training_input(KneserNey, oracle.KneserNey)


def test_models_and_calls_are_independent():
    """Arguments stay unchanged, and other models, earlier calls and later edits of the corpus do nothing."""
    rules.check_independence(KneserNey, oracle.KneserNey)


def test_arguments_may_be_given_by_name():
    """The constructor and prob give the same answers when their arguments are named as in the handout."""
    rules.check_names(KneserNey, oracle.KneserNey)


def test_no_size_is_special():
    """The formula holds for high orders, long histories, large counts and many words."""
    rules.check_sizes(KneserNey, oracle.KneserNey)


@settings(max_examples=30)
@given(rules.training_corpora, orders, st.sampled_from([0.75, 0.3, 1.0]), rules.held_out_sentences)
def test_agrees_with_the_definition(corpus, n, discount, history):
    """Every probability follows the Kneser-Ney formula on the adjusted counts."""
    right, seen = oracle.KneserNey(corpus, n, discount), corpus[-1][:3]
    rules.expect_same(KneserNey(corpus, n, discount), right, history, seen)
