"""Hidden tests of split_words."""

import regex_tokenizer_oracle as oracle
from coursekit.strategies import texts
from hypothesis import given
from regex_tokenizer import split_words

from autograder.testing import expect


def test_runs_end_where_the_kind_changes():
    """Letters and digits come in separate runs, and punctuation one character at a time."""
    expect(split_words("MP3s cost 1,090..."), ["mp", "3", "s", "cost", "1", ",", "090", ".", ".", "."])
    expect(split_words("We'll co-op--OK"), ["we", "'", "ll", "co", "-", "op", "-", "-", "ok"])
    expect(split_words(text=" \n"), [])


def test_dropped_characters_still_cut():
    """Whitespace, underscores and letters or digits outside ASCII are dropped without gluing runs."""
    expect(split_words("Se\u00f1or__X"), ["se", "or", "x"])
    expect(split_words("40\u096b2 жук\u00a0up\tto"), ["40", "2", "up", "to"])


def test_str_lower_comes_first():
    """The text goes through str.lower, and nothing else, before it is cut."""
    expect(split_words("Straße"), ["stra", "e"])
    expect(split_words("5\u212aM \u0130t"), ["5", "km", "i", "\u0307", "t"])
    expect(split_words("k\u0131z \ufb01t"), ["k", "z", "t"])


def test_word_characters_are_those_of_re():
    """Word characters are those of re: every kind of number is one, but no mark, symbol or control is."""
    expect(split_words("x² ½!"), ["x", "!"])
    expect(split_words("U\u0308ber"), ["u", "\u0308", "ber"])
    expect(split_words("¿😀😀\u200d\x00"), ["¿", "😀", "😀", "\u200d", "\x00"])


def test_each_call_gives_a_fresh_result():
    """Each call gives a right result of its own, whatever happens to the results of other calls."""
    oracle.expect_fresh_results(split_words, oracle.words, "Go, go")


def test_every_category_and_script_is_split():
    """In any script, each character joins a run, stands alone or is dropped as the rule says."""
    for text in [*oracle.specimen_texts(), *oracle.real_texts()]:
        expect(split_words(text), oracle.words(text))


def test_length_is_no_limit():
    """A text of any length gives all its tokens, and a run of any length stays whole."""
    for text in oracle.long_texts():
        expect(split_words(text), oracle.words(text))


@given(texts())
def test_any_text_follows_the_rule(text):
    """Any text gives its runs of ASCII letters and of ASCII digits, and its single non-word characters."""
    expect(split_words(text), oracle.words(text))
