"""Hidden tests of build_vocab."""

import vocab_oracle as oracle
from coursekit.corpus import prose
from coursekit.vocab_cases import TOKENS, corpora
from hypothesis import given, settings
from hypothesis import strategies as st
from vocab import build_vocab

from autograder.testing import expect, expect_error, fresh_import, live, plain, reference, spoil, unchanged

ref = reference("vocab")


def test_tokens_are_taken_exactly_as_they_are():
    """Tokens are never lowercased, stripped, normalised or dropped, and they sort as Python sorts them."""
    for pair in (["a", "B"], ["a", " a"], ["9", "10"], ["é", "z"], ["😀", "\uff21"], ["<|x|>", "!"]):
        expect(build_vocab(pair), ["<unk>", *pair[::-1]])
    tokens = ["b", "é", "B", "9", "10", " b", "\n", "e\u0301", "你", "<UNK>", "<|x|>", "", "z"]
    expect(build_vocab(tokens), ["<unk>", *sorted(tokens)])


def test_reserved_tokens_are_listed_once():
    """A repeated special keeps its first place, and <unk> stays at id 0 even if it is given as a special."""
    expect(build_vocab(["x"], specials=["<z>", "<a>", "<z>"]), ["<unk>", "<z>", "<a>", "x"])
    expect(build_vocab(["x"], specials=("<z>", "<unk>", "<a>")), ["<unk>", "<z>", "<a>", "x"])
    expect(build_vocab(["x", "<unk>", "y"], specials=["y"]), ["<unk>", "y", "x"])
    expect(build_vocab([], specials=["<z>"]), ["<unk>", "<z>"])


def test_any_string_may_be_a_special():
    """A special is taken exactly as it is, and stands only for a token with that very spelling."""
    expect(build_vocab(["s", "<S>", "unk"], specials=["<s>"]), ["<unk>", "<s>", "<S>", "s", "unk"])
    specials = ["[PAD]", "<UNK>", " ", "", "[pad]", "e\u0301", "é"]
    expect(build_vocab(["x", " "], specials=specials), ["<unk>", *specials, "x"])


def test_min_count_applies_only_to_the_other_tokens():
    """min_count drops rare tokens even when max_size has room for them, but never drops a special."""
    tokens = ["c", "<s>", "b", "c", "a", "b", "c"]
    expect(build_vocab(tokens, min_count=2, specials=["<s>", "<e>"]), ["<unk>", "<s>", "<e>", "b", "c"])
    expect(build_vocab(tokens, min_count=3, max_size=4), ["<unk>", "c"])
    expect(build_vocab(tokens, min_count=2, max_size=2), ["<unk>", "c"])
    expect(build_vocab(tokens=["b", "a"], min_count=0), ["<unk>", "a", "b"])


def test_of_equally_frequent_tokens_the_smaller_stays():
    """Of equally frequent tokens the one that sorts first stays, and those that stay are sorted."""
    expect(build_vocab(["m", "a", "z"], max_size=2), ["<unk>", "a"])
    expect(build_vocab(["b", "ab", "aa"], max_size=2), ["<unk>", "aa"])
    expect(build_vocab(["ab", "a", "abc"], max_size=2), ["<unk>", "a"])
    expect(build_vocab(["a", "B"], max_size=2), ["<unk>", "B"])
    expect(build_vocab(list("zzzccbba"), max_size=3), ["<unk>", "b", "z"])
    for pair in (["9", "10"], ["é", "z"], ["😀", "\uff21"], ["a", ""], ["pretokenizes", "pretokenizer"]):
        expect(build_vocab(pair, max_size=2), ["<unk>", pair[1]])


def test_large_counts_are_compared_exactly():
    """One more occurrence decides, for max_size and for min_count, however large the counts are."""
    for count in (10, 256, 1100):
        tokens = ["a"] * (count - 1) + ["b"] * count
        expect(build_vocab(tokens, max_size=2), ["<unk>", "b"])
        expect(build_vocab(tokens, min_count=count), ["<unk>", "b"])


def test_a_reserved_token_takes_one_place_of_max_size():
    """<unk> and each distinct special take one place of max_size, however often they occur anywhere."""
    tokens = ["<unk>", "<s>"] * 3 + ["b", "b", "a"]
    expect(build_vocab(tokens, max_size=3, specials=["<s>"]), ["<unk>", "<s>", "b"])
    expect(build_vocab(tokens, max_size=2, specials=["<s>", "<unk>", "<s>"]), ["<unk>", "<s>"])
    expect(build_vocab(tokens, max_size=3, specials=["<s>", "<s>"]), ["<unk>", "<s>", "b"])
    expect(build_vocab(tokens, max_size=50, specials=["<s>"]), ["<unk>", "<s>", "a", "b"])


def test_a_max_size_without_room_is_refused():
    """A max_size with no room for <unk> and the specials is a ValueError, even 0 or with no tokens."""
    expect(build_vocab(["a"], max_size=1), ["<unk>"])
    expect_error(ValueError, lambda: build_vocab(["a"], max_size=0))
    expect_error(ValueError, lambda: build_vocab(["a"], max_size=-1))
    expect_error(ValueError, lambda: build_vocab([], max_size=2, specials=["<s>", "<e>"]))
    expect_error(ValueError, lambda: build_vocab(["<s>"], max_size=1, min_count=2, specials=["<s>"]))


def test_calls_leave_no_trace():
    """A call changes neither its arguments nor the result of a later call."""
    tokens = ["y", "<z>", "x", "<unk>", "y"]
    for specials in (["<z>", "<a>", "<z>"], ["<unk>", "<a>"], []):
        with unchanged(tokens, specials):
            plain(build_vocab(tokens, specials=specials))
            plain(build_vocab(tokens, min_count=2, max_size=4, specials=specials))
    for corpus, built in [((), ["<unk>"]), (("q", "p"), ["<unk>", "p", "q"])]:
        spoil(live(build_vocab, corpus))
        expect(build_vocab(corpus), built)


def test_the_hash_seed_does_not_matter():
    """Ids are the same in every run of Python, so they cannot follow the order of a set."""
    tokens, specials = list("qwertyuiopasdfgh"), ["<e>", "<b>", "<d>", "<a>", "<c>"]
    with fresh_import("vocab", hash_seed=1) as other:
        expect(other.build_vocab(tokens), ["<unk>", *sorted(tokens)])
        expect(other.build_vocab(tokens, max_size=10, specials=specials), ["<unk>", *specials, *"adef"])


def test_the_vocabulary_of_a_real_text():
    """The rules hold for an iterator that can be read only once, be it short or thousands of words."""
    expect(build_vocab(iter(["b", "a", "b"]), min_count=2), ["<unk>", "b"])
    words = prose().split()[:3000]
    for options in ({}, {"min_count": 3}, {"max_size": 200, "specials": ["the", "<pad>"]}):
        expect(build_vocab(iter(words), **options), ref.build_vocab(words, **options))


@settings(max_examples=100)
@given(
    tokens=corpora,
    min_count=st.integers(1, 3),
    room=st.none() | st.integers(0, 4),
    specials=st.lists(st.sampled_from(TOKENS), max_size=3),
)
def test_all_the_options_work_together(tokens, min_count, room, specials):
    """Specials, min_count and max_size follow their rules in any combination."""
    max_size = None if room is None else len({"<unk>", *specials}) + room
    built = build_vocab(tokens, min_count=min_count, max_size=max_size, specials=specials)
    expect(built, oracle.build(tokens, min_count, max_size, specials))
