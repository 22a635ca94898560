"""Only the time of the student's own code decides in which lane the public tests run."""

import math
from contextlib import closing

import pytest
from support import REFERENCE, RIGHT, make_course, with_add, write

from autograder.staff.workflows.graders import GraderOptions
from autograder.staff.workflows.server.engine import Engine
from autograder.staff.workflows.server.queue import BUDGETS
from autograder.trusted.course import find_course
from autograder.trusted.intake.entry import entry_at, open_entry

pytestmark = pytest.mark.slow
QUICK = BUDGETS["quick"]
# As on a busy machine, time passes on the clock while the code does nothing.
WAITING = f"""
    import time
    import pytest
    from calc import add

    def test_waits():
        time.sleep({2 * QUICK})
        assert add(2, 2) == 4

    @pytest.mark.parametrize("number", range(8))
    def test_many(number):
        assert add(number, 100) == number + 100
    """


@pytest.fixture(scope="module")
def public_result(tmp_path_factory):
    root = make_course(
        tmp_path_factory.mktemp("lanes"), {"assignments/week01_sums/tests/test_add.py": WAITING}
    )
    course = find_course(root)
    engine = Engine(course, course.week("1"), GraderOptions(1, False, None, False), [], 1)

    def result(code, budget):
        folder = tmp_path_factory.mktemp("work")
        write(folder, {"calc.py": code})
        return engine.public_result(open_entry(entry_at(folder, "calc"), engine.target), budget)

    yield result
    engine.close()


@pytest.mark.parametrize("code", [RIGHT, with_add("return a - b")], ids=["right", "wrong"])
def test_fast_code_stays_in_the_first_lane_however_long_the_run_takes(public_result, code):
    assert public_result(code, QUICK).score == public_result(code, math.inf).score


@pytest.mark.parametrize(
    "code",
    [with_add("while True: pass"), with_add("import time; time.sleep(1000)"), f"{RIGHT}\nwhile True: pass\n"],
    ids=["loops", "sleeps", "loops at import"],
)
def test_code_that_does_not_end_leaves_the_first_lane(public_result, code):
    assert public_result(code, QUICK) is None


def test_the_time_of_all_the_tests_is_added_up(public_result):
    slow = with_add(f"import time; time.sleep({QUICK / 2} if b == 100 else 0); return a + b")
    assert public_result(slow, QUICK) is None
    assert public_result(slow, math.inf).score == public_result(RIGHT, QUICK).score


def test_work_that_takes_long_on_the_reference_too_stays_in_the_first_lane(tmp_path):
    """Also if it is done in a further worker."""
    pause = f"\ndef pause():\n    import time\n    time.sleep({2 * QUICK})\n"
    test = """
        from autograder.testing import fresh_import

        def test_pauses():
            with fresh_import("calc") as calc:
                calc.pause()
        """
    changes = {
        "assignments/week01_sums/tests/test_add.py": test,
        "solutions/week01_sums/calc.py": REFERENCE + pause,
    }
    course = find_course(make_course(tmp_path, changes))
    write(tmp_path / "work", {"calc.py": RIGHT + pause})
    with closing(Engine(course, course.week("1"), GraderOptions(1, False, None, False), [], 1)) as engine:
        result = engine.public_result(open_entry(entry_at(tmp_path / "work", "calc"), engine.target), QUICK)
    assert result.score == result.max_score
