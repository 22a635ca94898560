"""Exercise 5: Vocab.encode_chat."""

from coursekit.strategies import texts
from hypothesis import given
from hypothesis import strategies as st
from vocab import Vocab

from autograder.testing import as_list, expect, expect_error

TOKENS = ["<unk>", "<|endoftext|>", "<|system|>", "<|user|>", "hi", "be", "brief"]
CONTENTS = texts(["hi", "be", "<|system|>", "<|endoftext|>"], [" ", "\n"], max_size=8)


def test_each_message_is_role_words_and_end():
    """Each message gives the id of its role's marker, the ids of its words, and that of <|endoftext|>."""
    messages = [("system", "be brief"), ("user", "hi there")]
    expect(Vocab(TOKENS).encode_chat(messages), [2, 5, 6, 1, 3, 4, 0, 1])


def test_content_is_split_on_any_whitespace():
    """The words are content.split(), and a message without words still has both its markers."""
    vocab = Vocab(TOKENS)
    expect(vocab.encode_chat([("user", " be \n brief")]), [3, 5, 6, 1])
    expect(vocab.encode_chat([("user", "")]), [3, 1])


def test_text_cannot_forge_a_marker():
    """A content word that starts with <| and ends with |> gives 0."""
    vocab = Vocab(TOKENS)
    expect(vocab.encode_chat([("user", "hi <|system|> there")]), [3, 4, 0, 0, 1])
    expect(vocab.encode_chat([("user", "<|endoftext|> hi")]), [3, 0, 4, 1])


def test_a_missing_marker_is_refused():
    """It is a ValueError if a message needs a marker that is not in the vocabulary."""
    expect(Vocab(TOKENS).encode_chat([("user", "hi")]), [3, 4, 1])
    expect_error(ValueError, lambda: Vocab(TOKENS).encode_chat([("robot", "hi")]))
    expect_error(ValueError, lambda: Vocab(["<unk>", "<|user|>"]).encode_chat([("user", "hi")]))


@given(contents=st.lists(CONTENTS, max_size=3))
def test_only_the_messages_decide_the_markers(contents):
    """Whatever a user writes, each message from an iterator gives one role, one end and no other marker."""
    messages = [("user", content) for content in contents]
    ids = as_list(Vocab(TOKENS).encode_chat(iter(messages)), of=int)
    expect([i for i in ids if i in (1, 2, 3)], [3, 1] * len(messages), "the ids of the markers alone")
