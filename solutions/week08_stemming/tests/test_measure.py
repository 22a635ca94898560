"""Exercise 1: Porter's measure."""

from string import ascii_lowercase

from coursekit.stemming_cases import expect_each, letters
from hypothesis import given
from stemming import measure

from autograder.testing import expect, reference

solution = reference("stemming")


def test_the_five_vowels():
    """a, e, i, o and u are always vowels, and every other letter but y is always a consonant."""
    for letter in ascii_lowercase:
        expect(measure(f"z{letter}z"), int(letter in "aeiouy"))
        expect(measure(f"za{letter}"), int(letter not in "aeiou"))
    expect_each(measure, {"qud": 1, "quz": 1})


def test_the_smallest_stems():
    """A stem without a vowel before a consonant has measure 0, even if it is empty."""
    expect(measure(stem="ek"), 1)
    expect(measure(""), 0)
    for letter in ascii_lowercase:
        expect(measure(letter), 0)
    expect_each(measure, {"pfft": 0, "aeiou": 0, "zhou": 0})


def test_y_depends_on_the_letter_before():
    """A y is a vowel right after a consonant, and a consonant at the start or after a vowel."""
    expect_each(measure, {"ytt": 0, "yb": 0, "yeb": 1, "ooy": 1, "ayb": 1, "ayab": 2, "synth": 1, "pyo": 0})
    expect_each(measure, {"xylyl": 2, "kayaky": 2})


def test_runs_of_y():
    """In a run of y, each is a vowel if the one before it is a consonant, and the reverse."""
    expect_each(measure, {"yy": 0, "yyy": 1, "yyb": 1, "zyy": 1, "oyy": 1, "oyyb": 2, "zyyyy": 2})
    expect_each(measure, {"oyyyyy": 3})


def test_long_stems():
    """Every vowel before a consonant counts, however long the stem and however often a syllable repeats."""
    expect_each(measure, {"tatat": 2, "hyperparameter": 6, "subtokenizations": 6})
    expect(measure("ab" * 30), 30)


@given(letters(0, 12))
def test_any_stem(stem):
    """The measure is how often a vowel is directly followed by a consonant."""
    expect(measure(stem), solution.measure(stem))
