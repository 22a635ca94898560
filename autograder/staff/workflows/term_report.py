"""Write the term report, and explain one student's total."""

from pathlib import Path

from autograder.staff.gradebook.identity import Directory
from autograder.staff.gradebook.term import totals_of
from autograder.staff.reports.term import explanation, term_page
from autograder.writing import Writer

from .arguments import PathLike
from .file_errors import reports_file_errors
from .opening import Weeks, select
from .results_folders import refresh


@reports_file_errors
def report(results: Weeks = None, *, out: PathLike = "term.html", course: PathLike | None = None) -> Path:
    """Write the term report for these weeks or results folders, or for every week. Gives its path."""
    books = [written.book for written in refresh(*select(results, course))]
    path = Path(out, "term.html") if Path(out).is_dir() else Path(out)
    page = term_page(books, totals_of(books))
    with Writer(path.parent, "export", private=True) as writer:
        writer.write({path.name: page}, "You can name another file with --out.")
    return path


@reports_file_errors
def explain(student: str, results: Weeks = None, *, course: PathLike | None = None) -> str:
    """How a student's total is made. `student` is any of their ids, or their full name."""
    books = [written.book for written in refresh(*select(results, course))]
    totals = {total.person: total for total in totals_of(books)}
    dropped = {person.id: person for book in books for person in book.dropped}
    person = Directory([*totals, *dropped.values()]).called(student)
    return explanation(books, totals[person]) if person in totals else f"{person.id} has dropped the course."
