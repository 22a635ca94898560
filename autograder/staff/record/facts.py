"""The kinds of fact in the record. The names of these classes and of their fields are part of its format."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from autograder.staff.lms.models import Id
from autograder.trusted.course import Exercise
from autograder.trusted.results.notes import Note
from autograder.trusted.results.origin import LmsRecord
from autograder.trusted.results.result import Reads


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    id: int = 0  # a later fact has a higher one
    recorded: datetime = datetime.min.replace(tzinfo=UTC)
    week: str = ""  # the week's own id, which outlasts a new name or number
    folder: str = ""  # the id of the results folder, or nothing if the fact holds for all of them

    def says_the_same(self, other: "Fact | None") -> bool:
        ignored = {"id", "recorded"}
        return other is not None and self.model_dump(exclude=ignored) == other.model_dump(exclude=ignored)


class WeekSeen(Fact):
    """What a week was called. It lets the week be recognised after its folder is renamed."""

    name: str
    package: str
    title: str
    exercises: tuple[str, ...]


class NewCourse(Fact):
    """That `init` made the record together with the course, so no week was released before the record began."""


class Release(Fact):
    """The weeks that a students' repository held after `release`."""

    path: Path
    weeks: tuple[str, ...]


class RecordedFolder(Fact):
    """A folder that we write. `home` is where the record was then, so that both can be found after a move."""

    path: Path
    home: Path
    usual: bool = False  # it is the term's own place for the week, and was not named with --out


class WorkFolder(RecordedFolder):
    """A folder that `collect` writes. Here `folder` is its own id."""

    rosters: tuple[Path, ...] = ()  # unless it was the course's own


class ResultsFolder(RecordedFolder):
    """A results folder, with the week as it was last graded there. The latest of these facts holds."""

    title: str = ""
    max_score: float = 0
    exercises: tuple[Exercise, ...] = ()
    questions: dict[str, float] = {}  # the written ones, with their points
    version: str = ""  # of Tokengrade, which made the digest
    tests: str = ""  # the digest of the tests and settings that a result must have been graded with
    reads: dict[str, Reads] = {}  # what the runs read, by its digest; without any that had changed by then
    feedback: str = ""
    named: dict[str, tuple[Path, ...]] = {}  # the instructor's files that were named on the command line
    work_folders: tuple[str, ...] = ()  # the collected work that belongs here
    last_upload: int = 0  # the newest of the course server's uploads that it has taken in
    whole_class: bool = False  # False while there have only been runs with --one
    progress: Literal["new", "grading", "graded", "forgotten"] = "new"
    copy_of: tuple[str, int] | None = None  # it shares that folder's facts, up to that id

    @property
    def has_results(self) -> bool:
        return self.progress in ("grading", "graded")


class HandIn(Fact):
    """One student's files, as they came from a download, a folder or a repository."""

    name: str  # the id that its source gave, or the address of the repository
    content: str  # equal for equal code and answers
    files: str | None = None  # the digest of the code; an imported result may have come without it
    status: Literal["graded", "missing", "error"] = "graded"
    notes: tuple[Note, ...] = ()
    answers: dict[str, str] = {}
    untouched: bool = False
    attachments: dict[str, str | None] = {}  # the digest of each other file, unless it was too large to keep
    source: str = ""
    origin: LmsRecord = LmsRecord()  # with the time that an LMS gave, which holds in place of the next two
    earliest: datetime | None = None
    latest: datetime | None = None
    committed: datetime | None = None  # the date of the commit, which the student chose
    repairs: int = 0  # the hand-in that the staff changed to get these files
    may_be_old: bool = False  # this work was replaced earlier, and may have come from an old download

    @property
    def holds_work(self) -> bool:
        return self.status != "missing" and not (self.untouched and not self.answers)


class Download(Fact):
    """That a source was graded, with the hand-ins that it held for each name."""

    source: str
    home: Path | None = None  # where the record was when the source had that path
    digest: str = ""  # equal for two copies of one download
    hand_ins: dict[str, tuple[int, ...]]


class Look(Fact):
    """That a repository was fetched, or that fetching it failed."""

    repository: str
    time: datetime
    students: tuple[tuple[Id, ...], ...]  # each one's ids, of which the first is the roster's
    work_folder: str = ""
    problem: str = ""
    commit: str = ""  # nothing if the repository was empty
    continues: str = ""  # the address that the same repository had before
    may_be_followed: bool = False  # later fetches that found the same commit may not be in the record
    notes: tuple[Note, ...] = ()  # on what the repository held besides the files that were read


class Checkout(Fact):
    """The commit whose files were written into a student's folder in the work folder `folder`."""

    name: str
    commit: str
    hand_in: int
    tree: str  # a digest of the files
    stored_as: str  # the name that they get once newer files replace them


class Run(Fact):
    """What the tests found in one student's work. `result` and `evidence` are digests of stored data."""

    name: str
    content: str
    result: str
    evidence: str | None = None
    as_written: str | None = None  # the text of `results/ID.json`, if that is to stay as it was imported


class TimeSeen(Fact):
    """The version that a time in a roster belongs to."""

    hand_in: int
    time: str  # in ISO 8601, so that it is the same after a spreadsheet has written it in another way
    typed: bool  # by the instructor, and not by an LMS
    inherited: bool = False  # it is the time of the version that the staff have repaired


class MarkSeen(Fact):
    """The text that a row of marks belongs to, if the row does not say."""

    row: str
    answer: str


class Member(BaseModel):
    ids: tuple[Id, ...]
    repository: str = ""


class RosterSeen(Fact):
    """Who was on the roster. `folder` is empty for the course's own."""

    members: tuple[Member, ...]


class StaffEvent(Fact):
    who: str = ""
    why: str = ""


class Decision(StaffEvent):
    """When a version came, or that nothing came after a fetch. No `choice` takes the decision back."""

    about: int  # a hand-in or a look
    choice: Literal["earliest", "latest", "at"] | None
    at: datetime | None = None


class Confirmation(StaffEvent):
    """That stale results count, as long as the tests have this digest."""

    names: tuple[str, ...]
    tests: str


class Forgetting(StaffEvent):
    """That earlier hand-ins no longer count: those of a source, those of some names, or those of both together."""

    source: str = ""
    names: tuple[str, ...] = ()


class Import(Fact):
    """That a file of an earlier release has been read into the record."""

    what: str


class OldResults(RecordedFolder):
    """Results of an earlier version that may be a backup. They are imported only when a command names them."""


class Export(Fact):
    """That the folder's grades were exported in a format."""

    format: str
    shows: str  # the fingerprint of the grades


class Report(Fact):
    """The grades that changed when `grades.csv` was written, and the students who left it."""

    scores: dict[str, float | None]
    removed: tuple[str, ...] = ()
