import pytest

from autograder.testing import remembered
from autograder.testing.memory import memory

runs = []


@remembered
def total(numbers):
    runs.append(numbers)
    return [sum(numbers)]


@remembered
def count(items):
    runs.append(items)
    return len(items)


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


def test_equal_arguments_are_one_question_whichever_of_their_parts_are_shared():
    pair = (1, 2.5)
    assert (count([pair, pair]), count([pair, tuple([1, 2.5])]), len(runs)) == (2, 2, 1)  # noqa: C409
    assert (count([(1.0, 2.5), pair]), len(runs)) == (2, 2)
