"""Exercise 4: cutting a word into pieces."""

import wordpiece_oracle as oracle
from coursekit.wordpiece_cases import pieces
from hypothesis import given, settings
from hypothesis import strategies as st
from wordpiece import segment

from autograder.testing import expect, live, plain, spoil, unchanged


def test_position_decides_the_form():
    """Only an entry without ## can start a word, and only one with ## can continue it."""
    expect(segment("oxox", {"ox", "##ox"}), ["ox", "##ox"])
    expect(segment("oxox", {"ox"}), ["[UNK]"])
    expect(segment("ox", {"##ox", "##o", "##x"}), ["[UNK]"])
    expect(segment("fox", {"f", "ox", "##o", "##x"}), ["f", "##o", "##x"])


def test_greedy_from_the_left():
    """The longest match from the left wins, not the fewest pieces, the order of entries or a second try."""
    vocab = ["s", "##tone", "##e", "##n", "##o", "st"]
    expect(segment("stone", vocab), ["st", "##o", "##n", "##e"])
    expect(segment("stone", ["s", "##t", "##to", "##one"]), ["[UNK]"])
    expect(segment("stone", ["s", "stones", "##tone", "##tones"]), ["s", "##tone"])


def test_a_gap_anywhere_is_one_unk():
    """A position without a match makes one [UNK] of the word, whether or not [UNK] is an entry."""
    for vocab in (["t", "##t"], ["[UNK]", "t", "##t"]):
        expect(segment("ttt", vocab), ["t", "##t", "##t"])
        for word in ("x", "xtt", "txt", "ttx", "txx"):
            expect(segment(word, vocab), ["[UNK]"])
    expect(segment("t", []), ["[UNK]"])


def test_the_default_limit_is_100():
    """By default a word may have 100 characters, and a piece may be as long as the word."""
    expect(segment("z" * 100, {"z", "##z"}), ["z"] + ["##z"] * 99)
    expect(segment("z" * 101, {"z", "##z"}), ["[UNK]"])
    expect(segment("z" * 100, {"z", "##z", "z" * 99}), ["z" * 99, "##z"])
    expect(segment("z" * 100, {"z", "##z", "##" + "z" * 99}), ["z", "##" + "z" * 99])


def test_the_limit_counts_the_words_characters():
    """max_chars counts characters of the word, not bytes or pieces, even if the word is an entry."""
    expect(segment("жж😀", {"ж", "##ж😀"}, 3), ["ж", "##ж😀"])
    expect(segment("word", {"word"}, max_chars=3), ["[UNK]"])
    expect(segment("w", {"w"}, max_chars=0), ["[UNK]"])
    expect(segment("e\u0301", {"e\u0301"}, max_chars=1), ["[UNK]"])
    expect(segment("z" * 120, {"z" * 110, "##z"}, max_chars=120), ["z" * 110] + ["##z"] * 10)


def test_the_word_is_taken_as_given():
    """Capitals, accents, punctuation and # in the word are matched like any other character."""
    expect(segment("Né.", {"N", "n", "##e", "##é", "##."}), ["N", "##é", "##."])
    expect(segment("No", {"no"}), ["[UNK]"])
    expect(segment("ab", {"a", "##.", "a."}), ["[UNK]"])
    expect(segment("c#", {"c", "#", "###"}), ["c", "###"])
    expect(segment("#c", {"#", "##c"}), ["#", "##c"])
    expect(segment("c##d", {"c", "###", "##d"}), ["c", "###", "###", "##d"])
    expect(segment("cd", {"c", "#", "##", "###"}), ["[UNK]"])


def test_entries_match_exactly():
    """An entry matches only its own characters, after the ## of one that continues a word."""
    expect(segment("e\u0301", {"é", "e", "##\u0301"}), ["e", "##\u0301"])
    expect(segment("no", {"No", "n", "##O", "##o"}), ["n", "##o"])
    expect(segment("c##d", {"c", "##d"}), ["[UNK]"])
    expect(segment("c##d", {"c##d", "c", "cd"}), ["c##d"])
    expect(segment("c##d", {"c", "####d"}), ["c", "####d"])
    expect(segment("[a]", {"[a]", "[", "##a", "##]"}), ["[a]"])


def test_any_collection_is_a_vocabulary():
    """The vocabulary may be a list, tuple, set or dict, and is left unchanged; arguments may go by name."""
    entries = ["re", "##do", "##d", "r"]
    ids = {piece: index for index, piece in enumerate(entries)}
    for vocab in (entries, tuple(entries), set(entries), frozenset(entries), ids):
        with unchanged(vocab):
            found = plain(segment("redo", vocab))
        expect(found, ["re", "##do"])
    expect(segment(word="red", vocab=entries, max_chars=3), ["re", "##d"])


def test_calls_are_independent():
    """A result depends only on that call's arguments, not on earlier vocabularies or results."""
    vocab = live(list, ["g", "##o"])
    spoil(live(segment, "go", vocab))
    expect(segment("go", vocab), ["g", "##o"])
    expect(segment("go", vocab, 1), ["[UNK]"])
    vocab.append("go")
    expect(segment("go", vocab), ["go"])
    spoil(live(segment, "no", vocab))
    expect(segment("no", vocab), ["[UNK]"])
    spoil(live(segment, "go", vocab, 1))
    expect(segment("go", vocab, 1), ["[UNK]"])
    vocab[2] = "no"
    expect(segment("go", vocab), ["g", "##o"])
    expect(segment("no", vocab), ["no"])


@settings(max_examples=100)
@given(st.text("ab", min_size=1, max_size=9), pieces())
def test_any_word(word, vocab):
    """The longest match is taken at each position, and a position without one makes the word [UNK]."""
    expect(segment(word, vocab), oracle.segment(word, vocab))
