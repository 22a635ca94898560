"""Make sheets of questions on each student's own code, and a key for the staff."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import GraderError, InputError
from autograder.staff.grading.batch import Batch
from autograder.staff.questioning.models import Sheet
from autograder.staff.questioning.sheets import SheetMaker
from autograder.staff.record.stored import files_of
from autograder.staff.reports.viva import key_page, sheet_page
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.intake.entry import file_name
from autograder.writing import OWN_FOLDER, Writer

from .arguments import PathLike, Progress, silent, user
from .desk import Desk, StudentsViva, WeekView
from .file_errors import reports_file_errors
from .graders import GraderOptions, grader_for

_KEY = "key.html"
_PUBLISHED = {
    f"{STUDENT_KIT}/course.yaml": "a students' repository",
    f"{OWN_FOLDER}/site.json": "the course's web site",
}


@dataclass(frozen=True)
class Vivas:
    sheets: dict[str, Sheet]  # of everyone who is drawn. One with no questions says why.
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
    _check_folder(Path(out))
    desk = Desk([week], course)
    (name,) = desk.folders
    view = desk.view(name)
    vivas = {row.student: StudentsViva(view, row) for row in view.book.rows}
    drawn = _drawn(view, vivas, sample, list(students))
    with Writer(Path(out), "viva", private=True, wait=False) as writer:
        writer.check([_KEY, *map(_page_name, drawn)])
        needed = [vivas[each] for each in drawn if vivas[each].needs_sheet]
        made, failed = (
            _made(view, needed, GraderOptions(jobs, unconfined), Path(out), progress) if needed else ({}, {})
        )
        if made:
            desk.marking(name, user() or "viva").draw_for_viva(made)
        sheets = {each: sheet for each in drawn if (sheet := made.get(each) or vivas[each].sheet)}
        sheets = {each: sheet for each, sheet in sheets.items() if each not in failed}
        labels = {each: vivas[each].row.label for each in sheets}
        pages: dict[str, str | None] = dict.fromkeys(writer.completed)
        for each, sheet in sheets.items():
            if sheet.questions:
                pages[_page_name(each)] = sheet_page(view.about.title, labels[each], sheet)
        pages[_KEY] = key_page(view.about.title, [(labels[each], sheet) for each, sheet in sheets.items()])
        writer.write(pages)
    replaced = [each for each in made if (old := vivas[each].sheet) and old.questions and old != made[each]]
    return Vivas(sheets, [each for each in vivas if not vivas[each].counting_code], failed, replaced)


def _check_folder(out: Path) -> None:
    """The next push or upload of such a folder would give the class the key and each other's solutions."""
    place = out.resolve()
    for folder in (place, *place.parents):
        for mark, what in _PUBLISHED.items():
            if (folder / mark).exists():
                raise InputError(
                    f"{folder} is {what}, so students could read the key there. Give --out a private folder."
                )


def _page_name(student: str) -> str:
    name = f"{file_name(student)}.html"
    return f"student {name}" if name.casefold() == _KEY else name


def _lot(view: WeekView, purpose: str, student: str) -> str:
    """It comes from the record's random id, so it repeats and no student can work it out in advance."""
    facts = (view.term.record.id, view.results.folder.week, purpose, student)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _drawn(view: WeekView, vivas: dict[str, StudentsViva], sample: int | None, named: list[str]) -> list[str]:
    able = [each for each, own in vivas.items() if own.counting_code and own.row.grade.status != "excused"]
    if unknown := [each for each in named if each not in able]:
        raise InputError(
            f"{view.about.name} has no graded code from {unknown[0]!r}. Give the id in grades.csv."
        )
    by_lot = sorted(able, key=lambda student: _lot(view, "draw", student))
    if sample is not None or named:
        by_lot = by_lot[: sample or 0]
    return sorted({*by_lot, *named, *(each for each, own in vivas.items() if own.sheet)})


def _made(
    view: WeekView, vivas: list[StudentsViva], where: GraderOptions, out: Path, progress: Progress
) -> tuple[dict[str, Sheet], dict[str, str]]:
    """The sheets, and the faults that prevented some."""
    record, made, failed = view.term.record, {}, {}
    with grader_for(view.term.course, view.week, where, len(vivas)) as grader:
        secrets = [record.path, view.results.path, out]
        Batch(grader, secrets, unconfined=where.unconfined).require_confinement()
        (maker,) = grader.each(lambda week: SheetMaker(week, grader.grade), [view.week])

        def make(own: StudentsViva) -> tuple[str, Sheet | GraderError]:
            student = own.row.student
            if not (files := files_of(record, own.counting_code)):
                return student, GraderError("their code was not kept, so grade it again")
            try:
                return student, maker.sheet(files, _lot(view, "calls", student))
            except GraderError as error:
                return student, error

        for done, (student, outcome) in enumerate(grader.each(make, vivas), 1):
            if isinstance(outcome, Sheet):
                made[student] = outcome
            else:
                failed[student] = str(outcome)
            progress(view.about.name, done, len(vivas))
    return dict(sorted(made.items())), failed
