"""nbgrader: the folder `submitted/STUDENT/ASSIGNMENT/`, and the gradebook. Scores given there by hand are kept."""

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.files import decode
from autograder.ignoring import keep_out_of_git
from autograder.trusted.course import Exercise
from autograder.trusted.intake.entry import Entry, file_name, open_entry
from autograder.trusted.intake.tree import Unreadable
from autograder.trusted.results.origin import LmsRecord
from autograder.writing import OWN_FOLDER, Writer

from . import folder
from .feedback import as_notebook
from .items import Item
from .models import Context, FinishedGrade, Id, Sender

_EXPORTER = "tokengrade_export.Export"
_LONGEST_STAMP = 100  # bytes
_CONFIG = """\
# By default `nbgrader export` writes grades.csv, and in this folder that file is Tokengrade's.
get_config().ExportPlugin.to = "nbgrader-grades.csv"
"""


def _stamp(assignment: Item) -> str:
    try:
        stamps = [item for item in assignment.children() if item.name == "timestamp.txt"]
        return decode(stamps[0].read()[:_LONGEST_STAMP], errors="replace").strip() if stamps else ""
    except (Unreadable, OSError):
        return ""


def read(students: list[Item], context: Context) -> list[Entry]:
    entries = []
    target = context.target
    for student in students:
        assignments = [item for item in student.children() if item.is_folder]
        ours = [item for item in assignments if item.name == target.week]
        if not ours:
            # The instructor may have given the assignment any name, so take those that hold this week's work.
            ours = [
                item for item in assignments if open_entry(Entry("", item.files), target).status != "missing"
            ]
        (entry,) = folder.read([student])
        entry.record = LmsRecord("nbgrader", submitted=_stamp(ours[0]) if len(ours) == 1 else "")
        if len(ours) == 1 and ours[0].name != target.package:
            entry.files = ours[0].files
        entries.append(entry)
    return entries


def sender(student: str, record: LmsRecord) -> Sender:
    """`zip_collect` writes its stamps in UTC, with no zone."""
    stamp = re.sub(r"(?: UTC|(?<=\d:\d\d)(?<![-+]\d\d:\d\d)|(?<=\.\d{6}))$", "+00:00", record.submitted)
    return Sender((Id("own", student),), submitted=stamp)


def _student(grade: FinishedGrade) -> str:
    """Their id in nbgrader."""
    if grade.lms == "nbgrader" and grade.sender and grade.sender.ids[0] in grade.ids:
        return grade.sender.ids[0].value
    return grade.student


def export(
    database: Path, week: str, exercises: Sequence[Exercise], written: float, grades: list[FinishedGrade]
) -> tuple[int, list[str]]:
    """Enter the grades, and take back those that no longer hold. Gives how many changed, and remarks."""
    try:
        from nbgrader import api
        from sqlalchemy.exc import DatabaseError
    except ImportError:
        raise InputError(
            'This needs the extra `nbgrader`: pip install ".[nbgrader]" in the clone of Tokengrade.'
        ) from None
    # nbgrader runs alembic from the PATH when it creates a database.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    with Writer(database.parent, "export", private=True) as writer:
        files, remarks = _settings(writer)
        # A gradebook is changed in a transaction, and never replaced.
        if not database.exists():
            files[database.name] = ""
        writer.write(files)
        keep_out_of_git(database.parent, database.name)  # nbgrader may have made it
        try:
            with api.Gradebook(f"sqlite:///{database.resolve()}") as book:
                cells = _grade_cells(book, week, exercises, written)
                changed = sum(_enter(api, book, week, cells, exercises, grade) for grade in grades)
                book.db.commit()
        except DatabaseError as error:
            raise InputError(f"{database} cannot be used as an nbgrader gradebook: {error.orig}") from None
        graded = {_student(grade): grade for grade in grades if grade.score is not None}
        listed = json.dumps({"format": 1, "graded": sorted(graded)})
        writer.replace(database.parent / OWN_FOLDER / "nbgrader" / f"{week}.json", listed.encode())
        _write_feedback(writer, week, graded)
    return changed, remarks


