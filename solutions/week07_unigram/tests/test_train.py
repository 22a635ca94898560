"""Exercise 7: learning a vocabulary."""

from types import MappingProxyType

from coursekit.unigram_cases import PASSAGES, check_target, passage_counts, valid_model, word_counts
from hypothesis import given, settings
from hypothesis import strategies as st
from unigram import train

from autograder.testing import as_dict, expect, expect_error, fresh_import, live, spoil, unchanged


def test_unneeded_characters_stay():
    """However far its count falls, a character keeps a finite score in a model that fits and sums to 1."""
    for counts, vocab_size in (
        ({"abcdefghijkl": 1000}, 13),
        ({"ab": 10**9, "▁\ufb01😀": 1}, 6),
        ({"aa": 1}, 50),
    ):
        with unchanged(counts):
            valid_model(train(word_counts=counts, vocab_size=vocab_size), counts, vocab_size)
    expect_error(ValueError, lambda: train({"a": 1}, 0))


def test_the_same_words_give_the_same_model():
    """The model is valid, and does not depend on earlier calls, the order of the words or the hash seed."""
    counts = {"ab": 1, "cd": 1}
    model = valid_model(train(counts, 5), counts, 5)
    spoil(live(train, counts, 5))
    expect(train(MappingProxyType(counts), 5), model)
    expect(train({"cd": 1, "ab": 1}, 5), model)
    expect(train({"bb": 1, "aa": 1}, 3), as_dict(train({"aa": 1, "bb": 1}, 3)))
    counts = dict.fromkeys(["ab", "cd", "ef", "gh", "ij", "kl", "mn", "op"], 1)
    model = valid_model(train(counts, 20), counts, 20)
    with fresh_import("unigram", hash_seed=1) as other:
        expect(other.train(counts, 20), model)


def test_other_prose_reaches_the_target():
    """On the passage `bridge` the model is valid and reaches the handout's log-likelihood."""
    counts, vocab_size = passage_counts("bridge"), PASSAGES["bridge"][2]
    check_target(valid_model(train(counts, vocab_size), counts, vocab_size), "bridge")


@settings(max_examples=20)
@given(word_counts("abc"), st.integers(0, 6))
def test_any_corpus(counts, room):
    """Any model has at most vocab_size pieces, every character, and finite scores that sum to 1."""
    vocab_size = len(set("".join(counts))) + room
    valid_model(train(counts, vocab_size), counts, vocab_size)
