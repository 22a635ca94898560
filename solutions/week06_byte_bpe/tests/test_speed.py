import pytest
from byte_bpe import ByteBPETokenizer
from coursekit.byte_bpe_cases import repetitive_text

from autograder.testing import expect


@pytest.mark.speed(times=24)
def test_a_word_is_worked_out_once():
    """Six long words, said 20,000 times in all, are encoded in time, which rules out redoing each one."""
    merges, text, ids = repetitive_text(seed=1)
    expect(ByteBPETokenizer(merges).encode(text), ids)
