"""Ten plain tests of one small module, set up for us, pytest, nbgrader and otter."""

import csv
import json
import shutil
from pathlib import Path

from meter import Cost, measure

from autograder.files import write_files
from autograder.staff.authoring.notebooks.cells import Cell, notebook_text

CODE = "def triangle(n):\n    return sum(range(n + 1))\n"
CHECKS = [f"assert triangle({n}) == {n * (n + 1) // 2}" for n in range(10)]
TESTS = "from sums import triangle\n" + "".join(
    f"def test_{n}():\n    {check}\n" for n, check in enumerate(CHECKS)
)
OTTER = Path(__file__).parents[1] / ".cache/otter/bin/otter"


def course(folder: Path) -> Path:
    files = {
        "assignments/course.yaml": "title: Ten",
        "assignments/w1/assignment.yaml": "title: Ten\npackage: sums\nexercises: [{id: all, points: 10, tests: '*'}]",
        "assignments/w1/tests/test_sums.py": TESTS,
        "solutions/w1/sums.py": CODE,
    }
    write_files({path: text.encode() for path, text in files.items()}, folder)
    return folder


def nbgrader(folder: Path, students: int) -> Cost:
    def cell(name: str, source: str, **marks: object) -> Cell:
        flags = {"schema_version": 3, "grade_id": name, "grade": False, "solution": False, "locked": False}
        return Cell("code", source, name, {"nbgrader": flags | marks})

    cells = [
        cell("code", CODE, solution=True),
        *(cell(f"t{n}", check, grade=True, points=1) for n, check in enumerate(CHECKS)),
    ]
    text = notebook_text(cells).encode()
    write_files(
        {f"{top}/w1/w1.ipynb": text for top in ("source", *(f"submitted/s{n}" for n in range(students)))},
        folder,
    )
    measure("nbgrader", "generate_assignment", "w1", cwd=folder)
    cost = measure("nbgrader", "autograde", "w1", cwd=folder)
    measure("nbgrader", "export", cwd=folder)
    rows = csv.DictReader((folder / "grades.csv").read_text().splitlines())
    assert [row["score"] for row in rows] == ["10.0"] * students
    return cost


def otter(folder: Path) -> Cost:
    """`otter run` grades one submission, so this is also the cost of each further one."""
    case = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 't{0}'\n"
    case += "@test_case(points=1)\ndef test(triangle):\n    {1}\n"
    files = {f"tests/t{n}.py": case.format(n, check) for n, check in enumerate(CHECKS)}
    files["w1.ipynb"] = notebook_text([Cell("code", CODE)])
    write_files({path: text.encode() for path, text in files.items()}, folder)
    path = {"PATH": f"{OTTER.parent}:{Path(shutil.which('sh') or '/bin/sh').parent}"}
    measure(OTTER, "generate", cwd=folder, env=path)
    cost = measure(OTTER, "run", "w1.ipynb", "--autograder", "autograder.zip", cwd=folder, env=path)
    tests = json.loads((folder / "results.json").read_text())["tests"]
    assert sum(test.get("score", 0) for test in tests) == 10
    return cost
