"""Hidden tests of the Vocab constructor, len, in, encode and decode."""

import vocab_oracle as oracle
from coursekit.corpus import prose
from coursekit.vocab_cases import corpora, vocabularies
from hypothesis import given
from vocab import Vocab

from autograder.testing import expect, expect_error, live, plain, spoil, unchanged


def test_tokens_match_exactly():
    """A token is known only in its exact spelling: case, spaces and accents all count."""
    known = ["<unk>", "cat", "Cat", " cat", "é", "e\u0301", "\n", "", "<|user|>", "dog", "ñ"]
    vocab = Vocab(known)
    expect(vocab.encode(known), list(range(len(known))))
    expect(vocab.decode(list(range(len(known)))), known)
    for token in ["Dog", "dog ", "do", "n\u0303", "\uff44og", "cat dog", "<UNK>", "<|x|>", "1", " "]:
        expect(vocab.encode([token]), [0])
        expect(token in vocab, False, f"whether {token!r} is in the vocabulary")
    for token in known:
        expect(token in vocab, True, f"whether {token!r} is in the vocabulary")
    expect(Vocab(["<unk>", "x"]).encode(["", "x", "\n"]), [0, 1, 0])


def test_arguments_may_be_passed_by_name():
    """The parameters have the names in the handout: tokens for Vocab and encode, and ids for decode."""
    vocab = Vocab(tokens=["<unk>", "x", "y"])
    expect(vocab.encode(tokens=["y", "x"]), [2, 1])
    expect(vocab.decode(ids=[2, 1]), ["y", "x"])


def test_any_sequence_that_follows_the_rules_is_accepted():
    """Vocab takes a tuple as well as a list, and <unk> alone is a vocabulary."""
    expect(Vocab(("<unk>", "z", "y")).encode(("y", "z")), [2, 1])
    smallest = Vocab(["<unk>"])
    expect(len(smallest), 1, "the length")
    expect(smallest.encode(["y"]), [0])
    expect(smallest.decode([0, 0]), ["<unk>", "<unk>"])


def test_unk_must_lead_and_nothing_may_repeat():
    """A list without <unk> in front, or with any token twice, <unk> too, is a ValueError."""
    expect(Vocab(["<unk>", "x", "y"]).decode([2]), ["y"])
    for tokens in ([], ["x"], ["<UNK>", "x"], ["<unk>", "x", "y", "x"], ["<unk>", "x", "<unk>"]):
        expect_error(ValueError, lambda tokens=tokens: Vocab(tokens))
    for tokens in ((), ("x", "<unk>"), ("<unk>", "x", "x"), ["<unk> "], ["", "<unk>"], ["<unk>", "", ""]):
        expect_error(ValueError, lambda tokens=tokens: Vocab(tokens))
    expect_error(ValueError, lambda: Vocab(["<unk>", *map(str, range(300)), "0"]))


def test_every_id_is_checked():
    """decode raises IndexError for a bad id wherever it stands among good ones, and still works afterwards."""
    vocab = Vocab(["<unk>", "x", "y"])
    expect(vocab.decode([0, 2]), ["<unk>", "y"])
    for ids in ([1, 3], [1, -1, 2], [-3], [-4, 0], [-100], [1000], [2**32 + 1]):
        expect_error(IndexError, lambda ids=ids: vocab.decode(ids))
    expect_error(IndexError, lambda: vocab.decode(iter([1, -2])))
    expect_error(IndexError, lambda: vocab.decode(iter([1, 3])))
    expect(vocab.decode([2]), ["y"])


def test_input_may_be_empty_or_an_iterator():
    """encode and decode take an iterator that can be read only once, and give nothing for nothing."""
    vocab = Vocab(["<unk>", "x", "y"])
    expect(vocab.encode(iter(["y", "w", "y"])), [2, 0, 2])
    expect(vocab.decode(iter([2, 2, 1])), ["y", "y", "x"])
    expect(vocab.encode([]), [])
    expect(vocab.decode([]), [])


def test_using_a_vocabulary_changes_nothing():
    """encode and decode change neither their arguments nor the vocabulary: unknown tokens stay unknown."""
    vocab = Vocab(["<unk>", "x"])
    tokens, ids = ["w", "x", "w"], [1, 0]
    with unchanged(tokens, ids):
        plain([vocab.encode(tokens), vocab.decode(ids)])
    expect("w" in vocab, False, "whether 'w' is in the vocabulary after it was encoded")
    expect(len(vocab), 2, "the length after encoding 'w'")
    expect_error(IndexError, lambda: vocab.decode([2]))
    spoil(live(vocab.encode, ("x", "w")))
    spoil(live(vocab.decode, (0, 1)))
    expect(vocab.encode(("x", "w")), [1, 0])
    expect(vocab.decode((0, 1)), ["<unk>", "x"])


def test_a_vocabulary_shares_nothing():
    """A Vocab is not affected by another Vocab, or by later changes to the list that it was made from."""
    tokens = live(list, ["<unk>", "x", "y"])
    first = Vocab(tokens)
    tokens.reverse()
    tokens.remove("x")
    second = Vocab(["<unk>", "y", "z", "w"])
    expect(first.decode([0, 1, 2]), ["<unk>", "x", "y"])
    expect(first.encode(["x", "y", "z"]), [1, 2, 0])
    expect(second.encode(["x", "y", "z"]), [0, 1, 2])
    expect([len(first), len(second)], [3, 4], "the two lengths")
    expect(second.decode([1, 2]), ["y", "z"])
    expect(["x" in first, "x" in second], [True, False], "whether 'x' is in each vocabulary")
    expect(["z" in first, "z" in second], [False, True], "whether 'z' is in each vocabulary")


def test_a_real_text_becomes_ids_and_comes_back():
    """The rules hold for a vocabulary of over a thousand words, and a text of thousands."""
    words = prose().split()
    known, tokens = ["<unk>", *dict.fromkeys(words[:3000])], words[1200:3400]
    ids = oracle.encode(known, tokens)
    vocab = Vocab(known)
    expect(vocab.encode(tokens), ids)
    expect(vocab.decode(ids), [known[i] for i in ids])
    expect(len(vocab), len(known), "the length")
    expect(known[-1] in vocab, True, f"whether {known[-1]!r} is in the vocabulary")


@given(known=vocabularies(), tokens=corpora)
def test_every_lookup_agrees_with_the_list(known, tokens):
    """len, in, encode and decode all agree with the list that the Vocab was made from."""
    vocab = Vocab(known)
    ids = oracle.encode(known, tokens)
    expect(vocab.encode(tokens), ids)
    expect(vocab.decode(ids), [known[i] for i in ids])
    expect(len(vocab), len(known), "the length")
    for token in tokens[:3]:
        expect(token in vocab, token in known, f"whether {token!r} is in the vocabulary")
