import byte_bpe_oracle as oracle
from byte_bpe import ByteBPETokenizer
from coursekit.byte_bpe_cases import merge_lists, pairs
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import expect, unchanged


def test_ids_follow_the_order_given():
    """Specials are numbered after the merges in the order given, and their list is left unchanged."""
    specials = ["<m>", "<zzz>", "<aa>"]
    with unchanged(specials):
        tokenizer = ByteBPETokenizer(pairs("x+y"), specials=specials)
        expect(tokenizer.encode("<aa><m>xy<zzz><m>", allow_specials=True), [259, 257, 256, 258, 257])
        expect(tokenizer.encode("<m>" * 40, allow_specials=True), [257] * 40)


def test_leftmost_then_longest():
    """The special that starts first is cut out, and of those that start together the longest."""
    expect(ByteBPETokenizer([], ["bcd", "ab"]).encode("abcd", allow_specials=True), [257, 66, 67])
    expect(ByteBPETokenizer([], ("x", "xyz", "xy")).encode("xyzxyx", allow_specials=True), [257, 258, 256])


def test_specials_match_exactly():
    """A special matches only its own characters, whatever they are."""
    tokenizer = ByteBPETokenizer([], ["[s]", "é é\n", "a.c", "\\"])
    expect(tokenizer.encode("s[s]é é\n\\", allow_specials=True), [82, 256, 257, 259])
    expect(tokenizer.encode("abc[S]", allow_specials=True), [64, 65, 66, 58, 50, 60])


def test_a_special_may_be_spelled_like_a_token():
    """A special spelled like a byte or a merge has its own id, which only allow_specials gives."""
    tokenizer = ByteBPETokenizer(pairs("a+b"), ["ab", "!", "<s>"])
    expect(tokenizer.encode("ab"), [256])
    expect(tokenizer.encode("ab", allow_specials=True), [257])
    expect(tokenizer.encode("ab!<s>", allow_specials=True), [257, 258, 259])
    expect(tokenizer.encode("ab!", allow_specials=False), [256, 0])


def test_only_allowed_specials_cut_the_text():
    """An allowed special ends a stretch. One that is not allowed, or is another tokenizer's, cuts nothing."""
    merges = pairs(" + | +<|>+!")
    tokenizer, without = ByteBPETokenizer(merges, ["<s>"]), ByteBPETokenizer(merges)
    expect(tokenizer.encode("  <s>!", allow_specials=True), [256, 259, 0])
    expect(tokenizer.encode("  <s>!"), [220, 257, 82, 258])
    expect(without.encode("  <s>!", allow_specials=True), [220, 257, 82, 258])
    expect(tokenizer.encode("", allow_specials=True), [])


@given(
    st.text("ab |", max_size=14),
    merge_lists(),
    st.lists(st.text("ab |", min_size=1, max_size=3), max_size=3, unique=True),
)
def test_any_specials(text, merges, specials):
    """Allowed specials give their ids between the stretches, and otherwise they are plain text."""
    tokenizer = ByteBPETokenizer(merges, specials)
    expect(tokenizer.encode(text, allow_specials=True), oracle.encode(text, merges, specials))
    expect(tokenizer.encode(text), oracle.encode(text, merges))
