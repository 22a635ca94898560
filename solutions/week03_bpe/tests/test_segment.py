from collections import Counter

import bpe_oracle as oracle
from bpe import segment
from coursekit.bpe_cases import END, merge_lists, words
from coursekit.corpus import prose
from hypothesis import given

from autograder.testing import expect, live, reference, spoil, unchanged

ref = reference("bpe")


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


def test_segmenting_leaves_no_trace():
    """Segmenting changes neither the merges nor the result of a later call."""
    merges = [("u", "n"), ("s", "u")]
    with unchanged(merges):
        expect(segment("sun", merges), ["s", "un", END])
    spoil(live(segment, "sun", merges))
    expect(segment("sun", merges), ["s", "un", END])
    expect(segment("sun", [("s", "u"), ("u", "n")]), ["su", "n", END])


def test_cuts_real_words():
    """Merges learned from prose cut other words of that prose rightly."""
    text = prose().split()
    merges = ref.train(Counter(text[:500]), 100)
    for word in sorted(set(text[500:800]), key=lambda word: (-len(word), word))[:15]:
        expect(segment(word, list(merges)), ref.segment(word, merges))


@given(words("ab", 12), merge_lists("ab"))
def test_cuts_any_word_with_any_merges(word, merges):
    """The earliest merge that fits is applied, again and again, until none fits."""
    expected = oracle.segment(word, merges)
    expect(segment(word, merges), expected)
