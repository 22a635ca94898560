from collections import Counter
from types import MappingProxyType

import bpe_oracle as oracle
import pytest
from bpe import train
from coursekit.bpe_cases import END, word_counts
from coursekit.corpus import passages, prose, synthetic_counts
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import (
    as_list,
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
RULES = ("smallest", "greatest")
HARD_CASES = [
    {"ba": 1},
    {"aababab": 1},
    {"abc": 2, "az": 2, "ab": 1},
    {"zab": 2, "za": 2, "zc": 2, "ab": 3},
    {"abz": 1, "ab": 1, "ba": 1, "c": 1},
    dict.fromkeys(["x", "x!", "x1", "x<", "x=", "xB", "xy"], 1),
    dict.fromkeys(["a", "aB", "aa", "a1", "a<", "a\xe9", "a\x00", "Z", "😀", "\uff21"], 1),
    {"zzz": 2, "ab": 3},
    {"aaaa": 1, "aaaaaaa": 1, "baaab": 2},
    {"ba": 2, "abab": 2},
    {"abc": 5, "ab": 3, "bcd": 2, "xy": 4},
    {"abababa": 2, "cabcab": 1, "abxbx": 1},
    {"a.*": 3, "\\1\\1": 2, "A_a|": 2, "<unk>": 2, "e\u0301\xe9": 1, "w>/": 1},
    {"</w": 2, "w>": 2, "##a@@": 1, "\u2581a": 1, "\ufb01": 1},
]


def check_exactly(counts, num_merges, rules=RULES):
    for ties in rules:
        expect(train(dict(counts), num_merges, ties=ties), right_merges(counts, num_merges, ties=ties))


def check(counts, rounds, rules=RULES):
    """Follow the student's own merges, so that any of the most frequent pairs will do in each round."""
    for ties in rules:
        merges = [tuple(pair) for pair in as_list(train(dict(counts), rounds, ties=ties), of=tuple)]
        if merges == right_merges(counts, rounds, ties=ties):
            continue
        words = {(*word, END): count for word, count in counts.items()}
        for done in range(rounds):
            if not (found := oracle.count_pairs(words)):
                break
            highest = max(found.values())
            if done >= len(merges) or found.get(merges[done]) != highest:
                best = min(pair for pair in found if found[pair] == highest)
                expect(merges[: done + 1], [*merges[:done], best], "the merges up to the first wrong one")
            words = {oracle.merge_pair(word, merges[done]): count for word, count in words.items()}


def check_first(counts, *expected, **options):
    """Leave the number of merges to the tests of that rule."""
    merges = as_list(train(counts, len(expected), **options))
    expect(merges[: len(expected)], expected, "the first merges")


def how_many(counts, num_merges):
    return len(as_list(train(counts, num_merges), of=tuple))


def test_the_number_of_merges_is_an_upper_bound():
    """While pairs are left there are exactly num_merges merges, which may be none."""
    for num_merges in (0, 1, 2):
        expect(how_many({"wxyz": 2}, num_merges), num_merges, "the number of merges")


@pytest.mark.weight(2)
def test_training_ends_when_no_pair_is_left():
    """Training goes on down to the pairs seen once, and ends without an error when none is left."""
    expect(train({}, 5), [])
    made = ["".join(pair) for pair in as_list(train({"xyz": 1}, 1000), of=tuple)]
    assert made and made[-1].startswith("xyz"), (
        f"The last merge should complete the word, but they give {made}."
    )
    assert len(made) == len(set(made)), f"No symbol should be made twice, but the merges give {made}."


@pytest.mark.weight(2)
def test_a_word_weighs_as_much_as_its_count():
    """Each occurrence of a pair adds the count of its word, in the first round and in later ones."""
    check_first({"mna": 4, "mnb": 5, "xyc": 2, "xyd": 2, "xye": 2}, ("m", "n"), ("x", "y"))
    check_first({"pqra": 4, "pqrb": 5, "pqs": 2, "xyc": 2, "xyd": 2, "xye": 2}, ("p", "q"), ("pq", "r"))


@pytest.mark.weight(1.5)
def test_the_end_is_a_symbol_of_its_own():
    """Each word starts as its characters and the one symbol </w>, which is merged like any other."""
    check_first({"ax": 2, "bx": 2, "cx": 2}, ("x", END))
    check_first({"xy": 2, "axy": 2, "xyb": 2, "cy": 2, "dy": 2}, ("y", END), ("x", "y</w>"))


@pytest.mark.weight(0.5)
def test_word_counts_may_be_any_mapping():
    """The counts may come in any mapping, and every argument may be passed by its name."""
    counts = {"oxa": 2, "oxb": 2}
    merges = as_list(train(word_counts=counts, num_merges=1, ties="greatest"))
    expect(merges[:1], [("o", "x")], "the first merge")
    check_first(Counter(counts), ("o", "x"))
    check_first(MappingProxyType(counts), ("o", "x"))


@pytest.mark.weight(1.75)
def test_num_merges_is_checked_even_with_nothing_to_learn():
    """A negative num_merges is a ValueError even if there is no pair, while a positive one works."""
    check_first({"zzzz": 2}, ("z", "z"))
    expect_error(ValueError, lambda: train({}, -2))
    expect_error(ValueError, lambda: train({"z": 1}, -1, ties="greatest"))


@pytest.mark.weight(1.25)
def test_ties_is_checked_even_with_nothing_to_learn():
    """An unknown ties is a ValueError even if no tie or pair comes up, while a known one works."""
    check_first({"zzzz": 2}, ("z", "z"), ties="greatest")
    expect_error(ValueError, lambda: train({"z": 1}, 0, ties="largest"))
    expect_error(ValueError, lambda: train({}, 3, ties=""))
    expect_error(ValueError, lambda: train({"z": 1}, 1, ties="Smallest"))
    expect_error(ValueError, lambda: train({"z": 1}, 1, ties="great"))


@pytest.mark.weight(1.5)
def test_ties_chooses_between_the_two_rules():
    """Of equally frequent pairs the smallest wins, or the greatest if ties says so."""
    counts = dict.fromkeys(["mnp", "xyq", "cdr"], 2)
    check_first(counts, ("c", "d"), ties="smallest")
    check_first(counts, ("y", "q"), ties="greatest")


def test_ties_compare_the_left_symbols_first():
    """Pairs compare as tuples of strings: not joined, not by length and not by the age of a symbol."""
    # In the second round (a, z) ties with (ab, c): the smaller pair, though "az" is greater than "abc".
    counts = dict.fromkeys(["abcd", "abce", "abf", "azg", "azh"], 2)
    check_first(counts, ("a", "b"), ("a", "z"), ties="smallest")
    check_first(counts, ("a", "b"), ("ab", "c"), ties="greatest")
    counts = dict.fromkeys(["zabd", "zabe", "abf", "zcg", "zch"], 2)
    check_first(counts, ("a", "b"), ("z", "ab"), ties="smallest")
    check_first(counts, ("a", "b"), ("z", "c"), ties="greatest")


@pytest.mark.weight(0.75)
def test_ties_follow_the_order_of_code_points():
    """Symbols order as Python's strings do, in every script, and </w> is no exception."""
    check_first(dict.fromkeys(["!", "!a", "!1", "!B"], 2), ("!", "1"), ties="smallest")
    check_first(dict.fromkeys(["!a", "!B", "!\xe9"], 2), ("!", "B"), ties="smallest")
    check_first(dict.fromkeys(["\uff21a", "😀b", "zc"], 2), ("😀", "b"), ties="greatest")


def test_runs_of_one_symbol_are_counted_with_overlaps():
    """In a a a the pair (a, a) counts twice but is merged once, and later counts reflect that."""
    check_first({"zzzzc": 2, "abd": 2, "abe": 2}, ("z", "z"), ("a", "b"))
    check_first({"zzzb": 2, "zzzc": 2}, ("z", "z"), ("zz", "z"))
    check({"aaaa": 2, "aaaaaaa": 2, "baaab": 2}, 3)


@pytest.mark.weight(1.5)
def test_counts_follow_each_merge():
    """Each round sees the current counts: a pair that became rarer competes with what it has left."""
    check({"ba": 2, "abab": 2}, 3)
    check(dict.fromkeys(["abcd", "abce", "abcf", "abg", "abh", "xyi", "xyj"], 2), 3)
    check(dict.fromkeys(["cabd", "cabe", "cabf", "abg", "abh", "xyi", "xyj"], 2), 3)
    check({"abababa": 2, "cabcab": 2, "abxbx": 2}, 5)


@pytest.mark.weight(3)
def test_a_pair_that_became_rarer_can_still_win():
    """A pair that a merge takes out of some words keeps its count in the others."""
    # The first merge takes one occurrence of the second pair: on its left side, and then on its right.
    counts = dict.fromkeys(["mna", "mnb", "mno", "noc", "nod", "noe"], 2)
    check_first(counts, ("n", "o"), ("m", "n"))
    counts = dict.fromkeys(["mna", "mnb", "mnc", "mno", "nod", "noe"], 2)
    check_first(counts, ("m", "n"), ("n", "o"))


@pytest.mark.weight(0.75)
def test_a_new_pair_is_merged_like_any_other():
    """A pair that a merge has made is merged in all its words, and its result can be merged again."""
    counts = dict.fromkeys(["pqrsa", "pqrsb", "pqrt", "pqu"], 2)
    check_first(counts, ("p", "q"), ("pq", "r"), ("pqr", "s"))


@pytest.mark.weight(0.75)
def test_a_word_may_lose_a_pair_and_still_hold_it():
    """A word that loses one occurrence of a pair is still merged at the others."""
    counts = dict.fromkeys(["abc", "abd", "abe", "abf", "abg", "bxp", "bxq", "bxyr"], 2) | {"abxbxyz": 3}
    check_first(counts, ("a", "b"), ("b", "x"), ("bx", "y"))


@pytest.mark.weight(0.5)
def test_a_merge_has_two_neighbours():
    """A merge changes the pairs on both of its sides, also at the start and at the end of a word."""
    check_first(dict.fromkeys(["axy", "bxy", "xyc"], 2), ("x", "y"), ("xy", END))
    check_first(dict.fromkeys(["wxya", "wxyb", "xyc"], 2), ("x", "y"), ("w", "xy"))


@pytest.mark.weight(0.5)
def test_words_are_taken_as_given():
    """Any character is a symbol like the others, and large counts are compared exactly."""
    for left, right in [".*", "\\1", "A_", "a|", "e\u0301", "w>", "</", "#@", "\u2581\ufb01"]:
        check_first({f"{left}{right}x": 2, f"{left}{right}y": 2}, (left, right))
    for large in (3_000_000_000, 2**53):
        check_first({"aaa": large, "bbb": large + 1, "ccc": large}, ("b", "b"))


def test_training_leaves_no_trace():
    """Every call learns from its own counts, and changes neither word_counts nor a later result."""
    counts = {"tatab": 2}
    with unchanged(counts):
        check_first(counts, ("t", "a"))
    spoil(live(train, counts, 1))
    check_first(counts, ("t", "a"))
    kept = live(dict, {"aaaa": 2})
    check_first(kept, ("a", "a"))
    kept["bbbbbbb"] = 2
    check_first(kept, ("b", "b"))


@pytest.mark.weight(0.5)
def test_the_result_depends_on_the_counts_alone():
    """Ties are settled by the pairs, whatever the order of word_counts and Python's hash seed."""
    counts = dict.fromkeys(["dog", "cat", "bee", "fox", "ant", "elk"], 2)
    for ties in RULES:
        own = as_list(train(dict(counts), 10, ties=ties), of=tuple)
        assert own, "There are pairs to merge, but no merge was learned."
        expect(train(dict(reversed(counts.items())), 10, ties=ties), own)
        with fresh_import("bpe", hash_seed=1) as other:
            expect(other.train(dict(counts), 10, ties=ties), own)


@pytest.mark.weight(0.5)
def test_hard_cases_to_the_last_merge():
    """Words full of ties, runs and unusual characters give exactly the right merges, to the last one."""
    for counts in HARD_CASES:
        check_exactly(counts, 40)


@pytest.mark.weight(0.4)
def test_learns_from_real_text():
    """The merges are right on English prose and on other languages."""
    check_exactly(Counter(prose().split()[:150]), 60)
    check_exactly(Counter(" ".join(text[:30] for text in passages().values()).split()), 30)


@pytest.mark.weight(0.5)
def test_every_word_counts_in_full():
    """The end of a very long word counts, and so does every rare word among very many."""
    check({"ab" * 30 + "cd" * 40: 2}, 8)
    check({"xy": 1100} | {chr(0x4E00 + number) + "z": 1 for number in range(1101)}, 3, ["smallest"])


@pytest.mark.weight(0.4)
@pytest.mark.parametrize("ties", RULES)
def test_stays_right_to_the_last_merge(ties):
    """The merges stay right through a long run, down to the pairs seen once."""
    check_exactly(synthetic_counts(3, 60, "abc", 10), 300, [ties])


@pytest.mark.weight(0.4)
@given(word_counts("ab", 10), st.integers(1, 25))
def test_learns_any_corpus(counts, num_merges):
    """Each merge is the most frequent pair of its round, and of several the smallest."""
    expected = oracle.train(counts, num_merges)
    expect(train(counts, num_merges), expected)


@pytest.mark.weight(0.4)
@given(word_counts("ab1"), st.integers(1, 25))
def test_learns_any_corpus_with_ties_to_the_greatest(counts, num_merges):
    """With ties="greatest" each merge is the most frequent pair of its round, and of several the greatest."""
    expected = oracle.train(counts, num_merges, "greatest")
    expect(train(counts, num_merges, ties="greatest"), expected)
