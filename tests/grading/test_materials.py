"""An exercise's digest changes with every file that its tests may depend on, and with no other."""

import pytest
from support import append, make_course

from autograder.staff.grading.materials import exercise_digests
from autograder.trusted.course import find_course

EVENS = "assignments/week01_sums/tests/test_evens.py"


@pytest.mark.parametrize(
    "before, path, changed",
    [
        ({}, EVENS, {"evens"}),
        ({}, "solutions/week01_sums/tests/test_add.py", {"add"}),
        ({}, "solutions/week01_sums/calc.py", {"add", "evens", "tally"}),
        ({"solutions/week01_sums/tests/helper.py": "import test_evens"}, EVENS, {"add", "evens", "tally"}),
        ({"assignments/week01_sums/tests/conftest.py": ""}, EVENS, {"add", "evens", "tally"}),
    ],
)
def test_a_change_reaches_every_exercise_that_may_depend_on_it(tmp_path, before, path, changed):
    course = make_course(tmp_path, before)
    old = exercise_digests(find_course(course).week("1"))
    append(course / path, "# A change.\n")
    assert {
        name for name, own in exercise_digests(find_course(course).week("1")).items() if own != old[name]
    } == changed
