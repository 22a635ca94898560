"""A test can earn a share of its points."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from support import RIGHT, grade, in_one_process, make_course, run, scores, verdicts_of, with_add

from autograder.staff.grading.follow_through import _chosen
from autograder.staff.reports.gradescope import results_json
from autograder.testing import partial_credit
from autograder.testing.credit import begin_share, take_share
from autograder.trusted.course.find import find_course
from autograder.trusted.feedback.levels import while_open
from autograder.trusted.feedback.score import score
from autograder.trusted.feedback.waivers import waived
from autograder.trusted.results import evidence
from autograder.trusted.results.evidence import Evidence, Failure, Figure, Record, share_problem
from autograder.trusted.results.result import Result

HIDDEN = "solutions/week01_sums/tests/test_add.py"


def share_of(*fractions):
    begin_share()
    try:
        for fraction in fractions:
            partial_credit(fraction)
    finally:
        share = take_share()
    return share


@pytest.mark.parametrize("value", [-0.1, 1.01, 73.7, float("nan"), float("inf"), "1", None, True, Decimal(1)])
def test_only_a_number_from_0_to_1_is_a_share(value):
    with pytest.raises((TypeError, ValueError), match="needs a number from 0 to 1"):
        share_of(value)


def test_the_lowest_share_counts_and_rounding_costs_nothing():
    assert share_of(0.9, numpy.float32(0.25), Fraction(1, 2), 1) == 0.25
    assert share_of(1 + 1e-12, 1 - 1e-12) is None
    assert str(share_problem(0.999999)) == "This test earned 99.99% of its points."


def test_a_share_fails_at_once_where_no_plugin_waits_for_it():
    take_share()
    with pytest.raises(AssertionError, match="earned 50%"):
        partial_credit(0.5)


def partial(share, name="test_quality"):
    failure = Failure(share_problem(share), remarks=("Accuracy: 0.7",))
    key = evidence.TestKey(True, f"test_add.py::{name}")
    return Record(key, "failed", "Be accurate.", failure, figures=(Figure("Accuracy", 0.7),), credit=share)


@pytest.mark.parametrize("level", ["full", "rule", "score"])
def test_a_share_is_scored_explained_stored_and_waived(tmp_path, level):
    course = make_course(tmp_path, {"assignments/course.yaml": f"title: T\nfeedback: {level}"})
    wrong = partial(0, "test_other")
    wrong.credit = None
    result = score(find_course(course).week("1"), Evidence([partial(0.75), wrong]))
    result = while_open(Result.model_validate_json(result.model_dump_json()))
    assert result.score == 18.75
    assert [finding.cost for finding in result.findings] == [25, 6.25]
    said = result.findings[1].message
    assert ("earned 75% of its points. Accuracy: 0.7." in said) == (level != "score")
    assert ("0.7" in result.model_dump_json().replace("0.75", "")) == (level != "score")
    assert "1 earned a part of the points" in json.loads(results_json(result))["tests"][0]["output"]
    assert waived(result, ["*::test_other"]).score == 43.75
    assert waived(result, ["*::test_quality"]).score == 25


def test_follow_through_keeps_the_better_share():
    low, high, wrong = partial(0.2), partial(0.6), partial(0)
    wrong.credit, wrong.fingerprint = None, "other"
    assert _chosen(low, [high]) == _chosen(high, [low]) == _chosen(high, [wrong]) == [high]


SHARES = """
import unittest
import pytest
from hypothesis import given, strategies as st
from calc import add
from autograder.testing import partial_credit

def test_twice():
    partial_credit(add(1, 1) / 2)
    partial_credit(1)

def test_then_a_failure():
    partial_credit(add(1, 1) / 2)
    assert add(1, 1) == 2

def test_then_a_crash():
    partial_credit(add(1, 1) / 2)
    add(9, 9)

def test_too_much():
    partial_credit(2 / add(1, 1))

@pytest.mark.parametrize("n", [1, 2])
def test_cases(n):
    partial_credit(add(n, n) / (2 * n))

@given(st.integers(1, 4))
def test_property(n):
    partial_credit(add(n, n) / (2 * n))

class TestUnit(unittest.TestCase):
    def test_method(self):
        partial_credit(add(1, 1) / 2)

def test_after_them():
    assert add(2, 2) == 4
"""


@pytest.mark.slow
def test_the_grader_and_plain_pytest_agree_on_shares(tmp_path):
    code = with_add("assert a != 9\nreturn 1 if a == 1 else a + b")
    results = grade(tmp_path, {"a": code, "b": RIGHT}, course=make_course(tmp_path, {HIDDEN: SHARES}))
    credits = [test["credit"] for test in results["a"]["exercises"][0]["tests"] if test["hidden"]]
    assert credits == [0.5, None, None, None, 0.5, None, 0.5, 0.5, None]
    assert (scores(results["a"])["add"], results["b"]["score"]) == (23.61, 100)  # 4.25 of 9 tests
    plain = in_one_process(tmp_path / "plain", {"calc.py": code, "tests/test_add.py": SHARES})
    assert len(plain) == 9 and plain.items() <= verdicts_of(results["a"]).items()


@pytest.mark.slow
def test_a_stub_may_not_earn_a_share(tmp_path):
    test = """
        from calc import add
        from autograder.testing import partial_credit

        def test_lenient():
            try:
                add(1, 1)
            except NotImplementedError:
                partial_credit(0.3)
        """
    course = make_course(tmp_path, {HIDDEN: test})
    assert "the untouched stub earns a share" in run("verify", "--quick", cwd=course, expect=1).text
