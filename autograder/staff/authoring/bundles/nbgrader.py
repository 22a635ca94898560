"""Pack a week as an nbgrader course folder.

nbgrader releases every file in `source/` and shows hidden tests in its feedback. So the hidden tests and the reference
lie in `tokengrade/`, beside the plugin that grades with them.
"""

import json
import re
from dataclasses import replace
from pathlib import Path

from autograder.errors import InputError
from autograder.files import read_tree
from autograder.staff.authoring.markers import MARKER, standard
from autograder.staff.authoring.notebooks.cells import Cell, notebook_text
from autograder.staff.authoring.notebooks.week_notebook import flattened, week_cells
from autograder.staff.authoring.release.repository import repository_files
from autograder.staff.grading.libraries import pinned
from autograder.staff.grading.materials import framework_files, reference_files
from autograder.trusted.course import Course, Week
from autograder.trusted.intake.notebook import answer_heading
from autograder.trusted.intake.target import Target
from autograder.writing import Writer, file_digest

from .contents import staff_files

_HOOK = """\
import os, sys
sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), "tokengrade"))
import tokengrade_nbgrader
tokengrade_nbgrader.configure(get_config())
"""
_CONFIG = f"""\
# Written by Tokengrade. Add your own settings at the end.
{_HOOK}
c = get_config()
c.CourseDirectory.root = os.path.dirname(os.path.abspath(__file__))
"""
_CONFIG_OF_0_1 = "65b478aa475735ed"  # the digest of the file that version 0.1 wrote
# nbgrader goes on with its own steps if nbgrader_config.py raises an error. It reads the JSON file all the same, and
# stops if a step that is named there cannot be imported.
_STEPS = [
    "tokengrade_nbgrader.Execute",
    "nbgrader.preprocessors.IgnorePattern",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]


def _for_nbgrader(cell: Cell, week: Week, reference: dict[str, str]) -> Cell:
    if not cell.id:  # a cell of the lab, which students may edit and which nbgrader must leave alone
        return cell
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
        solution = "\n".join(line for line in reference.pop(name, "").split("\n") if not MARKER.match(line))
        source = f"{source}\n\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
        marks |= {"solution": True, "locked": False}
    elif role == "check":
        exercise = next(listed for listed in week.exercises if listed.cell == cell.id)
        marks |= {"grade": True, "points": exercise.points}
    elif role == "answer":
        # The heading stays, since it finds the answer if the cell loses its id.
        source = f"{answer_heading(name)}\n\n### BEGIN SOLUTION\nSee the marking guide.\n### END SOLUTION"
        marks |= {"grade": True, "solution": True, "locked": False, "points": cell.points}
    return replace(cell, source=source, metadata=cell.metadata | {"nbgrader": marks})


def _settings(writer: Writer) -> dict[str, str]:
    """The configuration files to write. The instructor's own must already have what the plugin needs."""
    files = {}
    needs = []
    python_file = writer.folder / "nbgrader_config.py"
    json_file = writer.folder / "nbgrader_config.json"
    if python_file.is_file() and file_digest(python_file.read_bytes()) == _CONFIG_OF_0_1:
        writer.claim(python_file.name, python_file.read_bytes())
    if writer.may_replace(python_file.name):
        files[python_file.name] = _CONFIG
    elif "autograde_preprocessors" in (config := python_file.read_text(encoding="utf-8", errors="replace")):
        needs.append(
            f"{python_file} sets autograde_preprocessors. Move that list to {json_file}, "
            f"with {_STEPS[0]} as its Execute."
        )
    elif not re.search(r"(?m)^tokengrade_nbgrader\.configure\(", config):
        needs.append(f"Add these lines at the end of {python_file}:\n\n{_HOOK}")
    text = json.dumps({"Autograde": {"autograde_preprocessors": _STEPS}}, indent=1) + "\n"
    if writer.may_replace(json_file.name):
        files[json_file.name] = text
    elif _STEPS[0].encode() not in json_file.read_bytes():
        needs.append(f"Add this setting to {json_file}:\n\n{text}")
    if needs:
        raise InputError(
            "\n".join(["Nothing was written, because nbgrader would run students' code unconfined.", *needs])
        )
    return files


def _source_notebook(course: Course, week: Week) -> str:
    repository = repository_files(course, [week])
    reference = flattened(standard(week, reference_files(week)))
    stub = Target.of(week).stub
    cells = week_cells(course, week, stub, repository, strict=True)
    # A module that is all solution has no stub, and so no cell yet.
    first = [cell.id for cell in cells].index("how") + 1
    cells[first:first] = [
        Cell("code", "# Room for helpers.", f"code-{name}")
        for name in reference
        if name not in flattened(stub)
    ]
    return notebook_text([_for_nbgrader(cell, week, reference) for cell in cells])


def bundle(course: Course, week: Week, folder: Path, *, unconfined: bool) -> list[str]:
    """Gives remarks."""
    if folder.is_file():
        raise InputError(f"{folder} is a file. An nbgrader course is a folder.")
    text = _source_notebook(course, week)
    staff = f"tokengrade/{week.name}/"
    source = f"source/{week.name}/{week.name}.ipynb"
    materials = staff_files(course, week) | framework_files()
    if unconfined:
        materials["unconfined"] = b""
    materials["requirements.txt"] = pinned(week).encode()
    plugin = Path(__file__).with_name("nbgrader_plugin.py").read_bytes()
    with Writer(folder, "bundle", private=True, for_git=True) as writer:
        settings = _settings(writer)
        # Version 0.1 kept no record of the files of a bundle.
        if source not in writer.recorded() and (folder / staff / "assignments").is_dir():
            writer.presume([source, *read_tree(folder / staff, folder)])
        writer.write(
            {
                **dict.fromkeys(path for path in writer.recorded() if path.startswith(staff)),
                **{staff + path: data for path, data in materials.items()},
                "tokengrade/tokengrade_nbgrader.py": plugin,
                **settings,
                source: text,
            }
        )
    return writer.remarks()
