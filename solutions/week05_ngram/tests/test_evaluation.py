"""The methods distribution and perplexity, on each of the four models."""

import ngram
import ngram_oracle as oracle
import pytest
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from ngram_rules import held_out_sentences, prose_sentences, training_corpora, with_unk, xy_corpus

from autograder.testing import as_array, expect, expect_error, live, spoil, unchanged

each_model = pytest.mark.parametrize("name", ["MLE", "AddK", "Interpolated", "KneserNey"])


def both(name, corpus, n):
    """The student's model and the oracle's."""
    right = getattr(oracle, name)(corpus, n)
    return getattr(ngram, name)(corpus, n), right


@each_model
def test_distribution_is_prob_of_each_entry(name):
    """distribution is a fresh array with the prob of each entry of vocab, after any history."""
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


def test_perplexity_on_prose():
    """Held-out prose gets the perplexity that the definitions give."""
    train, test = prose_sentences(0, 64), prose_sentences(48, 80)
    model, right = both("AddK", train, 2)
    expect(model.perplexity(test), right.perplexity(test))


@each_model
@settings(max_examples=15)
@given(training_corpora, orders, held_out_sentences)
def test_agrees_with_the_definition(name, corpus, n, sentence):
    """Distributions and perplexities, on training and on held-out text, are those of the definition."""
    model, right = both(name, corpus, n)
    expect(model.distribution(list(sentence)), right.distribution(sentence))
    for text in (right.sentences, [tuple(sentence), right.sentences[0]]):
        expect(model.perplexity(list(text)), right.perplexity(text))
