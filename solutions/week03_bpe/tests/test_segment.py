from collections import Counter

import bpe_oracle as oracle
from bpe import segment
from coursekit.bpe_cases import END, merge_lists, words
from coursekit.corpus import prose
from hypothesis import given

from autograder.testing import expect, live, reference, remembered, spoil, unchanged

ref = reference("bpe")
right_merges = remembered(ref.train)


def test_the_order_of_merges_beats_longer_pieces():
    """The order of the merges decides, even where another cut has longer or fewer pieces."""
    expect(segment("wxyz", [("x", "y"), ("w", "x"), ("y", "z")]), ["w", "xy", "z", END])
    expect(segment("xyz", [("y", "z"), ("x", "y"), ("xy", "z")]), ["x", "yz", END])


def test_the_order_of_merges_beats_frequency():
    """The earliest merge goes first even if a later one fits more often or is the smaller pair."""
    expect(segment("xyxyz", [("y", "z"), ("x", "y")]), ["xy", "x", "yz", END])


def test_merges_build_on_each_other():
    """A merge that does not fit is passed over, and a new piece can be merged again before later merges."""
    merges = [("q", "q"), ("x", "y"), ("xy", "z"), ("z", END), ("w", "xyz"), ("wxyz", END)]
    expect(segment("wxyz", merges), ["wxyz</w>"])
    expect(segment("z", merges), ["z</w>"])
    expect(segment("x", merges), ["x", END])


def test_runs_are_merged_from_the_left():
    """Where a merge overlaps itself, the leftmost occurrence goes first."""
    expect(segment("zzz", [("z", "z")]), ["zz", "z", END])
    expect(segment("z" * 7, [("z", "z"), ("zz", "zz"), ("zz", "z")]), ["zzzz", "zzz", END])


def test_every_character_is_kept_as_it_is():
    """Each character is a symbol, whatever its case or script, and only whole symbols are merged."""
    expect(segment("Aae\u0301😀", [("a", "e")]), ["A", "ae", "\u0301", "😀", END])
    expect(segment("ab.*\\1", [(".", "*"), ("\\", "1")]), ["a", "b", ".*", "\\1", END])
    expect(segment("w>w", [("w", ">"), (">", "w")]), ["w>", "w", END])
    expect(segment("<unk>_", [("u", "n")]), ["<", "un", "k", ">", "_", END])
    expect(segment("</w", [("<", "/"), ("</", "w")]), ["</w", END])


def test_long_words_and_long_lists_are_no_different():
    """The earliest merge that fits is applied until none does, however long the word or the list."""
    expect(segment("xy" * 70, [("x", "y"), ("xy", "xy")]), ["xyxy"] * 35 + [END])
    chain = [("x" + "y" * length, "y") for length in range(110)]
    expect(segment("x" + "y" * 110, chain), ["x" + "y" * 110, END])
    idle = [("q", chr(0x4E00 + number)) for number in range(1100)]
    merges = [*idle[:900], ("y", "z"), *idle[900:], ("x", "y"), ("yz", END)]
    expect(segment("xyz", merges), ["x", "yz</w>"])


def test_segmenting_leaves_no_trace():
    """Every call follows the merges that it is given, and changes neither them nor a later result."""
    merges = [("u", "n"), ("s", "u")]
    with unchanged(merges):
        expect(segment("sun", merges), ["s", "un", END])
    spoil(live(segment, "sun", merges))
    expect(segment("sun", merges), ["s", "un", END])
    expect(segment(word="sun", merges=[("s", "u"), ("u", "n")]), ["su", "n", END])
    kept = live(list, [("o", "n"), ("s", "o")])
    expect(segment("son", kept), ["s", "on", END])
    kept.reverse()
    expect(segment("son", kept), ["so", "n", END])


def test_cuts_real_words():
    """Merges learned from prose cut other words of that prose rightly."""
    text = prose().split()
    merges = right_merges(Counter(text[:500]), 100)
    for word in sorted(set(text[500:800]), key=lambda word: (-len(word), word))[:15]:
        expect(segment(word, list(merges)), ref.segment(word, merges))


@given(words("ab", 12), merge_lists("ab"))
def test_cuts_any_word_with_any_merges(word, merges):
    """The earliest merge that fits is applied, again and again, until none fits."""
    expected = oracle.segment(word, merges)
    expect(segment(word, merges), expected)
