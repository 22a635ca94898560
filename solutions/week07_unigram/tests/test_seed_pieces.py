"""Exercise 5: the pieces that training starts from."""

from types import MappingProxyType

from coursekit.unigram_cases import logs, word_counts
from hypothesis import given
from hypothesis import strategies as st
from unigram import seed_pieces

from autograder.testing import expect, expect_error, live, reference, spoil, unchanged

ref = reference("unigram")


def test_max_length_is_16_unless_given():
    """Substrings have 2 to max_length characters, by default 16."""
    for limit, given_limit in ((16, ()), (18, (18,)), (1, (1,))):
        expected = logs({"a" * size: 20 - size for size in range(1, limit + 1)})
        expect(seed_pieces({"a" * 19: 1}, 99, *given_limit), expected)


def test_substrings_rank_by_count_then_as_strings():
    """The most frequent substrings are kept; ties go to the smaller string, whatever its length."""
    for counts, size in (
        ({"abc": 1}, 5),
        ({"ab": 3, "cdef": 2}, 7),
        ({"▁a": 1, "éa": 1, "aa": 1, "Za": 1}, 5),
    ):
        expect(seed_pieces(counts, size), ref.seed_pieces(counts, size))


def test_words_are_taken_as_given():
    """Words are taken as given and left unchanged, no substring spans two, and the characters must fit."""
    counts = {"A\ufb01": 2, "😀": 1}
    expected = logs({"A": 2, "\ufb01": 2, "😀": 1, "A\ufb01": 2})
    with unchanged(counts):
        expect(seed_pieces(word_counts=counts, size=9), expected)
    spoil(live(seed_pieces, counts, 9))
    expect(seed_pieces(MappingProxyType(counts), 9), expected)
    expect_error(ValueError, lambda: seed_pieces(counts, 0))


@given(word_counts("abc"), st.integers(3, 14), st.integers(1, 5))
def test_any_corpus(counts, size, max_length):
    """Any corpus gives its characters and its most frequent substrings, with their shares."""
    expect(seed_pieces(counts, size, max_length), ref.seed_pieces(counts, size, max_length))
