"""Code that passes nothing gets very short limits, and that never costs code which passes something."""

import pytest
from support import RIGHT, make_course

from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import find_course
from autograder.trusted.results.evidence import Record
from autograder.trusted.runner.limits import limit_of, provisional_limit
from autograder.trusted.runner.plan import Selection

TESTS = """
    import pytest
    from calc import add

    @pytest.mark.parametrize("a", range(4))
    def test_it(a):
        assert add(a, 1) == a + 1
    """


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(
        tmp_path_factory.mktemp("limits"), {"assignments/week01_sums/tests/test_add.py": TESTS}
    )
    with Pool(find_course(course).week("1"), 1) as pool:
        yield pool, sound_plan(pool)


def test_limits_are_short_only_while_nothing_has_passed(graded):
    pool, plan = graded
    first, second, third, fourth, other_exercise, *_ = plan.seconds
    timeouts = [Record(first, "timeout", ""), Record(second, "timeout", "")]

    def limit(key, records):
        return provisional_limit(pool.week, plan, key, records)

    assert limit(second, timeouts[:1]) is None
    assert limit(third, timeouts) == pytest.approx(0.05 + 3 * plan.seconds[third])
    assert (
        limit(third, timeouts)
        < limit(other_exercise, timeouts)
        < limit_of(pool.week, plan, other_exercise, [])
    )
    assert limit(fourth, [*timeouts, Record(third, "passed", "", free=True)])
    assert limit(fourth, [*timeouts, Record(third, "passed", "")]) is None


@pytest.mark.slow
def test_slow_right_code_between_a_loop_and_a_pass_keeps_its_points(graded):
    pool, plan = graded
    code = RIGHT.replace("return a + b", "while True: pass")
    code = code.replace("return [number", "import time; time.sleep(0.5); return [number")
    records = pool.run(plan, {"calc.py": code.encode()}, Selection()).records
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
