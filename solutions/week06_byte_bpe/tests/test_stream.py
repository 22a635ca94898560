from itertools import islice

import byte_bpe_oracle as oracle
from byte_bpe import ByteBPETokenizer
from coursekit.byte_bpe_cases import cut, every_cut, first_ids, pairs
from coursekit.strategies import texts
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import as_list, expect, unchanged

# Nearly any two neighbours merge, so that a wrong boundary between pieces shows in the ids.
MERGES = pairs(
    "l+l|v+e|r+e|'+ll|'+ve|'+re|'+s|s+a| + |\n+\n|\r+\n| +\n|\n+ |\t+\t| +a| +'|a+a|1+1| +1|.+.|.+'|a+ "
) + [(b"\xc3", b"\xa9"), (b"\xc3\xa9", b"a"), (b" ", b"\xc2"), (b"\xa0", b"\xc2")]


def expect_at_every_cut(*examples):
    tokenizer = ByteBPETokenizer(MERGES)
    for text in examples:
        ids = oracle.encode(text, MERGES)
        for chunks in every_cut(text):
            expect(tokenizer.encode_stream(chunks), ids)


def test_words_cut_at_every_position():
    """Words, numbers, signs and contractions give the ids of the whole text, wherever it is cut."""
    expect_at_every_cut("a've", "a're a'll", "aaa 111...éa", "a'sa 'll.'s'la")


def test_whitespace_cut_at_every_position():
    """Whitespace of every kind gives the ids of the whole text, wherever it is cut."""
    expect_at_every_cut("a    a  ", "a\n\na.a", "a \n \n a\n", "\r\n\r\na\t\t1 a", "a \xa0\xa0 a.a")


def test_chunks_may_be_any_iterable():
    """The chunks may be readable only once, may be empty or missing, and are left unchanged."""
    tokenizer, chunks = ByteBPETokenizer(pairs("x+y")), ["", "x", "", "", "y x", "y", ""]
    expect(tokenizer.encode_stream(iter(chunks)), [256, 220, 256])
    with unchanged(chunks):
        expect(tokenizer.encode_stream(chunks=chunks), [256, 220, 256])
    expect(tokenizer.encode_stream([]), [])
    expect(tokenizer.encode_stream([""]), [])


def test_specials_are_plain_text():
    """In a stream a special's spelling is plain text."""
    tokenizer = ByteBPETokenizer(pairs(" +<"), ["<s>", "!"])
    for chunks in every_cut("a <s> a a!"):
        expect(tokenizer.encode_stream(chunks), [64, 256, 82, 29, 220, 64, 220, 64, 0])


def test_a_long_piece_is_never_cut():
    """A piece stays whole however long it is, and however many chunks it is spread over."""
    tokenizer = ByteBPETokenizer(pairs("a+b|ab+ab|abab+abab"))
    expect(tokenizer.encode_stream(list("x" + "ab" * 520)), [87] + [258] * 130)


def test_endless_words_yield_however_they_are_cut():
    """On endless words the first id comes within 1,000 chunks, wherever in a chunk the spaces are."""
    tokenizer = ByteBPETokenizer([])
    for chunk, first in [("hello ", 71), (" hello", 220), ("lo hel", 75), ("слово ", 141)]:
        expect(first_ids(tokenizer.encode_stream, chunk, 1, patience=1000), [first], "the first id")


def test_an_endless_stream_keeps_yielding():
    """On endless words the ids keep coming as more chunks arrive."""
    tokenizer = ByteBPETokenizer(pairs(" +w|o+r| w+or| wor+d| word+s"))
    expect(first_ids(tokenizer.encode_stream, " words", 1050, patience=3000), [260] * 1050, "the first ids")


def test_streams_share_nothing():
    """A half-read stream is not disturbed by another stream of the same tokenizer, nor disturbs it."""
    tokenizer = ByteBPETokenizer(pairs("x+y"))
    first = iter(tokenizer.encode_stream(["xy.", "xy.", "xy x", "y.xy", ".x", "y"]))
    start = as_list(list(islice(first, 3)))
    expect(tokenizer.encode_stream(["y", "x"]), [88, 87])
    expect(start + as_list(first), [256, 13, 256, 13, 256, 220, 256, 13, 256, 13, 256], "the first stream")


@given(
    st.lists(st.sampled_from([*"a1.' \n", "'ll", "'ve", "  ", "\n\n"]), max_size=10).map("".join) | texts(),
    st.lists(st.integers(0, 16), max_size=6),
)
def test_any_chunks(text, positions):
    """Any chunks give the ids of their text joined."""
    expect(ByteBPETokenizer(MERGES).encode_stream(cut(text, positions)), oracle.encode(text, MERGES))
