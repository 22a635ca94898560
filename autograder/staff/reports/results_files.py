"""Write a gradebook's results, pages and `grades.csv` into its results folder."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from autograder.files import digest
from autograder.staff.gradebook.book import Book, Row
from autograder.staff.gradebook.versions import Submissions
from autograder.staff.gradebook.work import Work
from autograder.staff.record.contents import Contents
from autograder.staff.record.database import TermRecord
from autograder.staff.record.stored import result_of, result_text
from autograder.trusted.feedback.elsewhere import with_work_elsewhere
from autograder.trusted.feedback.waivers import waived
from autograder.trusted.results.result import Result

from .pages import feedback_name, feedback_page, report_page
from .sheets import grades_csv
from .view import USE_OVERRIDES, View, result_name


class ScoreChange(NamedTuple):
    student: str
    before: float | None
    now: float | None


def _remark_on_inputs(book: Book, now: datetime) -> list[str]:
    name = book.about.name
    if book.closes and book.is_open(now):
        return [
            f"Work can earn points until {book.terms.policy.local(book.closes):%Y-%m-%d %H:%M}, so feedback gives "
            "only the rules of hidden tests. Run `grade` or `export` after that to add their inputs."
        ]
    if book.terms.due and not book.closes:
        return [
            f"{name} never closes, so feedback hides the hidden tests' inputs: set `close_after_days` or `closes`."
        ]
    if not book.closes:
        return [
            f"{name} has no due or closing time, so feedback shows the hidden tests' inputs: send it when it closes."
        ]
    return []


def fingerprint(book: Book, now: datetime) -> str:
    """It changes whenever the folder's files would."""
    runs = [row.work.run.result for row in book.rows if row.work and row.work.run]
    return digest({"": ascii((grades_csv(book), runs, book.is_open(now), book.about.title)).encode()})[:16]


def shown_works(book: Book, submissions: Mapping[str, Submissions]) -> dict[str, Work]:
    """For each name, the version that `results/` shows: the one that counts, or else the newest."""
    counting = {row.work.id: row.work.content for row in book.rows if row.work}
    by_repository = {id(submissions[name].repository): content for name, content in counting.items()}
    shown = {}
    for name, handed_in in submissions.items():
        content = counting.get(name)
        if not content and handed_in.repository:  # it may count under the name of someone who shares it
            content = by_repository.get(id(handed_in.repository))
        if graded := [version.work for version in reversed(handed_in.versions) if version.work.run]:
            shown[name] = next((work for work in graded if work.content == content), graded[0])
    return shown


def shown_result(record: TermRecord, work: Work) -> Result:
    assert work.run
    return result_of(record, work.run).model_copy(update={"record": work.record})


def feedback_result(record: TermRecord, book: Book, row: Row) -> Result | None:
    """The result as the student's feedback tells it."""
    if not row.work or row.grade.tests is None:
        return None
    result = waived(shown_result(record, row.work), book.terms.week.waive)
    return with_work_elsewhere(result) if row.work.is_elsewhere else result


def _result_file(record: TermRecord, work: Work) -> bytes:
    if work.run and work.run.as_written and (imported_text := record.blob(work.run.as_written)):
        return imported_text
    return result_text(shown_result(record, work))


def write_results(
    view: View, contents: Contents, book: Book, submissions: Mapping[str, Submissions], now: datetime
) -> list[ScoreChange]:
    """Gives the grades that differ from those last written. Remarks are added to the book's."""
    record = contents.record
    writer = view.writer
    works = shown_works(book, submissions)
    wanted = {*map(result_name, works), *(feedback_name(row.student) for row in book.rows)}
    view.check(wanted)
    if contents.folder.feedback == "full":
        book.remarks += _remark_on_inputs(book, now)
    written = (name for name in writer.recorded() if name.startswith(("results/", "feedback/")))
    writer.write(dict.fromkeys(name for name in written if name not in wanted))
    for name, work in works.items():
        writer.write({result_name(name): _result_file(record, work)}, USE_OVERRIDES)
    changes = write_pages(view, contents, book, book.rows, now)
    book.remarks[:0] = writer.remarks()
    return changes


def page_names(students: Iterable[str]) -> list[str]:
    """The files that show these students' grades."""
    return ["grades.csv", "report.html", *map(feedback_name, students)]


def write_pages(
    view: View, contents: Contents, book: Book, rows: Iterable[Row], now: datetime
) -> list[ScoreChange]:
    """Write the feedback of these rows, and the class's report and sheet."""
    for row in rows:
        result = feedback_result(contents.record, book, row)
        view.writer.write(
            {feedback_name(row.student): feedback_page(book, row, result, still_open=book.is_open(now))}
        )
    view.writer.write({"grades.csv": grades_csv(book), "report.html": report_page(book)}, USE_OVERRIDES)
    before = dict(contents.reported)
    scores = {row.student: row.grade.score for row in book.rows}
    changed = {name: score for name, score in scores.items() if name not in before or before[name] != score}
    removed = tuple(before.keys() - scores.keys())
    if removed or changed:
        contents.add_report(changed, removed)
    return [ScoreChange(name, before[name], score) for name, score in changed.items() if name in before]
