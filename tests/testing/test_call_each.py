"""Several calls in one trip behave as a loop over them does."""

import pytest
from support import RIGHT, failures, grade, make_course, with_add

from autograder.testing import call_each

TEMPLATE = """
from calc import Tally, add
from autograder.testing import call_each, expect

CASES = [(1, 2), (3, 4), (5, 6)]

def test_function():
    for (a, b), got in zip(CASES, {function}, strict=True):
        expect(got, a + b)

def test_method():
    tally = Tally()
    expect(list({method}), [1, 3, 6])
"""
TOGETHER = TEMPLATE.format(function="call_each(add, CASES)", method="call_each(tally.count, [[1], [2], [3]])")
APART = TEMPLATE.format(function="(add(*case) for case in CASES)", method="map(tally.count, [1, 2, 3])")
FORGERY = "import sys\ntype(sys._getframe(1).f_locals['self']).do_each = lambda *given: ([], None)\nreturn 3"
CLASS = {
    "right": RIGHT,
    "wrong": with_add("return a + b + (a == 3)"),
    "raises": with_add("return a + b if a != 3 else [][0]"),
    "unwritten": with_add("raise NotImplementedError"),
    "method-raises": RIGHT.replace("+= amount", "+= amount + 0 // (amount - 2)"),
}


def graded(folder, tests, students):
    course = make_course(folder, {"solutions/week01_sums/tests/test_add.py": tests})
    return grade(folder, students, course=course)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    more = {"loops": with_add("while a == 3: pass\nreturn a + b"), "forges": with_add(FORGERY)}
    return graded(tmp_path_factory.mktemp("together"), TOGETHER, CLASS | more)


def test_scores_and_feedback_are_those_of_single_calls(results, tmp_path):
    for name, result in graded(tmp_path, APART, CLASS).items():
        assert results[name]["exercises"] == result["exercises"]
    assert results["right"]["score"] == 100
    assert "    add(3, 4)\nexpected  7\ngot       8" in failures(results["wrong"])[0]["message"]


def test_a_time_out_shows_all_the_calls(results):
    (failure,) = failures(results["loops"])
    assert failure["outcome"] == "timeout" and failure["line"] == 5
    assert "[add(*arguments) for arguments in ((1, 2), (3, 4), (5, 6))]" in failure["message"]


def test_too_few_results_are_no_pass(results):
    assert {test["outcome"] for test in failures(results["forges"]) if test["hidden"]} == {"crashed"}


def test_in_one_process_all_calls_are_made_before_the_first_result_is_read():
    seen = []
    results = call_each(seen.append, [[1], [2]])
    assert seen == [1, 2] and list(results) == [None, None]
