"""Hidden tests of normalize."""

import unicodedata

from coursekit.strategies import texts
from hypothesis import given
from hypothesis import strategies as st
from regex_tokenizer import normalize
from regex_tokenizer_oracle import IDIOMS, SPECIMENS, long_texts, real_texts

from autograder.testing import expect, expect_error

FORMS = ["NFC", "NFD", "NFKC", "NFKD"]


def step_by_step(text, form, lowercase):
    text = unicodedata.normalize(form, text)
    return unicodedata.normalize(form, text.lower()) if lowercase else text


def test_nothing_but_the_form_changes():
    """By default the text is put in NFC; its case, whitespace, accents and symbols stay."""
    expect(normalize(" A\u030a  x²\t\r\n"), " \u00c5  x²\t\r\n")
    expect(normalize("\u1100\u1161 \u304b\u3099\u200d"), "\uac00 \u304c\u200d")
    expect(normalize("\u212b"), "\u00c5")
    expect(normalize("a\u0307\u0323"), "\u1ea1\u0307")


def test_each_call_uses_its_own_options():
    """Each call applies the form and the case that it was given, whatever earlier calls asked for."""
    text = "\u00d1\u2460n\u0303"
    results = ["\u00d1\u2460\u00f1", "N\u0303\u2460n\u0303", "\u00d11\u00f1", "N\u03031n\u0303"]
    for form, result in zip(FORMS, results, strict=True):
        expect(normalize(text, form=form), result)
        expect(normalize(text, form=form, lowercase=True), result.lower())
        expect(normalize("", form, True), "")
    expect(normalize(text=text), results[0])


def test_only_the_four_exact_names_are_forms():
    """Exactly NFC, NFD, NFKC and NFKD are applied; any other form is a ValueError, also for ASCII text."""
    expect(normalize("\u00f6", "NFD"), "o\u0308")
    for form in ["nfc", "NFK", "", "NFC ", "NFKCD", "UTF-8", "NFKc", "NF", "C"]:
        expect_error(ValueError, lambda form=form: normalize("\u00f6", form))
        expect_error(ValueError, lambda form=form: normalize("abc", form))
        expect_error(ValueError, lambda form=form: normalize("ABC", form, lowercase=True))
        expect_error(ValueError, lambda form=form: normalize("\u00d6", form, lowercase=True))


def test_lowercasing_is_str_lower():
    """Lowercasing is what str.lower does to the whole text, in every script."""
    expect(normalize("E\u0301COLE ЖУК", lowercase=True), "\u00e9cole жук")
    expect(normalize("Maß \ufb01", lowercase=True), "maß \ufb01")
    expect(normalize("ΣΟΦΟΣ", lowercase=True), "σοφος")
    for form in FORMS:
        expect(normalize("ΩΣ Σ ß", form, lowercase=True), "ως σ ß")
    expect(normalize("PLAIN Text", lowercase=True), "plain text")


def test_form_comes_before_and_after_lowercasing():
    """The form is applied both before and after lowercasing, as either step can make work for the other."""
    expect(normalize("\u2116 \u2103", "NFKC", lowercase=True), "no \u00b0c")
    expect(normalize("\U0001d400\u00c9", "NFKD", lowercase=True), "ae\u0301")
    expect(normalize("T\u0308", "NFC", lowercase=True), "\u1e97")
    expect(normalize("\uff37\u030a", "NFKC", lowercase=True), "\u1e98")


def test_every_script_is_normalised():
    """Characters of every category and text of any script and length follow the same steps, in each form."""
    # Cutting the last of these into blocks parts a mark from its letter.
    long = [*long_texts()[-2:], "A\u0307\u0323" * 3500]
    for text in [*SPECIMENS, *IDIOMS, SPECIMENS, *real_texts(), *long]:
        for form in FORMS:
            for lowercase in (False, True):
                expect(normalize(text, form, lowercase), step_by_step(text, form, lowercase))


@given(texts(), st.sampled_from(FORMS), st.booleans())
def test_any_text_follows_the_steps(text, form, lowercase):
    """For any text the result is the form and then, if asked for, str.lower and the form again."""
    expect(normalize(text, form, lowercase), step_by_step(text, form, lowercase))
