"""Make up a class, grade it, and mark a part of it."""

from dataclasses import replace
from pathlib import Path

from autograder.staff.authoring.demo.made_up_class import LECTURER, make_class
from autograder.staff.gradebook.book import Book
from autograder.staff.record.desk_log import Slot, SlotEdit
from autograder.staff.record.facts import Release, ResultsFolder
from autograder.staff.record.places import places
from autograder.trusted.course import Course, find_course

from .accounts import Accounts
from .arguments import Progress, silent
from .desk import Desk, HandedIn
from .file_errors import reports_file_errors
from .graders import GraderOptions
from .grading import GradedClass, grade_class
from .opening import open_term, select_one
from .results_folders import refresh
from .similarity import similar

ADDRESS = "http://127.0.0.1:8700"
_LEFT_TO_MARK = 8  # students
_START_OF_AN_ANSWER = 20  # characters


@reports_file_errors
def demo(
    week: str | None, out: Path, course: Path | None, jobs: int | None, progress: Progress = silent
) -> GradedClass:
    """Make up a class in `out/class`, and grade it into `out/graded`. By default it is for the third week."""
    opened_course = find_course(course, or_installed=True)
    chosen = opened_course.week(week or _default_week(opened_course))
    has_only_our_code, remarks = make_class(chosen, out)
    # The made-up class has a record of its own, and is on no roster of the course.
    term = open_term(opened_course, out.resolve())
    results = out.resolve() / "graded"
    for earlier in places(term.record, ResultsFolder):
        term.update(earlier, progress="forgotten")
    options = GraderOptions(jobs, unconfined=has_only_our_code)
    graded = grade_class(
        opened_course, chosen.name, out / "class", results, {}, options, home=out.resolve(), progress=progress
    )
    _mark_most(Desk([results], opened_course.root), graded.written.book)
    similar(results, course=opened_course.root)
    term, opened = select_one(results, opened_course.root)
    (written,) = refresh(term, [opened])
    written.book.remarks[:0] = remarks
    return replace(graded, written=replace(written, changes=[]))


@reports_file_errors
def demo_links(graded: GradedClass, course: Path | None) -> tuple[str, str]:
    """Open the demo's week on its course server. Gives a student's sign-in link, and the lecturer's."""
    book = graded.written.book
    term, _ = select_one(graded.written.results.path, course)
    term.record.add(Release(path=term.record.home, weeks=(term.ids[book.about.name],)))
    accounts = Accounts(term)
    accounts.remember_address(ADDRESS)
    return accounts.new_link(book.rows[0].student), accounts.new_link(LECTURER)


def _default_week(course: Course) -> str:
    """The third week, or the last one of a shorter course."""
    first_three = course.week_names()[:3]
    return first_three[-1] if first_three else "1"


def _mark_most(desk: Desk, book: Book) -> None:
    """The marks are made up too. The model answer gets every item, and one that starts like it gets the first."""
    view = desk.view(book.about.name)
    rows = [row for row in book.rows if row.grade.tests is not None][:-_LEFT_TO_MARK]
    edits = []
    for question, guide in view.guides.items():
        items = list(desk.marking(book.about.name, "").rubric(question))
        for row in rows:
            if view.desk_mark(row, question):
                continue
            assert row.work
            text = HandedIn(view, row).answer(question)
            if text == guide.answer:
                earned = items
            elif guide.answer[:_START_OF_AN_ANSWER] in text:
                earned = items[:1]
            else:
                earned = []
            comment = (
                "" if earned == items else "A made-up comment: compare your answer with the lab's results."
            )
            value = {"items": earned, "extra": 0, "answer": row.work.answer_id(question), "comment": comment}
            edits.append(SlotEdit(Slot("mark", row.student, question), value))
    for edit in edits:
        view.log.append([edit], "Made-up assistant")
