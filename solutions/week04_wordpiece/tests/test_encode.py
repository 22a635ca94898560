"""Exercise 5: from text to pieces and ids."""

from coursekit.wordpiece_cases import SPECIALS, vocabularies
from hypothesis import given
from hypothesis import strategies as st
from wordpiece import WordPieceTokenizer

from autograder.testing import expect, live, plain, reference, spoil, unchanged

ref = reference("wordpiece")
VOCAB = ("cat", "[SEP]", "##s", "[MASK]", "[CLS]", "a", "[UNK]", "##a", "[PAD]")


def test_specials_may_have_any_ids():
    """Ids are positions in the given vocabulary, for the specials too, and 0 is an id like any other."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.encode("cats dog", "a cat"), [4, 0, 2, 6, 1, 5, 0, 1])
    expect(
        WordPieceTokenizer(["[SEP]", "[PAD]", "[MASK]", "[UNK]", "[CLS]"]).encode("a", "b"), [4, 3, 0, 3, 0]
    )


def test_both_texts_are_pre_tokenized():
    """Both texts go through pre_tokenize, and each unknown word is an [UNK] of its own."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.tokenize("CÁTS?! catx a猫"), ["cat", "##s", "[UNK]", "[UNK]", "[UNK]", "a", "[UNK]"])
    expect(tokenizer.encode("Ca\x00t", "Às,cat"), [4, 0, 1, 5, 2, 6, 0, 1])


def test_texts_without_words():
    """A text without words has no pieces, but its [SEP] is still there."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.tokenize(""), [])
    expect(tokenizer.tokenize(" \n"), [])
    expect(tokenizer.encode("", ""), [4, 1, 1])
    expect(tokenizer.encode("cat", " "), [4, 0, 1, 1])
    expect(tokenizer.encode("", "cat"), [4, 1, 0, 1])


def test_text_cannot_forge_a_special():
    """The spelling of a special, or of a piece with ##, is ordinary text."""
    tokenizer = WordPieceTokenizer([*SPECIALS, "[", "]", "pad", "unk", "cls", "sep", "mask", "#", "##pad"])
    for special in SPECIALS:
        expect(tokenizer.tokenize(special), ["[", special[1:-1].lower(), "]"])
    expect(tokenizer.tokenize("##pad"), ["#", "#", "pad"])
    expect(tokenizer.encode("[CLS] pad", "[SEP]"), [2, 5, 9, 6, 7, 3, 5, 10, 6, 3])


def test_only_words_have_a_limit():
    """A word of more than 100 characters is [UNK], but a text may be as long as it likes."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.tokenize(f"{'a' * 101} {'a' * 100}"), ["[UNK]", "a"] + ["##a"] * 99)
    expect(tokenizer.encode("cats " * 300), [4] + [0, 2] * 300 + [1])
    expect(tokenizer.encode("a", "cats " * 300), [4, 5, 1] + [0, 2] * 300 + [1])


def test_the_limit_applies_to_cleaned_words():
    """The limit of 100 characters holds for the words that pre_tokenize gives, in both texts."""
    tokenizer = WordPieceTokenizer(VOCAB)
    expect(tokenizer.encode("a" * 101, "a" * 101), [4, 6, 1, 6, 1])
    expect(tokenizer.encode("a" * 100, "a" * 100), [4, *([5] + [7] * 99 + [1]) * 2])
    expect(tokenizer.tokenize("a\u0301" * 51), ["a"] + ["##a"] * 50)
    expect(tokenizer.tokenize("cat," * 26), ["cat", "[UNK]"] * 26)


def test_only_pre_tokenize_changes_the_text():
    """The words are just those of pre_tokenize, whatever else the vocabulary holds, and entries stay as given."""
    tokenizer = WordPieceTokenizer([*SPECIALS, "a", "A", "a.a", ".", "ασ", "ας", "aa", "B", "é"])
    expect(tokenizer.tokenize("A"), ["a"])
    expect(tokenizer.tokenize("a.a"), ["a", ".", "a"])
    expect(tokenizer.tokenize("b é"), ["[UNK]", "[UNK]"])
    for text, ids in (("A", [5]), ("a.a", [5, 8, 5]), ("ΑΣ", [9]), ("a\x0ca", [11]), ("a\na", [5, 5])):
        expect(tokenizer.encode(text, text), [2, *ids, 3, *ids, 3])


def test_segment_decides_the_pieces():
    """Each word is cut as segment cuts it: longest match first, never going back, or else one [UNK]."""
    tokenizer = WordPieceTokenizer([*SPECIALS, "a", "ab", "##bc", "##b", "abbbb", "##" + "d" * 30])
    expect(tokenizer.tokenize("abb abc abbbb"), ["ab", "##b", "[UNK]", "abbbb"])
    expect(tokenizer.encode("abc", "a" + "d" * 30), [2, 1, 3, 5, 10, 3])


def test_named_arguments_and_large_ids():
    """The arguments are named vocab, text and pair, and the vocabulary may be of any size."""
    tokenizer = WordPieceTokenizer(vocab=VOCAB)
    expect(tokenizer.tokenize(text="cats"), ["cat", "##s"])
    expect(tokenizer.encode(text="cat", pair="a"), [4, 0, 1, 5, 1])
    numbers = WordPieceTokenizer([*map(str, range(300)), *SPECIALS])
    expect(numbers.encode("299 x 10"), [302, 299, 301, 10, 303])


def test_calls_and_tokenizers_are_independent():
    """A tokenizer leaves its vocabulary alone, and owes nothing to earlier calls or other tokenizers."""
    vocab = list(VOCAB)
    with unchanged(vocab):
        first = WordPieceTokenizer(vocab)
        plain(first.encode("cats dog", "a"))
    second = WordPieceTokenizer([*SPECIALS, "cats"])
    spoil(live(first.tokenize, "cats"))
    spoil(live(first.encode, "cats"))
    for _ in range(2):
        expect(second.encode("cats a"), [2, 5, 1, 3])
        expect(first.tokenize("cats"), ["cat", "##s"])
        expect(first.encode("cats", "a"), [4, 0, 2, 1, 5, 1])
        expect(first.encode("cats"), [4, 0, 2, 1])


@given(vocabularies("."), st.text("aabbB. x", max_size=14), st.none() | st.text("abA. ", max_size=6))
def test_any_text(vocab, text, pair):
    """The ids are [CLS], the pieces of the text and [SEP], then those of any pair and [SEP]."""
    tokenizer, right = WordPieceTokenizer(vocab), ref.WordPieceTokenizer(vocab)
    expect(tokenizer.tokenize(text), right.tokenize(text))
    expect(tokenizer.encode(text, pair), right.encode(text, pair))
