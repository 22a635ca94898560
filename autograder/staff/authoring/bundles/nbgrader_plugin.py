"""Steps that make `nbgrader autograde` use Tokengrade's confined grader, and never a kernel.

`bundle nbgrader` copies this file into the `tokengrade` folder of an nbgrader course, beside one folder for each week.
It imports nothing of Tokengrade's. Assignments that have no such folder are left to nbgrader's own steps.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors
from nbgrader.api import Gradebook

_V4: Any = nbformat.v4
_MESSAGES = 3  # of failed tests, for each exercise

# nbgrader keeps its own gradebook, so nothing is recorded in the bundle.
_GRADE_ONE = """
import sys
from pathlib import Path

sys.modules["rfc3987_syntax"] = None  # nbformat would spend two seconds on a grammar that no notebook needs
import autograder

bundle = Path(sys.argv[1])
try:
    result = autograder.grade_one(bundle.name, sys.argv[2], course=bundle, unconfined=(bundle / "unconfined").exists())
except autograder.TokengradeError as error:
    sys.exit(str(error))
sys.stdout.buffer.write(result.model_dump_json().encode())
"""


def _bundle(resources: Any) -> Path | None:
    folder: Path = Path(__file__).with_name(resources["nbgrader"]["assignment"])
    return folder if folder.is_dir() else None


def _grade(bundle: Path, notebook: Any) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
        work = Path(folder, f"{bundle.name}.ipynb")
        work.write_text(json.dumps(notebook), encoding="utf-8")
        command = [sys.executable, "-P", "-c", _GRADE_ONE, str(bundle), str(work)]
        done = subprocess.run(
            command,
            env=os.environ | {"PYTHONPATH": str(bundle)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            raise RuntimeError(f"Tokengrade could not grade, so no marks are given.\n{done.stderr}")
    result: dict[str, Any] = json.loads(done.stdout)
    if result["status"] != "graded":
        raise RuntimeError(f"No marks are given. {' '.join(result['notes'])}")
    return result


def _outputs(exercise: dict[str, Any], notes: list[str]) -> list[Any]:
    """nbgrader reads a cell's result as its points."""
    messages = [test["message"] for test in exercise["tests"] if test["message"]]
    advice = exercise["diagnosis"] or exercise["hint"]
    text = "\n\n".join(filter(None, [*notes, advice, *messages[:_MESSAGES], *exercise.get("review", ())]))
    score = _V4.new_output(
        "execute_result", {"text/plain": repr(float(exercise["score"]))}, execution_count=None
    )
    if not text:
        return [score]
    return [_V4.new_output("stream", name="stdout", text=text), score]


class Execute(preprocessors.Execute):  # type: ignore[misc]
    def preprocess(self, notebook: Any, resources: Any = None, km: Any = None) -> Any:
        if not (bundle := _bundle(resources)):
            if notebook.metadata.get("kernelspec", {}).get("name") != "tokengrade":
                return super().preprocess(notebook, resources, km)
            raise RuntimeError(
                "This week's folder is missing from `tokengrade`. Run `autograder bundle nbgrader` again."
            )
        result = _grade(bundle, notebook)
        names = resources["nbgrader"]
        exercises = {f"check-{each['id']}".replace(".", "-"): each for each in result["exercises"]}
        notes = result["notes"][1:]  # the first says that a notebook was graded
        for cell in notebook.cells:
            marks = cell.metadata.get("nbgrader", {})
            if exercise := exercises.get(marks.get("grade_id")):
                marks.update(grade=True, solution=False, points=exercise["max_score"])
                cell.outputs = _outputs(exercise, notes if exercise["score"] < exercise["max_score"] else [])
            elif cell.cell_type == "code" and marks.get("grade"):
                raise RuntimeError(f"Tokengrade has no score for the graded cell {marks.get('grade_id')}.")
        with Gradebook(names["db_url"]) as book:  # for the cells that the student has deleted
            for name, exercise in exercises.items():
                grade = book.find_grade(name, names["notebook"], names["assignment"], names["student"])
                grade.auto_score, grade.needs_manual_grade = exercise["score"], False
            book.db.commit()
        return notebook, resources


class ClearSolutions(preprocessors.ClearSolutions):  # type: ignore[misc]
    def preprocess(self, notebook: Any, resources: Any) -> Any:
        """Each of our cells has its stubs above its solution, so nothing needs to stand in the solution's place."""
        original: dict[str, str] = self.code_stub  # type: ignore[has-type]
        self.code_stub = {"python": ""} if _bundle(resources) else original
        try:
            return super().preprocess(notebook, resources)
        finally:
            self.code_stub = original


class SaveCells(preprocessors.SaveCells):  # type: ignore[misc]
    def preprocess(self, notebook: Any, resources: Any) -> Any:
        """Record a kernel that does not exist, so that nbgrader runs nothing if it is started without these steps."""
        notebook, resources = super().preprocess(notebook, resources)
        if _bundle(resources):
            names = resources["nbgrader"]
            with Gradebook(names["db_url"]) as book:
                kernel = {"name": "tokengrade", "display_name": "Graded by Tokengrade", "language": "python"}
                book.find_notebook(names["notebook"], names["assignment"]).kernelspec = json.dumps(kernel)
                book.db.commit()
        return notebook, resources


def configure(config: Any) -> None:
    """Put these steps in the place of nbgrader's own. The steps of `autograde` are named in nbgrader_config.json."""
    from nbgrader.converters import GenerateAssignment

    exporter = Path(__file__).parents[1] / "tokengrade_export.py"  # `autograder export nbgrader` writes it
    if exporter.exists():
        config.ExportApp.plugin_class = "tokengrade_export.Export"
    ours = {preprocessors.ClearSolutions: ClearSolutions, preprocessors.SaveCells: SaveCells}
    configured = config.GenerateAssignment.get("preprocessors")
    steps = configured if isinstance(configured, list) else GenerateAssignment.preprocessors.default()
    config.GenerateAssignment.preprocessors = [ours.get(step, step) for step in steps]
