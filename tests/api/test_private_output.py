"""No command writes grades, links or solutions into a folder that students can read."""

import shutil

import pytest
from support import RIGHT, make_course, write

import autograder
from autograder.staff.record.database import TermRecord
from autograder.staff.workflows import authoring
from autograder.staff.workflows.demo import demo

COMMANDS = {
    "grade": lambda course, out: autograder.grade(1, course.parent / "class", out=out, course=course),
    "collect": lambda course, out: autograder.collect(1, out=out, course=course),
    "export": lambda course, out: autograder.export("canvas", 1, out=out, course=course),
    "answers": lambda course, out: autograder.export("answers", 1, out=out, course=course),
    "totals": lambda course, out: autograder.export("totals", out=out, course=course),
    "report": lambda course, out: autograder.report(out=out, course=course),
    "invite": lambda course, out: autograder.invite(out=out, course=course),
    "viva": lambda course, out: autograder.viva(1, out, course=course),
    "gradescope": lambda course, out: authoring.bundle("gradescope", "1", out, course, unconfined=False),
    "nbgrader": lambda course, out: authoring.bundle("nbgrader", "1", out, course, unconfined=False),
    "labs": lambda course, out: autograder.verify(labs=True, keep=out, course=course),
    "init": lambda course, out: authoring.init(out),
    "demo": lambda course, out: demo("1", out, course, 1),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A course with a graded week, beside its students' repository."""
    folder = write(tmp_path_factory.mktemp("private"), {"class/ann/calc.py": RIGHT})
    course = make_course(folder, {"roster.csv": f"id,repo\nann,{folder / 'class/ann'}\n"})
    autograder.verify(1, course=course, fix=True, quick=True, jobs=1)
    autograder.release(folder / "students", course=course)
    autograder.grade(1, folder / "class", course=course, jobs=1)
    return course


@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_private_is_written_into_a_students_repository(course, command):
    students = course.parent / "students"
    files, last_fact = set(students.rglob("*")), TermRecord(course).last_fact()
    with pytest.raises(autograder.InputError, match="is a students' repository, so students could read"):
        COMMANDS[command](course, students / "week01_sums" / "out")
    assert set(students.rglob("*")) == files
    assert TermRecord(course).last_fact() == last_fact


def test_a_site_is_refused_too_even_through_a_link(course, tmp_path):
    write(tmp_path, {"site/.tokengrade/site.json": "{}", "site/week/index.html": ""})
    (tmp_path / "link").symlink_to(tmp_path / "site/week")
    with pytest.raises(autograder.InputError, match="is the course's web site"):
        autograder.report(out=tmp_path / "link", course=course)
    assert not (tmp_path / "link/term.html").exists()


def test_results_that_were_copied_into_a_students_repository_get_no_new_grades(course, tmp_path):
    shutil.copytree(course.parent / "students", tmp_path / "clone")
    shutil.copytree(course / "results/week01_sums", tmp_path / "clone/results")
    with pytest.raises(autograder.InputError, match="is a students' repository"):
        autograder.export("canvas", tmp_path / "clone/results", out=tmp_path / "canvas.csv", course=course)
