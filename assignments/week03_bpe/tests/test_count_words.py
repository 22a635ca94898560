from bpe import count_words
from coursekit.bpe_cases import words
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import expect_counts


def test_counts_the_worked_example():
    """Each word maps to the number of times that it occurs."""
    expect_counts(count_words("low low low lower lower newest newest"), {"low": 3, "lower": 2, "newest": 2})


def test_any_run_of_whitespace_separates_words():
    """Spaces, tabs and line breaks all separate words, and never leave an empty word."""
    expect_counts(count_words(" a  b\ta\nb a\n"), {"a": 3, "b": 2})
    expect_counts(count_words(""), {})


@given(words("aA.", 4), st.integers(1, 5))
def test_a_word_is_counted_as_written(word, times):
    """A word written n times has the count n, and keeps its case and punctuation."""
    expect_counts(count_words(" ".join([word] * times)), {word: times})
