"""Modified Kneser-Ney: discount=None."""

from coursekit.corpus import synthetic_sentences
from coursekit.ngram_cases import expect_prob, expect_sums_to_one, small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import KneserNey

from autograder.testing import expect_error


def test_discounts_come_from_the_counts():
    """With discount=None, counts of 1, 2, and 3 or more each have a discount; a tiny corpus is an error."""
    model = KneserNey([list("abbcccdddd")], 1, discount=None)
    for word, share in {"a": 13, "b": 25, "c": 31, "d": 43, "</s>": 13, "<unk>": 7}.items():
        expect_prob(model, word, [], share / 132)
    expect_error(ValueError, lambda: KneserNey(small(), 1, discount=None))


@settings(max_examples=10)
@given(st.sampled_from([2, 5, 6, 9, 10]), st.integers(0, 3))
def test_sums_to_one(seed, length):
    """After any history, the probabilities of the vocabulary sum to 1."""
    corpus = synthetic_sentences(seed, 14, types=12, longest=6)
    expect_sums_to_one(KneserNey(corpus, 2, discount=None), corpus, max(corpus, key=len)[:length])
