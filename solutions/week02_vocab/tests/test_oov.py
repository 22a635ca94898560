"""Hidden tests of Vocab.oov_rate."""

import vocab_oracle as oracle
from coursekit.vocab_cases import corpora, vocabularies
from hypothesis import given
from vocab import Vocab

from autograder.testing import expect, live, unchanged


def test_a_literal_unk_counts_as_unknown():
    """The token <unk> encodes to 0, so it counts as unknown; other special tokens do not."""
    vocab = Vocab(["<unk>", "<|user|>", "x"])
    expect(vocab.oov_rate(["<unk>", "x"]), 0.5)
    expect(vocab.oov_rate(["<|user|>", "x"]), 0.0)


def test_the_rate_of_an_iterator():
    """oov_rate takes an iterator that can be read only once, and an empty one gives 0.0."""
    vocab = Vocab(["<unk>", "x"])
    expect(vocab.oov_rate(iter(["w", "x", "x", "x", "x"])), 0.2)
    expect(vocab.oov_rate(iter([])), 0.0)


def test_each_call_gives_its_own_exact_rate():
    """The rate is not rounded and does not depend on earlier calls, and the tokens are left alone."""
    vocab = Vocab(["<unk>", "x"])
    tokens = ["x"] * 298 + ["X", "w", "w"]
    with unchanged(tokens):
        expect(vocab.oov_rate(tokens), 3 / 301)
    expect(vocab.oov_rate(["w", "x", "w"]), 2 / 3)


def test_every_token_counts_in_its_exact_spelling():
    """Every token counts, even a blank or a mark, and it is known only in its exact spelling."""
    vocab = Vocab(["<unk>", "x", "Y", "é", "\n"])
    for token in ["X", "y", "x ", "e\u0301", "x x", "", " ", ".", "7", "<|user|>"]:
        expect(vocab.oov_rate([token, "x"]), 0.5)
    expect(vocab.oov_rate(tokens=["Y", "é", "\n", "w"]), 0.25)


def test_each_vocabulary_gives_its_own_rate():
    """The rate depends neither on another Vocab nor on later changes to the list that this one came from."""
    tokens = live(list, ["<unk>", "x"])
    first, second = Vocab(tokens), Vocab(["<unk>", "y"])
    tokens.append("y")
    expect(first.oov_rate(("x", "y", "y", "y")), 0.75)
    expect(second.oov_rate(("x", "y", "y", "y")), 0.25)


def test_a_long_text_is_counted_to_its_end():
    """Every token of a long text counts."""
    expect(Vocab(["<unk>", "x"]).oov_rate(["x"] * 10_000 + ["w"] * 300), 300 / 10_300)


@given(known=vocabularies(), tokens=corpora)
def test_the_rate_is_the_share_of_zeros(known, tokens):
    """The rate is the number of tokens that encode to 0, divided by the number of tokens."""
    zeros = oracle.encode(known, tokens).count(0)
    expect(Vocab(known).oov_rate(tokens), zeros / max(1, len(tokens)))
