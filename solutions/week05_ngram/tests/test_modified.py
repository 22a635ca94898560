"""Modified Kneser-Ney: discount=None."""

import ngram_oracle as oracle
import pytest
from coursekit.corpus import synthetic_sentences
from coursekit.ngram_cases import expect_lead
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import KneserNey
from ngram_checks import charge_once, check_estimated_discounts, check_kneser_ney_unigrams
from ngram_rules import expect_same

from autograder.testing import expect_error, remembered, unchanged


def with_counts(*counts):
    """One sentence in which word i occurs counts[i] times. Its </s> is one more unigram seen once."""
    return [[f"w{i}" for i, count in enumerate(counts) for _ in range(count)]]


@remembered
def synthetic(seed):
    return synthetic_sentences(seed, 24, types=14, longest=7)


def with_t(*t):
    """A corpus whose unigrams have these t1, t2, ..."""
    return with_counts(*[count for count, words in enumerate(t, start=1) for _ in range(words)][1:])


def check(corpus, n, every_word=False):
    """The oracle's probabilities, or a ValueError where it finds the corpus too small."""
    right = oracle.KneserNey(corpus, n, None)
    assert not right.rounding_decides(), "This test is unfair: floats may accept or refuse its corpus."
    longest = tuple(max(corpus, key=len))
    histories = [(), longest[:1], longest[:4]] if n > 1 else [()]
    words = None if every_word else [*longest[:5], "</s>", "new"]

    def compare(discount):
        model = KneserNey([*map(list, right.sentences)], n, discount=discount)
        expect_same(model, oracle.KneserNey(corpus, n, discount), *histories, words=words)

    def refuse():
        expect_error(ValueError, lambda: KneserNey(corpus, n, discount=None))

    # What is wrong with a fixed discount too is charged in `kneser_ney`.
    if right.lowest_discount() > 0:
        charge_once(lambda: compare(None), lambda: compare(0.75), check_estimated_discounts)
    elif n > 1:
        charge_once(refuse, lambda: compare(0.75), check_estimated_discounts)
    else:
        charge_once(refuse, check_kneser_ney_unigrams, check_estimated_discounts)


@pytest.mark.weight(3)
def test_each_count_loses_its_own_discount():
    """A count of 1 loses D(1), a count of 2 loses D(2), and counts of 3 and 4 lose D(3)."""

    def compare(discount, taken):
        # t = 6, 3, 2, 1, so Y = 1/2. With </s> there are 22 tokens.
        model = KneserNey(with_t(6, 3, 2, 1), 1, discount=discount)
        for count, (word, lost) in enumerate(zip(("w0", "w5", "w8", "w10"), taken, strict=True), start=1):
            expect_lead(model, word, [], (count - lost) / 22)

    charge_once(
        lambda: compare(None, [0.5, 1, 2, 2]), lambda: compare(0.5, [0.5] * 4), check_estimated_discounts
    )


@pytest.mark.weight(1.75)
def test_third_discount_serves_all_larger_counts():
    """D(3) is taken from every count of 3 or more, but t3 and t4 count exactly 3 and exactly 4."""
    check(with_counts(1, 1, 1, 2, 2, 3, 3, 4, 5, 9), 1, every_word=True)


@pytest.mark.weight(0.5)
def test_t4_may_be_zero():
    """If t4 is 0 then D(3) is 3."""
    # t = 2, 1, 1, 0, so D = 1/2, 1/2, 3, which frees 4.5 of the 7 counts for the 5 words.
    check(with_counts(1, 2, 3), 1, every_word=True)


def test_t1_t2_and_t3_are_needed():
    """A t1, t2 or t3 of 0 is a ValueError."""
    check(with_t(2, 1, 1, 1), 1)
    no_ones = [["x", "x"], ["y", "y", "y"]]
    for corpus in (no_ones, with_counts(1, 3, 4), with_counts(1, 2, 4)):
        check(corpus, 1)


def test_every_discount_must_be_above_zero():
    """A discount that comes out negative, or exactly 0, is a ValueError; a small one is used as it is."""
    check(with_counts(2, 3, 4, 4), 1)  # D(3) = 1/3
    check(with_counts(1, 2, 3, 3), 1)  # D(2) = -1
    check(with_counts(1, 2, 3, 4, 4), 1)  # D(3) = -1
    # t = 4, 2, 2, 3, so Y = 1/2 and D(3) = 0 with no rounding, in whatever order it is worked out.
    check(with_counts(1, 1, 1, 2, 2, 3, 3, 4, 4, 4), 1)
    # Either side of t3 = 22, where D(2) is exactly 0 but floats make it 2e-16, which is not graded.
    check(with_t(25, 15, 21, 1), 1)
    check(with_t(25, 15, 23, 1), 1)
    check(with_t(12, 7, 10, 1), 1)  # D(2) = 2/91


@pytest.mark.weight(1.25)
def test_each_order_has_its_own_discounts():
    """Each order estimates its discounts from its own adjusted counts, with windows that start with <s>."""
    check(synthetic(5), 3)
    check(synthetic_sentences(13, 14, types=12, longest=6), 2)
    check(synthetic_sentences(29, 40, types=16, longest=7), 4)


@pytest.mark.weight(0.75)
def test_one_poor_order_is_enough_to_refuse():
    """The constructor raises ValueError if the counts fall short at any order: lowest, middle or highest."""
    check(synthetic(6), 3)
    # A missing t at orders 1, 2 and 3, and then a negative discount at each.
    for seed in (1, 3, 9, 10, 4, 11):
        check(synthetic(seed), 3)
    check(with_counts(), 3)


@pytest.mark.weight(0.5)
def test_each_model_keeps_its_own_discounts():
    """Training reads the sentences once and leaves them unchanged, and other models change no model."""

    def compare(discount):
        corpus, right = with_t(3, 2, 2, 1), oracle.KneserNey(with_t(3, 2, 2, 1), 1, discount)
        with unchanged(corpus):
            first = KneserNey(corpus, 1, discount)
        other = with_t(2, 1, 1, 1)
        expect_same(KneserNey(iter(other), 1, discount), oracle.KneserNey(other, 1, discount), [])
        expect_same(KneserNey(corpus, 1, 0.75), oracle.KneserNey(corpus, 1), [], words=["w0"])
        expect_error(ValueError, lambda: KneserNey([], 1, discount))
        expect_error(ValueError, lambda: KneserNey(corpus, 0, discount))
        expect_same(first, right, [], ["w0"])

    charge_once(lambda: compare(None), lambda: compare(0.5), check_estimated_discounts)


@pytest.mark.weight(0.5)
def test_unk_in_training_is_counted_like_any_word():
    """An <unk> in the training text takes part in t1 to t4, and unknown tokens get its probability."""
    check([["x", "<unk>", "<unk>", "y", "y", "w", "w", "w", *"vvvv"]], 1, every_word=True)


@pytest.mark.weight(0.25)
@settings(max_examples=15)
@given(st.lists(st.integers(1, 6), max_size=6))
def test_agrees_with_the_definition(more):
    """For any counts, the probabilities follow the estimated discounts, or the corpus is refused."""
    corpus = with_counts(1, 2, 3, *more)
    if not oracle.KneserNey(corpus, 1, None).rounding_decides():
        check(corpus, 1)
