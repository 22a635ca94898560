"""Exercise 3: Vocab.oov_rate."""

from coursekit.vocab_cases import corpora, vocabularies
from hypothesis import given
from vocab import Vocab

from autograder.testing import as_number, expect

TOKENS = ["<unk>", "to", "be"]


def test_the_rate_is_a_share_of_all_occurrences():
    """The rate is the share of tokens that encode to 0, counting every occurrence and <unk> itself."""
    vocab = Vocab(TOKENS)
    expect(vocab.oov_rate(["to", "be", "or", "not", "to", "be"]), 2 / 6)
    expect(vocab.oov_rate(["to", "or", "or", "<unk>"]), 3 / 4)


def test_no_tokens_give_zero():
    """The rate is 0.0 for no tokens, and 1.0 when all are unknown."""
    vocab = Vocab(TOKENS)
    expect(vocab.oov_rate([]), 0.0)
    expect(vocab.oov_rate(["or"]), 1.0)


@given(known=vocabularies(), tokens=corpora)
def test_one_more_unknown_token_counts_once(known, tokens):
    """Adding an unknown token adds one to the number of unknown tokens, in a list or an iterator."""
    vocab = Vocab(known)
    unknown = as_number(vocab.oov_rate(tokens)) * len(tokens)
    expect(vocab.oov_rate(iter([*tokens, "new"])), (unknown + 1) / (len(tokens) + 1))
