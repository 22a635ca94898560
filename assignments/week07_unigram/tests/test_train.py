"""Exercise 7: learning a vocabulary."""

from coursekit.unigram_cases import PASSAGES, check_target, passage_counts, valid_model
from unigram import train

from autograder.testing import expect_error


def test_characters_must_fit():
    """The model fits vocab_size, keeps every character and sums to 1; too small a size is a ValueError."""
    counts = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
    valid_model(train(counts, 10), counts, 10)
    valid_model(train(counts, 7), counts, 7)
    expect_error(ValueError, lambda: train(counts, 6))


def test_prose_reaches_the_target():
    """On the passage `photos` the model is valid and reaches the handout's log-likelihood."""
    counts, vocab_size = passage_counts("photos"), PASSAGES["photos"][2]
    check_target(valid_model(train(counts, vocab_size), counts, vocab_size), "photos")
