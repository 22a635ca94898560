import pytest
from support import RIGHT, make_course

from autograder.staff.authoring.verify.reach import called, touched
from autograder.staff.grading.graders import LocalGrader
from autograder.trusted.course import find_course
from autograder.trusted.runner.plan import Selection


@pytest.mark.parametrize(
    "old, new, names",
    [
        ("a + b", "a - b", {"add"}),
        ("def evens", "@staticmethod\ndef evens", {"evens"}),
        ("total = 0", "total = 1", {"Tally.__init__"}),
        ("class Tally:", "class Tally(dict):", None),
        ("def add", "range = list\ndef add", None),
        ("def add", "def range(n): return []\ndef add", None),
    ],
)
def test_an_edit_outside_the_references_functions_could_matter_anywhere(old, new, names):
    found = touched({"calc.py": RIGHT.encode()}, {"calc.py": RIGHT.replace(old, new).encode()})
    assert found == (names and {("calc.py", name) for name in names})


# The test of `add` calls `add`, which calls `_plus`, which calls `_same`.
NESTED = (
    RIGHT.replace("a + b", "_plus(a, b)")
    + """
def _plus(a, b):
    return _same(a) + b

def _same(a):
    return a
"""
)
HIDING = NESTED.replace(
    "    return _plus(a, b)",
    "    try:\n        return _plus(a, b)\n    except BaseException:\n        return None",
)


@pytest.mark.parametrize("source, runs", [(NESTED, 4), (HIDING, 6)], ids=["nested", "hidden cause"])
def test_every_function_that_an_exercise_calls_is_found_in_few_runs(tmp_path, source, runs):
    functions = {("calc.py", name) for name in ("add", "_plus", "_same", "evens", "Tally.count")}
    tried = []
    with LocalGrader(find_course(make_course(tmp_path)).week("1"), 1) as grader:

        def run_tests(files):
            tried.append(files)
            return grader.grade(files, Selection(frozenset({"add"}), shrink=False)).records

        found = called({"calc.py": source.encode()}, functions, run_tests)
    assert ({name for _, name in found}, len(tried)) == ({"add", "_plus", "_same"}, runs)
