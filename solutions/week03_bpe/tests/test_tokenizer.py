from collections import Counter

import bpe_oracle as oracle
from bpe import BPETokenizer
from coursekit.bpe_cases import END, any_text, merge_lists
from coursekit.corpus import prose
from coursekit.strategies import WHITESPACE
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import expect, live, reference, remembered, spoil, unchanged

ref = reference("bpe")
right_merges = remembered(ref.train)


def cat_tokenizer():
    """Its ids: <unk> 0, </w> 1, a 2, c 3, t 4, at 5, ca 6, at</w> 7."""
    return BPETokenizer(["t", "a", "c"], [("a", "t"), ("c", "a"), ("at", END)])


def test_the_alphabet_may_be_any_iterable():
    """The alphabet is read once, and its distinct characters are sorted as Python sorts them."""
    tokenizer = BPETokenizer(iter("b\xe9a!Zb1a"), [("b", "a"), ("a", END)])
    expect(tokenizer.vocab, ["<unk>", END, "!", "1", "Z", "a", "b", "\xe9", "ba", "a</w>"], "the vocabulary")
    expect(tokenizer.encode("Zba"), [4, 8, 1])
    tokenizer = BPETokenizer({"😀", "\uff21", "_", " "}, [])
    expect(tokenizer.vocab, ["<unk>", END, " ", "_", "\uff21", "😀"], "the vocabulary")


def test_arguments_may_be_passed_by_name():
    """The constructor and the methods work with the argument names of the handout."""
    tokenizer = BPETokenizer(alphabet="ox", merges=[("o", "x")])
    expect(tokenizer.tokenize(text="ox"), ["ox", END])
    expect(tokenizer.encode(text="ox"), [4, 1])
    expect(tokenizer.decode(ids=[4, 1]), "ox")


def test_an_empty_tokenizer_still_has_two_tokens():
    """With no alphabet and no merges the vocabulary is <unk> and </w>, and every character is unknown."""
    tokenizer = BPETokenizer([], [])
    expect(tokenizer.vocab, ["<unk>", END], "the vocabulary")
    expect(tokenizer.encode("x y"), [0, 1, 0, 1])


def test_a_result_that_is_listed_is_not_listed_again():
    """A merge that spells <unk> or </w> adds no second entry, and leaves no gap in the ids."""
    merges = [("u", "n"), ("un", "k"), ("<", "unk"), ("<unk", ">"), ("n", END)]
    tokenizer = BPETokenizer("<unk>", merges)
    vocab = ["<unk>", END, "<", ">", "k", "n", "u", "un", "unk", "<unk", "n</w>"]
    expect(tokenizer.vocab, vocab, "the vocabulary")
    expect(tokenizer.encode("<unk> n"), [0, 1, 10])
    expect(tokenizer.decode([10, 8]), "n unk")
    tokenizer = BPETokenizer("</w>", [("<", "/"), ("w", ">"), ("</", "w>"), ("w", "w")])
    expect(tokenizer.vocab, ["<unk>", END, "/", "<", ">", "w", "</", "w>", "ww"], "the vocabulary")


def test_each_unknown_character_is_one_unk():
    """Each unknown character is an <unk> of its own, which keeps its neighbours apart and its </w>."""
    tokenizer = cat_tokenizer()
    expect(tokenizer.tokenize("a?t 你好"), ["a", "<unk>", "t", END, "<unk>", "<unk>", END])
    expect(tokenizer.encode("Cat"), [0, 7])
    expect(tokenizer.encode("<unk>"), [0, 0, 0, 0, 0, 1])


def test_merges_apply_in_their_order():
    """Each word is cut as segment cuts it: by the order of the merges, not into the longest tokens."""
    tokenizer = BPETokenizer("xyz", [("y", "z"), ("x", "y"), ("xy", "z"), ("x", "x")])
    expect(tokenizer.tokenize("xyz xxx"), ["x", "yz", END, "xx", "x", END])
    expect(tokenizer.encode("xyz xxx"), [2, 5, 1, 8, 2, 1])


def test_known_characters_are_kept_as_they_are():
    """Case, accents and punctuation pass unchanged through tokenize, encode and decode."""
    for word in ["Aa", "aX", "e\u0301\xe9\ufb01", "_\u2581", "##a@@", "</w", "w>", "'.,", "\x00\ufeff😀"]:
        tokenizer = BPETokenizer(word, [])
        ids = [2 + sorted(set(word)).index(char) for char in word] + [1]
        expect(tokenizer.tokenize(word), [*word, END])
        expect(tokenizer.encode(word), ids)
        expect(tokenizer.decode(ids * 2), f"{word} {word}")


