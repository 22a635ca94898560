"""A week's gradebook: the results together with the instructor's files, as one row for each student."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from autograder.staff.lms.models import Person, Sender

from .about import About
from .deadlines import is_past
from .grade import Grade
from .marks import Mark
from .policy import Terms, Weeks, read_terms
from .reasons import NO_WORK, Reason
from .roster import Roster, read_roster
from .work import Work


@dataclass(frozen=True)
class CountedVersion:
    """The version that counts."""

    work: Work
    sender: Sender
    file: str = ""  # the name under which the LMS takes feedback back


@dataclass(frozen=True)
class Row:
    """One student's grade in one week, with the work that it is for."""

    person: Person
    upload: CountedVersion | None
    listed: bool  # False if there is a roster, and they could not be matched with it
    grade: Grade
    in_doubt: tuple[int, ...] = ()  # the ids of the hand-ins whose unknown time the grade depends on
    unfetched: tuple[int, ...] = ()  # the id of the attempt to fetch after which better work may have come
    other_marks: tuple[Mark, ...] = ()  # those of the versions that competed with the one that counts

    @property
    def student(self) -> str:
        return self.person.id

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def work(self) -> Work | None:
        return self.upload.work if self.upload else None

    @cached_property
    def notes(self) -> list[str]:
        """What the student is told."""
        return self._notes(without=())

    @property
    def arithmetic(self) -> list[str]:
        """The notes without the marks and the staff's comments, for pages that show those by themselves."""
        return self._notes(without=("mark", "comment", "line-comment"))

    def _notes(self, without: Collection[str]) -> list[str]:
        reasons = [reason for reason in self.grade.reasons if reason.kind not in without]
        notes = list(self.work.notes) if self.work else []
        # The text of "ungraded" is one of the work's notes, so it would be there twice.
        notes += [str(reason) for reason in reasons if reason.kind in NO_WORK - {"ungraded"}]
        notes += [str(reason) for reason in reasons if reason.role == "note"]
        return notes

    @cached_property
    def concerns(self) -> list[str]:
        return self.grade.said("hold", "concern")

    @cached_property
    def to_look_at(self) -> list[Reason]:
        """The reasons why the staff should look at this row. It is normal to wait for marks, so that is left out."""
        return [
            reason for reason in self.grade.reasons if reason.role != "note" and reason.kind != "unmarked"
        ]

    @property
    def waits_for_marks(self) -> bool:
        return any(reason.kind == "unmarked" for reason in self.grade.reasons)

    @property
    def state(self) -> str:
        """The status, in words that say why work that was graded has no score."""
        if self.grade.status != "graded" or self.grade.score is not None:
            return self.grade.status
        return "to be marked" if self.waits_for_marks and len(self.doubts) == 1 else "held"

    @property
    def doubts(self) -> list[str]:
        """Why the grade waits."""
        holds = [reason for reason in self.grade.reasons if reason.role == "hold" and reason.kind != "settle"]
        if self.grade.status == "missing":
            holds = [reason for reason in holds if reason.kind not in NO_WORK]
        return [str(reason) for reason in holds]

    @property
    def is_absent(self) -> bool:
        """Whether it is sure that they handed in no work."""
        return self.grade.status == "missing" and not self.is_held

    @property
    def is_held(self) -> bool:
        """Whether the grade waits for the staff."""
        return bool(self.doubts)

    @property
    def section(self) -> str:
        return self.person.sections[-1] if self.person.sections else ""

    @property
    def label(self) -> str:
        return f"{self.student} ({self.name})" if self.name else self.student


@dataclass
class Book:
    """The gradebook of one results folder."""

    about: About
    terms: Terms
    rows: list[Row]
    closes: datetime | None  # the last moment at which anyone can earn points; None if the policy sets none
    dropped: list[Person] = field(default_factory=list)  # they have no row
    remarks: list[str] = field(default_factory=list)

    def is_open(self, now: datetime) -> bool:
        """Whether hidden inputs could still earn someone points. A week with no due time is taken to be over."""
        if self.closes:
            return not is_past(self.closes, now)
        return bool(self.terms.due)

    @property
    def titles(self) -> tuple[str, ...]:
        return _titles(self.about, self.terms)


def _titles(about: About, terms: Terms) -> tuple[str, ...]:
    """The names that the week's column may have in an LMS."""
    return (terms.week.lms_title,) if terms.week.lms_title else (about.title, about.name)


@dataclass(frozen=True)
class Rules:
    """The files that can be read before it is known who handed in."""

    weeks: Weeks
    terms: Terms
    roster: Roster

    @classmethod
    def of(cls, about: About) -> "Rules":
        weeks = Weeks(about.weeks, about.name)
        points = {exercise.id: exercise.points for exercise in about.exercises}
        bonus = sum(exercise.points for exercise in about.exercises if exercise.bonus)
        terms = read_terms(about.sources.policy_path(), weeks, points, about.questions)
        terms = replace(terms, bonus=bonus)
        return cls(weeks, terms, read_roster(about.sources, weeks, terms, _titles(about, terms)))
