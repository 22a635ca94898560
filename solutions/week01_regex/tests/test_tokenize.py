"""Hidden tests of tokenize."""

import regex_tokenizer_oracle as oracle
from coursekit.strategies import texts
from hypothesis import given
from regex_tokenizer import tokenize

from autograder.testing import expect, fresh_import


def test_a_word_runs_over_all_letters_and_marks():
    """A word takes in letters of every case and script and marks of every kind, and nothing else."""
    expect(tokenize("iPhoneЖ你\u30fc-x"), ["iPhoneЖ你\u30fc", "-", "x"])
    expect(tokenize("Vie\u0323\u0302t\u20dd\u093es."), ["Vie\u0323\u0302t\u20dd\u093es", "."])
    expect(tokenize("ab12cd.ef\u2167"), ["ab", "12", "cd", ".", "ef", "\u2167"])


def test_apostrophes_stay_before_a_letter():
    """Every ' or ’ in a word stays inside if a letter comes next, also after a mark and in any script."""
    expect(tokenize("I'd’ve o'Clock"), ["I'd’ve", " ", "o'Clock"])
    expect(tokenize("l'\u00e9t\u00e9 м’я"), ["l'\u00e9t\u00e9", " ", "м’я"])
    expect(tokenize("Zoe\u0308's d'e\u0301te\u0301"), ["Zoe\u0308's", " ", "d'e\u0301te\u0301"])


def test_other_apostrophes_stand_alone():
    """An apostrophe stands alone unless it is ' or ’, follows part of a word and has a letter next."""
    expect(tokenize("’em boys’"), ["’", "em", " ", "boys", "’"])
    expect(tokenize("ab''c"), ["ab", "'", "'", "c"])
    expect(tokenize("of'90's"), ["of", "'", "90", "'", "s"])
    expect(tokenize("ab'\u0301c"), ["ab", "'\u0301", "c"])
    expect(tokenize("ab'²c'_"), ["ab", "'", "²", "c", "'", "_"])
    expect(tokenize("ab‘c`d"), ["ab", "‘", "c", "`", "d"])


def test_separators_stay_before_a_digit():
    """Every . or , in a number stays inside if a digit of any script comes next, in any grouping."""
    expect(tokenize("10.0.0.255 1,2,3456"), ["10.0.0.255", " ", "1,2,3456"])
    expect(tokenize(text="1.000,5.25"), ["1.000,5.25"])
    expect(tokenize("\u0663.\u0661\u0664,5\uff12x"), ["\u0663.\u0661\u0664,5\uff12", "x"])


def test_nothing_else_belongs_to_a_number():
    """Signs, other numerals, and separators without a digit on both sides are not part of a number."""
    expect(tokenize("-12%,5"), ["-", "12", "%", ",", "5"])
    expect(tokenize("12,.3."), ["12", ",", ".", "3", "."])
    expect(tokenize("10:30e5"), ["10", ":", "30", "e", "5"])
    expect(tokenize("11½ 2.²"), ["11", "½", " ", "2", ".", "²"])


def test_all_whitespace_joins_one_run():
    """A run of the characters that str.isspace accepts is one token, kept exactly as it is."""
    expect(tokenize("\r\n\r\nup \u00a0to  "), ["\r\n\r\n", "up", " \u00a0", "to", "  "])
    expect(tokenize(oracle.SPACES), [oracle.SPACES])
    expect(tokenize(" \ufeff\x00 "), [" ", "\ufeff", "\x00", " "])


def test_stray_marks_follow_the_last_rule():
    """Marks stay with a word or a single character; anywhere else they start a token of their own."""
    expect(tokenize("😀😀\ufe0f\u20dd--"), ["😀", "😀\ufe0f\u20dd", "-", "-"])
    expect(tokenize("\u0301\u093eab"), ["\u0301\u093e", "ab"])
    expect(tokenize("42\u20dd\u03013"), ["42", "\u20dd\u0301", "3"])
    expect(tokenize("\n\u0308\u0301\n"), ["\n", "\u0308\u0301", "\n"])
    expect(tokenize("1.\u03012"), ["1", ".\u0301", "2"])


def test_the_same_text_always_gives_the_same_tokens():
    """Each call gives a right result of its own, whatever the other calls and whatever PYTHONHASHSEED is."""
    text, tokens = "we're  10.5!", ["we're", "  ", "10.5", "!"]
    oracle.expect_fresh_results(tokenize, oracle.tokens, text)
    with fresh_import("regex_tokenizer", hash_seed=1) as other:
        expect(other.tokenize(text), tokens)


def test_every_category_and_script_is_tokenized():
    """In any script, a character's Unicode category decides which rule takes it."""
    for text in [*oracle.specimen_texts(), *oracle.real_texts()]:
        expect(tokenize(text), oracle.tokens(text))


def test_the_rules_meet_correctly():
    """Letters, digits, apostrophes, separators, marks and whitespace follow the four rules in every order."""
    for text in [*oracle.short_texts("a1',\u0301 ", 3), *oracle.short_texts("ж\u0663’.\u093e\n", 3)]:
        expect(tokenize(text), oracle.tokens(text))


def test_length_is_no_limit():
    """The four rules hold for a text of any length, and a token of any length stays whole."""
    for text in oracle.long_texts():
        expect(tokenize(text), oracle.tokens(text))


@given(texts() | texts("aЖ", "'’", "\u0301\u093e", "1\u0663", ".,") | texts("a'\u0301") | texts("1.,"))
def test_any_text_follows_the_four_rules(text):
    """At each position of any text, the token is the longest match of the first rule that applies."""
    expect(tokenize(text), oracle.tokens(text))
