"""Hidden tests of split_characters."""

import regex_tokenizer_oracle as oracle
from coursekit.strategies import texts
from hypothesis import given
from regex_tokenizer import split_characters

from autograder.testing import expect


def test_any_character_carries_any_number_of_marks():
    """All the marks after a character stay with it, be it a letter, a digit, punctuation or whitespace."""
    expect(split_characters("o\u0301\u0323\u0308\u0302k"), ["o\u0301\u0323\u0308\u0302", "k"])
    expect(split_characters(text="5\u0301=\u0338"), ["5\u0301", "=\u0338"])
    expect(split_characters("x\n\u0301\t\u0308"), ["x", "\n\u0301", "\t\u0308"])


def test_leading_marks_are_one_piece():
    """Marks at the very start are one piece, apart from the character after them, if there is one."""
    expect(split_characters("\u0323z"), ["\u0323", "z"])
    expect(split_characters("\u093e\u0301\u20dd"), ["\u093e\u0301\u20dd"])
    expect(split_characters("\u0308\u0308z\u0308"), ["\u0308\u0308", "z\u0308"])


def test_only_marks_join_and_nothing_is_normalised():
    """Only category M joins the piece before it, and the text is not normalised."""
    expect(split_characters("\u00f1n\u0303"), ["\u00f1", "n\u0303"])
    expect(split_characters("\u1100\u1161\uac00"), ["\u1100", "\u1161", "\uac00"])
    expect(split_characters("😀\u200d🐍\r\n"), ["😀", "\u200d", "🐍", "\r", "\n"])
    expect(split_characters("\u0915\u094d\u0937"), ["\u0915\u094d", "\u0937"])


def test_each_call_gives_a_fresh_result():
    """Each call gives a right result of its own, whatever happens to the results of other calls."""
    oracle.expect_fresh_results(split_characters, oracle.characters, "u\u0308b")


def test_every_category_and_script_is_split():
    """In any script, a character joins the piece before it exactly when its category is Mn, Mc or Me."""
    for text in [
        *(f"a{char}{char}" for char in oracle.SPECIMENS),
        *oracle.specimen_texts(),
        *oracle.real_texts(),
    ]:
        expect(split_characters(text), oracle.characters(text))


def test_length_is_no_limit():
    """A text of any length is cut before each non-mark, however many marks stand in a row."""
    for text in oracle.long_texts():
        expect(split_characters(text), oracle.characters(text))


@given(texts())
def test_any_text_is_cut_before_each_non_mark(text):
    """Any text is cut before each character that is not a mark, and nowhere else."""
    expect(split_characters(text), oracle.characters(text))
