"""What each student may see of a published week. The server's pages and the mail both ask here."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from markupsafe import Markup

from autograder.staff.gradebook.book import Book, Row
from autograder.staff.gradebook.case import StudentCase
from autograder.staff.record.facts import ResultsFolder
from autograder.staff.record.messages import Publication, ServerAddress
from autograder.staff.reports.pages import feedback_body, feedback_page
from autograder.staff.reports.results_files import feedback_result

from .term import Grades, Results, Term
from .uploads import uploads_since

NEWER_WORK = "There is a newer hand-in. Its grade is shown when the week is published again."
_HELD = "The grade is not ready yet."
_UNMARKED = "The written answers are still to be marked."
_SLIP_DAYS = "The grade depends on the slip days of a week that is not published yet."


def publications_of(term: Term, folder: ResultsFolder) -> list[Publication]:
    """The folder's publications since it was last unpublished. The latest is in force."""
    publications = []
    for publication in term.record.facts(Publication, folder.week, folder.folder):
        if publication.shown:
            publications.append(publication)
        else:
            publications.clear()
    return publications


def covers(publications: list[Publication], case: StudentCase) -> bool:
    """Whether all the work that could count came before the last publication.

    Otherwise each new hand-in would get the hidden tests' verdict, and asking again and again gives them away.
    """
    return bool(publications) and all(
        choice.timed.version.hand_in.id < publications[-1].id for choice in case.contenders
    )


class Showing:
    """With `as_if_published`, this is what a publication now would show."""

    def __init__(
        self, term: Term, grades: Grades, results: Results, book: Book, *, as_if_published: bool = False
    ) -> None:
        self.term = term
        self.results = results
        self.book = book
        self._grades = grades
        self._as_if_published = as_if_published
        self.publications = publications_of(term, results.folder)

    @cached_property
    def is_open(self) -> bool:
        """Whether work can still earn points. A server goes on taking work for a week with no due time."""
        if not self.book.closes and self.term.record.last_of(ServerAddress):
            return True
        return self.book.is_open(datetime.now(UTC))

    @cached_property
    def _other_weeks(self) -> list[tuple[Results, list[Publication]]]:
        weeks = (*self._grades.asked, *self._grades.others)
        return [
            (results, publications_of(self.term, results.folder))
            for results in weeks
            if results.folder.week != self.results.folder.week and results.cases.terms.due
        ]

    @cached_property
    def _uploaded(self) -> set[str]:
        return {upload.student for upload in uploads_since(self.term.record, self.results.folder)}

    def _case(self, row: Row) -> StudentCase:
        return self.results.cases.cases[row.student]

    def has_ungraded_upload(self, row: Row) -> bool:
        members = self._case(row).situation.team.members
        return any(identifier.value in self._uploaded for person in members for identifier in person.ids)

    def _slip_days_are_secret(self, row: Row) -> bool:
        """Whether the student's slip days depend on a week that is not published for them.

        The days that such a week uses show which of their versions scored best, and so what its hidden tests found.
        """
        if not self._case(row).slip_days:
            return False
        due = self.book.terms.due
        looks_ahead = any(reason.kind == "slip-days-kept" for reason in row.grade.reasons)
        for other, publications in self._other_weeks:
            is_earlier = not due or (other.cases.terms.due or due) <= due
            for student in self._grades.gradebooks.students(other.cases, [row.person]):
                case = other.cases.cases[student]
                has_choice = len({choice.days for choice in case.contenders}) > 1
                if (looks_ahead or (is_earlier and has_choice)) and not covers(publications, case):
                    return True
        return False

    def withheld(self, row: Row) -> str:
        """Why the student sees no grade, in words for them. It is empty if they see it."""
        case = self._case(row)
        if not self._as_if_published and not covers(self.publications, case):
            return NEWER_WORK
        if row.is_absent and self.has_ungraded_upload(row):
            return NEWER_WORK
        if row.state == "to be marked":
            return _UNMARKED
        has_no_grade = row.grade.score is None and row.grade.status != "excused"
        is_surely_absent = row.is_absent and not case.situation.unmatched
        if row.is_held or not row.listed or (has_no_grade and not is_surely_absent):
            return _HELD
        if any(choice.days for choice in case.contenders) and self._slip_days_are_secret(row):
            return _SLIP_DAYS
        return ""

    def first_score(self, row: Row) -> float | None:
        scores = (
            publication.scores[row.student]
            for publication in self.publications
            if row.student in publication.scores
        )
        return next(scores, None)

    def _without_secrets(self, row: Row) -> Row:
        if not self._slip_days_are_secret(row):
            return row
        reasons = tuple(reason for reason in row.grade.reasons if reason.kind != "slip-days-left")
        return replace(row, grade=replace(row.grade, reasons=reasons))

    def slip_days_left(self, row: Row) -> int | None:
        """After this week, if the student's feedback says so."""
        if self.withheld(row):
            return None
        reasons = self._without_secrets(row).grade.reasons
        return next(
            (int(reason.details["left"]) for reason in reasons if reason.kind == "slip-days-left"), None
        )

    def page(self, row: Row) -> str:
        """A whole HTML file, for a student whose grade is not withheld."""
        result = feedback_result(self.term.record, self.book, row)
        return feedback_page(self.book, self._without_secrets(row), result, still_open=self.is_open)

    def body(self, row: Row) -> Markup:
        """The same, as part of another page."""
        result = feedback_result(self.term.record, self.book, row)
        return feedback_body(self.book, self._without_secrets(row), result, still_open=self.is_open)
