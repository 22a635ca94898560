"""Students' questions about a published grade, and the staff's replies. Hold the desk's lock while you use these."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from markupsafe import Markup

from autograder.errors import InputError
from autograder.staff.gradebook.book import Row
from autograder.staff.gradebook.identity import Directory
from autograder.staff.lms.models import Id
from autograder.staff.record.database import TermRecord
from autograder.staff.record.desk_log import Conflict
from autograder.staff.record.messages import RegradeReply, RegradeRequest

from .desk import Saved, WeekView
from .showing import Showing

MAX_QUESTION, MAX_REPLY = 2000, 5000  # characters
_MOST_FOR_A_PART = 3
_MOST_IN_AN_HOUR = 10


class RegradePart(NamedTuple):
    kind: Literal["exercise", "answer"]
    id: str
    title: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


@dataclass(frozen=True)
class Thread:
    request: RegradeRequest
    replies: list[RegradeReply]


def threads_of(record: TermRecord, week: str | None = None) -> list[Thread]:
    """Each request with its replies, with the oldest first. `week` is a week's id."""
    with record.reading():
        threads = {request.id: Thread(request, []) for request in record.facts(RegradeRequest, week)}
        for reply in record.facts(RegradeReply, week):
            threads[reply.request].replies.append(reply)
    return list(threads.values())


def showing_of(view: WeekView, *, as_if_published: bool = False) -> Showing:
    return Showing(view.term, view.grades, view.results, view.book, as_if_published=as_if_published)


def row_of(view: WeekView, student: str) -> Row | None:
    if student not in view.key_of:  # the week was graded with another roster, or the id has changed
        directory = Directory(row.person for row in view.book.rows if row.listed)
        people = directory.find([Id("own", student)]).people
        if not people:
            return None
        student = people[0].id
    return view.row(view.key_of[student])


def _checked(text: str, what: str, limit: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise InputError(f"{what} is empty.")
    if len(text) > limit:
        raise InputError(f"{what} has {len(text):,} characters, and the limit is {limit:,}.")
    return text


class PublishedGrade:
    """One student's published week."""

    def __init__(self, view: WeekView, showing: Showing, row: Row) -> None:
        self._view = view
        self._showing = showing
        self._row = row
        self._record = view.term.record
        self._week = view.results.folder.week
        self.name = view.about.name
        self.title = view.about.title
        self.clock = view.clock
        self.withheld = showing.withheld(row)
        self.has_ungraded_upload = showing.has_ungraded_upload(row)
        self.score = None if self.withheld else row.grade.score
        self.first_score = showing.first_score(row)

    @classmethod
    def of(cls, view: WeekView, student: str) -> "PublishedGrade | None":
        """None unless the week is published, and has this student."""
        showing = showing_of(view)
        row = row_of(view, student)
        return cls(view, showing, row) if showing.publications and row else None

    def feedback(self) -> Markup:
        return Markup() if self.withheld else self._showing.body(self._row)

    def parts(self) -> list[RegradePart]:
        """What they can ask about."""
        about = self._view.about
        if self.withheld or self.score is None:
            return []
        parts = [
            RegradePart("exercise", exercise.id, exercise.title or exercise.id)
            for exercise in about.exercises
        ]
        if self._view.book.terms.written_points:
            parts += [RegradePart("answer", name, f"Written answer: {name}") for name in about.questions]
        return parts

    def _is_own(self, request: RegradeRequest) -> bool:
        return request.student == self._row.student or (
            request.student not in self._view.key_of and row_of(self._view, request.student) is self._row
        )

    def threads(self) -> list[Thread]:
        """A member of a group sees only what they asked themselves."""
        return [thread for thread in threads_of(self._record, self._week) if self._is_own(thread.request)]

    def ask(self, key: str, text: str) -> RegradeRequest:
        """Asking the same again gives the first request."""
        part = next((choice for choice in self.parts() if choice.key == key), None)
        if not part:
            raise InputError(self.withheld or "Choose the exercise or answer that you are asking about.")
        text = _checked(text, "Your question", MAX_QUESTION)
        with self._record.writing():
            threads = self.threads()
            earlier = [
                thread
                for thread in threads
                if thread.request.kind == part.kind and thread.request.part == part.id
            ]
            if same := next((thread.request for thread in earlier if thread.request.text == text), None):
                return same
            if any(not thread.replies for thread in earlier):
                raise InputError("You have asked about this already. You can ask again after the reply.")
            if len(earlier) >= _MOST_FOR_A_PART:
                raise InputError(
                    f"You have asked about this {_MOST_FOR_A_PART} times. Talk to the staff instead."
                )
            since = datetime.now(UTC) - timedelta(hours=1)
            if sum(thread.request.recorded > since for thread in threads) >= _MOST_IN_AN_HOUR:
                raise InputError(f"The limit is {_MOST_IN_AN_HOUR} questions in an hour. Try again later.")
            request = RegradeRequest(
                week=self._week,
                student=self._row.student,
                kind=part.kind,
                part=part.id,
                title=part.title,
                text=text,
                score=self.score,
            )
            return self._record.add(request)


class RegradeQueue:
    """One week's requests, for the staff."""

    def __init__(self, view: WeekView) -> None:
        self._view = view
        self._record = view.term.record
        self.threads = threads_of(self._record, view.results.folder.week)
        self.waiting = [thread for thread in self.threads if not thread.replies]

    def find(self, number: int) -> Thread | None:
        return next((thread for thread in self.threads if thread.request.id == number), None)

    def row(self, thread: Thread) -> Row | None:
        """None if the student has left."""
        return row_of(self._view, thread.request.student)

    def group(self, row: Row) -> list[str]:
        """The keys of the student and of those who share their grade."""
        members = self._view.results.cases.members(row.student)
        return [self._view.key_of[member] for member in members if member in self._view.key_of]

    def related(self, thread: Thread) -> list[Thread]:
        """The other requests about the same part, from this student or their group."""
        row = self.row(thread)
        members = self._view.results.cases.members(row.student) if row else []
        about = thread.request.kind, thread.request.part
        return [
            other
            for other in self.threads
            if other is not thread
            and other.request.student in members
            and (other.request.kind, other.request.part) == about
        ]

    def reply(
        self, thread: Thread, seen: int, text: str, who: str, change: Callable[[], Saved]
    ) -> Saved | None:
        """`seen` is the number of replies on the page. Gives what `change` did, or None for a repeat.

        The grade changes first. So a stop in between leaves the request waiting, and promises nothing untrue.
        """
        text = _checked(text, "The reply", MAX_REPLY)
        if any((reply.who, reply.text) == (who, text) for reply in thread.replies[seen:]):
            return None
        if seen != len(thread.replies):
            raise Conflict("Nothing was saved, because this request has a new reply. Read it first.")
        saved = change()
        request = thread.request
        self._record.add(RegradeReply(week=request.week, request=request.id, who=who, text=text))
        return saved
