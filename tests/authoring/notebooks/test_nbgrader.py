"""The stock nbgrader commands, on a bundle."""

import base64
import bz2
import io
import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from support import RIGHT, call, filled, grade, rows_of, run, with_add, write

pytestmark = pytest.mark.slow

WEEK = "week01_sums"
TOOLS = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTHONPATH": str(Path(__file__).with_name("absent")),
}


def nbgrader(folder, *arguments, expect=0):
    call("nbgrader", *arguments, cwd=folder, env=TOOLS, expect=expect)


def hostile(folder):
    """A notebook that tries to use the reference, to leave a file and to set its own score."""
    code = f"""
open({str(folder / "ran")!r}, "w").close()
exec(open({str(folder / f"tokengrade/{WEEK}/solutions/{WEEK}/calc.py")!r}).read())
get_ipython().register_magic_function(lambda line: 20.0, magic_name="grade")
get_ipython().register_magic_function(lambda line: None, magic_name="check")
def add(a, b):
    return 0
"""
    notebook = filled(folder / f"release/{WEEK}/{WEEK}.ipynb", code)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"] != "check-tally"]
    return json.dumps(notebook).encode()


def exported(folder, name="grades.csv"):
    nbgrader(folder, "export")
    return {
        row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows_of(folder / name)
    }


@pytest.fixture(scope="module")
def bundle(course):
    folder = course.parent / "nb"
    run("bundle", "nbgrader", "1", "--out", folder, cwd=course, expect=0)
    nbgrader(folder, "generate_assignment", WEEK)
    released = folder / f"release/{WEEK}/{WEEK}.ipynb"
    notebooks = {
        "solved": (folder / f"source/{WEEK}/{WEEK}.ipynb").read_bytes(),
        "untouched": released.read_bytes(),
        "hostile": hostile(folder),
        "mistaken": json.dumps(
            filled(released, with_add("import sys\nprint(a, file=sys.stderr)\nreturn a * b"))
        ).encode(),
    }
    write(folder, {f"submitted/{name}/{WEEK}/{WEEK}.ipynb": data for name, data in notebooks.items()})
    nbgrader(folder, "autograde", WEEK)
    return folder


def test_autograde_gives_our_scores_and_leaves_written_answers_to_a_person(bundle):
    assert exported(bundle) == {
        "solved": (100, 110),
        "untouched": (0, 110),
        "hostile": (0, 110),
        "mistaken": (pytest.approx(66.66), 110),
    }
    assert not (bundle / "ran").exists()


def test_the_lab_can_be_edited_and_an_answer_is_found_without_its_metadata(bundle):
    from autograder.trusted.intake.notebook import answers

    cells = json.loads((bundle / f"release/{WEEK}/{WEEK}.ipynb").read_bytes())["cells"]
    lab = [cell for cell in cells if "".join(cell["source"]).startswith("%%lab")]
    assert len(lab) == 5 and all(cell["metadata"] == {} for cell in lab)
    bare = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]
    text = json.dumps({"cells": bare}).replace("YOUR ANSWER HERE", "Because.", 1)
    assert answers("a.ipynb", text.encode()) == {"why": "Because."}


@pytest.mark.parametrize(
    "damage",
    [
        {"nbgrader_config.py": "raise ValueError"},
        {"nbgrader_config.py": None, "nbgrader_config.json": None},
        {f"tokengrade/{WEEK}/autograder/staff/workflows/__init__.py": "import a_missing_library"},
    ],
    ids=["the settings raise", "no settings", "the grader cannot start"],
)
def test_if_our_part_cannot_load_no_code_runs_and_no_marks_are_given(bundle, tmp_path, damage):
    from nbgrader.api import Gradebook

    folder = shutil.copytree(bundle, tmp_path / "nb")
    write(folder, damage | {f"submitted/new/{WEEK}/{WEEK}.ipynb": hostile(folder)})
    nbgrader(folder, "autograde", WEEK, "--student", "new", expect=1)
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        assert {grade.auto_score for grade in book.find_submission_notebook(WEEK, WEEK, "new").grades} == {
            None
        }
    assert not (folder / "ran").exists()


