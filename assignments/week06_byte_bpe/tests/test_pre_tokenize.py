from byte_bpe import pre_tokenize
from coursekit.strategies import texts
from hypothesis import given

from autograder.testing import as_list, expect


def test_worked_example():
    """Contractions, words, numbers and signs are pieces, and a space goes with what follows it."""
    expect(pre_tokenize("I'll pay  $20!"), ["I", "'ll", " pay", " ", " $", "20", "!"])
    expect(pre_tokenize("OK\n\nDON'T\n\n"), ["OK", "\n", "\n", "DON", "'", "T", "\n\n"])


def test_letters_of_any_script():
    """A run of letters in any script is one piece."""
    expect(pre_tokenize("café 你好2"), ["café", " 你好", "2"])


@given(texts())
def test_pieces_join_to_the_text(text):
    """Nothing is lost or changed: the pieces join to the text, and " end" is the last of them."""
    pieces = as_list(pre_tokenize(text + " end"), of=str)
    expect("".join(pieces), text + " end", "the pieces joined")
    expect(pieces[-1], " end", "the last piece")
