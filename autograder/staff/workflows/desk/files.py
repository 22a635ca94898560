"""Keep a week's pages and `grades.csv` in step with each change, so that they are current however the desk stops."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from autograder.errors import InputError
from autograder.staff.reports.results_files import fingerprint, page_names, write_pages
from autograder.staff.reports.view import View
from autograder.staff.workflows.results_folders import is_current, write_folder

from .week import WeekView


@contextmanager
def keeping_files_current(week: WeekView, students: Collection[str]) -> Iterator[None]:
    """Make a change to these students in this block.

    Their files are removed before the change and written after it. So a desk that is killed in between leaves no
    file that is out of date. A change is saved even if the files cannot be written, and the desk then says so.
    """
    view: View | None
    with ExitStack() as stack:
        try:
            view = stack.enter_context(View(week.results.path))
            week.catch_up()
            was_current = week.is_written or is_current(week.results, week.book)
            view.writer.write(dict.fromkeys(page_names(students)))
        except (InputError, OSError) as error:
            view = None
            week.not_written = str(error)
        try:
            yield
        finally:
            changed = week.catch_up()
            if view:
                _write(week, view, {*students, *changed} if was_current else None)


def _write(week: WeekView, view: View, students: Collection[str] | None) -> None:
    """None stands for the whole folder."""
    term = week.term
    results = week.results
    now = datetime.now(UTC)
    try:
        if students is None:
            write_folder(term, results, replace(week.book, remarks=[]), view)
        else:
            rows = [week.row(week.key_of[student]) for student in students]
            with term.record.connected():
                write_pages(view, results.contents, week.book, rows, now)
            view.write_stamp(term.stamp(results.folder, view.path, fingerprint(week.book, now)))
        week.is_written = True
    except (InputError, OSError) as error:
        week.is_written = False
        week.not_written = str(error)
