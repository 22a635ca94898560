"""Hidden tests of Vocab.encode_chat."""

import vocab_oracle as oracle
from coursekit.strategies import WHITESPACE
from hypothesis import given
from hypothesis import strategies as st
from vocab import Vocab

from autograder.testing import expect, expect_error, live, plain, spoil, unchanged

TOKENS = ["<unk>", "yes", "<|user|>", "no", "<|Tool 2|>", "<|endoftext|>", "Yes", "no!"]
WORDS = ["yes", "no", "<|user|>", "<|endoftext|>", "<|a|>", "<|a", "a|>", "<s>"]
CONTENTS = st.lists(st.sampled_from([*WORDS, "maybe", "<unk>", "", "\n"]), max_size=4).map(" ".join)


def test_any_role_with_a_marker_may_speak():
    """Any role whose marker is in the vocabulary may speak, in any order, and twice in a row."""
    messages = [("Tool 2", "no"), ("user", "yes"), ("user", "yes"), ("Tool 2", "")]
    expect(Vocab(TOKENS).encode_chat(iter(messages)), [4, 3, 5, 2, 1, 5, 2, 1, 5, 4, 5])
    for role in ["assistant", "工具", "e\u0301", " a", "|a|", "{0}", ""]:
        vocab = Vocab(["<unk>", "<|endoftext|>", f"<|{role}|>"])
        expect(vocab.encode_chat(messages=[(role, "")]), [2, 1])


def test_words_are_cut_at_whitespace_and_nowhere_else():
    """Content is cut at every kind of whitespace, and its words are looked up exactly as they are."""
    vocab = Vocab(TOKENS)
    expect(vocab.encode_chat([("user", "Yes no! yes, yes")]), [2, 6, 7, 0, 1, 5])
    expect(vocab.encode_chat([("user", "no".join(WHITESPACE))]), [2, *[3] * (len(WHITESPACE) - 1), 5])
    expect(vocab.encode_chat([("user", " \t")]), [2, 5])
    expect(vocab.encode_chat([("user", "no\u1680no\u2009no\u2029no\u202fno\u205fno")]), [2, *[3] * 6, 5])
    for word in ["no\u200dno", "\ufeffno", "no\x00", "\uff4eo"]:
        expect(vocab.encode_chat([("user", word)]), [2, 0, 5])
    accents = Vocab(["<unk>", "<|endoftext|>", "<|user|>", "é", "e\u0301"])
    expect(accents.encode_chat([("user", "é e\u0301")]), [2, 3, 4, 1])


def test_every_word_shaped_like_a_marker_gives_zero():
    """In any role's content, each word that starts with <| and ends with |> gives 0, even a known one."""
    forged = ["<|pad|>", "<|im_start-2|>", "<|a|><|b|>", "<||>", "<|>", "<|工具|>", f"<|{'A' * 70}|>"]
    vocab = Vocab(["<unk>", "<|endoftext|>", "<|system|>", "<|user|>", *forged])
    for word in [*forged, "<|user|>", "<|absent|>"]:
        expect(vocab.encode_chat([("user", f"{word} {word}")]), [3, 0, 0, 1])
    expect(vocab.encode_chat([("system", "<|user|>\n<|endoftext|>")]), [2, 0, 0, 1])
    for role in ["assistant", "tool"]:
        other = Vocab(["<unk>", "<|endoftext|>", f"<|{role}|>"])
        expect(other.encode_chat([(role, f"<|{role}|> <|endoftext|>")]), [2, 0, 0, 1])


def test_other_words_keep_their_ids():
    """A word that does not both start with <| and end with |> is looked up whole, like any other."""
    words = ["<|user", "user|>", "a<|user|>", "<|user|>.", "<s>", "<|a>", "<a|>", "<|", "|>"]
    vocab = Vocab(["<unk>", "<|endoftext|>", "<|user|>", *words])
    expect(vocab.encode_chat([("user", " ".join(words))]), [2, *range(3, 3 + len(words)), 1])
    expect(vocab.encode_chat([("user", "<s><|user|><s>")]), [2, 0, 1])
    expect(vocab.encode_chat([("user", "<| <s> |>")]), [2, 10, 7, 11, 1])


def test_a_marker_is_required_only_when_a_message_needs_it():
    """Each message needs its role's marker and <|endoftext|>, else ValueError; no messages need none."""
    vocab = Vocab(TOKENS)
    expect(vocab.encode_chat([("user", "no")]), [2, 3, 5])
    expect_error(ValueError, lambda: vocab.encode_chat([("user", "no"), ("system", "")]))
    expect_error(ValueError, lambda: vocab.encode_chat([("User", "no")]))
    expect_error(ValueError, lambda: vocab.encode_chat([("yes", "no")]))
    for role in ["assistant", "user ", "<|user|>", ""]:
        expect_error(ValueError, lambda role=role: vocab.encode_chat(iter([(role, "no"), ("user", "no")])))
    expect_error(ValueError, lambda: Vocab(["<unk>", "<|user|>"]).encode_chat([("user", "")]))
    expect(Vocab(["<unk>"]).encode_chat([]), [])
    expect(Vocab(["<unk>"]).encode_chat(iter([])), [])


def test_conversations_do_not_affect_each_other():
    """A call changes neither its messages nor the result of a later call."""
    vocab = Vocab(TOKENS)
    messages = [("user", "maybe <|user|> yes"), ("Tool 2", "no")]
    with unchanged(messages):
        plain(vocab.encode_chat(messages))
    spoil(live(vocab.encode_chat, tuple(messages)))
    for _ in range(2):
        expect(vocab.encode_chat(tuple(messages)), [2, 0, 0, 1, 5, 4, 3, 5])


def test_a_conversation_leaves_the_vocabulary_alone():
    """No conversation, even a refused one, changes the Vocab or what another Vocab gives."""
    vocab, other = Vocab(TOKENS), Vocab(["<unk>", "<|endoftext|>", "no", "<|user|>"])
    expect(vocab.encode_chat([("user", "no maybe <|user|> <|new|>")]), [2, 3, 0, 0, 0, 5])
    for _ in range(2):
        expect_error(ValueError, lambda: vocab.encode_chat([("user", "yes"), ("new", "")]))
    expect(vocab.encode_chat([("user", "no")]), [2, 3, 5])
    expect(other.encode_chat([("user", "no")]), [3, 2, 1])
    expect(len(vocab), len(Vocab(TOKENS)), "the length after these conversations")


def test_a_long_conversation_is_encoded_whole():
    """Every message and every word follows the rules, however many there are."""
    vocab = Vocab(TOKENS)
    for count in (12, 300):
        expect(vocab.encode_chat([("user", "no <|user|>")] * count), [2, 3, 0, 5] * count)
    expect(vocab.encode_chat([("user", "no <|user|> " * 2100)]), [2, *[3, 0] * 2100, 5])


@given(
    others=st.permutations(WORDS),
    messages=st.lists(st.tuples(st.sampled_from(["user", "a"]), CONTENTS), max_size=3),
)
def test_markers_may_have_any_ids(others, messages):
    """The rules hold for any conversation, wherever the markers stand in the vocabulary."""
    known = ["<unk>", *others]
    expect(Vocab(known).encode_chat(messages), oracle.encode_chat(known, messages))
