"""Checks that keep one mistake from costing points in several exercises."""

import functools
from copy import deepcopy

import ngram
from coursekit.ngram_cases import expect_prob, small

from autograder.testing import as_list, as_number, call_each, expect, plain

__tracebackhide__ = True

MARKERS = ("<s>", "</s>", "<unk>")


def vocab_of(model, corpus):
    """The model's own vocab if only its markers or its order are wrong, and otherwise the right one."""
    right, own = sorted({"</s>", "<unk>"}.union(*corpus)), plain(model.vocab)
    if not (own and isinstance(own, list) and all(isinstance(token, str) for token in own)):
        return right
    words = [token for token in right if token not in MARKERS]
    return own if sorted(token for token in own if token not in MARKERS) == words else right


def with_size(kind, corpus, *args, **kwargs):
    """A model, and the V that its probabilities are checked with."""
    model = kind([list(sentence) for sentence in corpus], *args, **kwargs)
    return model, len(vocab_of(model, corpus))


def probs(model, cases):
    """The prob of each word after its history. Each call gets a list of its own, as in the handout."""
    return [as_number(p) for p in call_each(model.prob, [(word, list(history)) for word, history in cases])]


def fails(check):
    """Whether `check` finds a mistake. Code that is not written yet has none."""
    try:
        check()
    except NotImplementedError:
        return False
    except Exception:
        return True
    return False


def charge_once(check, earlier, instead):
    """Run `check`. If it fails and so does `earlier`, an earlier exercise has paid, and `instead` decides."""
    try:
        check()
    except NotImplementedError:
        raise
    except Exception:
        if not fails(earlier):
            check()  # The report shows the latest calls, so they must be those of this check.
            raise
    else:
        return
    instead()


def check_mle_examples():
    model = ngram.MLE(small(), 2)
    expect_prob(model, "a", [], 2 / 3)
    expect_prob(model, "b", ["a"], 1 / 3)
    expect_prob(model, "</s>", ["a", "b"], 1)
    expect_prob(ngram.MLE(small(), 3), "b", ["a"], 1 / 2)
    expect_prob(ngram.MLE(small(), 1), "a", ["b"], 3 / 8)


def check_simplest(name):
    """The named model's formula on tokens that are all seen once: at n = 1, or at 2 if MLE is wrong at 1."""
    options = {"AddK": {"k": 1}, "Interpolated": {"weight": 0.5}, "KneserNey": {"discount": 0.75}}[name]

    def check(n):
        model, v = with_size(getattr(ngram, name), [["a", "b", "c"]], n, **options)
        seen, unseen = {
            ("AddK", 1): (2 / (4 + v), 1 / (4 + v)),
            ("AddK", 2): (2 / (1 + v), 1 / (1 + v)),
            ("Interpolated", 1): (1 / 8 + 0.5 / v, 0.5 / v),
            ("Interpolated", 2): (9 / 16 + 0.25 / v, 0.25 / v),
            ("KneserNey", 1): (1 / 16 + 0.75 / v, 0.75 / v),
            ("KneserNey", 2): (19 / 64 + 0.5625 / v, 0.5625 / v),
        }[name, n]
        history = ["a"] * (n - 1)
        expect_prob(model, "b", list(history), seen)
        expect_prob(model, "<unk>", list(history), unseen)

    charge_once(lambda: check(1), check_mle_unigrams, lambda: check(2))


def check_mle_unigrams():
    expect_prob(ngram.MLE([["a", "b", "c"]], 1), "b", [], 1 / 4)


def needs_mle(name):
    """Mark a test that needs MLE's counts and contexts. If both fail, a simpler test decides.

    Put it below `@given`, or the grader must draw the examples again for each student.
    """

    def decorate(test):
        @functools.wraps(test)
        def run(**example):
            charge_once(lambda: test(**example), check_mle_examples, lambda: check_simplest(name))

        return run

    return decorate


def check_kneser_ney_unigrams():
    """With a fixed discount and n = 1, the more frequent of two words is the likelier one."""
    model = ngram.KneserNey([["a", "b", "a", "a", "a"], ["b"]], 1)
    assert as_number(model.prob("a", [])) > as_number(model.prob("b", [])) > 0
    model = ngram.KneserNey([["a", "b", "a", "b", "a", "b", "c"]], 1)
    assert as_number(model.prob("b", [])) > as_number(model.prob("c", []))


def check_estimated_discounts():
    """The simplest test of estimated discounts: at n = 1, or at 2 if a fixed discount fails at 1."""
    charge_once(check_equal_discounts, check_kneser_ney_unigrams, check_bigram_discounts)


def check_equal_discounts():
    """All three estimates are 1/2 here, so the model must agree with the one that is given that discount."""
    counts = [1] * 7 + [2] * 4 + [3] * 4 + [4] * 5 + [6]
    corpus = [[f"w{i}" for i, count in enumerate(counts) for _ in range(count)]]
    cases = [(f"w{i}", ()) for i in (0, 7, 11, 15, 20)]
    half, other, estimated = (
        probs(ngram.KneserNey(deepcopy(corpus), 1, discount), cases) for discount in (0.5, 1, None)
    )
    assert half != other, "The probabilities should depend on the discount."
    expect(estimated, half, "the probabilities when every estimated discount is 1/2")


def check_bigram_discounts():
    """The discounts are 1/3, 1, 5/3 at order 1, and 5/11, 17/11, 13/11 at order 2."""
    corpus = [list(sentence) for sentence in ("cdd", "dbdd", "dcc", "dddc")]
    model, v = with_size(ngram.KneserNey, corpus, 2, discount=None)
    expect_prob(model, "c", [], 21 / 110 + 21 / 110 / v)
    expect_prob(model, "d", ["d"], 647 / 1485 + 364 / 1485 / v)
    expect_prob(model, "</s>", ["d"], 17 / 165 + 364 / 1485 / v)


def check_simplest_sample():
    """The first draws of these seeds are 0.26, 0.51 and 0.94, and </s>, a, b and c have a quarter each."""

    def check(corpus, n):
        for seed, word in ((2, "a"), (1, "b"), (4, "c")):
            found = as_list(ngram.MLE(deepcopy(corpus), n).sample(seed, 1))
            expect(found[:1], [word], "the first word of the sample")

    charge_once(
        lambda: check([["a", "b", "c"]], 1), check_mle_unigrams, lambda: check([[], ["a"], ["b"], ["c"]], 2)
    )


def without_end(sample):
    """A sample without a last </s>, which has a test of its own."""
    words = as_list(sample)
    return words[:-1] if words[-1:] == ["</s>"] else words


def expect_sums_to_one(model, corpus, history):
    """Fail unless `prob` sums to 1 over the vocabulary, and has learnt from `corpus`, which has no <unk>."""
    words, first = vocab_of(model, corpus), [*corpus[0], "</s>"][0]
    *each, seen, unseen = probs(model, [*((word, history) for word in words), (first, []), ("<unk>", [])])
    expect(sum(each), 1.0, f"the sum of prob(word, {history!r}) over {words}")
    assert seen > unseen, (
        f"{first!r} started a training sentence and '<unk>' never did, so it should be the likelier start, "
        f"but they got {seen} and {unseen}."
    )
