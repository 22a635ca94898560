"""Bring results folders up to date with the record and the instructor's files."""

from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime

from autograder.display import counted
from autograder.errors import InputError
from autograder.staff.gradebook.book import Book
from autograder.staff.record.contents import Contents
from autograder.staff.record.facts import Confirmation, Forgetting, ResultsFolder
from autograder.staff.reports.results_files import ScoreChange, fingerprint, write_results
from autograder.staff.reports.view import View, read_stamp

from .opening import Opened, is_at, is_copy
from .term import Grades, Results, Term
from .uploads import uploads_since

ALL = "all"


@dataclass(frozen=True)
class WrittenResults:
    results: Results
    book: Book
    changes: list[ScoreChange]


def is_current(results: Results, book: Book) -> bool:
    """Whether the folder's files show these grades."""
    stamp = read_stamp(results.path)
    is_there = (results.path / "grades.csv").exists()
    return bool(is_there and stamp and stamp.shows == fingerprint(book, datetime.now(UTC)))


def forget_deleted(term: Term, folder: ResultsFolder, view: View) -> None:
    """Deleting `results/ID.json` drops that result."""
    if (deleted := view.deleted_results()) and not is_copy(term, folder, view.path):
        why = "The result was deleted from the folder."
        term.record.add(Forgetting(week=folder.week, folder=folder.folder, names=tuple(deleted), why=why))


def write_folder(term: Term, results: Results, book: Book, view: View) -> WrittenResults:
    now = datetime.now(UTC)
    results.cases.check_waivers()
    view.check()
    term.remember(results)
    if not is_current(results, book):  # so that files which are half written never look current
        view.write_stamp(term.stamp(results.folder, view.path))
    with term.record.connected():
        changes = write_results(view, results.contents, book, results.submissions, now)
    view.write_stamp(term.stamp(results.folder, view.path, fingerprint(book, now)))
    return WrittenResults(results, book, changes)


def write_other_weeks(term: Term, grades: Grades) -> list[str]:
    """Write the other weeks again whose grades have changed because they share slip days. Gives remarks."""
    remarks = []
    for results in grades.others:
        if results.folder.progress != "graded" or not is_at(results.folder, results.path):
            continue
        try:
            book = grades.book(results)
            if is_current(results, book):
                continue
            with View(results.path) as view:
                if view.deleted_results():
                    continue
                changes = write_folder(term, results, book, view).changes
            if changes:
                names = ", ".join(change.student for change in changes)
                remarks.append(f"These grades changed in {results.path}, so export it again: {names}.")
        except InputError as error:
            remarks.append(f"The slip days in {results.path} are not up to date. {error}")
    return remarks


def require_graded(term: Term, opened: Opened, *, with_todays_tests: bool = True) -> None:
    if opened.folder.progress != "graded":
        raise InputError(f"Grading into {opened.path} was stopped midway. Run the same `grade` again first.")
    if with_todays_tests and (uploads := uploads_since(term.record, opened.folder)):
        week = term.names[opened.folder.week]
        raise InputError(
            f"{opened.path} lacks {counted(len(uploads), 'hand-in')} from the course server. "
            f"Run `autograder grade {week}` first."
        )
    if with_todays_tests and term.tests_have_changed(opened.folder):
        raise InputError(
            f"The tests or settings of {term.names[opened.folder.week]} have changed since {opened.path} was graded. "
            f"Run `grade` again, or export with --confirm {ALL} to take the results as they are."
        )


def _confirm(term: Term, opened: Opened, names: Collection[str]) -> None:
    folder = opened.folder
    known = {name for name, _ in Contents(term.record, folder).runs}
    if unknown := set(names) - {ALL, *known}:
        raise InputError(f"{opened.path} holds no result called {min(unknown)}, so it cannot be confirmed.")
    confirmed = tuple(sorted(known if ALL in names else names))
    term.record.add(Confirmation(week=folder.week, folder=folder.folder, names=confirmed, tests=folder.tests))


def refresh(
    term: Term, folders: list[Opened], confirm: Collection[str] = (), *, with_todays_tests: bool = True
) -> list[WrittenResults]:
    """Write these folders again, and give their gradebooks."""
    paths = [opened.path for opened in folders]
    if repeated := [opened for opened in folders if paths.count(opened.path) > 1]:
        raise InputError(f"{term.names[repeated[0].folder.week]} is given twice.")
    with ExitStack() as stack:
        views = [stack.enter_context(View(opened.path)) for opened in folders]
        folders = [Opened(term.latest(opened.folder), opened.path) for opened in folders]
        for opened, view in zip(folders, views, strict=True):
            require_graded(term, opened, with_todays_tests=with_todays_tests and ALL not in confirm)
            view.check()
            forget_deleted(term, opened.folder, view)
            if confirm:
                _confirm(term, opened, confirm)
        grades = term.grades([term.results(*opened) for opened in folders])
        books = [grades.book(results) for results in grades.asked]
        written = [
            write_folder(term, results, book, view)
            for results, book, view in zip(grades.asked, books, views, strict=True)
        ]
    written[0].book.remarks += write_other_weeks(term, grades)
    return written
