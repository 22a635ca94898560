"""Pack a week as an nbgrader course folder.

nbgrader releases every file in `source/` and shows hidden tests in its feedback. So the hidden tests and the reference
lie in `tokengrade/`, and each graded cell hides only the line that asks the grader for its points.
"""

import shutil
from dataclasses import replace
from pathlib import Path

from ..course import Course, Week
from ..errors import InputError
from ..files import write_files
from ..grading.materials import course_of_one_week, framework_files
from ..grading.rehearsal import reference_files
from ..intake.target import Target
from . import stubs
from .cells import Cell, notebook_text
from .release import repository_files
from .week_notebook import flattened, week_cells

_CONFIG = """\
import os

c = get_config()
c.CourseDirectory.root = os.path.dirname(os.path.abspath(__file__))
# Each cell has its stubs above its solution, so nothing needs to stand in the solution's place.
c.ClearSolutions.code_stub = {"python": ""}
# The first graded cell runs all of the week's tests.
c.Execute.timeout = 300
"""


def _for_nbgrader(cell: Cell, week: Week, reference: dict[str, str]) -> Cell:
    role, _, name = cell.id.partition("-")
    marks = {
        "schema_version": 3,
        "grade_id": cell.id,
        "grade": False,
        "solution": False,
        "locked": True,
        "task": False,
    }
    source = cell.source
    if role == "code":
        solution = "\n".join(
            line for line in reference.pop(name, "").split("\n") if not stubs.MARKER.match(line)
        )
        source = f"{source}\n\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
        marks |= {"solution": True, "locked": False}
    elif role == "check":
        exercise = next(each for each in week.exercises if each.cell == cell.id)
        source = f"{source}\n### BEGIN HIDDEN TESTS\n%grade {exercise.id}\n### END HIDDEN TESTS"
        marks |= {"grade": True, "points": exercise.points}
    elif role == "answer":
        source = "See the marking guide."
        marks |= {"grade": True, "solution": True, "locked": False, "points": cell.points}
    return replace(cell, source=source, metadata=cell.metadata | {"nbgrader": marks})


def bundle(course: Course, week: Week, folder: Path) -> list[str]:
    """Gives remarks. An `nbgrader_config.py` that is there already is left alone."""
    if folder.is_file():
        raise InputError(f"{folder} is a file. An nbgrader course is a folder.")
    repository, remarks = repository_files(course, [week])
    reference, stub = flattened(reference_files(week)), Target.of(week).stub
    cells = week_cells(week, stub, repository, strict=True)
    # A module that is all solution has no stub, and so no cell yet.
    first = next((index for index, cell in enumerate(cells) if cell.id.startswith("code-")), 3)
    cells[first:first] = [
        Cell("code", "# Room for helpers.", f"code-{name}")
        for name in reference
        if name not in flattened(stub)
    ]
    text = notebook_text([_for_nbgrader(cell, week, reference) for cell in cells])
    staff = folder / "tokengrade" / week.name
    if (staff / "autograder").is_dir():
        shutil.rmtree(staff)
    write_files(course_of_one_week(course, week) | framework_files(), staff)
    write_files({f"source/{week.name}/{week.name}.ipynb": text.encode()}, folder)
    if not (config := folder / "nbgrader_config.py").exists():
        config.write_text(_CONFIG, encoding="utf-8")
    elif config.read_text(encoding="utf-8") != _CONFIG:
        remarks.append(f"Kept your own {config.name}. It needs these settings:\n{_CONFIG}")
    return remarks
