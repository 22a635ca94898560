"""What an LMS module gives and takes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from autograder.staff.formats.tables import TableLine
from autograder.trusted.intake.target import Target

# `own` is an id whose kind nobody has stated: the roster's `id` column, or the name of a folder.
# `sis` is a student number. The last three are numbers that only their own system uses.
IdKind = Literal["own", "sis", "login", "github", "email", "name", "group", "canvas", "moodle", "brightspace"]


class Id(NamedTuple):
    kind: IdKind
    value: str


class When(NamedTuple):
    """A time or an extension, as it was written. `line` is set if the instructor typed it."""

    text: str
    line: TableLine | None = None


@dataclass(frozen=True, eq=False)
class Person:
    ids: tuple[Id, ...]  # the first is the one that reports show
    name: str = ""
    group: str = ""
    submitted: When | None = None  # with no text, it says that the work was on time
    extensions: tuple[When, ...] = ()
    draft: bool = False
    sections: tuple[str, ...] = ()  # with each name that a roster gives them
    memberships: tuple[str, ...] = ()  # Moodle's groups, which may be teams or whole classes
    repo: str = ""
    dropped: bool = False
    slip_days: int | None = None  # in place of the policy's
    line: TableLine | None = None

    @property
    def id(self) -> str:
        return self.ids[0].value


@dataclass(frozen=True)
class ClassList:
    people: list[Person]
    complete: bool = True  # False for a report that lists only some of the class


@dataclass(frozen=True)
class Sender:
    """Who handed in a submission, and when, as far as the LMS says."""

    ids: tuple[Id, ...]
    name: str = ""
    submitted: str = ""
    late: bool | None = None  # for a system that says whether the work was late, but not when it came


@dataclass(frozen=True)
class Context:
    """What helps to split a download."""

    target: Target
    known: frozenset[str] = frozenset()  # the ids on the roster


@dataclass(frozen=True)
class StudentGroup:
    """Those who share a student's work, by the roster or by the LMS's download."""

    name: str
    has_one_grade: bool  # excused members do not count
    has_one_feedback: bool


@dataclass(frozen=True)
class FinishedGrade:
    student: str
    name: str
    ids: tuple[Id, ...]
    score: float | None  # None if the student is excused, or has no grade
    feedback: Path
    lms: str  # where the work came from, and its id, sender and time there
    submission: str | None
    sender: Sender | None
    exercises: dict[str, float] = field(default_factory=dict)  # empty unless the tests' result counts
    marks: dict[str, float] = field(default_factory=dict)
    summary: str = ""  # the main points of the feedback, as plain text
    file: str = ""  # what the work was called in the download
    attachment: int = 0  # Canvas's number for the work, which a group's members share
    group: StudentGroup | None = None
    is_personal: bool = False  # the grade or its feedback has an override or slip days, and not only the work
    late_percent: float = 0
    was_late: bool = False  # the version that counts was late, even if that cost nothing
    has_late_version: bool = False  # another version may have come late

    def id_of(self, *kinds: IdKind) -> Id | None:
        """The student's id of the first of these kinds that they have."""
        for kind in kinds:
            for id_ in self.ids:
                if id_.kind == kind:
                    return id_
        return None
