"""What version 0.1 wrote still opens whole. `format1` holds its output, without the copies of our own code."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import REFERENCE, append, results_in, rows_of, run, snapshot, write

GRADES = {"ann": "109", "bob": "57.6", "cy": "80", "dee": ""}


@pytest.fixture
def term(tmp_path):
    shutil.copytree(Path(__file__).with_name("format1"), tmp_path, dirs_exist_ok=True)
    about = json.loads((tmp_path / "results/about.json").read_bytes())
    about["sources"]["folder"] = str(tmp_path / "course")
    return write(tmp_path, {"results/about.json": json.dumps(about, indent=1) + "\n"})


def grades(term):
    return {row["student"]: row["score"] for row in rows_of(term / "results/grades.csv")}


def test_results_export_with_their_marks_penalty_and_override(term):
    stored, exported = results_in(term / "results"), rows_of(term / "results/canvas.csv")
    run("export", "canvas", "results", cwd=term, expect=0)
    assert grades(term) == GRADES and rows_of(term / "results/canvas.csv") == exported
    assert results_in(term / "results") == stored
    append(term / "course/overrides.csv", "dee,1,5,Late start.\n")
    run("export", "canvas", "results", cwd=term, expect=0)
    assert len(rows_of(term / "results/canvas.csv")) == len(exported) + 1


def test_the_notebook_and_the_zip_get_the_same_grades_again_and_old_pages_are_kept(term):
    append(term / "results/feedback/bob.html", "<p>A remark by hand.</p>")
    run("grade", "1", "../class", "--out", "../results", cwd=term / "course", expect=0)
    assert grades(term) == GRADES
    assert any(
        b"A remark by hand" in data for data in snapshot(term / "results/.tokengrade/replaced").values()
    )


def test_a_grade_typed_into_the_old_sheet_is_noticed(term):
    sheet = term / "results/grades.csv"
    sheet.write_text(sheet.read_text().replace("57.6", "60"))
    assert "overrides.csv" in run("export", "canvas", "results", cwd=term, expect=2).stderr
    assert grades(term)["bob"] == "60"


def test_the_course_is_fixed_and_released_into_its_students_repository(term):
    course, stub = term / "course", (term / "students/week01_sums/calc.py").read_bytes()
    write(course, {"solutions/week01_sums/calc.py": REFERENCE.replace("a, b)", "a, b=0)")})
    write(course, {"assignments/week01_sums/README.md": "A new handout."})
    os.utime(course / "assignments/week01_sums/calc.py", (0, 0))
    run("verify", "--fix", cwd=course, expect=0)
    said = run("release", "../students", cwd=course, expect=0).stdout
    assert "Released weeks: week01_sums." in said and "Kept your own" not in said
    assert (term / "students/week01_sums/README.md").read_text() == "A new handout."
    assert (term / "students/week01_sums/calc.py").read_bytes() == stub
    assert "not written yet" in run("check", cwd=term / "students", expect=1).stdout


def test_the_nbgrader_course_gets_the_confined_grader(term):
    run("bundle", "nbgrader", "1", "--out", "../nbgrader", cwd=term / "course", expect=0)
    for name in ("nbgrader_config.py", "nbgrader_config.json"):
        assert "tokengrade_nbgrader" in (term / "nbgrader" / name).read_text()


def test_a_backup_is_not_changed_and_the_week_waits_until_a_folder_is_named(term):
    course, backup = term / "course", shutil.copytree(term / "results", term / "results.before")
    before = snapshot(backup)
    assert "results.before" in run("status", cwd=course, expect=0).stdout
    assert "may be a backup" in run("export", "totals", cwd=course, expect=2).stderr
    ending = run("new-term", "old", "--first-due", "2030-01-07", cwd=course, expect=2)
    assert "may be a backup" in ending.stderr
    assert snapshot(term / "results") == before
    run("report", "../results", cwd=course, expect=0)
    assert "results.before has other results" in run("export", "totals", cwd=course, expect=0).text
    assert {row["student"]: row["total"] for row in rows_of(course / "totals.csv")} == GRADES
    assert snapshot(backup) == before