def test_any_whitespace_separates_words():
    """Whitespace of any kind separates words and gives no token itself."""
    tokenizer = cat_tokenizer()
    expect(tokenizer.tokenize(f" cat{WHITESPACE}ca\tt\n"), ["c", "at</w>", "ca", END, "t", END])
    expect(tokenizer.encode("a".join(WHITESPACE)), [2, 1] * (len(WHITESPACE) - 1))
    expect(tokenizer.tokenize("a".join(WHITESPACE)), ["a", END] * (len(WHITESPACE) - 1))
    expect(tokenizer.tokenize(WHITESPACE), [])
    expect(tokenizer.encode(""), [])


def test_decode_keeps_unk_and_unfinished_words():
    """Decoding writes <unk> as it is, and keeps all of a last word that has no </w>."""
    tokenizer = cat_tokenizer()
    expect(tokenizer.decode([0, 7, 0, 0, 1]), "<unk>at <unk><unk>")
    expect(tokenizer.decode([7, 6, 4]), "at cat")
    expect(tokenizer.decode([]), "")


def test_decode_drops_spaces_only_at_the_end():
    """Each </w> is a space, also at the start or after another, but no space is left at the end."""
    tokenizer = cat_tokenizer()
    expect(tokenizer.decode([1, 7, 1, 3]), " at  c")
    expect(tokenizer.decode([7, 1, 1]), "at")
    expect(tokenizer.decode([1]), "")


def test_tokenizers_share_nothing():
    """Each tokenizer follows its own merges, whatever other tokenizers do or became of earlier results."""
    first = BPETokenizer("xyz", [("x", "y")])
    spoil(live(first.tokenize, "xyz"))
    spoil(live(first.encode, "xyz"))
    second = BPETokenizer("wxyz", [("y", "z")])
    expect(second.encode("xyz"), [3, 6, 1])
    expect(first.tokenize("xyz"), ["xy", "z", END])
    expect(first.encode("xyz"), [5, 4, 1])
    expect(first.decode([5, 4, 1]), "xyz")
    expect(second.tokenize("xyz"), ["x", "yz", END])
    expect(second.decode([5, 4, 1]), "zy")
    expect(first.vocab, ["<unk>", END, "x", "y", "z", "xy"], "the first vocabulary")


def test_arguments_are_left_unchanged():
    """Encoding and decoding give the right answers, and change neither their arguments nor vocab."""
    alphabet, merges, ids = ["y", "x", "y"], [("y", "y"), ("x", "y")], [5, 1, 4, 1]
    with unchanged(alphabet, merges, ids):
        tokenizer = BPETokenizer(alphabet, merges)
        expect(tokenizer.encode("xy yy?"), [5, 1, 4, 0, 1])
        expect(tokenizer.decode(ids), "xy yy")
    expect(tokenizer.vocab, ["<unk>", END, "x", "y", "yy", "xy"], "the vocabulary")


def test_long_texts_and_large_vocabularies_are_no_different():
    """Ids and text stay right for a very long word, a long text and a vocabulary of thousands."""
    tokenizer = cat_tokenizer()
    expect(tokenizer.encode("at" * 70), [5] * 69 + [7])
    expect(tokenizer.encode("cat " * 600), [3, 7] * 600)
    expect(tokenizer.decode([3, 7] * 600), " ".join(["cat"] * 600))
    alphabet = "".join(chr(0x4E00 + number) for number in range(1100))
    tokenizer = BPETokenizer(alphabet, [(char, END) for char in alphabet])
    word = alphabet[300] + alphabet[-1]
    expect(tokenizer.encode(word), [302, 2201])
    expect(tokenizer.decode([302, 2201]), word)


def test_encodes_and_decodes_real_text():
    """A tokenizer with merges learned from prose gives the right ids for more of it, and the text back."""
    words = prose().split()
    alphabet, text = "".join(sorted(set("".join(words[:400])))), " ".join(words[360:440])
    merges = right_merges(Counter(words[:400]), 80)
    tokenizer, right = BPETokenizer(alphabet, list(merges)), ref.BPETokenizer(alphabet, merges)
    ids = right.encode(text)
    expect(tokenizer.encode(text), ids)
    expect(tokenizer.decode(list(ids)), right.decode(ids))


@given(st.text("abc ", max_size=16) | any_text(), merge_lists("ab"))
def test_tokenizes_and_encodes_any_text(text, merges):
    """Tokens are the pieces of each word, or <unk> where unknown, and ids are their positions in vocab."""
    vocab = ["<unk>", END, "a", "b", *map("".join, merges)]
    pieces = [piece for word in text.split() for piece in oracle.segment(word, merges)]
    tokens = [piece if piece in vocab else "<unk>" for piece in pieces]
    tokenizer = BPETokenizer("ba", merges)
    expect(tokenizer.tokenize(text), tokens)
    expect(tokenizer.encode(text), [vocab.index(token) for token in tokens])
