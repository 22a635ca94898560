"""A whole week as one notebook: the handout, the stubs, the public checks and the lab."""

import ast
import base64
import bz2
import graphlib
import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from autograder.files import zipped
from autograder.staff.authoring.handouts import written_points
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.grading.libraries import for_students
from autograder.student.briefing import Briefing, briefing_path
from autograder.trusted.course import Course, Week
from autograder.trusted.course.declared import data_files
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.intake.notebook import END_OF_ANSWER

from .cells import Cell
from .handout import Handout
from .labs import lab_cells

# Under `grade` the notebook is imported, so this does not run.
_TOOLS = """\
# Run this cell first. It unpacks the public tests, and gives you the %check command.
if __name__ == "__main__":
    import base64, bz2, io, runpy, tempfile, zipfile

    _tools = tempfile.mkdtemp(prefix="tokengrade-")
    zipfile.ZipFile(io.BytesIO(bz2.decompress(base64.b64decode("{payload}")))).extractall(_tools)
    _kernel = runpy.run_path(_tools + "/.tokengrade/autograder/student/kernel.py")
    _kernel["install"](_tools, {week!r}, {package!r}, {allowed!r}, {options})"""

_HOW = """\
## Your code

In this notebook the package is the cells below, so pass over what the handout says of files and `pytest`.
Replace each `raise NotImplementedError`, run the cell, and then run the `%check` cell of that exercise.
`%hint EXERCISE` gives a hint.

Before you hand in this file, restart and run all cells: `%check` sees the cells that you have run, and the grader those
that are saved."""

_LAB = """\
# The lab

The lab runs on the code in your cells above, so run those first. Its code cells start with `%%lab`. Keep that line, and
put it at the top of any cell that you add to the lab. It keeps the lab's variables apart from your code, and the grader
ignores such cells. Your answers to the written questions are handed in with this notebook."""

_PICTURES = "\n\n*Colab cannot show the pictures in this text. There they appear when you run the next cell.*"


def _relative_imports(statements: list[ast.stmt]) -> list[ast.ImportFrom]:
    return [node for node in statements if isinstance(node, ast.ImportFrom) and node.level]


def flattened(files: Mapping[str, bytes]) -> dict[str, str]:
    """Each module without its imports of the others, in an order in which they can run in one namespace."""
    sources, needs = {}, {}
    for path, data in files.items():
        if not path.endswith(".py"):
            continue
        lines = data.decode().split("\n")
        tree = ast.parse(data)
        imports = _relative_imports(tree.body)
        removed = [*imports, *(node for node in tree.body if ast.unparse(node).startswith("__all__"))]
        for function in ast.walk(tree):
            if isinstance(function, ast.FunctionDef):
                removed += _relative_imports(
                    function.body[:-1]
                )  # the last stays, so that no body becomes empty
        for node in sorted(removed, key=lambda node: -node.lineno):
            del lines[node.lineno - 1 : node.end_lineno]
        name = PurePosixPath(path).stem
        needs[name] = [node.module for node in imports if node.module]
        if any(not isinstance(node, ast.Expr) for node in tree.body if node not in removed):
            sources[name] = "\n".join(lines).replace("\n\n\n\n", "\n\n\n").strip("\n")
    try:
        order = list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError:
        order = list(needs)
    return {name: sources[name] for name in order if name in sources}


def _lab(week: Week, handout: Handout) -> list[Cell]:
    """The lab's cells, marked in their text, because a cell may lose its id and its metadata."""
    cells: list[Cell] = []
    for cell in lab_cells(week):
        source = f"%%lab\n{cell.source}" if cell.kind == "code" else handout.text(cell.source, week.name)
        follows_answer = cells and cells[-1].id.startswith("answer-") and cell.kind != "code" and not cell.id
        cells.append(replace(cell, source=f"{END_OF_ANSWER}\n\n{source}" if follows_answer else source))
    return [Cell("markdown", _LAB, "lab"), *cells] if cells else []


