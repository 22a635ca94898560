import byte_bpe_oracle as oracle
from byte_bpe import pre_tokenize
from coursekit.corpus import passages, prose
from coursekit.strategies import texts
from hypothesis import given

from autograder.testing import expect, live, spoil


def test_contractions():
    """Only the seven lower-case contractions with a plain apostrophe are pieces."""
    expect(pre_tokenize("a's'd'm't'll've'red"), ["a", "'s", "'d", "'m", "'t", "'ll", "'ve", "'re", "d"])
    expect(pre_tokenize("I'M it’s 's"), ["I", "'", "M", " it", "’", "s", " '", "s"])


def test_runs_stay_whole():
    """A run of numbers, of signs or of final whitespace is one piece, and an empty text has none."""
    spoil(live(pre_tokenize, " 1234567²_?!\r\n \t"))
    expect(pre_tokenize(" 1234567²_?!\r\n \t"), [" 1234567²", "_?!", "\r\n \t"])
    expect(pre_tokenize(text=""), [])


def test_real_text():
    """Text in many scripts is cut by GPT-2's pattern, and is not normalised."""
    expect(pre_tokenize("e\u0301\ufb01\xa0x"), ["e", "\u0301", "\ufb01", "\xa0", "x"])
    for text in [*(passage[:80] for passage in passages().values()), prose()[:6000]]:
        expect(pre_tokenize(text), oracle.RULE.findall(text))


@given(texts() | texts("a1.'s \n"))
def test_any_text(text):
    """The pieces are the matches of GPT-2's pattern."""
    expect(pre_tokenize(text), oracle.RULE.findall(text))
