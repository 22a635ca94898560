"""Run a lab in a real kernel, on the references, and check what it claims."""

import base64
import json
import subprocess
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from textwrap import indent
from typing import Any

from autograder.errors import InputError
from autograder.files import read_package, write_files
from autograder.staff.authoring.notebooks.cells import Cell, notebook_text
from autograder.staff.authoring.notebooks.labs import lab_cells
from autograder.staff.grading.materials import shared_paths
from autograder.trusted.course import Course, Week
from autograder.writing import Writer

CELL_SECONDS = 600


def require_kernel() -> None:
    if not (find_spec("nbclient") and find_spec("ipykernel")):
        raise InputError(
            'Running labs needs the extra `labs`: pip install ".[labs]" in the clone of Tokengrade.'
        )


def _lay_out(course: Course, folder: Path) -> None:
    """Write a students' repository in which every week is solved."""
    for path in shared_paths(course.public):
        write_files(read_package(path), folder)
    for name, package in course.packages().items():
        assert course.private
        files = {"assignment.yaml": b""}
        for path in (course.private / name / package, course.private / name / f"{package}.py"):
            files |= read_package(path) if path.exists() else {}
        write_files(files, folder / name)


def execute(text: str, folder: Path, *, allow_errors: bool = False) -> tuple[Any, str | None]:
    """The notebook with its outputs, and the error that stopped it."""
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    notebook = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
    client = NotebookClient(
        notebook,
        timeout=CELL_SECONDS,
        allow_errors=allow_errors,
        resources={"metadata": {"path": str(folder)}},
    )
    try:
        client.execute(stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        cell = next(cell for cell in reversed(notebook.cells) if cell.get("execution_count"))
        return (
            notebook,
            f"{error.ename}: {error.evalue[:500]}\nin the cell\n{indent(cell.source[:500], '    ')}",
        )
    except (CellTimeoutError, DeadKernelError) as error:
        return notebook, str(error)[:500]
    return notebook, None


def run_lab(course: Course, week: Week, keep: Path | None) -> tuple[list[str], list[str]]:
    """Remarks and problems. `lab_claims.py` runs as a last cell, and sees the lab's variables."""
    assert week.private
    if not (cells := lab_cells(week)):
        return [], []
    if (claims := week.private / "lab_claims.py").exists():
        cells.append(Cell("code", claims.read_text(encoding="utf-8"), "claims"))
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as name:
        _lay_out(course, Path(name))
        notebook, error = execute(notebook_text(cells), Path(name, week.name))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    plots = [
        base64.b64decode(output.data["image/png"])
        for output in outputs
        if "image/png" in output.get("data", ())
    ]
    if keep:
        files = {f"{week.name}-{number}.png": plot for number, plot in enumerate(plots, 1)}
        with Writer(keep, "labs", private=True) as writer:
            writer.write(files | {f"{week.name}.ipynb": json.dumps(notebook).encode()})
    said = [
        line
        for output in outputs
        for line in output.get("text", "").splitlines()
        if line.startswith(("Using ", "Skipping "))
    ]
    ran = [] if error else [f"the lab ran in {time.monotonic() - start:.0f} s and drew {len(plots)} plots"]
    return [*said, *ran], [f"the lab fails:\n{error}"] if error else []
