"""A Gradescope run ends before the timeout that would give 0 for everything."""

import pytest
import time_machine
from support import RIGHT, make_course

from autograder.errors import InputError
from autograder.staff.authoring.bundles.gradescope import minutes_for
from autograder.staff.grading.graders import LocalGrader
from autograder.trusted.course import find_course
from autograder.trusted.results.evidence import Record
from autograder.trusted.results.evidence import TestKey as Key
from autograder.trusted.runner import end_time
from autograder.trusted.runner.plan import Plan, Selection
from autograder.trusted.runner.schedule import Planned


@time_machine.travel(1000.0, tick=False)
def test_a_limit_shrinks_only_when_the_time_that_is_left_needs_it(tmp_path):
    week = find_course(make_course(tmp_path)).week("1")

    def limit(end):
        return Planned(week, Plan(), Selection(end_time=end)).limit(Key(False, "test_a.py::test_a"))

    assert limit(1540) == limit(None) == week.time_limit
    assert limit(1000.6) == pytest.approx(0.1)


def test_the_tests_that_finished_keep_their_points(tmp_path):
    first, second = Key(False, "test_a.py::test_a"), Key(True, "test_a.py::test_b")
    plan = Plan(rules={first: "A", second: "B"}, seconds={first: 0, second: 0}, weights={second: 3})
    schedule = Planned(find_course(make_course(tmp_path)).week("1"), plan, Selection())
    records = schedule.cut_short([Record(first, "passed")]).records
    assert [(r.key, r.outcome, r.weight) for r in records] == [(first, "passed", 1), (second, "timeout", 3)]


@pytest.mark.slow
def test_a_run_that_never_ends_still_has_a_record_of_every_test(tmp_path, monkeypatch):
    monkeypatch.setenv(end_time.VARIABLE, "1")
    with LocalGrader(find_course(make_course(tmp_path)).week("1"), 1) as grader:
        plan = grader.plan()
        records = grader.grade({"calc.py": f"{RIGHT}\nwhile True: pass\n".encode()}, Selection()).records
    assert {record.key: record.outcome for record in records} == dict.fromkeys(plan.seconds, "timeout")


def test_a_slow_week_asks_for_a_longer_timeout():
    assert [minutes_for(seconds) for seconds in (1, 24, 25, 114)] == [10, 10, 20, 40]
    with pytest.raises(InputError, match="It allows 40"):
        minutes_for(115)
