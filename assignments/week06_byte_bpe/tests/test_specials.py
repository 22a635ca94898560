from byte_bpe import ByteBPETokenizer
from coursekit.byte_bpe_cases import HEN_MERGES

from autograder.testing import expect


def test_worked_example():
    """A special has the id after the merges when it is allowed, and by default it is plain text."""
    tokenizer = ByteBPETokenizer(HEN_MERGES, ["<s>"])
    expect(tokenizer.encode("the<s>", allow_specials=True), [257, 259])
    expect(tokenizer.encode("the<s>"), [257, 27, 82, 29])


def test_the_longest_special_wins():
    """Of specials that start at one place the longest is taken, but ids follow the order given."""
    tokenizer = ByteBPETokenizer([], ["<a>", "<a><a>"])
    expect(tokenizer.encode("<a><a><a>", allow_specials=True), [257, 256])


def test_the_text_around_a_special_is_kept():
    """The stretches around a special are encoded as usual, spaces included."""
    tokenizer = ByteBPETokenizer(HEN_MERGES, ["<|end|>"])
    expect(tokenizer.encode("he <|end|> he", allow_specials=True), [256, 220, 259, 220, 256])