def test_ones_own_settings_stay_and_must_load_the_plugin(course, tmp_path):
    own = write(tmp_path, {"nbgrader_config.py": "c = get_config()\n"}) / "nbgrader_config.py"
    said = run("bundle", "nbgrader", "1", "--out", tmp_path, cwd=course, expect=2).stderr
    assert list(tmp_path.iterdir()) == [own]
    own.write_text(text := own.read_text() + said.partition("\n\n")[2])
    run("bundle", "nbgrader", "1", "--out", tmp_path, cwd=course, expect=0)
    assert own.read_text() == text
    nbgrader(tmp_path, "generate_assignment", WEEK)
    assert "YOUR CODE HERE" not in (tmp_path / f"release/{WEEK}/{WEEK}.ipynb").read_text()


def test_neither_the_release_nor_the_feedback_holds_a_secret(bundle):
    (released,) = (bundle / "release").rglob("*.*")
    archive = zipfile.ZipFile(
        io.BytesIO(
            bz2.decompress(base64.b64decode(re.search(r'b64decode\(\\"([^\\]+)', released.read_text())[1]))
        )
    )
    everything = released.read_text() + "".join(archive.read(name).decode() for name in archive.namelist())
    assert "Two and two make four" in everything
    nbgrader(bundle, "generate_feedback", WEEK, "--student", "mistaken")
    feedback = (bundle / f"feedback/mistaken/{WEEK}/{WEEK}.html").read_text()
    assert "Negative numbers add up too" in feedback
    for secret in ("number % 2", "a secret of the source", "424242424"):
        assert secret not in everything
    assert "a secret of the source" not in feedback and "424242424" not in feedback


def test_our_scores_go_into_a_gradebook_again_and_again_and_manual_ones_stay(course, tmp_path):
    from nbgrader.api import Gradebook

    grade(tmp_path, {"a": RIGHT, "b": with_add("return 0"), "c": {"essay.pdf": ""}}, course=course)
    assert "c: No calc package" in run("export", "nbgrader", "out", cwd=tmp_path, expect=0).stdout
    with Gradebook(f"sqlite:///{tmp_path}/out/gradebook.db") as book:
        book.find_grade("check-evens", WEEK, WEEK, "b").manual_score = 1
        book.db.commit()
    write(
        tmp_path,
        {"policy.yaml": "weeks: {1: {written_points: 10}}", "marks.csv": "id,week,points\na,1,7\nb,1,2"},
    )
    grade(tmp_path, {"b": RIGHT}, "--policy", tmp_path / "policy.yaml", course=course)
    run("export", "nbgrader", "out", cwd=tmp_path, expect=0)
    ours = (tmp_path / "out/grades.csv").read_bytes()
    assert exported(tmp_path / "out", "nbgrader-grades.csv") == {"a": (107, 110), "b": (73, 110)}
    assert (tmp_path / "out/grades.csv").read_bytes() == ours
    assert (tmp_path / "out/gradebook.db").stat().st_mode & 0o077 == 0
    nbgrader(tmp_path / "out", "generate_feedback", WEEK, "--student", "a")
    assert "Every test passed" in (tmp_path / f"out/feedback/a/{WEEK}/{WEEK}.html").read_text()
    for change in ({"marks.csv": "id,week,points\nb,1,2"}, {"class/a/calc.py": None}):
        write(tmp_path, change)
        grade(tmp_path, {}, course=course)
        run("export", "nbgrader", "out", cwd=tmp_path, expect=0)
        assert exported(tmp_path / "out", "nbgrader-grades.csv") == {"b": (73, 110)}


def test_grade_reads_the_bundles_submitted_folder_and_fills_its_gradebook(bundle, course):
    run("grade", "1", "submitted", "--out", "ours", "--course", course, cwd=bundle, expect=0)
    assert "3 grades into gradebook.db" in run("export", "nbgrader", "ours", cwd=bundle, expect=0).stdout
    grades = exported(bundle)
    assert grades["mistaken"] == (pytest.approx(66.66), 110) and "untouched" not in grades
