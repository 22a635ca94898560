"""Two runs in one process, as `check --watch` and the work page make them."""

from contextlib import closing

from support import make_course, write

from autograder.student.checking import Preparation
from autograder.trusted.course import find_course
from autograder.trusted.results.evidence import TestKey as Key
from autograder.trusted.runner.plan import Plan, Selection
from autograder.trusted.runner.run import Workplace, run


def test_a_helper_of_the_tests_remembers_nothing_of_the_earlier_code(tmp_path):
    files = {
        "assignments/measuring.py": """
            import functools, importlib
            measured = functools.cache(lambda: importlib.import_module("calc").add(2, 2))
            """,
        "assignments/week01_sums/tests/test_add.py": "import measuring\ndef test(): assert measuring.measured() == 4",
    }
    week = find_course(make_course(tmp_path, files)).week("1")
    plan, outcomes = Plan(rules={Key(False, "test_add.py::test"): ""}), []
    for body in ("a - b", "a + b"):
        with closing(Preparation(week)) as place:
            write(place.launcher.code, {"calc.py": f"def add(a, b): return {body}"})
            (record,) = run(Workplace(week, place.launcher), plan, Selection(hidden=False)).records
            outcomes.append(record.outcome)
    assert outcomes == ["failed", "passed"]
