"""Exercise 3: learning a vocabulary."""

from coursekit.wordpiece_cases import SPECIALS, word_counts
from hypothesis import given
from wordpiece import train

from autograder.testing import as_list, expect, expect_error

COUNTS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
START = [*SPECIALS, "##g", "##n", "##s", "##u", "b", "h", "p"]


def test_worked_example():
    """The vocabulary is the specials, the sorted starting symbols, then the merges, best score first."""
    expect(train(dict(COUNTS), 15), [*START, "##gs", "##ug", "##ugs"])


def test_stops_when_no_pair_is_left():
    """Training stops early once every word is a single symbol."""
    merges = ["##gs", "##ug", "##ugs", "hugs", "hug", "##un", "bun", "pug", "pun"]
    expect(train(dict(COUNTS), 100), [*START, *merges])


def test_size_must_hold_the_starting_symbols():
    """A vocab_size too small for the specials and starting symbols is a ValueError; an exact fit is not."""
    expect_error(ValueError, lambda: train(dict(COUNTS), 11))
    expect(train(dict(COUNTS), 12), START)
    expect(train(dict(COUNTS), 13), [*START, "##gs"])


def test_smallest_pair_wins_a_tie():
    """Of pairs with equal scores the smallest wins, wherever it stands."""
    expect(
        train({"ox": 1, "at": 1, "up": 1}, 9, specials=()),
        ["##p", "##t", "##x", "a", "o", "u", "at", "ox", "up"],
    )


def test_scores_are_compared_exactly():
    """Two scores that differ, however slightly, are not a tie."""
    # As floats, ab's score of n / (n + 1) ** 2 equals cd's slightly better 1 / (n + 2).
    n = 500_000_000
    counts = {"ab": n, "a": 1, "xb": 1, "x": 3 * n, "cd": n + 2}
    expect(train(counts, 6, specials=()), ["##b", "##d", "a", "c", "x", "cd"])


def test_overlaps_merge_from_the_left():
    """A merge runs from left to right: ##o ##o ##o becomes ##oo ##o."""
    expect(train({"booo": 1, "b": 9}, 5, specials=()), ["##o", "b", "##oo", "##ooo", "booo"])


@given(word_counts())
def test_enough_room_learns_every_word(counts):
    """With room to spare each training word becomes an entry, and a smaller vocab_size gives a prefix."""
    counts = counts | {"cab": 2}
    vocab = as_list(train(counts, 1000), of=str)
    for word in counts:
        assert word in vocab, f"The training word {word!r} is missing from {vocab}."
    expect(train(counts, len(vocab) - 1), vocab[:-1])
