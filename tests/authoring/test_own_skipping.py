"""An exercise of a lecturer's own week is skipped. The week has solution markers, and no `supplied.py`."""

import pytest
from support import make_course

from autograder.errors import InputError
from autograder.staff.authoring import stubs
from autograder.trusted.course import find_course

MANIFEST = """
title: Sums
package: calc
exercises:
  - {id: base, title: Base, points: 1, tests: ["test_base.py::*"], writes: [double, Base], skip: true}
  - {id: graded, title: Graded, points: 1, tests: ["*"], writes: [graded, Child]}
"""
SKIPPED = """
### BEGIN SOLUTION
def _twice(x):
    return 2 * x
def _secret(x):
    return x + 1
### END SOLUTION

def double(x):
    ### BEGIN SOLUTION
    return _twice(x)
    ### END SOLUTION

class Base:
    def value(self):
        ### BEGIN SOLUTION
        return 7
        ### END SOLUTION
"""


def solved(head, body):
    margin = " " * (4 * head.count("\n") + 4)
    return f"{head}\n{margin}### BEGIN SOLUTION\n{margin}{body}\n{margin}### END SOLUTION\n"


def stub_names(folder, code):
    files = {
        "assignments/week01_sums/assignment.yaml": MANIFEST,
        "solutions/week01_sums/calc.py": SKIPPED + code,
    }
    names = {}
    exec(stubs.generate(find_course(make_course(folder, files)).week("1"))["calc.py"], names)
    return names


def test_what_nothing_needs_is_removed(tmp_path):
    names = stub_names(tmp_path, solved("def graded(x):", "return _twice(x)"))
    assert names.keys() == {"__builtins__", "graded"}


@pytest.mark.parametrize(
    "code",
    [
        solved("def graded(x):", "return _secret(double(x))"),
        "def given(x):\n    return double(x)\n" + solved("def graded(x):", "return _secret(given(x))"),
        "FOUR = double(2)\n" + solved("def graded(x):", "return _secret(x)"),
    ],
    ids=["by a graded solution", "through a function that students get", "on import"],
)
def test_a_function_that_is_needed_comes_with_only_its_own_helpers(tmp_path, code):
    names = stub_names(tmp_path, code)
    assert names["double"](3) == 6 and "_secret" not in names


def test_the_base_of_a_graded_class_stays(tmp_path):
    names = stub_names(tmp_path, solved("class Child(Base):\n    def other(self):", "return 8"))
    assert names["Child"]().value() == 7


def test_a_helper_of_a_graded_solution_is_not_given_away(tmp_path):
    with pytest.raises(InputError, match="double uses _twice, a helper of graded"):
        stub_names(tmp_path, solved("def graded(x):", "return _twice(double(x))"))
