import pytest

from autograder.testing import remembered
from autograder.testing.memory import memory

runs = []


@remembered
def total(numbers):
    runs.append(sum(range(50_000)))
    return [sum(numbers)]


@pytest.fixture(autouse=True)
def rehearsing(monkeypatch):
    runs.clear()
    monkeypatch.setattr(memory, "answers", {})
    monkeypatch.setattr(memory, "recording", True)


def test_an_answer_is_worked_out_once_and_each_caller_gets_a_copy():
    total([1, 2]).clear()
    assert (total([1, 2]), total([2, 2]), len(runs)) == ([3], [4], 2)


def test_a_call_that_uses_up_its_argument_always_runs():
    assert [total(iter([1])), total(iter([1])), total(n for n in [1]), len(runs)] == [[1], [1], [1], 3]


def test_a_closure_is_refused():
    step = 1
    with pytest.raises(TypeError, match="closure"):
        remembered(lambda number: number + step)
