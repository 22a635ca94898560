"""distribution and perplexity of each of the four models. A mistake in prob is not charged here."""

import pytest
from coursekit.ngram_cases import orders
from hypothesis import given, settings
from ngram import MLE
from ngram_checks import charge_once, vocab_of
from ngram_own import Own, each_model, model_test, on_model, own_test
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

from autograder.testing import as_array, as_number, expect, expect_error, live, plain, spoil, unchanged


def expect_distribution(subject, history=()):
    expected = subject.distribution(history)
    expect(subject.model.distribution(list(history)), expected, f"after {history!r}")


def expect_perplexity(subject, text):
    expected = subject.perplexity(text)
    expect(subject.model.perplexity([list(sentence) for sentence in text]), expected)


@pytest.mark.weight(0.5)
def test_distribution_of_the_simplest_model():
    """Unigrams that were each seen once share the distribution equally."""
    model = MLE([["x", "y", "v", "w"]], 1)
    vocab = vocab_of(model, [["x", "y", "v", "w"]])
    expect(model.distribution([]), [0.0 if word in ("<s>", "<unk>") else 0.2 for word in vocab])


@pytest.mark.weight(1.5)
@model_test
def test_distribution_is_prob_of_each_entry(name, trained):
    """distribution is each entry's prob after the history, for its own model's corpus, order and settings."""
    for subject in (
        trained(name, xy_corpus(), 2),
        trained(name, xy_corpus(), 2, **SETTINGS[name]),
        trained(name, with_unk(), 3),
    ):
        expected = subject.distribution(["x"])
        expect(subject.model.distribution(history=["x"]), expected)
    expect_distribution(trained(name, far_apart(), 8), ["x", *"mmmmmm"])


@own_test
def test_distribution_is_a_new_array(name):
    """distribution is an array of each entry's prob, whatever the caller did to an earlier result."""
    own = Own(name, with_unk(), 3)
    expected = own.distribution()
    expect(as_array(own.model.distribution([])), expected)
    seen, unseen = ["x", "new"], ["y", "x"]
    for history in (["new"], seen, unseen, ["y", "y", "new", "x"]):
        expected = own.distribution(history)
        with unchanged(history):
            if history in (seen, unseen):
                spoil(live(own.model.distribution, history))
            expect(own.model.distribution(history), expected, f"after {history!r}")


@pytest.mark.weight(0.25)
def test_the_history_may_be_a_tuple_or_be_left_out():
    """distribution takes a tuple as it takes a list, and with no history it is that of the first word."""

    def check(name, trained):
        subject = trained(name, xy_corpus(), 2)
        first, later = subject.distribution(), subject.distribution(["x"])
        expect(subject.model.distribution(), first)
        expect(subject.model.distribution(("x",)), later)

    charge_once(
        lambda: on_model("AddK", check),
        lambda: MLE(xy_corpus(), 2).prob("y", ("x",)),
        lambda: on_model("AddK", lambda name, trained: expect_distribution(trained(name, xy_corpus(), 2))),
    )


@pytest.mark.weight(1.5)
@model_test
def test_perplexity_pools_its_own_probabilities(name, trained):
    """Each token and each </s> is scored after the tokens before it, and all sentences are pooled."""
    for subject in (
        trained(name, xy_corpus(), 2),
        trained(name, xy_corpus(), 2, **SETTINGS[name]),
        trained(name, with_unk(), 3),
    ):
        text = [["x", "y"], ["y", "x", "x"]]
        expected = subject.perplexity(text)
        expect(subject.model.perplexity(sentences=text), expected)
    expect_perplexity(trained(name, far_apart(), 8), far_apart())


