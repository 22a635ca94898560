"""The methods distribution and perplexity, on each of the four models."""

import ngram
import ngram_oracle as oracle
import pytest
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from ngram_rules import (
    SETTINGS,
    far_apart,
    held_out_sentences,
    many_words,
    modified_corpus,
    prose_sentences,
    training_corpora,
    with_unk,
    xy_corpus,
)

from autograder.testing import as_array, expect, expect_error, live, spoil, unchanged

each_model = pytest.mark.parametrize("name", ["MLE", "AddK", "Interpolated", "KneserNey"])


def both(name, corpus, n, **options):
    """The student's model and the oracle's."""
    right = getattr(oracle, name)(corpus, n, **options)
    return getattr(ngram, name)(corpus, n, **options), right


@each_model
def test_distribution_is_prob_of_each_entry(name):
    """distribution is an array of each entry's prob, whatever the caller did to an earlier result."""
    model, right = both(name, with_unk(), 3)
    expect(as_array(model.distribution()), right.distribution())
    for history in (["new"], ("x", "new"), ["y", "x"], ["y", "y", "new", "x"]):
        with unchanged(history):
            spoil(live(model.distribution, history))
            expect(model.distribution(history), right.distribution(history), f"after {history!r}")


@each_model
def test_perplexity_takes_any_iterable_of_sentences(name):
    """Every sentence counts, empty and repeated ones too, and stays unchanged; none is a ValueError."""
    model, right = both(name, xy_corpus(), 3)
    text = [["x", "y", "w"], [], ["y", "x", "x"], ["x", "y", "w"]]
    with unchanged(text):
        expect(model.perplexity(text), right.perplexity(xy_corpus()[1:]))
    expect(model.perplexity(iter([("x", "y"), ()])), right.perplexity([("x", "y"), ()]))
    expect(model.perplexity([[]]), right.perplexity([[]]))
    expect_error(ValueError, lambda: model.perplexity([]))
    expect_error(ValueError, lambda: model.perplexity(iter([])))


@each_model
def test_unknown_words_and_long_sentences_are_scored(name):
    """Unknown words are scored as <unk>, not skipped, and a long sentence does not underflow."""
    model, right = both(name, with_unk(), 2)
    text = [["new", "x", "other", "y"], ["x", "y"]]
    expect(model.perplexity(text), right.perplexity(text))
    model, right = both(name, [["x"] * 60 + ["y"]], 1)
    text = [["y"] * 250]
    expect(model.perplexity(text), right.perplexity(text))


@each_model
def test_both_methods_follow_the_model(name):
    """Both methods use their own model's corpus, order and settings, and take their arguments by name."""
    pairs = [
        both(name, xy_corpus(), 2),
        both(name, xy_corpus(), 2, **SETTINGS[name]),
        both(name, with_unk(), 1),
    ]
    for model, right in pairs:
        expect(model.distribution(history=["x"]), right.distribution(["x"]))
        expect(model.perplexity(sentences=[["x", "y"]]), right.perplexity([["x", "y"]]))
    model, right = both(name, far_apart(), 8)
    expect(model.distribution(["x", *"mmmmmm"]), right.distribution(["x", *"mmmmmm"]))
    expect(model.perplexity(far_apart()), right.perplexity(far_apart()))


@each_model
def test_scoring_teaches_the_model_nothing(name):
    """Scoring text, even with unknown words and unseen contexts, changes no later result."""
    model, right = both(name, xy_corpus(), 2)
    for _ in range(2):
        expect(model.perplexity([["w", "new", "y"]]), right.perplexity([["w", "new", "y"]]))
        expect(model.distribution(["new"]), right.distribution(["new"]))
        expect(model.perplexity([["x", "y"]]), right.perplexity([["x", "y"]]))


def test_both_methods_use_estimated_discounts():
    """With discount=None, both methods use the probabilities of modified Kneser-Ney."""
    model, right = both("KneserNey", modified_corpus(), 1, discount=None)
    expect(model.distribution(), right.distribution())
    expect(model.perplexity([["x", "v", "new"]]), right.perplexity([["x", "v", "new"]]))


def test_no_size_is_special():
    """Tiny probabilities, prose, many words and many sentences give what the definitions give."""
    model, right = both("AddK", [["x"]], 2, k=1e-40)
    expect(model.perplexity([["x", "x"]]), right.perplexity([["x", "x"]]))
    train, test = prose_sentences(0, 64), prose_sentences(48, 80)
    model, right = both("AddK", train, 2)
    expect(model.perplexity(test), right.perplexity(test))
    model, right = both("AddK", many_words(), 2, k=1e-7)
    expect(model.distribution(["w0"]), right.distribution(["w0"]))
    model, right = both("AddK", xy_corpus(), 2)
    text = [["x"] for _ in range(300)] + [["w", "w"]]
    expect(model.perplexity(text), right.perplexity([["x"]] * 300 + [["w", "w"]]))


@each_model
@settings(max_examples=15)
@given(training_corpora, orders, held_out_sentences)
def test_agrees_with_the_definition(name, corpus, n, sentence):
    """Distributions and perplexities, on training and on held-out text, are those of the definition."""
    model, right = both(name, corpus, n)
    expect(model.distribution(list(sentence)), right.distribution(sentence))
    for text in (right.sentences, [tuple(sentence), right.sentences[0]]):
        expect(model.perplexity(list(text)), right.perplexity(text))
