"""Exercise 2: the score of a pair."""

from types import MappingProxyType

import wordpiece_oracle as oracle
from coursekit.wordpiece_cases import split_words
from hypothesis import given
from wordpiece import pair_scores

from autograder.testing import expect_counts, live, plain, spoil, unchanged


def test_the_marker_is_part_of_a_symbol():
    """A symbol with ## and the same letters without it are counted apart."""
    expect_counts(
        pair_scores({("n", "##o", "##n"): 2, ("o", "##n"): 3}),
        {("n", "##o"): 1 / 2, ("##o", "##n"): 1 / 5, ("o", "##n"): 1 / 5},
    )


def test_every_occurrence_counts():
    """A symbol or pair counts each time that it occurs in a word, and a pair has an order."""
    expect_counts(
        pair_scores({("b", "##a", "##n", "##a", "##n", "##a"): 2}),
        {("b", "##a"): 1 / 6, ("##a", "##n"): 1 / 6, ("##n", "##a"): 1 / 6},
    )
    expect_counts(
        pair_scores({("m", "##i", "##s", "##i", "##s"): 1}),
        {("m", "##i"): 1 / 2, ("##i", "##s"): 1 / 2, ("##s", "##i"): 1 / 4},
    )


def test_long_symbols_are_not_taken_apart():
    """A symbol of several characters is one symbol, also where it is a whole word."""
    expect_counts(
        pair_scores({("né", "##es"): 2, ("né",): 4, ("n", "##ées"): 1, ("né", "##e", "##s"): 1}),
        {("né", "##es"): 1 / 7, ("n", "##ées"): 1, ("né", "##e"): 1 / 7, ("##e", "##s"): 1},
    )


def test_scores_are_not_rounded():
    """Small scores keep their precision, however large the counts."""
    expect_counts(
        pair_scores({("t", "##o"): 70_001, ("t", "##a"): 3, ("s", "##o"): 90_000}),
        {("t", "##o"): 70_001 / (70_004 * 160_001), ("t", "##a"): 1 / 70_004, ("s", "##o"): 1 / 160_001},
    )
    expect_counts(pair_scores({("t", "##o"): 2**32 + 1}), {("t", "##o"): 1 / (2**32 + 1)})


def test_symbols_are_taken_as_given():
    """Symbols that differ in any way are counted apart, and so are pairs that would merge to one spelling."""
    expect_counts(pair_scores({("A", "##b"): 1, ("a", "##b"): 2}), {("A", "##b"): 1 / 3, ("a", "##b"): 1 / 3})
    expect_counts(
        pair_scores({("a", "##bc"): 2, ("ab", "##c"): 3}), {("a", "##bc"): 1 / 2, ("ab", "##c"): 1 / 3}
    )


def test_any_mapping_of_any_words():
    """The argument, named words, may be any mapping, and every pair of a word counts however long it is."""
    expect_counts(pair_scores(words={("o", "##x"): 2}), {("o", "##x"): 1 / 2})
    expect_counts(pair_scores(MappingProxyType({("o", "##x"): 4})), {("o", "##x"): 1 / 4})
    expect_counts(
        pair_scores({("z", *["##z"] * 120): 1}), {("z", "##z"): 1 / 120, ("##z", "##z"): 119 / 120**2}
    )


def test_calls_are_independent():
    """A call leaves its argument alone and owes nothing to earlier calls; no words give no scores."""
    words = {("u", "##p"): 4, ("u",): 1}
    with unchanged(words):
        plain(pair_scores(words))
    spoil(live(pair_scores, words))
    expect_counts(pair_scores(words), {("u", "##p"): 1 / 5})
    expect_counts(pair_scores({("u", "##p"): 2, ("u",): 1}), {("u", "##p"): 1 / 3})
    expect_counts(pair_scores({}), {})
    growing = live(dict, words)
    plain(pair_scores(growing))
    growing[("u",)] = 3
    expect_counts(pair_scores(growing), {("u", "##p"): 1 / 7})


@given(split_words())
def test_any_words(words):
    """Every adjacent pair scores count(pair) / (count(left) * count(right))."""
    expect_counts(pair_scores(words), {pair: float(score) for pair, score in oracle.scores(words).items()})
