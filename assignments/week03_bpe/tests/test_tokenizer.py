from bpe import BPETokenizer
from coursekit.bpe_cases import END, merge_lists
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import as_list, expect


def low_tokenizer():
    return BPETokenizer("wolol", [("l", "o"), ("lo", "w"), ("low", END)])


def test_vocab_is_in_id_order():
    """The vocabulary is <unk>, </w>, the distinct characters sorted, then each merge's result."""
    expect(low_tokenizer().vocab, ["<unk>", END, "l", "o", "w", "lo", "low", "low</w>"], "the vocabulary")


def test_tokenize_segments_each_word():
    """The tokens are the pieces of each word in turn, repeated words included."""
    expect(low_tokenizer().tokenize("low owl low"), ["low</w>", "o", "w", "l", END, "low</w>"])


def test_an_unknown_character_becomes_unk():
    """A symbol outside the vocabulary becomes <unk>, and the rest of its word is kept."""
    expect(low_tokenizer().tokenize("slow"), ["<unk>", "low</w>"])


def test_encode_gives_positions_in_vocab():
    """A token's id is its position in the vocabulary, so <unk> is 0."""
    expect(low_tokenizer().encode("low slo"), [7, 0, 5, 1])


def test_decode_turns_word_ends_into_spaces():
    """Decoding joins the tokens and makes each </w> a space, with no space at the end."""
    expect(low_tokenizer().decode([7, 5, 3, 1, 7]), "low loo low")


@given(st.text("ab ", max_size=16), merge_lists())
def test_decode_undoes_encode(text, merges):
    """Text of known characters comes back from its ids, with single spaces between the words."""
    tokenizer = BPETokenizer("ab", merges)
    expect(tokenizer.decode(as_list(tokenizer.encode(text), of=int)), " ".join(text.split()))
