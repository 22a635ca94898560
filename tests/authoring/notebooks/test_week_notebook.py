"""Students who have only the week's notebook."""

import base64
import csv
import json

import pytest
from support import RIGHT, filled, grade, rows_of, run, scores, with_add, write

from autograder.staff.authoring.notebooks.cells import Cell, notebook_text
from autograder.staff.authoring.verify.lab_runs import execute
from autograder.trusted.intake.notebook import answers

pytestmark = pytest.mark.slow

WRONG = with_add("return a * b")


@pytest.fixture(scope="module")
def notebook(course):
    run("release", course.parent / "students", cwd=course, expect=0)
    return course.parent / "students/notebooks/week01_sums.ipynb"


def test_it_checks_itself_in_a_real_kernel_with_no_other_file(notebook, tmp_path):
    data = filled(notebook, RIGHT.replace("% 2 == 0", "% 2"))
    data["cells"].append(
        {
            "cell_type": "code",
            "id": "x",
            "source": "%hint add",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
    )
    ran, error = execute(json.dumps(data), tmp_path)
    said = {cell.id: "".join(output.text for output in cell.get("outputs", ())) for cell in ran.cells}
    assert "You made no prediction.\nThe result is: 4\n" in said.values()
    assert error is None and "1 of 1 tests" in said["check-add"] and "number line" in said["x"]
    assert "evens(1)" in said["check-evens"] and "pytest" not in said["check-evens"]


def code(source):
    return {"cell_type": "code", "source": source}


def test_the_lab_follows_the_students_cells_and_leaves_their_code_alone(notebook, tmp_path):
    cells = {
        cell["id"]: "".join(cell["source"])
        for cell in filled(notebook)["cells"]
        if cell["cell_type"] == "code"
    }
    lab = [source.replace("= None  #", "= 5  #") for source in cells.values() if source.startswith("%%lab")]
    elsewhere = """%%lab
import inspect, pathlib, subprocess, sys
folder = pathlib.Path(inspect.getfile(sys.modules["calc"])).parents[1]
print(subprocess.check_output([sys.executable, "-c", "import calc; print(calc.add(3, 4))"], cwd=folder, text=True))"""
    steps = [
        "import sys; sys.modules['google.colab'] = sys",
        cells["tools"].replace("'others': {}", "'others': {'shapes': 'Geometry'}"),
        cells["code-calc"],
        *lab,
        RIGHT,
        *lab[-2:],
        "%check evens",
        elsewhere,
        "%%lab\nfrom shapes import area",
        "%%lab\narea(1)",
    ]
    ran, error = execute(notebook_text([Cell("code", source) for source in steps]), tmp_path)
    said = "".join(output.get("text", "") for cell in ran.cells for output in cell.outputs)
    assert error is None and "<svg" in ran.cells[1].outputs[0].data["image/svg+xml"]
    for words in (
        "add is not written yet.",
        "This needs four from a cell of the lab above, which is waiting for add.",
        "You predicted: 5\nThe result is: 4\nThe difference is 1.",
        "3 of 3 tests",
        "\n7\n",
        "needs your package shapes from another week (Geometry)",
        "which needs the package shapes.",
    ):
        assert words in said


def test_the_handout_needs_no_other_file(notebook):
    handout, *_, primer = ("".join(cell["source"]) for cell in filled(notebook)["cells"])
    picture = base64.b64encode((notebook.parents[1] / "week01_sums/images/line.svg").read_bytes()).decode()
    assert f'<img alt="A &quot;number&quot; line" src="data:image/svg+xml;base64,{picture}">' in handout
    assert (
        "the primer (at the end of this notebook), the tests and [a book](https://example.org/book)"
        in handout
    )
    assert "`table[0](x)`" in handout and primer.endswith("Numbers can be added.")


def test_answers_are_found_when_the_cells_have_lost_their_ids(notebook):
    cells = filled(notebook, why="It is the same.", zero="Nothing.")["cells"]
    bare = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]
    assert answers("a.ipynb", json.dumps({"cells": bare}).encode()) == {
        "why": "It is the same.",
        "zero": "Nothing.",
    }


def test_it_scores_what_the_same_code_scores_as_a_package(notebook, course, tmp_path):
    cells, stub = (
        filled(notebook, WRONG)["cells"],
        next(c for c in filled(notebook)["cells"] if c["id"] == "code-calc"),
    )
    every_line = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    forms = {
        "as-released": cells,
        "no-metadata": [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells],
        "repeated": cells + cells,
        "stub-left-below": [*cells, stub],
        "merged": [code(every_line)],
        "out-of-order": [
            code(WRONG.replace("class Tally:", "class Tally(Base):")),
            code("class Base: pass"),
            code("1 / 0"),
        ],
    }
    submissions = {
        name: {"Copy of week01_sums.ipynb": json.dumps({"cells": own})} for name, own in forms.items()
    }
    submissions["beside-the-untouched"] = submissions["as-released"] | {
        "week01_sums.ipynb": notebook.read_bytes()
    }
    results = grade(
        tmp_path,
        submissions | {"package": WRONG, "untouched": {"a.ipynb": notebook.read_bytes()}},
        course=course,
    )
    assert results.pop("untouched")["score"] == 0
    assert [scores(result) for result in results.values()] == [{"add": 16.66, "evens": 30, "tally": 20}] * 8


def test_written_answers_are_gathered_by_question_and_their_marks_reach_the_grade(notebook, course, tmp_path):
    students = notebook.parents[1]
    lab = json.dumps(
        filled(students / "week01_sums/lab.ipynb", why="=Both ways,\nthe same.", zero="Nothing.")
    )
    write(students / "week01_sums", {"lab.ipynb": lab.encode(), "calc.py": RIGHT})
    run("submit", "1", cwd=students, expect=0)
    handed_in = {
        "a": {"a.zip": (students / "week01_sums.zip").read_bytes()},
        "b": {"b.ipynb": json.dumps(filled(notebook, WRONG, why="Hm."))},
    }
    grade(tmp_path, handed_in, course=course)
    run("export", "answers", "out", cwd=tmp_path, expect=0)
    header, *rows = csv.reader((sheet := tmp_path / "out/answers.csv").open(encoding="utf-8-sig", newline=""))
    assert [(row[0], row[2], row[3], row[4]) for row in rows] == [
        ("a", "why", "'=Both ways,\nthe same.", ""),
        ("b", "why", "Hm.", ""),
        ("a", "zero", "Nothing.", ""),
        ("b", "zero", "", "0"),
    ]
    with sheet.open("w", newline="") as file:
        csv.writer(file).writerows([header, *([*row[:4], row[4] or "3.5", *row[5:]] for row in rows)])
    assert "your marks" in run("export", "answers", "out", cwd=tmp_path, expect=2).stderr
    write(tmp_path, {"policy.yaml": "weeks: {1: {written_points: 10}}"})
    grade(tmp_path, {}, "--marks", sheet, "--policy", tmp_path / "policy.yaml", course=course)
    assert [(row["score"], row["max_score"]) for row in rows_of(tmp_path / "out/grades.csv")] == [
        ("107", "110"),
        ("70.16", "110"),
    ]
