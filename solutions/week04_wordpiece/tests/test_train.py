"""Exercise 3: learning a vocabulary."""

from collections import Counter
from types import MappingProxyType

from coursekit.corpus import prose, synthetic_counts
from coursekit.wordpiece_cases import SPECIALS, word_counts
from hypothesis import given
from hypothesis import strategies as st
from wordpiece import train

from autograder.testing import (
    expect,
    expect_error,
    fresh_import,
    live,
    plain,
    reference,
    remembered,
    spoil,
    unchanged,
)

ref = reference("wordpiece")
right_vocab = remembered(ref.train)


def check(counts, vocab_size=1000):
    expected = right_vocab(counts, vocab_size, specials=())
    expect(train(counts, vocab_size, specials=()), expected)


def test_specials_come_first_as_given():
    """The given specials, in their order, start the vocabulary and count towards its size."""
    expect(train({"to": 1}, 5, specials=["<z>", "<a>"]), ["<z>", "<a>", "##o", "t", "to"])
    expect(train({"to": 1}, 4, ("<z>", "<a>")), ["<z>", "<a>", "##o", "t"])
    expect(train({"to": 1}, 3, specials=[]), ["##o", "t", "to"])
    expect_error(ValueError, lambda: train({"to": 1}, 3, specials=["<z>", "<a>"]))
    expect_error(ValueError, lambda: train({"to": 1}, 0))
    expect_error(ValueError, lambda: train({"to": 1}, -1, specials=()))


def test_words_without_pairs():
    """No words, or words of one character, leave nothing to merge, but the size is still checked."""
    expect(train({}, 5), list(SPECIALS))
    expect(train({}, 9), list(SPECIALS))
    expect_error(ValueError, lambda: train({}, 4))
    expect(train({"i": 2, "a": 1}, 9), [*SPECIALS, "a", "i"])
    expect(train({"i": 2, "an": 1}, 20), [*SPECIALS, "##n", "a", "i", "an"])


def test_starting_symbols_sort_as_strings():
    """Words are taken as given, and their starting symbols are sorted as Python sorts them, ## included."""
    expect(train({"a": 5, "Zé": 2, "!a": 1}, 7, specials=()), ["!", "##a", "##é", "Z", "a", "!a", "Zé"])
    check({"a.b": 2, "a+b": 1, "axb": 3, "(\\1": 1, "e\u0301😀": 2, "你好": 1, "\uff21": 1, "😀": 1})


def test_ties_compare_pairs():
    """A tie goes to the smallest pair of symbols, ## included, not to the smallest merged spelling."""
    expect(train({"abc": 1}, 5, specials=()), ["##b", "##c", "a", "##bc", "abc"])
    # ("a", "##c") comes before ("ab", "##c"), although "abc" comes before "ac".
    check({"abc": 2, "acc": 2})
    # "!" sorts before "#", so here a pair and its two symbols written as one string order differently.
    check({"b!a": 1, "baa": 1})
    check({"ab": 1, "a": 1, "cd": 2})
    check({"cd": 1, "c": 1, "ab": 2})
    check({"éw": 1, "ax": 1, "Zy": 1, "fz": 1})
    check({"aé": 1, "ab": 1, "aZ": 1, "af": 1})


def test_close_scores_are_not_ties():
    """Scores compare as exact fractions, even where floats cannot tell them apart."""
    check({"ab": 200_000, "cd": 199_999})
    # n / (n + 1) ** 2 is just below 1 / (n + 2).
    for n in (3 * 10**8, 10**9):
        check({"ab": n, "a": 1, "xb": 1, "x": 3 * n, "cd": n + 2})
        check({"cd": n, "c": 1, "xd": 1, "x": 3 * n, "ab": n + 2})
    for n in (2**32, 10**17, 10**40):
        check({"ab": n + 1, "cd": n})
        check({"ab": n, "cd": n + 1, "ef": 1})


def test_equal_scores_are_ties():
    """Scores that are equal as fractions are a tie, even where rounding would set them apart."""
    for total in (5, 6, 7, 10, 11, 15, 49):
        for part in (1, 3, 4):
            check({"ab": part, "a": total - part, "cd": total})
            check({"cd": part, "c": total - part, "ab": total})


def test_scores_are_fresh_after_each_merge():
    """A merge changes the counts of its symbols, and so the scores of other pairs, in other words too."""
    expect(
        train({"ab": 3, "ac": 1, "de": 4, "fg": 2, "f": 1}, 11, specials=()),
        ["##b", "##c", "##e", "##g", "a", "d", "f", "fg", "ab", "ac", "de"],
    )
    check({"ad": 3, "ae": 1, "bc": 4})
    check({"ab": 1, "abc": 1, "de": 2, "fg": 3, "abh": 4})


def test_a_merge_joins_whole_symbols_everywhere():
    """A merge joins every occurrence of its two whole symbols, left to right, and nothing else."""
    for length in range(2, 9):
        check({"z" * length: 1, "z": 20})
    check({"xabab": 1, "x": 9, "ab": 2})
    check({"xabc": 1, "ybc": 1, "zab": 3, "x": 9, "y": 9, "z": 9})


def test_calls_are_independent():
    """A call leaves its arguments alone and owes nothing to earlier calls."""
    counts, specials = {"no": 2, "on": 1}, ["[UNK]"]
    with unchanged(counts, specials):
        plain(train(counts, 7, specials))
    spoil(live(train, counts, 11))
    expect(train(counts, 11), [*SPECIALS, "##n", "##o", "n", "o", "on", "no"])
    expect(train({"no": 1, "on": 2}, 11), [*SPECIALS, "##n", "##o", "n", "o", "no", "on"])


def test_order_and_hash_seed_do_not_matter():
    """The vocabulary depends neither on the order of the words nor on PYTHONHASHSEED."""
    counts = dict.fromkeys(["my", "ox", "be", "up", "it", "as", "go", "in"], 1)
    expected = right_vocab(counts, 40)
    expect(train(dict(reversed(counts.items())), 40), expected)
    with fresh_import("wordpiece", hash_seed=1) as other:
        expect(other.train(counts, 40), expected)


def test_any_mapping_by_position_or_name():
    """The counts may be any mapping, and the arguments are named word_counts, vocab_size and specials."""
    expect(train(word_counts={"to": 1}, vocab_size=4, specials=["<a>"]), ["<a>", "##o", "t", "to"])
    for counts in (Counter({"at": 2, "up": 1}), MappingProxyType({"at": 2, "up": 1})):
        expect(train(counts, 10), [*SPECIALS, "##p", "##t", "a", "u", "up"])


def test_only_vocab_size_is_a_limit():
    """No word is too long or too rare to learn from, and there is no limit on the starting symbols."""
    check({"ab": 10**6, "cd": 1})
    check({"z" * 130 + "y": 1}, 8)
    check({"ab": 1} | {chr(0x4E00 + offset): 2 for offset in range(1100)}, 2000)


def test_larger_corpora():
    """Every rule holds through many merges, on English and on made-up words."""
    check(dict(Counter(ref.pre_tokenize(prose()[:400]))), 80)
    check(synthetic_counts(4, 30, alphabet="abcd"))


@given(word_counts("ab", longest=8) | word_counts("abc!"), st.integers(8, 40))
def test_any_words(counts, vocab_size):
    """Each round merges the pair with the best exact score, the smallest of equals."""
    check(counts, vocab_size)
