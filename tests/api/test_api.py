"""The Python API returns models, prints nothing and raises our own errors."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import RIGHT, ROOT, make_course, rows_of, snapshot, with_add, write

import autograder
from autograder.staff.authoring.release.kit import framework


def test_a_week_from_verify_to_export(tmp_path, capfd):
    course, here = make_course(tmp_path), Path.cwd()
    write(
        tmp_path,
        {
            "class/ann/calc.py": RIGHT,
            "class/bob/calc.py": with_add("return 0.5"),
            "r.csv": "id\nann\nbob\ncy",
        },
    )
    (verdict,) = autograder.verify(1, course=course, fix=True, quick=True)
    assert verdict.ok and verdict.tests == 8
    assert autograder.release(str(tmp_path / "students"), course=course).weeks == ["week01_sums"]
    results = autograder.grade(
        "calc", tmp_path / "class", out=tmp_path / "out", course=course, roster=tmp_path / "r.csv"
    )
    assert [(type(each), each.student, each.score) for each in results] == [
        (autograder.Result, "ann", 100),
        (autograder.Result, "bob", 50),
    ]
    done = autograder.export("canvas", tmp_path / "out")
    assert (done.export.count, list(done.export.left_out)) == (2, ["cy"]) and len(rows_of(done.paths[0])) == 3
    assert capfd.readouterr() == ("", "") and Path.cwd() == here


def test_grade_one_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.chdir(write(make_course(tmp_path), {"../ada/calc.py": with_add("return 0.5")}))
    before = snapshot(tmp_path), sorted(tmp_path.rglob("*"))
    result = autograder.grade_one("week01_sums", "../ada/")
    assert (result.student, result.score, result.exercises[0].tests[0].rule) == (
        "ada",
        50,
        "Two and two make four.",
    )
    assert (snapshot(tmp_path), sorted(tmp_path.rglob("*"))) == before


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: autograder.grade_one(7, "."), "no week '7'"),
        (lambda: autograder.grade(1, "nowhere", out="out"), "does not exist"),
        (lambda: autograder.export("paper", "out"), "no format 'paper'"),
        (lambda: autograder.release("assignments/course.yaml/x", course=".."), "is not a course"),
        (lambda: autograder.grade(1, "solutions", out="assignments/course.yaml/out"), "course.yaml"),
    ],
)
def test_bad_input_is_our_own_error(tmp_path, monkeypatch, call, words):
    monkeypatch.chdir(make_course(tmp_path))
    with pytest.raises(autograder.InputError, match=words):
        call()


def test_importing_the_package_loads_no_library():
    script = "import sys, autograder; print(*{'pydantic', 'pytest', 'typer', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_students_get_all_that_the_lint_contract_puts_below_the_staffs_code():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    layers = contracts[0]["layers"]
    below = {name for layer in layers[layers.index("staff") + 1 :] for name in re.findall(r"\w+", layer)}
    given = {path.split("/")[2].partition(".")[0] for path in framework()}
    assert given == below | {"__init__", "__main__", "cli", "py"}


def test_the_documented_functions_of_the_similarity_check_come_with_similar():
    script = "import autograder; autograder.similar; print(*dir(autograder.api.similarity))"
    assert {b"compare", b"stored_pairs"} <= set(
        subprocess.check_output([sys.executable, "-c", script]).split()
    )
