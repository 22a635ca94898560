"""Exercise 1: from text to words."""

import string
import unicodedata

from coursekit.corpus import passages, prose
from coursekit.strategies import is_stable, texts
from hypothesis import given, settings
from wordpiece import pre_tokenize

from autograder.testing import expect, live, reference, remembered, spoil

ref = reference("wordpiece")
right_words = remembered(ref.pre_tokenize)


def test_cleaning_comes_before_splitting():
    """A control character other than tab, line feed and carriage return is dropped even if it is a space."""
    for char in "\x0b\x0c\x85\x07\x7f\u2060\ufeff\uf8ff\U000e0041\U000f0000\U0010fffd\ufffd":
        expect(pre_tokenize(f"x{char}y"), ["xy"])
    for char in "\t\n\r\xa0\u2003\u2028\u2029\u3000":
        expect(pre_tokenize(f"x{char}y"), ["x", "y"])


def test_no_word_is_empty():
    """Text that is dropped leaves no empty word behind."""
    for text in (" ", "\r\n", "\x00", "\u0301", " \ufeff \u0308 "):
        expect(pre_tokenize(text), [])
    expect(pre_tokenize("(x) \u0301 \u200d y!\u0301"), ["(", "x", ")", "y", "!"])


def test_every_block_of_ideographs_counts():
    """Every listed range holds ideographs, from its first code point on, and nothing outside them does."""
    for char in "\u4e00\u9fa5\u3400\u4db5\U00020000\U0002a6d6\ufa0e":
        expect(pre_tokenize(f"x{char}y"), ["x", char, "y"])
    for char in "\uf900\ufa6a\U0002f800\U0002fa1d":
        expect(pre_tokenize(f"x{char}y"), ["x", unicodedata.normalize("NFD", char), "y"])
    for char in "\u2e80\u2f00\u3005\u3007\u30ab\u3131\u33fe\ua000\ufb00😀":
        expect(pre_tokenize(f"x{char}y"), [f"x{char}y"])


def test_the_form_is_nfd():
    """Words stay in NFD: they are not composed again, and compatibility characters are left alone."""
    expect(pre_tokenize("한"), ["\u1112\u1161\u11ab"])
    expect(pre_tokenize("\ufb01n x² \uff21 \u2122"), ["\ufb01n", "x²", "\uff41", "\u2122"])
    expect(pre_tokenize("a…"), ["a", "…"])


def test_marks_are_judged_by_category():
    """Every mark of category Mn is dropped, in any script, and those of Mc and Me are kept."""
    expect(pre_tokenize("Việt Йод が"), ["viet", "иод", "か"])
    expect(pre_tokenize("ह\u0948 ก\u0e31ก"), ["ह", "กก"])
    expect(pre_tokenize("क\u093fक o\u20dd"), ["क\u093fक", "o\u20dd"])
    expect(pre_tokenize("x\U0001d167y x\U0001d165y"), ["xy", "x\U0001d165y"])


def test_lowercasing_ignores_the_neighbours():
    """Each character of any script goes through str.lower alone, and is not case-folded."""
    expect(pre_tokenize("ΣΑΣ ως"), ["σασ", "ως"])
    expect(pre_tokenize("İı ЖУК Maß Ⅷ ǅ \U00010400"), ["iı", "жук", "maß", "ⅷ", "ǆ", "\U00010428"])


def test_punctuation_is_both_ascii_and_category_p():
    """Each character of string.punctuation or category P stands alone, whatever is beside it."""
    for char in string.punctuation + "’“—«»。।\u203f\u300c":
        expect(pre_tokenize(f"x{char}{char}y"), ["x", char, char, "y"])
    expect(pre_tokenize("[SEP] ##s"), ["[", "sep", "]", "#", "#", "s"])
    expect(pre_tokenize("3.14 don't b2b x±©🎉y"), ["3", ".", "14", "don", "'", "t", "b2b", "x±©🎉y"])


def test_punctuation_is_split_after_nfd():
    """Punctuation is looked for last, so the equals sign that NFD uncovers in U+2260 stands alone."""
    expect(pre_tokenize("x\u2260y"), ["x", "=", "y"])
    expect(pre_tokenize("x\u1fefy\u037e"), ["x", "`", "y", ";"])


def test_calls_are_independent():
    """A result belongs to its caller: emptying it does not change the next one."""
    spoil(live(pre_tokenize, "Again, again"))
    expect(pre_tokenize("Again, again"), ["again", ",", "again"])


def test_the_rules_hold_across_unicode():
    """The four steps treat each control, space, mark and punctuation character by its category."""
    for code in (*range(0x3400), *range(0xFB00, 0x10000)):
        char = chr(code)
        category = unicodedata.category(char)
        if (category[0] in "CZMP" or category in ("Lt", "Sk") or code < 0x250) and is_stable(char):
            expect(pre_tokenize(f"x{char}y"), right_words(f"x{char}y"))


def test_letters_numbers_and_symbols_of_every_script():
    """Letters, numbers and symbols of any script are only decomposed, stripped of accents and lowercased."""
    codes = (*range(0x250, 0x3400), *range(0xFB00, 0x10000), *range(0x1D400, 0x1D440))
    chars = [char for char in map(chr, codes) if unicodedata.category(char)[0] in "LNS" and is_stable(char)]
    for start in range(0, len(chars), 24):
        text = "X" + "".join(chars[start : start + 24])
        expect(pre_tokenize(text), right_words(text))


def test_nothing_is_cut_short():
    """The argument, named text, may hold words of any length and any number of them."""
    expect(pre_tokenize(text="No, no"), ["no", ",", "no"])
    expect(pre_tokenize("Z" * 250), ["z" * 250])
    expect(pre_tokenize("Abé,猫\x00\n" * 700), ["abe", ",", "猫"] * 700)


def test_real_text():
    """The four steps hold on real text in several scripts."""
    for text in ("The End.", *passages().values(), prose()[:1500]):
        text = "".join(filter(is_stable, text))
        expect(pre_tokenize(text), right_words(text))


@settings(max_examples=100)
@given(texts())
def test_any_text(text):
    """The four steps, in their order, hold for any mixture of characters."""
    expect(pre_tokenize(f"A{text}"), right_words(f"A{text}"))
    expect(pre_tokenize(text), right_words(text))
