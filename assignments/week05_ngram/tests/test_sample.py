"""Drawing sentences from a model."""

from coursekit.ngram_cases import small
from hypothesis import given, settings
from hypothesis import strategies as st
from ngram import MLE, AddK

from autograder.testing import expect


def test_each_draw_picks_by_cumulative_probability():
    """Each step draws one rng.random() and takes the first entry whose cumulative probability is above it."""
    model = AddK(small(), 2)
    expect(model.sample(1), ["a", "b"])
    expect(model.sample(0), ["a"])
    expect(model.sample(3), [])


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(0, 6))
def test_stops_at_the_end_or_at_max_length(seed, max_length):
    """A model that knows only one sentence says it, without </s>, and cut to max_length tokens."""
    sentence = ["to", "be", "or", "not"]
    expect(MLE([sentence], 2).sample(seed, max_length=max_length), sentence[:max_length])