def _lab_options(course: Course, week: Week, stub: Mapping[str, bytes], lab: list[Cell]) -> dict[str, object]:
    """The arguments of `Lab` in student/lab_kernel.py."""
    code = "\n".join(cell.source for cell in lab if cell.kind == "code")
    imported = set(re.findall(r"(?m)^\s*(?:from|import) +(\w+)", code)) - {week.package}
    return {
        "modules": [name for name in flattened(stub) if name not in (week.package, "__init__")],
        "others": {
            package: course.week(name).title
            for name, package in course.packages().items()
            if package in imported
        },
        "data": [
            path
            for path in data_files(week)
            if re.search(rf"[\"']{re.escape(path.partition('/')[0])}[\"'/]", code)
            and not path.startswith((f"{week.package}/", "tests/"))
        ],
    }


def _needed_files(week: Week, repository: Mapping[str, bytes], pictures: list[str]) -> dict[str, bytes]:
    """What `check` and the lab need of a release for this week."""
    weeks = {path.partition("/")[0] for path in repository if path.endswith("/assignment.yaml")}
    data = [path for path in data_files(week) if not path.startswith(f"{week.package}/")]

    def is_needed(path: str) -> bool:
        top, _, rest = path.partition("/")
        if top in weeks:
            return top == week.name and (
                rest.startswith(("tests/", "assignment.yaml", "README.md")) or rest in data
            )
        if top == STUDENT_KIT:
            return not rest.startswith("weeks/") or rest == f"weeks/{week.name}.json"
        if top.startswith("."):
            return False
        return bool(rest) or top.endswith(".py") or top == "requirements-labs.txt"

    needed = {
        path: content for path, content in sorted(repository.items()) if is_needed(path) or path in pictures
    }
    # Students keep the notebook that they first got, so a due time in it could never be corrected.
    path = briefing_path(week).as_posix()
    needed[path] = Briefing.model_validate_json(needed[path]).model_dump_json(exclude={"dues"}).encode()
    return needed


def _tools_cell(week: Week, needed: Mapping[str, bytes], options: Mapping[str, object]) -> Cell:
    # Many small files take less room when they are compressed together.
    payload = base64.b64encode(bz2.compress(zipped(needed, method=zipfile.ZIP_STORED))).decode()
    source = _TOOLS.format(
        payload=payload,
        week=week.name,
        package=week.package,
        allowed=list(for_students(week)),
        options=", ".join(f"{name}={value!r}" for name, value in options.items()),
    )
    return Cell("code", source, "tools", {"jupyter": {"source_hidden": True}, "cellView": "form"})


def week_cells(
    course: Course,
    week: Week,
    stub: Mapping[str, bytes],
    repository: Mapping[str, bytes],
    *,
    strict: bool = False,
) -> list[Cell]:
    """With `strict`, a check that fails is an error, as nbgrader expects."""
    handout = Handout(repository)
    readme = repository.get(f"{week.name}/README.md", f"# {week.title}".encode())
    text = handout.text(readme.decode().strip(), week.name)
    lab = _lab(week, handout)
    points = CourseSchedule(course).written_points(week)
    if strict:
        text = written_points.in_nbgrader(text, sum(cell.points or 0 for cell in lab))
    elif not written_points.counts_in_full("".join(cell.source for cell in lab), points):
        lab = [replace(cell, source=written_points.without_points(cell.source)) for cell in lab]
    pages = handout.linked_pages()
    if handout.pictures:
        text += _PICTURES
    options = {
        "strict": strict,
        "pictures": handout.pictures,
        "lab": _lab_options(course, week, stub, lab) if lab else None,
    }
    return [
        Cell("markdown", text, "handout"),
        _tools_cell(week, _needed_files(week, repository, handout.pictures), options),
        Cell("markdown", _HOW, "how"),
        *(Cell("code", source, f"code-{name}") for name, source in flattened(stub).items()),
        Cell("markdown", "## Checks", "checks"),
        *(Cell("code", f"%check {exercise.id}", exercise.cell) for exercise in week.exercises),
        *lab,
        *(replace(page, source=f"{END_OF_ANSWER}\n\n{page.source}") for page in pages),
    ]
