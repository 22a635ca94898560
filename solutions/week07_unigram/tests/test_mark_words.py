"""Exercise 1: cutting text into marked words."""

from coursekit.strategies import texts
from hypothesis import given
from unigram import mark_words

from autograder.testing import expect, live, reference, spoil

ref = reference("unigram")


def test_nfkc_comes_before_the_split():
    """The text is put in NFKC first, and a space which that makes separates words."""
    expect(mark_words("a\xa8b"), ["▁a", "▁\u0308b"])
    expect(mark_words(text="\uff21\u2122 \u212b"), ["▁ATM", "▁\xc5"])


def test_only_whitespace_separates():
    """Whitespace of every kind separates words; all other characters stay."""
    expect(mark_words("a\u2028b\x85c\x0bd\u3000e"), ["▁a", "▁b", "▁c", "▁d", "▁e"])
    expect(mark_words("_a_b 你好。 x\u200d\x00y"), ["▁_a_b", "▁你好。", "▁x\u200d\x00y"])
    spoil(live(mark_words, "to to"))
    expect(mark_words("to to"), ["▁to", "▁to"])


@given(texts())
def test_any_text(text):
    """Any text is put in NFKC, split on whitespace and marked."""
    expect(mark_words(text), ref.mark_words(text))
