"""What students hand in to the course server, and what its grading process finds."""

import threading
from typing import Literal

from autograder.trusted.results.notes import Note
from autograder.trusted.results.result import Reads

from .database import TermRecord
from .facts import Fact


class Upload(Fact):
    """Files as they were sent. `recorded` is when they came, and `data` is the digest of a zip that holds them."""

    student: str
    code: str  # on the receipt
    data: str


class UploadCheck(Fact):
    """What was found in an upload, and how the public tests went. Its sender may see all of this."""

    upload: int
    status: Literal["graded", "missing", "error"] = "graded"
    files: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # the questions that have one
    notes: tuple[Note, ...] = ()
    untouched: bool = False
    result: str | None = None  # the digest of a stored `Checked`


class UploadRun(Fact):
    """What all the tests found in an upload. `grade` uses it unless the tests have changed since."""

    upload: int
    name: str
    content: str
    result: str
    evidence: str | None = None
    reads: dict[str, Reads] = {}


class Uploads:
    """A term's uploads and their checks, in memory. Several threads may use it."""

    def __init__(self, record: TermRecord) -> None:
        self._record = record
        self._lock = threading.Lock()
        self._last = 0  # the id of the last fact that has been read
        # A writer that waits for SQLite sleeps longer after each try, so later writers can get in before it.
        # Threads that add an upload wait for this lock instead.
        self.adding = threading.Lock()
        self.by_student: dict[str, list[Upload]] = {}
        self.checks: dict[int, UploadCheck] = {}

    def catch_up(self) -> None:
        with self._lock, self._record.reading() as database:
            for upload in self._record.facts(Upload, after=self._last):
                self.by_student.setdefault(upload.student, []).append(upload)
            for check in self._record.facts(UploadCheck, after=self._last):
                self.checks[check.upload] = check
            self._last = database.execute("SELECT coalesce(max(id), 0) FROM facts").fetchone()[0]
