"""Hidden tests of token_spans. Most use only tokens that a faulty tokenize still gets right."""

import regex_tokenizer_oracle as oracle
from coursekit.strategies import texts
from hypothesis import given
from regex_tokenizer import token_spans

from autograder.testing import expect


def test_touching_and_repeated_tokens_have_their_own_spans():
    """Each token has the span of its own place, when tokens touch, repeat or occur inside others."""
    expect(token_spans("(ab)(ab)"), [(0, 1), (1, 3), (3, 4), (4, 5), (5, 7), (7, 8)])
    expect(token_spans(text="banana an a"), [(0, 6), (7, 9), (10, 11)])


def test_only_whitespace_is_left_out():
    """Whitespace of every kind has no span, and every other token has one, visible or not."""
    for space in oracle.SPACES:
        expect(token_spans(f"{space}up{space}{space}to{space}"), [(1, 3), (5, 7)])
    expect(token_spans("\ufeff \x00 ?"), [(0, 1), (2, 3), (4, 5)])


def test_positions_count_code_points_of_the_given_text():
    """Positions are Python indices into the text as given: not bytes, and not of a changed copy."""
    expect(token_spans("😀 ok"), [(0, 1), (2, 4)])
    expect(token_spans("ole\u0301 ol\u00e9 ok"), [(0, 4), (5, 8), (9, 11)])
    expect(token_spans("\u0130\ufb01 ok"), [(0, 2), (3, 5)])


def test_each_call_starts_from_zero():
    """Each call gives a right result of its own, whatever happens to the results of other calls."""
    oracle.expect_fresh_results(token_spans, oracle.spans, "go on up")


def test_spans_follow_the_tokens_of_every_script():
    """The spans are those of the tokens of tokenize, under all four of its rules."""
    tricky = ["I'd’ve dogs' 'em", "1.000,5.25, .5", "a \u0301\u0308b 7\u0301", "Zoe\u0308's a'\u0301b"]
    short = oracle.short_texts("a1',\u0301 ", 3)
    for text in [*short, *tricky, *oracle.specimen_texts(), *oracle.real_texts()]:
        expect(token_spans(text), oracle.spans(text))


def test_length_is_no_limit():
    """In a text of any length, each token but whitespace has one span, however long the token is."""
    for text in oracle.long_texts():
        expect(token_spans(text), oracle.spans(text))


@given(texts())
def test_any_text_has_the_spans_of_its_tokens(text):
    """For any text, the spans are the starts and ends of its tokens other than whitespace."""
    expect(token_spans(text), oracle.spans(text))