@pytest.mark.weight(0.9)
@model_test
def test_perplexity_takes_any_iterable_of_sentences(name, trained):
    """Every sentence counts, empty and repeated ones too, and stays unchanged; tuples and iterators will do."""
    subject = trained(name, [*xy_corpus(), []], 3)
    text = [["x", "y", "w"], [], ["y", "x", "x"], ["x", "y", "w"]]
    whole, part = subject.perplexity(text), subject.perplexity([("x", "y"), ()])
    with unchanged(text):
        expect(subject.model.perplexity(text), whole)
    expect(subject.model.perplexity(iter([("x", "y"), ()])), part)
    expect_perplexity(subject, [[]])


@pytest.mark.weight(0.5)
@model_test
def test_perplexity_needs_a_sentence(name, trained):
    """The perplexity of no sentences is a ValueError, for an empty iterator too."""
    model = trained(name, xy_corpus(), 2).model
    assert as_number(model.perplexity([["x", "y"]])) > 0, "A perplexity is above 0."
    expect_error(ValueError, lambda: model.perplexity([]))
    expect_error(ValueError, lambda: model.perplexity(iter([])))


@pytest.mark.weight(0.9)
@model_test
def test_unknown_words_are_scored(name, trained):
    """Unknown words are scored as <unk>, not skipped."""
    expect_perplexity(trained(name, with_unk(), 2), [["new", "x", "other", "y"], ["x", "y"]])


@pytest.mark.weight(0.3)
@model_test
def test_long_sentences_are_scored(name, trained):
    """A long sentence does not underflow."""
    expect_perplexity(trained(name, [["x"] * 60 + ["y"]], 1), [["y"] * 200])


@pytest.mark.weight(0.4)
@own_test
def test_scoring_teaches_the_model_nothing(name):
    """Scoring text, even with unknown words and unseen contexts, changes no later result."""
    own = Own(name, xy_corpus(), 2)
    cases = [(word, history) for word in ("x", "y", "new") for history in ((), ("w",), ("new",))]
    before, model = own.probs(cases), own.model

    def results():
        return [
            as_number(model.perplexity([["x", "y"]])),
            plain(model.distribution(["new"])),
            as_number(model.perplexity([["w", "new", "y"]])),
        ]

    first = results()
    expect(first[1], own.distribution(["new"]), "the distribution after ['new']")
    expect(results(), first, "the results of the same calls, made again")
    own.known.clear()
    expect(own.probs(cases), before, "the probabilities after scoring")


@pytest.mark.weight(0.2)
def test_both_methods_use_estimated_discounts():
    """With discount=None, both methods use the probabilities of modified Kneser-Ney."""

    def check(name, trained):
        subject = trained(name, modified_corpus(), 1, **({"discount": None} if name == "KneserNey" else {}))
        expect_distribution(subject)
        expect_perplexity(subject, [["x", "v", "new"]])

    on_model("KneserNey", check)


@pytest.mark.weight(0.2)
def test_no_size_is_special():
    """Tiny probabilities, prose, many words and many sentences give what the definitions give."""

    def check(name, trained):
        tiny, small = ({"k": k} if name == "AddK" else {} for k in (1e-40, 1e-7))
        expect_perplexity(trained(name, [["x"]], 2, **tiny), [["x", "x"]])
        expect_perplexity(trained(name, prose_sentences(0, 64), 2), prose_sentences(48, 80))
        expect_distribution(trained(name, many_words(), 2, **small), ["w0"])
        expect_perplexity(trained(name, xy_corpus(), 2), [["x"]] * 300 + [["w", "w"]])

    on_model("AddK", check)


@pytest.mark.weight(0.3)
@each_model
@settings(max_examples=7)
@given(training_corpora, orders, held_out_sentences)
def test_agrees_with_the_definition(name, corpus, n, sentence):
    """Distributions and perplexities, on training and on held-out text, follow from the model's prob."""
    corpus = [*map(list, corpus), ["x"]]

    def check(name, trained):
        subject = trained(name, corpus, n)
        expect_distribution(subject, sentence)
        expect_perplexity(subject, corpus)
        expect_perplexity(subject, [sentence, corpus[0]])

    on_model(name, check)
