"""Write grades for another system, written answers to mark, or the totals of a term."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.gradebook.book import Book
from autograder.staff.gradebook.term import totals
from autograder.staff.gradebook.uploads import GradeExport, fill, finished, request_for, why_no_grade
from autograder.staff.lms import nbgrader
from autograder.staff.lms.people import read_people
from autograder.staff.lms.systems import UPLOADS, class_list
from autograder.staff.lms.uploads import LmsUpload, UploadRequest
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Export, ResultsFolder
from autograder.staff.reports.gradescope import results_json
from autograder.staff.reports.pages import feedback_name
from autograder.staff.reports.results_files import ScoreChange, fingerprint, shown_result, shown_works
from autograder.staff.reports.sheets import answers_sheet
from autograder.trusted.results.result import Result
from autograder.writing import Writer

from .arguments import PathLike, as_given, name_list, optional_path
from .file_errors import reports_file_errors
from .opening import Weeks, select
from .results_folders import WrittenResults, refresh

__all__ = ["FORMATS", "ScoreChange", "Exported", "export"]
FORMATS = (*UPLOADS, "gradescope", "nbgrader", "answers", "totals")
_FURTHER_FILES = ("-individual.csv", "-feedback.csv", "-feedback.zip")
_ELSEWHERE = "You can name another file with --out."


@dataclass(frozen=True)
class Exported:
    paths: list[Path]  # the main file first
    export: GradeExport
    changes: list[ScoreChange]  # the grades that have changed since they were last written
    new_rows: int  # how many rows differ from the file that was replaced


@reports_file_errors
def export(
    kind: str,
    results: Weeks = None,
    *,
    out: PathLike | None = None,
    template: PathLike | None = None,
    column: str | None = None,
    out_of: float | None = None,
    course: PathLike | None = None,
    confirm: str | Collection[str] = (),
) -> Exported:
    """Write the grades of a week or a results folder for another system, as `autograder export` does.

    `kind` is one of `FORMATS`. Only "totals" takes several weeks, and with none it takes all.
    """
    out = optional_path(out)
    template = optional_path(template)
    if kind not in FORMATS:
        raise InputError(f"There is no format {kind!r}, only {', '.join(FORMATS)}.")
    term, folders = select(results, course)
    if kind != "totals" and (len(folders) != 1 or not results):
        raise InputError(f"{kind} takes one week or folder at a time, as in `autograder export {kind} 1`.")
    written = refresh(term, folders, name_list(confirm))
    books = [week.book for week in written]
    changes = [change for week in written for change in week.changes]
    book = books[0]
    folder = as_given(folders[0].path)
    if kind == "nbgrader":
        here = Path() if Path("nbgrader_config.py").exists() or Path("gradebook.db").exists() else folder
        database = _destination(out, here / "gradebook.db")
        made = _to_nbgrader(book, folder, database)
        _record_export(term.record, kind, written)
        return Exported([database], made, changes, 0)
    if kind == "totals":
        made = totals(books)
    elif kind == "answers":
        made = answers_sheet(book, term.record)
    elif kind == "gradescope":
        made = GradeExport({".json": results_json(_only_result(written[0]))}, count=1)
    else:
        upload = _upload(kind, book, request_for(book, column, out_of), template)
        made = fill(book, upload, partial(_page, folder), still_open=book.is_open(datetime.now(UTC)))
    files = _files_by_path(made, out, (Path() if kind == "totals" else folder) / kind)
    _refuse_overwriting_inputs(files, books, term.record.path, template)
    main = next(iter(files))
    new_rows = min(made.count, _new_lines(main, files[main]))
    remarks = _write(files, "marks" if kind == "answers" else "changes")
    remarks += [remark for book in books for remark in book.remarks]
    made.remarks += dict.fromkeys(remarks)
    if kind != "answers":
        _record_export(term.record, kind, written)
    return Exported(list(files), made, changes, new_rows)


def current_exports(record: TermRecord, folder: ResultsFolder, book: Book) -> set[str]:
    """The formats whose last export has these grades."""
    latest = {export.format: export.shows for export in record.facts(Export, folder.week, folder.folder)}
    shows = fingerprint(book, datetime.now(UTC))
    return {kind for kind in latest if latest[kind] == shows}


def _record_export(record: TermRecord, kind: str, written: list[WrittenResults]) -> None:
    for week in written:
        folder = week.results.folder
        if kind not in current_exports(record, folder, week.book):
            shows = fingerprint(week.book, datetime.now(UTC))
            record.add(Export(week=folder.week, folder=folder.folder, format=kind, shows=shows))


def _files_by_path(made: GradeExport, out: Path | None, default_stem: Path) -> dict[Path, bytes]:
    """The main file comes first. If `out` names it, the names of the further files begin like it."""
    files: dict[Path, bytes] = {}
    for ending, content in made.files.items():
        path = _destination(out, default_stem.with_name(default_stem.name + ending))
        if path in files:
            path = path.with_name(path.stem + ending)
        files[path] = content.encode("utf-8", "replace") if isinstance(content, str) else content
    return files


def _refuse_overwriting_inputs(
    paths: Iterable[Path], books: list[Book], record: Path, template: Path | None
) -> None:
    inputs = {record.resolve()}
    if template:
        inputs.add(template.resolve())
    for book in books:
        inputs.update(path.resolve() for path in book.about.sources.paths())
    for path in paths:
        if path.resolve() in inputs:
            raise InputError(f"That would overwrite {path}, which the grades are made from. {_ELSEWHERE}")


def _new_lines(path: Path, content: bytes) -> int:
    """How many lines of the content are not in the file that it will replace."""
    old_lines = path.read_bytes().splitlines() if path.is_file() else []
    return len(set(content.splitlines()) - set(old_lines))


def _write(files: dict[Path, bytes], what_an_edit_holds: str) -> list[str]:
    """Gives remarks. The files are all in one folder."""
    main = next(iter(files))
    with Writer(main.parent, "export", private=True) as writer:
        # An earlier export's further files hold old grades, so they are deleted if this one has none.
        further = {main.stem + ending for ending in _FURTHER_FILES}.intersection(writer.recorded())
        outdated = dict.fromkeys(filter(writer.may_replace, further))
        advice = f"It may hold your {what_an_edit_holds}. {_ELSEWHERE}"
        writer.write(outdated | {path.name: content for path, content in files.items()}, advice)
    return writer.remarks()


def _only_result(written: WrittenResults) -> Result:
    works = shown_works(written.book, written.results.submissions)
    if len(works) != 1:
        raise InputError(
            "Gradescope's results are for one submission: grade with --one, into a folder of its own."
        )
    return shown_result(written.results.contents.record, *works.values())


def _page(folder: Path, student: str) -> Path:
    return folder / feedback_name(student)


def _destination(out: Path | None, default: Path) -> Path:
    if out is None:
        return default
    return out / default.name if out.is_dir() else out


def _upload(kind: str, book: Book, request: UploadRequest, template: Path | None) -> LmsUpload:
    upload = UPLOADS[kind](request)
    by_name = kind == "brightspace" and any(row.work and row.work.record.lms == kind for row in book.rows)
    if not template and (upload.NEEDS_TEMPLATE or by_name):
        rosters = (file.path for file in book.about.sources.files("roster"))
        template = next(
            (path for path in rosters if class_list(read_people(path), book.titles) or by_name), None
        )
        if not template:
            raise InputError(
                f"{upload.NAME} needs its own sheet of grades, with names. Download it, and give it with --template."
            )
    if template:
        upload.read_template(read_people(template))
    return upload


def _to_nbgrader(book: Book, folder: Path, database: Path) -> GradeExport:
    about = book.about
    rows = [row for row in book.rows if row.listed or (row.work and row.work.record.lms)]
    still_open = book.is_open(datetime.now(UTC))
    grades = [finished(row, partial(_page, folder), still_open=still_open) for row in rows]
    changed, remarks = nbgrader.export(
        database, about.name, about.exercises, book.terms.written_points, grades
    )
    entered = {row.student for row in rows if row.grade.score is not None}
    return GradeExport(
        count=len(entered),
        column=about.name,
        out_of=book.terms.max_score,
        changed=changed,
        left_out={row.label: why_no_grade(row) for row in book.rows if row.student not in entered},
        remarks=[*remarks, "`nbgrader export` in that folder shows the grades.", *book.remarks],
    )
