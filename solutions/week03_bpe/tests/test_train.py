from collections import Counter
from types import MappingProxyType

import bpe_oracle as oracle
from bpe import train
from coursekit.bpe_cases import END, word_counts
from coursekit.corpus import passages, prose, synthetic_counts
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import (
    expect,
    expect_error,
    fresh_import,
    live,
    reference,
    remembered,
    spoil,
    unchanged,
)

ref = reference("bpe")
right_merges = remembered(ref.train)


def check(counts, num_merges):
    for ties in ("smallest", "greatest"):
        expect(train(dict(counts), num_merges, ties=ties), right_merges(counts, num_merges, ties=ties))


def test_the_number_of_merges_is_an_upper_bound():
    """There are num_merges merges, or as many as the words allow, which may be none."""
    expect(train({"xyz": 2}, 0), [])
    expect(train({"xyz": 2}, 2), [("x", "y"), ("xy", "z")])
    expect(train({"x": 1, "y": 3}, 1000), [("y", END), ("x", END)])
    expect(train({}, 5), [])


def test_word_counts_may_be_any_mapping():
    """The counts may come in any mapping, and every argument may be passed by its name."""
    expect(train(word_counts={"ox": 2}, num_merges=1, ties="greatest"), [("x", END)])
    expect(train(Counter({"ox": 2}), 1), [("o", "x")])
    expect(train(MappingProxyType({"ox": 2}), 2), [("o", "x"), ("ox", END)])


def test_arguments_are_checked_even_with_nothing_to_learn():
    """Good arguments work, and a bad ties or num_merges is a ValueError even if no tie or pair comes up."""
    expect(train({"z": 1}, 1, ties="greatest"), [("z", END)])
    expect_error(ValueError, lambda: train({"z": 1}, 0, ties="largest"))
    expect_error(ValueError, lambda: train({}, 3, ties=""))
    expect_error(ValueError, lambda: train({"z": 1}, 1, ties="Smallest"))
    expect_error(ValueError, lambda: train({}, -2))
    expect_error(ValueError, lambda: train({"z": 1}, 1, ties="great"))
    expect_error(ValueError, lambda: train({"z": 1}, -1, ties="greatest"))


def test_ties_compare_the_left_symbols_first():
    """Pairs compare as tuples of strings: not joined, not by length and not by the age of a symbol."""
    # In the second round (a, z) ties with (ab, c): the smaller pair, though "az" is greater than "abc".
    check({"abc": 2, "az": 2, "ab": 1}, 6)
    check({"zab": 2, "za": 2, "zc": 2, "ab": 3}, 8)
    check({"abz": 1, "ab": 1, "ba": 1, "c": 1}, 8)


def test_ties_follow_the_order_of_code_points():
    """Symbols order as Python's strings do, in every script, and </w> is no exception."""
    check(dict.fromkeys(["x", "x!", "x1", "x<", "x=", "xB", "xy"], 1), 20)
    check(dict.fromkeys(["a", "aB", "aa", "a1", "a<", "a\xe9", "a\x00", "Z", "😀", "\uff21"], 1), 30)


def test_runs_of_one_symbol_are_counted_with_overlaps():
    """In a a a the pair (a, a) counts twice but is merged once, and later counts reflect that."""
    check({"zzz": 2, "ab": 3}, 10)
    check({"aaaa": 1, "aaaaaaa": 1, "baaab": 2}, 20)


def test_counts_follow_each_merge():
    """Each round sees the current counts: a pair that became rarer competes with what it has left."""
    check({"ba": 2, "abab": 2}, 10)
    check({"abc": 5, "ab": 3, "bcd": 2, "xy": 4}, 12)
    check({"abababa": 2, "cabcab": 1, "abxbx": 1}, 20)


def test_words_are_taken_as_given():
    """Any character is a symbol like the others, and large counts are compared exactly."""
    check({"a.*": 3, "\\1\\1": 2, "A_a|": 2, "<unk>": 2, "e\u0301\xe9": 1, "w>/": 1}, 40)
    check({"a": 3_000_000_000, "b": 3_000_000_001, "c": 5}, 3)
    check({"a": 2**53, "b": 2**53 + 1, "c": 2**53}, 3)
    check({"</w": 2, "w>": 2, "##a@@": 1, "\u2581a": 1, "\ufb01": 1}, 20)


def test_training_leaves_no_trace():
    """Every call gives the right merges, and changes neither word_counts nor a later result."""
    counts = {"tata": 2, "at": 3}
    expected = right_merges(counts, 4)
    with unchanged(counts):
        expect(train(counts, 4), expected)
    spoil(live(train, counts, 4))
    expect(train(counts, 4), expected)
    check({"tata": 3, "at": 1}, 4)
    kept = live(dict, {"a": 2, "b": 1})
    expect(train(kept, 1), [("a", END)])
    kept["b"] = 3
    expect(train(kept, 1), [("b", END)])


def test_the_result_depends_on_the_counts_alone():
    """Ties are settled by the pairs, whatever the order of word_counts and Python's hash seed."""
    counts = dict.fromkeys(["dog", "cat", "bee", "fox", "ant", "elk"], 1)
    expected = right_merges(counts, 15)
    expect(train(dict(reversed(counts.items())), 15), expected)
    with fresh_import("bpe", hash_seed=1) as other:
        expect(other.train(counts, 15), expected)
        expect(other.train(counts, 15, ties="greatest"), right_merges(counts, 15, ties="greatest"))


def test_learns_from_real_text():
    """The merges are right on English prose and on other languages."""
    check(Counter(prose().split()[:150]), 60)
    check(Counter(" ".join(text[:30] for text in passages().values()).split()), 30)


def test_every_word_counts_in_full():
    """The end of a very long word counts, and so does every rare word among very many."""
    check({"ab" * 30 + "cd" * 40: 1}, 12)
    check({"xy": 1100} | {chr(0x4E00 + number) + "z": 1 for number in range(1101)}, 3)


def test_stays_right_to_the_last_merge():
    """The merges stay right through a long run, down to the pairs seen once."""
    check(synthetic_counts(3, 60, "abc", 10), 300)


@given(word_counts("ab", 10), st.integers(1, 25))
def test_learns_any_corpus(counts, num_merges):
    """Each merge is the most frequent pair of its round, and of several the smallest."""
    expected = oracle.train(counts, num_merges)
    expect(train(counts, num_merges), expected)


@given(word_counts("ab1"), st.integers(1, 25))
def test_learns_any_corpus_with_ties_to_the_greatest(counts, num_merges):
    """With ties="greatest" each merge is the most frequent pair of its round, and of several the greatest."""
    expected = oracle.train(counts, num_merges, "greatest")
    expect(train(counts, num_merges, ties="greatest"), expected)
