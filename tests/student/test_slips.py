"""Slips that no test can show: changed tests, code that never runs, work in the wrong file, and hidden modules."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import RIGHT, grade, make_course, run, with_add, write

from autograder.staff.authoring.handouts import written_points
from autograder.staff.authoring.notebooks.cells import notebook_text
from autograder.staff.authoring.notebooks.labs import lab_cells
from autograder.staff.authoring.release.content import course_files
from autograder.staff.workflows.authoring import release
from autograder.student import slips
from autograder.student.briefing import read_briefing
from autograder.student.packing import lab_remark
from autograder.student.stopped_cells import forget_unfinished
from autograder.trusted.course import find_course
from autograder.trusted.intake import notebook
from autograder.trusted.intake.unreachable import unreachable

WEEK = "week01_sums"
LAB = "# %% [question] why 2\n# Why?\n\n# %% [question] how 3\n# How?\n"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slips")
    release(folder / "students", course=make_course(folder / "course"))
    return folder / "students"


@pytest.fixture
def week(released, tmp_path):
    return find_course(shutil.copytree(released, tmp_path / "own"), for_student=True).week(WEEK)


def test_changed_missing_and_added_tests_are_named_but_line_ends_are_not(week):
    tests, released = week.public / "tests", read_briefing(week).tests
    for file in tests.glob("*.py"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert slips.changed_tests(week, released) == ([], [])
    write(
        tests,
        {"test_add.py": "def test_small_numbers(): pass", "test_evens.py": None, "test_mine.py": "x = 1"},
    )
    (edited, missing), (added,) = slips.changed_tests(week, released)
    assert "test_add.py has been changed" in edited and "test_evens.py is missing" in missing
    assert "test_mine.py is not one of the course's" in added


@pytest.mark.slow
def test_a_test_that_was_edited_to_pass_does_not_pass_the_week(week):
    file = week.public / "tests/test_add.py"
    file.write_text(file.read_text().replace("== 4", "== 5"))
    write(week.public, {"calc.py": with_add("return 5")})
    said = run("check", cwd=week.public, expect=1).stdout
    assert "test_add.py has been changed" in said and "Every public test passes" not in said


@pytest.mark.parametrize(
    "body, kinds",
    [
        ("raise NotImplementedError\n    return 1", ["below_raise"]),
        ("for x in y:\n        return x\n        print(x)", ["below_return"]),
        ("return 1\n    raise NotImplementedError", []),
        ("if x:\n        return 1\n    return 2", []),
        ("return\n    yield", []),
    ],
)
def test_code_that_never_runs(body, kinds):
    found = unreachable({"a.py": f"def f():\n    {body}\n".encode()})
    assert [note.kind for note in found.values()] == kinds


@pytest.mark.slow
def test_check_finds_the_code_below_a_raise_and_in_other_files(week):
    cells = [{"cell_type": "code", "source": "def add(a, b):\n    return a + b"}]
    files = {"calc.py": with_add("raise NotImplementedError\nreturn a + b"), "calc copy.py": RIGHT}
    write(week.public, files | {"Untitled.ipynb": json.dumps({"cells": cells})})
    said = run("check", "--json", cwd=week.public, expect=1).stdout
    notes = " ".join(json.loads(said)["weeks"][0]["notes"])
    assert "Your code in add never runs" in notes
    assert f"add in {WEEK}/calc copy.py" in notes and f"add in {WEEK}/Untitled.ipynb" in notes


@pytest.mark.slow
@pytest.mark.parametrize(
    "command, place", [("autograder check", WEEK), ("autograder check", ""), ("pytest", WEEK)]
)
def test_a_file_that_hides_a_module_gives_a_message(week, command, place):
    root = week.public.parent
    write(week.public, {"calc.py": RIGHT})
    names = ["hypothesis"] if command == "pytest" else ["json", "random", "typing", "yaml"]
    write(root / place, {f"{name}.py": "x = 1\n" for name in names})
    done = subprocess.run(
        [sys.executable, "-m", *command.split()],
        cwd=root if command == "pytest" else root / place,
        env=os.environ | {"PYTHONPATH": str(root / ".tokengrade")},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert all(f"{name}.py has the name of the module" in " ".join(done.stdout.split()) for name in names)


@pytest.mark.slow
def test_grade_points_out_code_that_never_runs(tmp_path):
    results = grade(tmp_path, {"a": with_add("raise NotImplementedError\nreturn a + b"), "b": RIGHT}, "-j1")
    assert "Your code in add never runs" in " ".join(results["a"]["notes"]) and not results["b"]["notes"]


def test_only_a_change_of_the_examples_in_a_docstring_counts():
    released = {"calc:add": "Add.\n>>> add(2, 2)\n4\n"}
    code = 'def add(a, b):\n    """My words.\n\n    >>> add(2, 2)\n    {}\n    """'
    assert slips.changed_examples({"calc.py": code.format(4).encode()}, released) == []
    assert slips.changed_examples({"calc.py": code.format(5).encode()}, released) == ["add"]


@pytest.mark.parametrize(
    "points, sentence, in_lab",
    [(0, "carry no points", False), (3, "add 3 points", False), (5, "add 5 points", True)],
)
def test_handout_and_lab_follow_the_policy(tmp_path, points, sentence, in_lab):
    own = {f"assignments/{WEEK}/README.md": written_points.MARK, f"assignments/{WEEK}/lab.py": LAB}
    policy = {"policy.yaml": f"weeks:\n  1: {{written_points: {points}}}\n"} if points else {}
    course = find_course(make_course(tmp_path, own | policy))
    lab = notebook_text(lab_cells(week := course.week(WEEK)))
    write(week.public, {"lab.ipynb": lab})
    files = course_files(course, [week])
    assert sentence in files[f"{WEEK}/README.md"].decode()
    assert (b"(2 points)" in files[f"{WEEK}/lab.ipynb"]) == in_lab
    typed = files[f"{WEEK}/lab.ipynb"].replace(b"Why?", b"Why? Because.")
    assert notebook.answers("lab.ipynb", typed, notebook.cells("lab.ipynb", lab.encode())) == {
        "why": "Because."
    }


def test_submit_names_the_questions_without_an_answer(week):
    write(week.public, {"lab.py": LAB})
    lab, remarks = notebook_text(lab_cells(week)), []
    for count in range(3):
        write(week.public, {"lab.ipynb": lab.replace(notebook.PLACEHOLDER, "So.", count)})
        remarks.append(lab_remark(week))
    assert "is left out" in remarks[0] and "have no answer: how." in remarks[1] and not remarks[2]


def test_a_stopped_cell_leaves_no_half_result():
    space = {"story": "Once", "missed": {"a": 1}, "left": [], "right": {}}
    forget_unfinished("story = read()\nmissed = {}\nleft, right = [], {}\nfill()", space)
    assert space == {"story": "Once"}
