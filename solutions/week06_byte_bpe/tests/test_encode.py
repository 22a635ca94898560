import byte_bpe_oracle as oracle
from byte_bpe import ByteBPETokenizer
from coursekit.byte_bpe_cases import merge_lists, pairs
from coursekit.corpus import passages, prose
from coursekit.strategies import POOLS, texts
from hypothesis import given

from autograder.testing import expect, live, reference, remembered, spoil, unchanged

ref = reference("byte_bpe")
right_merges = remembered(ref.train)


def test_no_text_is_unknown_or_changed():
    """Without merges every text gives the ids of its UTF-8 bytes, exactly as it is written."""
    tokenizer = ByteBPETokenizer(merges=[])
    for text in [" A\r\n", "\ufeffe\u0301", "\xed\x7f", *POOLS, "".join(map(chr, range(0x80, 0xA7)))]:
        expect(tokenizer.encode(text=text), oracle.byte_ids(text.encode()))


def test_only_listed_pairs_merge_in_their_order():
    """The earliest merge that fits goes first, and two symbols join only if that very pair is a merge."""
    tokenizer = ByteBPETokenizer(pairs("y+z|x+y|z+w|xy+z|w+w|ww+yz"))
    expect(tokenizer.encode("xyzw"), [87, 256, 86])
    expect(tokenizer.encode("xyz"), [87, 256])
    expect(tokenizer.encode("wwyzxyxy"), [261, 257, 257])
    expect(tokenizer.encode("www"), [260, 86])


def test_merges_may_split_characters():
    """Merges work on bytes, so a token may hold part of a character, or parts of two."""
    tokenizer = ByteBPETokenizer([(b"\xa9", b"\xc3"), (b" ", b"\xc3"), (b"\xf0", b"\x9f")])
    expect(tokenizer.encode(" éé😀"), [257, 256, 102, 258, 246, 222])


def test_pieces_are_those_of_gpt2():
    """Merges apply inside each piece of GPT-2's pattern, and never across two."""
    merges = pairs("t+'|'+s|a+1| + |\n+\n|1+1|11+11| +a|A+a")
    tokenizer = ByteBPETokenizer(merges)
    for text in ["it's", "a1111", "a   a", "a\n\na\n\n", "aa Aa aa"]:
        expect(tokenizer.encode(text), oracle.encode(text, merges))


def test_tokenizers_share_nothing():
    """Each tokenizer follows its own merges, whatever other tokenizers do."""
    first = ByteBPETokenizer(pairs("p+q"))
    expect(first.encode("pqr"), [256, 81])
    second = ByteBPETokenizer(pairs("q+r"))
    expect(second.encode("pqr"), [79, 256])
    expect(first.encode("pqr.pqrr"), [256, 81, 13, 256, 81, 81])


def test_results_and_arguments_belong_to_the_caller():
    """Changing a result does not change the next one, and the merges are left unchanged."""
    merges = pairs("n+o|m+no")
    with unchanged(merges):
        tokenizer = ByteBPETokenizer(merges)
        spoil(live(tokenizer.encode, "mno"))
        expect(tokenizer.encode("mno"), [257])
        expect(tokenizer.encode("mno.mno.mno"), [257, 13, 257, 13, 257])
        expect(tokenizer.encode("mno"), [257])


def test_real_and_long_text():
    """The ids are right for a very long piece, a long text, and real text with hundreds of merges."""
    tokenizer = ByteBPETokenizer(pairs("a+b|ab+c"))
    expect(tokenizer.encode("x" + "abc" * 100), [87] + [257] * 100)
    expect(tokenizer.encode("abc " * 3 + "abcabcabc." * 450), [257, 220] * 3 + [257, 257, 257, 13] * 450)
    foreign = "".join(passage[:8] for passage in passages().values())
    merges, text = right_merges(prose()[:500] + foreign, 270), prose()[400:600] + foreign
    expect(ByteBPETokenizer(merges).encode(text), ref.ByteBPETokenizer(merges).encode(text))


@given(texts("aab é") | texts(), merge_lists("ab é"))
def test_any_text(text, merges):
    """Each piece's bytes get the earliest merge that fits, until none does."""
    expect(ByteBPETokenizer(merges).encode(text), oracle.encode(text, merges))
