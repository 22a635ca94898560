"""What a student may be told of the slip days that a graded week uses."""

import threading
from contextlib import suppress
from typing import NamedTuple

from autograder.errors import InputError
from autograder.staff.gradebook.book import Book
from autograder.staff.gradebook.grade import is_settled
from autograder.staff.gradebook.identity import Directory
from autograder.staff.lms.models import Id
from autograder.staff.workflows.opening import folder_of_week
from autograder.staff.workflows.showing import Showing, publications_of
from autograder.staff.workflows.term import Grades, Term


class SlipDayUse(NamedTuple):
    days: frozenset[int] = frozenset()  # how late each version is that could count
    is_settled: bool = False  # the week is excused or has a fixed score, and so uses none
    left: int | None = None  # after this week, if the student's published feedback says so
    last_upload: int = 0  # later uploads are not part of this


class GradedWeeks:
    """It keeps the term's grades until a fact, an event or a file changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stamp: object = None
        self._grades = Grades([])
        self._people: dict[str, Directory] = {}
        self._books: dict[str, Book] = {}

    def _read(self, term: Term) -> None:
        with term.record.reading() as database:
            last_event = database.execute("SELECT max(id) FROM events").fetchone()[0]
            stamp = term, term.record.last_fact(), last_event
        if stamp == self._stamp:
            return
        loaded = []
        for name in term.ids:
            with suppress(InputError):  # `status` reports it
                if opened := folder_of_week(term, name):
                    loaded.append(term.results(*opened))
        self._stamp = stamp
        self._grades = Grades(loaded)
        self._books.clear()
        self._people = {
            results.cases.about.name: Directory(case.person for case in results.cases.cases.values())
            for results in loaded
        }

    def slip_days(self, term: Term, week: str, student: str) -> SlipDayUse:
        with self._lock:
            self._read(term)
            results = next(
                (results for results in self._grades.asked if results.cases.about.name == week), None
            )
            if not results or not (people := self._people[week].find([Id("own", student)]).people):
                return SlipDayUse()
            case = results.cases.cases[people[0].id]
            left = None
            if publications_of(term, results.folder):
                if week not in self._books:
                    self._books[week] = self._grades.book(results)
                showing = Showing(term, self._grades, results, self._books[week])
                left = showing.slip_days_left(self._grades.gradebooks.row(results.cases, case.person.id))
            days = frozenset(
                day for choice in case.contenders for day in (choice.days, choice.timed.last_day)
            )
            return SlipDayUse(days, is_settled(case.overrides), left, results.folder.last_upload)
