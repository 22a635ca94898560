from collections import Counter
from itertools import groupby

from bpe import count_words
from coursekit.bpe_cases import any_text
from coursekit.corpus import prose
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
    expect_counts(count_words("\ufeffa \x00 a_7"), {"\ufeffa": 1, "\x00": 1, "a_7": 1})


def test_each_call_counts_afresh():
    """Each call counts its own text, whatever came before or became of an earlier result."""
    spoil(live(count_words, "to be or not to be"))
    expect_counts(count_words("to be or not to be"), {"to": 2, "be": 2, "or": 1, "not": 1})
    expect_counts(count_words(text="to do"), {"to": 1, "do": 1})


def test_nothing_is_too_long_to_count():
    """Every word is counted, however long or frequent it is and however long the text."""
    expect_counts(count_words("a " * 300 + "b" * 150), {"a": 300, "b" * 150: 1})
    text = prose()[:12_000]
    expect_counts(count_words(text), Counter(text.split()))


@given(any_text())
def test_counts_the_stretches_between_whitespace(text):
    """The words of any text are its stretches of characters that are not whitespace."""
    words = ["".join(run) for is_space, run in groupby(text, str.isspace) if not is_space]
    expect_counts(count_words(text), {word: words.count(word) for word in words})
