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
class Upload:
    """The version that counts."""

    work: Work
    sender: Sender
    file: str = ""  # the name under which the LMS takes feedback back


@dataclass(frozen=True)
class Row:
    person: Person
    upload: Upload | None
    listed: bool  # False if there is a roster, and they could not be matched with it
    grade: Grade
    in_doubt: tuple[int, ...] = ()  # the hand-ins whose time the grade depends on
    unfetched: tuple[int, ...] = ()  # the look after which better work may have come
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
        plain = [str(reason) for reason in reasons if reason.kind in NO_WORK - {"ungraded"}]
        notes = [str(reason) for reason in reasons if reason.role == "note"]
        return [*(self.work.notes if self.work else ()), *plain, *notes]

    @cached_property
    def concerns(self) -> list[str]:
        return self.grade.said("hold", "concern")

    @cached_property
    def to_look_at(self) -> list[Reason]:
        """Waiting for marks is no reason to look at anyone."""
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
        return [
            str(reason) for reason in holds if self.grade.status != "missing" or reason.kind not in NO_WORK
        ]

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
    about: About
    terms: Terms
    rows: list[Row]
    closes: datetime | None  # the last moment at which anyone can earn points; None if the policy sets none
    dropped: list[Person] = field(default_factory=list)  # they have no row
    remarks: list[str] = field(default_factory=list)

    def is_open(self, now: datetime) -> bool:
        """Whether hidden inputs could still earn someone points. A week with no due time is taken to be over."""
        return not is_past(self.closes, now) if self.closes else bool(self.terms.due)

    @property
    def titles(self) -> tuple[str, ...]:
        return _titles(self.about, self.terms)


def _titles(about: About, terms: Terms) -> tuple[str, ...]:
    return (terms.week.lms_title,) if terms.week.lms_title else (about.title, about.name)


@dataclass(frozen=True)
class Rules:
    """The files that can be read before it is known who handed in."""

    weeks: Weeks
    terms: Terms
    roster: Roster

    @classmethod
    def of(cls, about: About) -> "Rules":
        weeks, points = Weeks(about.weeks, about.name), {each.id: each.points for each in about.exercises}
        terms = read_terms(about.sources.policy_path(), weeks, points, about.questions)
        terms = replace(terms, bonus=sum(each.points for each in about.exercises if each.bonus))
        return cls(weeks, terms, read_roster(about.sources, weeks, terms, _titles(about, terms)))
