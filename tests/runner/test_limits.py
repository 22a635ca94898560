"""Code that finishes no test gets very short limits, and that never costs code which finishes one."""

from dataclasses import replace

import pytest
from support import RIGHT, make_course

from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import find_course
from autograder.trusted.results.evidence import Record
from autograder.trusted.runner.limits import provisional_limit
from autograder.trusted.runner.plan import Selection

TESTS = """
    import os
    import pytest
    from calc import add

    @pytest.mark.parametrize("a", range(4))
    def test_it(a):
        assert add(a, 1) == a + 1, os.environ.get("SEEN")
    """
TALLY = """
    from calc import Tally

    SHARED = Tally()

    def test_counts():
        assert SHARED.count(3) == 3

    def test_goes_on():
        assert SHARED.count(1) == 4
    """
LOOPING_ADD = RIGHT.replace("return a + b", "while True: pass")
SLOW_EVENS = LOOPING_ADD.replace("return [number", "import time; time.sleep(0.5); return [number")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    tests = "assignments/week01_sums/tests"
    course = make_course(
        tmp_path_factory.mktemp("limits"), {f"{tests}/test_add.py": TESTS, f"{tests}/test_tally.py": TALLY}
    )
    with Pool(find_course(course).week("1"), 1) as pool:
        yield pool, sound_plan(pool)


def test_limits_are_short_only_while_no_test_has_finished(graded):
    pool, plan = graded
    first, second, third, fourth, other_exercise, *_ = plan.seconds
    timeouts = [Record(first, "timeout", ""), Record(second, "timeout", "")]

    def share(key, records, selected=tuple(plan.seconds)):
        limit = provisional_limit(pool.week, replace(plan, seconds={}), key, records, selected)
        return limit and limit / pool.week.time_limit

    assert share(first, []) is None
    assert share(second, timeouts[:1]) == share(other_exercise, timeouts) == 1 / 2
    assert share(third, timeouts) == pytest.approx(1 / (2 * len(plan.seconds)))
    assert share(fourth, [*timeouts, Record(third, "passed", "", free=True)])
    assert share(fourth, [*timeouts, Record(third, "passed", "")]) is None
    assert share(fourth, [*timeouts, Record(third, "failed", "")]) is None
    # With one or two exercises in the run, each gets the whole limit once more.
    assert share(second, timeouts[:1], [first, second, third]) == 1
    assert share(other_exercise, timeouts, [first, second, other_exercise]) == 1


@pytest.mark.slow
def test_slow_right_code_between_a_loop_and_a_pass_keeps_its_points(graded):
    pool, plan = graded
    records = pool.run(plan, {"calc.py": SLOW_EVENS.encode()}, Selection()).records
    assert [record.key for record in records] == list(plan.seconds)
    assert [record.outcome for record in records] == [
        "timeout" if record.key.id.startswith("test_add") else "passed" for record in records
    ]


@pytest.mark.slow
def test_code_that_always_loops_has_a_record_of_each_test(graded):
    pool, plan = graded
    code = RIGHT.replace("return ", "while True: ").replace("[number", "[0 * number")
    records = pool.run(plan, {"calc.py": code.encode()}, Selection()).records
    assert [(record.key, record.outcome) for record in records] == [(key, "timeout") for key in plan.seconds]


@pytest.mark.slow
def test_slow_right_code_keeps_its_points_when_nothing_else_passes(graded):
    pool, plan = graded
    code = SLOW_EVENS.replace("return self.total", "raise NotImplementedError")
    records = pool.run(plan, {"calc.py": code.encode()}, Selection(hidden=False)).records
    assert [record.outcome for record in records if "evens" in record.key.id] == ["passed"] * 3


@pytest.mark.slow
def test_no_hidden_input_reaches_a_public_test_that_runs_again(graded):
    pool, plan = graded
    code = """
import os

def stall():
    if "SEEN" in os.environ:
        raise ValueError(os.environ["SEEN"])
    while True: pass

def add(a, b):
    if a != -7001:
        stall()
    os.environ["SEEN"] = str(a)
    return a + b
"""
    public = [key for key in plan.seconds if not key.hidden][:3]
    hidden = next(key for key in plan.seconds if key.hidden)
    selection = Selection(tests=frozenset([*public, hidden]))
    records = pool.run(plan, {"calc.py": code.encode()}, selection).records
    assert "7001" not in repr(records[:3])
    assert [record.outcome for record in records] == ["timeout", "timeout", "timeout", "passed"]
