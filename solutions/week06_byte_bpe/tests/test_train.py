import byte_bpe_oracle as oracle
from byte_bpe import train
from coursekit.byte_bpe_cases import pairs
from coursekit.corpus import passages, prose
from coursekit.strategies import texts
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import (
    expect,
    expect_error,
    fresh_import,
    live,
    reference,
    remembered,
    spoil,
    unchanged,
)

ref = reference("byte_bpe")
right_merges = remembered(ref.train)


def test_ties_compare_pairs_of_bytes():
    """Ties compare the left sides as bytes, then the right: not ids, printable characters or joined sides."""
    for text in ["ba a", "abc ab zz", "ab.ab.abc.az", "ab.ab.zab.zc", "z.é.zz"]:
        expect(train(text, 4), oracle.train(text, 4))


def test_overlaps_count_and_merge_from_the_left():
    """A run of three holds its pair twice, and is merged from the left."""
    expect(train("aaa.zz", 3), pairs("a+a|z+z|aa+a"))
    expect(train("abab.yz", 1), pairs("a+b"))
    expect(train("aaaaa", 9), pairs("a+a|aa+aa|aaaa+a"))


def test_text_is_taken_as_it_is():
    """Every piece is learned from as it is, with its capitals, accents and whitespace."""
    for text in [" Aa\r\n\r\n", "e\u0301\ufb01", "it's 2020!!", "😀\x00\x00", "<|endoftext|>"]:
        expect(train(text, 20), oracle.train(text, 20))


def test_specials_are_cut_leftmost_then_longest():
    """The special that starts first is cut out, and of those that start together the longest."""
    expect(train("xyzw", 5, ["x", "xy"]), pairs("z+w"))
    expect(train("xyzw", 5, ["xy", "x"]), pairs("z+w"))
    expect(train("abcde", 5, ["bcd", "ab"]), pairs("d+e|c+de"))


def test_specials_match_exactly():
    """A special matches only its own characters, whatever they are."""
    expect(train("ab.cd", 5, ["."]), pairs("c+d|a+b"))
    expect(train("xs[s]é é\nXS", 5, ("[s]", "é é\n", "xS")), pairs("x+s|X+S"))


def test_stretches_are_pre_tokenized_apart():
    """Each stretch between specials is pre-tokenized on its own, with its whitespace kept."""
    expect(train("a  <s>b", 5, ["<s>"]), pairs(" + "))
    expect(train("<s><s>a<s> b<s>", 5, ["<s>"]), pairs(" +b"))
    expect(train("<s>" * 40 + "ab", 5, ["<s>"]), pairs("a+b"))


def test_nothing_to_learn():
    """Training stops when no pair is left, but a negative num_merges is a ValueError even then."""
    expect(train(text="xy", num_merges=1000, specials=[]), pairs("x+y"))
    expect(train("", 3), [])
    expect(train("<s>", 3, ["<s>"]), [])
    expect_error(ValueError, lambda: train("", -2))


def test_training_depends_only_on_its_arguments():
    """The merges do not depend on earlier calls or the hash seed, and the specials are left unchanged."""
    text, specials = "dog<a>cat<a>bee fox<bb>elk", ["<a>", "<a>b", "<bb>"]
    expected = oracle.train(text, 12, specials)
    with unchanged(specials):
        expect(train(text, 12, specials), expected)
    spoil(live(train, text, 12))
    expect(train(text, 12), oracle.train(text, 12))
    with fresh_import("byte_bpe", hash_seed=1) as other:
        expect(other.train(text, 12, specials), expected)


def test_real_and_long_text():
    """The merges are right on real text, for large counts, and when there are hundreds of them."""
    expect(train("ab." * 1501 + "cd." * 1500, 2), pairs("a+b|c+d"))
    text = prose()[:450] + "".join(passage[:10] for passage in passages().values())
    expect(train(text, 270), right_merges(text, 270))


@given(
    texts("aab ", max_size=24) | texts(max_size=10), st.integers(1, 12), st.sampled_from([(), ("bb", "b a")])
)
def test_any_text(text, num_merges, specials):
    """Every round merges the greatest of the most frequent pairs, outside the specials."""
    expect(train(text, num_merges, specials), oracle.train(text, num_merges, specials))
