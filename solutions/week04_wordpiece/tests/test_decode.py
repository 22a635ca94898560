"""Exercise 6: from ids back to text."""

from coursekit.wordpiece_cases import SPECIALS, vocabularies
from hypothesis import given
from hypothesis import strategies as st
from wordpiece import WordPieceTokenizer

from autograder.testing import expect, plain, reference, unchanged

ref = reference("wordpiece")
VOCAB = ("cat", "[SEP]", "##s", "[MASK]", "[CLS]", "a", "[UNK]", "##a", "[PAD]")


def test_specials_are_dropped_first():
    """[CLS], [SEP] and [PAD] go first, whatever their ids, so a piece with ## joins across them."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.decode([0, 1, 2, 8, 4, 7, 8, 8, 5]), "catsa a")
    expect(tokenizer.decode([4, 2, 7, 0, 1]), "sa cat")
    expect(tokenizer.decode([4, 1, 8]), "")


def test_other_bracketed_pieces_are_words():
    """[UNK], [MASK] and any other piece in brackets are kept, and a piece with ## joins them."""
    expect(WordPieceTokenizer(VOCAB).decode([6, 2, 6, 6, 3, 7]), "[UNK]s [UNK] [UNK] [MASK]a")
    expect(WordPieceTokenizer([*SPECIALS, "[unused0]", "[", "]"]).decode([2, 5, 6, 7]), "[unused0] [ ]")


def test_only_whole_pieces_are_specials():
    """Only a piece that is exactly [CLS], [SEP] or [PAD] is dropped, not text that looks like one."""
    tokenizer = WordPieceTokenizer([*SPECIALS, "[sep]", "[", "##SEP]", "##[PAD]", "a[CLS]", "SEP"])
    expect(tokenizer.decode([5, 3, 10]), "[sep] SEP")
    expect(tokenizer.decode([6, 7]), "[SEP]")
    expect(tokenizer.decode([9, 8]), "a[CLS][PAD]")


def test_exactly_two_leading_hashes_go():
    """A piece that starts with ## loses just those two characters, and every other # stays."""
    tokenizer = WordPieceTokenizer([*SPECIALS, "c", "###", "#", "a##b", "####", "#x"])
    expect(tokenizer.decode([5, 6]), "c#")
    expect(tokenizer.decode([6, 5]), "# c")
    expect(tokenizer.decode([7, 7, 5, 10]), "# # c #x")
    expect(tokenizer.decode([8, 5, 9]), "a##b c##")
    expect(tokenizer.decode([7, 6, 5]), "## c")
    expect(tokenizer.decode([9, 5]), "## c")
    expect(WordPieceTokenizer([*SPECIALS, "c", "##"]).decode([5, 6, 5]), "c c")


def test_nothing_is_tidied():
    """Pieces are written as they stand, with one space between words, even around punctuation."""
    tokenizer = WordPieceTokenizer([*SPECIALS, "It", "'", "s", ",", ".", "猫", "##é"])
    expect(tokenizer.decode([5, 6, 7, 11, 8, 10, 10, 9]), "It ' sé , 猫 猫 .")
    expect(WordPieceTokenizer([*SPECIALS, "\u1112", "##\u1161"]).decode([5, 6]), "\u1112\u1161")


def test_any_number_of_ids():
    """The argument, named ids, may hold any number of ids, from a vocabulary of any size."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.decode(ids=[0, 2]), "cats")
    expect(tokenizer.decode([5] + [7] * 120), "a" * 121)
    expect(
        WordPieceTokenizer([*map(str, range(300)), *SPECIALS]).decode([302, 299, 101, 303, 300]), "299 101"
    )
    expect(tokenizer.decode([0, 2, 1] * 300), " ".join(["cats"] * 300))


def test_calls_and_tokenizers_are_independent():
    """decode leaves its ids alone, and owes nothing to earlier calls or other tokenizers."""
    first, second = WordPieceTokenizer(VOCAB), WordPieceTokenizer([*SPECIALS, "dog"])
    ids = [4, 0, 2, 5, 1]
    with unchanged(ids):
        plain(first.decode(ids))
    expect(second.decode(ids), "[MASK] dog [UNK]")
    expect(first.decode(tuple(ids)), "cats a")


@given(vocabularies("#", "###", "."), st.lists(st.integers(0, 40), max_size=12))
def test_any_ids(vocab, numbers):
    """The three specials are dropped, pieces with ## are joined, and words are one space apart."""
    ids = [number % len(vocab) for number in numbers]
    expect(WordPieceTokenizer(vocab).decode(ids), ref.WordPieceTokenizer(vocab).decode(ids))
