from byte_bpe import train
from coursekit.byte_bpe_cases import HEN_MERGES, pairs
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import expect, expect_error


def test_worked_example():
    """Each round merges the most frequent pair, as in the handout's table."""
    expect(train("the hen the hat", 3), HEN_MERGES)


def test_the_greatest_pair_wins_a_tie():
    """Of equally frequent pairs the greatest pair of byte strings wins, and a space is byte 32."""
    expect(train("ab cd", 3), pairs("c+d|a+b| +cd"))


def test_symbols_start_as_bytes():
    """A character of two bytes starts as two symbols."""
    expect(train("é", 1), [(b"\xc3", b"\xa9")])


def test_pairs_stay_inside_pieces():
    """No pair reaches from one piece into the next, and training stops when no pair is left."""
    expect(train("a.a.a.ab", 5), pairs("a+b"))


def test_specials_are_cut_out():
    """Nothing is learned from a special or across it."""
    expect(train("ab<|e|>ab ab", 10, ["<|e|>"]), pairs("a+b| +ab"))
    expect(train("a<s>b<s>cd", 10, ["<s>"]), pairs("c+d"))


def test_the_number_of_merges():
    """There are at most num_merges merges, and a negative number is a ValueError."""
    expect(train("abc", 1), pairs("b+c"))
    expect(train("abc", 0), [])
    expect_error(ValueError, lambda: train("abc", -1))


@given(st.integers(1, 4), st.integers(1, 4))
def test_a_piece_counts_each_time_it_occurs(first, second):
    """A pair counts once for every occurrence of its piece."""
    expect(train("ab." * first + "cd." * second, 1), pairs("a+b" if first > second else "c+d"))
