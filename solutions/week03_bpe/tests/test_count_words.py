from itertools import groupby

from bpe import count_words
from coursekit.bpe_cases import any_text
from coursekit.strategies import WHITESPACE
from hypothesis import given

from autograder.testing import expect_counts, live, spoil


def test_whitespace_of_every_kind_separates_words():
    """Whatever str.isspace accepts separates words, and whitespace alone holds no word."""
    expect_counts(count_words("x".join(WHITESPACE)), {"x": len(WHITESPACE) - 1})
    expect_counts(count_words(WHITESPACE), {})


def test_words_are_not_cleaned_up():
    """Words keep their case, punctuation, accents and invisible characters exactly as written."""
    words = ["The", "the", "the,", "--", "it's", "\xe9", "e\u0301", "\ufb01", "你好", "a\u200db", "<unk>"]
    expect_counts(count_words(" ".join(words)), dict.fromkeys(words, 1))


def test_each_call_counts_afresh():
    """The counts do not depend on earlier calls, or on what became of their results."""
    spoil(live(count_words, "to be or not to be"))
    expect_counts(count_words("to be or not to be"), {"to": 2, "be": 2, "or": 1, "not": 1})
    expect_counts(count_words("to do"), {"to": 1, "do": 1})


@given(any_text())
def test_counts_the_stretches_between_whitespace(text):
    """The words of any text are its stretches of characters that are not whitespace."""
    words = ["".join(run) for is_space, run in groupby(text, str.isspace) if not is_space]
    expect_counts(count_words(text), {word: words.count(word) for word in words})
