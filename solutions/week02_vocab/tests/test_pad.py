"""Hidden tests of pad_batch."""

import vocab_oracle as oracle
from coursekit.vocab_cases import batches, expect_batch
from hypothesis import given
from hypothesis import strategies as st
from vocab import pad_batch

from autograder.testing import live, spoil, unchanged


def test_rows_keep_their_order():
    """Each sequence has its own row, in the order given, even if it is empty or repeated."""
    batch = pad_batch(sequences=[[4], [], [3, 2], [4]], pad_id=7)
    expect_batch(batch, ids=[[4, 7], [7, 7], [3, 2], [4, 7]], mask=[[1, 0], [0, 0], [1, 1], [1, 0]])


def test_the_arrays_are_the_callers_own():
    """Changing the arrays that one call gave has no effect on the next call."""
    spoil(live(pad_batch, ((5, 6), (8,)), 9))
    expect_batch(pad_batch(((5, 6), (8,)), 9), ids=[[5, 6], [8, 9]], mask=[[1, 1], [1, 0]])


def test_only_position_decides_the_mask():
    """The mask is 1 on every real token, whether its id is 0, pad_id or anything else."""
    expect_batch(pad_batch([[0, 7, 7], [7]], 7), ids=[[0, 7, 7], [7, 7, 7]], mask=[[1, 1, 1], [1, 0, 0]])


def test_max_length_is_a_limit_even_at_zero():
    """max_length is the most that the width may be, and 0 is a limit like any other."""
    for max_length, width in [(0, 0), (1, 1), (3, 3), (4, 3), (None, 3)]:
        ids, mask = [[1, 7, 7][:width], [2, 3, 4][:width]], [[1, 0, 0][:width], [1, 1, 1][:width]]
        expect_batch(pad_batch([[1], [2, 3, 4]], 7, max_length), ids, mask)


def test_a_batch_without_tokens_has_width_zero():
    """Empty sequences still have their rows, and no sequences give (0, 0) whatever max_length is."""
    expect_batch(pad_batch([[], [1]], 7, max_length=3), ids=[[7], [1]], mask=[[0], [1]])
    expect_batch(pad_batch([[], []], 7), ids=[[], []], mask=[[], []])
    expect_batch(pad_batch([[]], 7, max_length=3), ids=[[]], mask=[[]])
    expect_batch(pad_batch([], 7, max_length=3), ids=[], mask=[])


def test_real_sizes_fit():
    """Ids may be in the hundreds of thousands, and pad_id may be as large, or negative."""
    batch = pad_batch([[200_000, 50_256], [300]], pad_id=-100)
    expect_batch(batch, ids=[[200_000, 50_256], [300, -100]], mask=[[1, 1], [1, 0]])
    expect_batch(pad_batch([[1], []], pad_id=200_000), ids=[[1], [200_000]], mask=[[1], [0]])
    expect_batch(pad_batch([[1], []], pad_id=-1), ids=[[1], [-1]], mask=[[1], [0]])


def test_a_batch_has_no_limit_of_its_own():
    """There may be any number of rows, and only max_length limits their length."""
    tall, wide = [[1]] * 300 + [[2, 3]], [[5], list(range(4200))]
    expect_batch(pad_batch(tall, 7), *oracle.pad(tall, 7, None))
    expect_batch(pad_batch(wide, 7), *oracle.pad(wide, 7, None))
    expect_batch(pad_batch(wide, 7, max_length=601), *oracle.pad(wide, 7, 601))


def test_the_sequences_are_left_alone():
    """Cutting and padding leave the caller's lists as they were, and do not affect a later call."""
    sequences = [[1], [2, 3, 4]]
    with unchanged(sequences):
        expect_batch(pad_batch(sequences, 7, max_length=2), ids=[[1, 7], [2, 3]], mask=[[1, 0], [1, 1]])
    expect_batch(pad_batch([[5, 6], []], 8), ids=[[5, 6], [8, 8]], mask=[[1, 1], [0, 0]])


@given(sequences=batches, pad_id=st.integers(0, 5), max_length=st.none() | st.integers(0, 7))
def test_any_batch_is_cut_and_padded_on_the_right(sequences, pad_id, max_length):
    """Ids, mask and shape follow the rules for any sequences, pad_id and max_length."""
    expect_batch(pad_batch(sequences, pad_id, max_length), *oracle.pad(sequences, pad_id, max_length))
