"""Hidden tests of split_punctuation."""

import regex_tokenizer_oracle as oracle
from coursekit.strategies import POOLS, texts
from hypothesis import given
from regex_tokenizer import split_punctuation

from autograder.testing import expect, fresh_import


def test_listed_characters_cut_one_at_a_time():
    """Each listed character is a piece of its own: in a row, in a word and in a number."""
    expect(split_punctuation('("No?!")...'), ["(", '"', "No", "?", "!", '"', ")", ".", ".", "."])
    expect(split_punctuation("I'm_at;3.50:OK"), ["I", "'", "m", "_", "at", ";", "3", ".", "50", ":", "OK"])


def test_nothing_else_cuts():
    """Characters that are not listed, such as brackets, slashes and curly quotes, stay inside their piece."""
    expect(split_punctuation("[a/b]+$5|c, <d>"), ["[a/b]+$5|c", ",", "<d>"])
    expect(split_punctuation("“It’s”—e\u0301\u00e9。x."), ["“It’s”—e\u0301\u00e9。x", "."])


def test_hyphens_pair_up_from_the_left():
    """Hyphens pair up from the left, and one that is left over stays with the text after it."""
    expect(split_punctuation(text="x----y"), ["x", "--", "--", "y"])
    expect(split_punctuation("x-----y-"), ["x", "--", "--", "-y-"])
    for text in oracle.short_texts("-x .", 3):
        expect(split_punctuation(text), oracle.punctuation(text))


def test_all_whitespace_cuts_and_is_dropped():
    """Everything that str.isspace accepts cuts the text and is dropped."""
    for space in oracle.SPACES:
        expect(split_punctuation(f"{space}Up{space}to{space}{space}it!{space}"), ["Up", "to", "it", "!"])
    expect(split_punctuation(oracle.SPACES), [])


def test_each_call_gives_a_fresh_result():
    """Each call gives a right result of its own, whatever the other calls and whatever PYTHONHASHSEED is."""
    oracle.expect_fresh_results(split_punctuation, oracle.punctuation, "Go, go")
    text = "a---b,.:;?_!\"()'c-d"
    with fresh_import("regex_tokenizer", hash_seed=2) as other:
        expect(other.split_punctuation(text), oracle.punctuation(text))


def test_every_category_and_script_is_split():
    """Text of any script is cut at all the listed places and at no others."""
    for text in [*oracle.specimen_texts(), *oracle.real_texts()]:
        expect(split_punctuation(text), oracle.punctuation(text))


def test_length_is_no_limit():
    """A text of any length is cut at all the listed places, and a piece of any length stays whole."""
    for text in oracle.long_texts():
        expect(split_punctuation(text), oracle.punctuation(text))


@given(texts("-a", "-.'", "- ", "".join(POOLS)))
def test_any_text_follows_the_rule(text):
    """Any text is cut at whitespace, at pairs of hyphens and at the listed characters."""
    expect(split_punctuation(text), oracle.punctuation(text))