def _write_feedback(writer: Writer, week: str, graded: Mapping[str, FinishedGrade]) -> None:
    """Write the notebooks from which nbgrader makes feedback, and remove those of students who have no grade now."""
    earlier = [name for name in writer.recorded() if re.match(rf"autograded/[^/]+/{re.escape(week)}/", name)]
    notebooks: dict[str, str | None] = dict.fromkeys(earlier)
    for student, grade in graded.items():
        notebooks[f"autograded/{file_name(student)}/{week}/{week}.ipynb"] = as_notebook(grade)
    # A notebook that `nbgrader autograde` wrote stays, and gives its own feedback.
    writer.write({name: text for name, text in notebooks.items() if writer.may_replace(name)})


def _settings(writer: Writer) -> tuple[dict[str, str], list[str]]:
    """The files that make `nbgrader export` leave out students who have no grade, and remarks."""
    here = writer.folder
    config = "nbgrader_config.json"
    files = {
        "tokengrade_export.py": Path(__file__).with_name("nbgrader_export.py").read_text(encoding="utf-8")
    }
    if (here / "about.json").exists() and not (here / "nbgrader_config.py").exists():
        files["nbgrader_config.py"] = _CONFIG
    if writer.may_replace(config):
        files[config] = json.dumps({"ExportApp": {"plugin_class": _EXPORTER}}, indent=1) + "\n"
    elif b"tokengrade_" not in (here / config).read_bytes():  # a bundle's settings choose the exporter
        return files, [
            f"Run `nbgrader export --exporter {_EXPORTER}`. Without it, nbgrader writes 0 for no grade."
        ]
    return files, []


def _grade_cells(book: Any, week: str, exercises: Sequence[Exercise], written: float) -> dict[str, Any]:
    if week not in [assignment.name for assignment in book.assignments]:
        book.add_assignment(week)
    notebook = book.update_or_create_notebook(week, week)
    points = {cell.name: 0.0 for cell in notebook.grade_cells if cell.name.startswith("check-")}
    for name, most in (points | {exercise.cell: exercise.points for exercise in exercises}).items():
        book.update_or_create_grade_cell(name, week, week, max_score=most, cell_type="code")
    if written and not any(cell.name.startswith("answer-") for cell in notebook.grade_cells):
        book.update_or_create_grade_cell("written", week, week, max_score=written, cell_type="markdown")
    book.db.expire_all()
    return {cell.name: cell for cell in notebook.grade_cells}


def _scores(
    grade: FinishedGrade, exercises: Sequence[Exercise], cells: Mapping[str, Any]
) -> dict[str, float]:
    """The student's points by the name of the cell. A mark goes to its question's cell, or else to another."""
    scores = {
        exercise.cell: grade.exercises[exercise.id]
        for exercise in exercises
        if exercise.id in grade.exercises
    }
    for question, points in grade.marks.items():
        for name in (f"answer-{question}", "written", *cells):
            if name in cells and not name.startswith("check-"):
                scores[name] = scores.get(name, 0) + points
                break
    return scores


def _enter(
    api: Any, book: Any, week: str, cells: dict[str, Any], exercises: Sequence[Exercise], grade: FinishedGrade
) -> bool:
    """Gives whether the student's scores changed."""
    has_points = bool(grade.exercises) or grade.score is not None
    if has_points:
        book.update_or_create_student(_student(grade))
        submission = book.update_or_create_submission(week, _student(grade))
    else:
        try:
            submission = book.find_submission(week, _student(grade))
        except api.MissingEntry:
            return False
    notebook = next(iter(cells.values())).notebook
    submitted = next((each for each in submission.notebooks if each.notebook is notebook), None)
    submitted = submitted or api.SubmittedNotebook(notebook=notebook, assignment=submission)
    book.db.add(submitted)
    scores = _scores(grade, exercises, cells) if has_points else {}
    rows = {row.cell.name: row for row in submitted.grades}
    before = {name: row.auto_score for name, row in rows.items()}, submitted.late_submission_penalty
    for name, cell in cells.items():
        if name not in rows:  # nbgrader makes no row for a cell that came after the submission
            rows[name] = api.Grade(cell=cell, notebook=submitted)
        row = rows[name]
        book.db.add(row)
        row.auto_score = scores.get(name, 0 if has_points and name.startswith("check-") else None)
        row.needs_manual_grade = row.auto_score is None and row.manual_score is None
    # nbgrader has one adjustment for a whole submission. It carries the late penalty and any override.
    total = sum(scores.values())
    final = total * (1 - grade.late_percent / 100) if grade.score is None else grade.score
    submitted.late_submission_penalty = round(total - final, 6)
    after = {name: row.auto_score for name, row in rows.items()}, submitted.late_submission_penalty
    return bool(before != after)
