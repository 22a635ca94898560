"""What students hand in to the course server, and what its grading process finds."""

import threading
from typing import Literal

from autograder.trusted.results.notes import Note
from autograder.trusted.results.result import Reads

from .database import Record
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
    result: str | None = None  # the digest of stored data
    score: tuple[float, float] | None = None  # for the public tests, with their maximum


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

    def __init__(self, record: Record) -> None:
        self._record, self._lock, self._last = record, threading.Lock(), 0
        # SQLite's writers wait by sleeping for ever longer times, and newcomers pass them. Threads queue here instead.
        self.adding = threading.Lock()
        self.all: list[Upload] = []
        self.by_student: dict[str, list[Upload]] = {}
        self.checks: dict[int, UploadCheck] = {}

    def catch_up(self) -> None:
        with self._lock, self._record.reading() as database:
            for upload in self._record.facts(Upload, after=self._last):
                self.all.append(upload)
                self.by_student.setdefault(upload.student, []).append(upload)
            for check in self._record.facts(UploadCheck, after=self._last):
                self.checks[check.upload] = check
            self._last = database.execute("SELECT coalesce(max(id), 0) FROM facts").fetchone()[0]
