"""Make sheets of questions on each student's own code, and a key for the staff."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import GraderError, InputError
from autograder.staff.grading.batch import Batch
from autograder.staff.questioning.models import VivaSheet
from autograder.staff.questioning.sheets import SheetMaker
from autograder.staff.record.stored import files_of
from autograder.staff.reports.viva import key_page, sheet_page
from autograder.trusted.intake.entry import file_name
from autograder.writing import Writer

from .arguments import PathLike, Progress, silent, user
from .desk import Desk, StudentsViva, WeekView
from .file_errors import reports_file_errors
from .graders import GraderOptions, grader_for

_KEY = "key.html"


@dataclass(frozen=True)
class Vivas:
    sheets: dict[str, VivaSheet]  # of everyone who is drawn. One with no questions says why.
    without_code: list[str]  # those who could not be drawn
    failed: dict[str, str]  # those whose sheet a fault of the grader prevented, with the fault
    replaced: list[str]  # those whose earlier sheet, which may have been printed, no longer fits the key


@reports_file_errors
def viva(
    week: PathLike | int,
    out: PathLike,
    *,
    sample: int | None = None,
    students: Iterable[str] = (),
    jobs: int | None = None,
    unconfined: bool = False,
    course: PathLike | None = None,
    progress: Progress = silent,
) -> Vivas:
    """Write `ID.html` for each student who is drawn and `key.html` into `out`, and give the desk the same questions.

    `sample` draws that many by lot, and `students` adds some by their ids. With neither, everyone is drawn.
    Whoever was drawn before stays drawn, and a sheet that has a result stays as it is.
    """
    if (sample is not None and sample < 1) or (jobs is not None and jobs < 1):
        raise InputError("`sample` and `jobs` must be at least 1.")
    desk = Desk([week], course)
    (name,) = desk.folders
    view = desk.view(name)
    vivas = {row.student: StudentsViva(view, row) for row in view.book.rows}
    drawn = _drawn(view, vivas, sample, list(students))
    with Writer(Path(out), "viva", private=True, wait=False) as writer:
        writer.check([_KEY, *map(_page_name, drawn)])
        needed = [vivas[student] for student in drawn if vivas[student].needs_sheet]
        made, failed = _make_sheets(view, needed, GraderOptions(jobs, unconfined), Path(out), progress)
        if made:
            desk.marking(name, user() or "viva").draw_for_viva(made)
        sheets = {}
        for student in drawn:
            sheet = made.get(student) or vivas[student].sheet
            if sheet and student not in failed:
                sheets[student] = sheet
        _write_pages(writer, view.about.title, sheets, vivas)
    without_code = [student for student in vivas if not vivas[student].counting_code]
    replaced = []
    for student, sheet in made.items():
        earlier = vivas[student].sheet
        if earlier and earlier.questions and earlier != sheet:
            replaced.append(student)
    return Vivas(sheets, without_code, failed, replaced)


def _write_pages(
    writer: Writer, title: str, sheets: dict[str, VivaSheet], vivas: dict[str, StudentsViva]
) -> None:
    """An earlier run's page is deleted unless it is written again."""
    pages: dict[str, str | None] = dict.fromkeys(writer.completed)
    labelled_sheets = []
    for student, sheet in sheets.items():
        label = vivas[student].row.label
        labelled_sheets.append((label, sheet))
        if sheet.questions:
            pages[_page_name(student)] = sheet_page(title, label, sheet)
    pages[_KEY] = key_page(title, labelled_sheets)
    writer.write(pages)


def _page_name(student: str) -> str:
    name = f"{file_name(student)}.html"
    return f"student {name}" if name.casefold() == _KEY else name


def _lot(view: WeekView, purpose: str, student: str) -> str:
    """A random-looking text. It comes from the record's secret id, so it is the same in each run.

    No student can work it out in advance.
    """
    facts = (view.term.record.id, view.results.folder.week, purpose, student)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _drawn(view: WeekView, vivas: dict[str, StudentsViva], sample: int | None, named: list[str]) -> list[str]:
    eligible = [
        student
        for student, viva in vivas.items()
        if viva.counting_code and viva.row.grade.status != "excused"
    ]
    if unknown := [student for student in named if student not in eligible]:
        raise InputError(
            f"{view.about.name} has no graded code from {unknown[0]!r}. Give the id in grades.csv."
        )
    by_lot = sorted(eligible, key=lambda student: _lot(view, "draw", student))
    if sample is not None or named:
        by_lot = by_lot[: sample or 0]
    return sorted({*by_lot, *named, *(student for student, viva in vivas.items() if viva.sheet)})


def _make_sheets(
    view: WeekView, vivas: list[StudentsViva], options: GraderOptions, out: Path, progress: Progress
) -> tuple[dict[str, VivaSheet], dict[str, str]]:
    """The sheets, and the faults that prevented some."""
    if not vivas:
        return {}, {}
    record = view.term.record
    made, failed = {}, {}
    with grader_for(view.term.course, view.week, options, len(vivas)) as grader:
        secrets = [record.path, view.results.path, out]
        Batch(grader, secrets, unconfined=options.unconfined).require_confinement()
        (maker,) = grader.each(lambda week: SheetMaker(week, grader.grade), [view.week])

        def make(viva: StudentsViva) -> tuple[str, VivaSheet | GraderError]:
            student = viva.row.student
            if not (files := files_of(record, viva.counting_code)):
                return student, GraderError("their code was not kept, so grade it again")
            try:
                return student, maker.sheet(files, _lot(view, "calls", student))
            except GraderError as error:
                return student, error

        for done, (student, outcome) in enumerate(grader.each(make, vivas), 1):
            if isinstance(outcome, VivaSheet):
                made[student] = outcome
            else:
                failed[student] = str(outcome)
            progress(view.about.name, done, len(vivas))
    return dict(sorted(made.items())), failed
