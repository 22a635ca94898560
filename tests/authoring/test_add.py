"""`add` gives an exercise that works, and `verify` lists what its author has left to do."""

import pytest
from support import REFERENCE, make_course, run, snapshot, write

from autograder.errors import InputError
from autograder.staff.authoring.verify.layout import TO_DO
from autograder.staff.workflows.authoring import add_exercise

PUBLIC, PRIVATE = "assignments/week01_sums", "solutions/week01_sums"
PACKAGE = {
    f"{PUBLIC}/calc.py": None,
    f"{PRIVATE}/calc.py": None,
    f"{PRIVATE}/calc/basic.py": REFERENCE,
    f"{PRIVATE}/calc/__init__.py": 'from .basic import Tally, add, evens\n\n__all__ = ["Tally", "add", "evens"]',
}


@pytest.mark.parametrize(
    "changes, stub", [({}, "calc.py"), pytest.param(PACKAGE, "calc/total.py", marks=pytest.mark.slow)]
)
def test_verify_lists_what_is_left_and_then_passes(tmp_path, changes, stub):
    course = make_course(tmp_path, changes)
    run("add", "1", "total", "--points", "7", cwd=course, expect=0)
    assert "def total(" in (text := (course / PUBLIC / stub).read_text()) and "sum(" not in text
    assert "### `total` (7 points)" in (course / PUBLIC / "README.md").read_text()
    said = run("verify", "--fix", "--quick", "-j1", cwd=course, expect=1).text
    places = [f"{PRIVATE}/{name}" for name in (stub, "tests/test_total.py", "mistakes.yaml")]
    places += [f"{PUBLIC}/{name}" for name in ("assignment.yaml", "README.md", "tests/test_total.py")]
    assert said.count("still to do") == len(places) and all(f"{place}, line" in said for place in places)
    assert "still to do" in run("release", tmp_path / "students", cwd=course, expect=1).text
    write(course, {place: (course / place).read_bytes().replace(TO_DO.encode(), b"") for place in places})
    run("verify", "--fix", "-j1", cwd=course, expect=0)


def test_a_second_exercise_goes_after_the_first_and_comments_stay(tmp_path):
    course = make_course(tmp_path)
    manifest = course / PUBLIC / "assignment.yaml"
    manifest.write_text(manifest.read_text() + "# Students see little.\nfeedback: rule\n")
    for name in ("total", "sub_total"):
        add_exercise("1", name, 5, course)
    text = manifest.read_text()
    assert text.index("id: total") < text.index("id: sub_total")
    assert text.endswith("# Students see little.\nfeedback: rule\n")
    assert (course / PRIVATE / "mistakes.yaml").read_text().count("- id:") == 2


@pytest.mark.parametrize("name", ["evens", "class", "Big", "two words", "../up", "sum", "calc"])
def test_a_name_that_cannot_work_changes_nothing(tmp_path, name):
    before = snapshot(course := make_course(tmp_path))
    with pytest.raises(InputError, match="cannot be the name|already has"):
        add_exercise("1", name, 5, course)
    assert snapshot(course) == before


def test_a_test_file_of_that_name_is_not_replaced(tmp_path):
    before = snapshot(course := make_course(tmp_path, {f"{PRIVATE}/tests/test_total.py": "# Mine."}))
    with pytest.raises(InputError, match="test_total.py"):
        add_exercise("1", "total", 5, course)
    assert snapshot(course) == before
