import pytest
from bpe import train
from coursekit.bpe_cases import long_tail_counts

from autograder.testing import expect, reference, remembered

ref = reference("bpe")
right_merges = remembered(ref.train)


@pytest.mark.speed(times=35)
@pytest.mark.parametrize("ties", ["smallest", "greatest"])
def test_train_updates_its_counts(ties):
    """Training learns 400 merges from 6,000 words in time, which rules out recounting after each merge."""
    counts = long_tail_counts(seed=1)
    expected = right_merges(counts, 400, ties=ties)
    expect(train(counts, 400, ties=ties), expected)
