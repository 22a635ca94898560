"""The server's grading process. It takes the uploads that have no run, so after a kill it goes on where it stopped."""

import os
import sys
import threading
import time
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from autograder.errors import GraderError, InputError
from autograder.staff.grading.pool import default_jobs
from autograder.staff.record.database import TermRecord, blob_digest
from autograder.staff.record.stored import evidence_text, hand_in_of, result_text
from autograder.staff.record.uploads import Upload, UploadCheck, UploadRun
from autograder.staff.workflows.graders import GraderOptions
from autograder.staff.workflows.term import Term
from autograder.staff.workflows.uploads import entry_of
from autograder.student.checking import as_checked
from autograder.trusted.course import Week, find_course
from autograder.trusted.intake.entry import open_entry
from autograder.trusted.intake.submission import Submission
from autograder.trusted.results.result import Result

from .engine import Engine
from .queue import BUDGETS, LANES, Lane, UploadQueue

_POLL_SECONDS = 0.05
_LOOK_AGAIN_SECONDS = 2  # for changes to the tests
_RETRY_SECONDS = 10
_IDLE_SECONDS = 3600  # after which a week's processes end


@dataclass
class _Week:
    lock: threading.Lock = field(default_factory=threading.Lock)
    engine: Engine | None = None
    problem: str = ""
    checked_at: float = -float("inf")  # when the tests were last checked for changes


def _pack(data: bytes, blobs: dict[str, bytes]) -> str:
    """Put the data into `blobs` as the record stores it, and give its digest."""
    digest = blob_digest(data)
    blobs[digest] = zlib.compress(data, 1)
    return digest


class Grading:
    def __init__(self, root: Path, home: Path, options: GraderOptions) -> None:
        self._root = root
        self._record = TermRecord(home)
        self._options = options
        jobs = options.jobs or default_jobs()
        half = max(1, jobs // 2)
        self._lanes: dict[Lane, int] = {"quick": jobs, "medium": half, "slow": half, "full": jobs}
        self._queue = UploadQueue(jobs)
        self._lock = threading.Lock()
        self._weeks: dict[str, _Week] = {}
        self._users: dict[Engine, int] = {}  # how many runs each has now
        self._names: dict[str, str] = {}  # of the weeks, by their ids
        self._saving = threading.Lock()
        self._is_stopping = False

    def run(self) -> None:
        """Until `stop` is called."""
        for lane, threads in self._lanes.items():
            for _ in range(threads):
                threading.Thread(target=self._work, args=[lane], daemon=True).start()
        with self._record.reading():
            checks = {check.upload: check for check in self._record.facts(UploadCheck)}
            finished = {run.upload for run in self._record.facts(UploadRun)}
        last = 0
        while not self._is_stopping:
            for upload in self._record.facts(Upload, after=last):
                last = upload.id
                if upload.id not in checks:
                    self._queue.add("quick", upload)
                elif checks[upload.id].status == "graded" and upload.id not in finished:
                    self._queue.add("full", upload)
            self._close_unused()
            time.sleep(_POLL_SECONDS)

    def _work(self, lane: Lane) -> None:
        while upload := self._queue.take(lane):
            seconds = 0.0
            try:
                with self._engine(upload.week) as engine:
                    start = time.monotonic()
                    following = self._step(lane, upload, engine)
                    seconds = time.monotonic() - start
                if following:
                    self._queue.add(following, upload)
            except InputError as error:  # the week, the cluster or the record cannot be used now
                self._report(upload.week, str(error))
                threading.Timer(_RETRY_SECONDS, self._queue.add, [lane, upload]).start()
            except Exception:
                # This is a fault of ours with this upload alone. `grade` and the next start try it again.
                traceback.print_exc()
            self._queue.finish(lane, upload, seconds)

    def _step(self, lane: Lane, upload: Upload, engine: Engine) -> Lane | None:
        """Gives the lane that the upload goes to next."""
        submission = open_entry(entry_of(self._record, upload), engine.target)
        if lane == "full":
            self._save_run(upload, submission, engine)
            return None
        if submission.status != "graded":
            self._save_check(upload, submission, None, engine.week)
            return None
        try:
            result = engine.public_result(submission, BUDGETS[lane])
        except GraderError as error:
            if self._is_stopping:
                return None
            print(
                f"The public tests failed to run for {upload.student}: {error}", file=sys.stderr, flush=True
            )
            result = None
        following = LANES[LANES.index(lane) + 1]
        if not result and following in BUDGETS:
            return following
        self._save_check(upload, submission, result, engine.week)
        return "full"

    def _save_check(self, upload: Upload, submission: Submission, result: Result | None, week: Week) -> None:
        blobs: dict[str, bytes] = {}
        check = UploadCheck(
            week=upload.week,
            upload=upload.id,
            status=submission.status,
            files=tuple(sorted([*submission.files, *submission.attachments])),
            answers=tuple(name for name, text in submission.answers.items() if text),
            notes=(*submission.notes, *(result.note_data if result else ())),
            untouched=submission.untouched,
            result=_pack(as_checked(week, result).model_dump_json().encode(), blobs) if result else None,
        )
        self._save(check, blobs)

    def _save_run(self, upload: Upload, submission: Submission, engine: Engine) -> None:
        _, result, evidence, reads = engine.full_result(submission)
        blobs: dict[str, bytes] = {}
        run = UploadRun(
            week=upload.week,
            upload=upload.id,
            name=submission.student,
            content=hand_in_of(submission, name=submission.student).content,
            result=_pack(result_text(result), blobs),
            evidence=_pack(evidence_text(evidence), blobs) if evidence else None,
            reads=reads,
        )
        self._save(run, blobs)

    def _save(self, fact: UploadCheck | UploadRun, blobs: dict[str, bytes]) -> None:
        """Every receipt waits for this transaction, so its data is encoded and compressed before it begins."""
        with self._saving, self._record.writing():
            for digest, compressed in blobs.items():
                self._record.keep_compressed(digest, compressed)
            self._record.add(fact)

    def _report(self, week: str, problem: str) -> None:
        """The engine is made anew, since its cluster may have gone."""
        state = self._weeks[week]
        with state.lock:
            if problem != state.problem:
                print(
                    f"Hand-ins are saved, but their tests must wait. {problem}", file=sys.stderr, flush=True
                )
            state.engine = None
            state.problem = problem

    @contextmanager
    def _engine(self, week: str) -> Iterator[Engine]:
        """The engine for today's tests. One that it replaces first finishes its runs."""
        with self._lock:
            state = self._weeks.setdefault(week, _Week())
        with state.lock:
            if time.monotonic() > state.checked_at + _LOOK_AGAIN_SECONDS:
                try:
                    self._renew(week, state)
                except Exception as error:
                    state.engine = None
                    raise InputError(str(error)) from error
                finally:
                    state.checked_at = time.monotonic()
            if not (engine := state.engine):
                raise InputError(state.problem)
            with self._lock:
                self._users[engine] = self._users.get(engine, 0) + 1
        try:
            yield engine
        finally:
            with self._lock:
                self._users[engine] -= 1

    def _renew(self, week_id: str, state: _Week) -> None:
        course = find_course(self._root)
        if self._names.get(week_id) not in course.week_names():
            self._names = Term(course, self._record).names
        if week_id not in self._names:
            raise InputError("Their week is no longer in the course.")
        week = course.week(self._names[week_id])
        if not state.engine or not state.engine.is_current(week):
            jobs = sum(self._lanes.values())
            state.engine = Engine(course, week, self._options, [self._record.path], jobs)
            state.problem = ""

    def _close_unused(self) -> None:
        for state in list(self._weeks.values()):
            if state.engine and state.lock.acquire(blocking=False):
                if time.monotonic() > state.checked_at + _IDLE_SECONDS:
                    state.engine = None
                state.lock.release()
        with self._lock:
            current = {state.engine for state in self._weeks.values()}
            unused = [engine for engine, users in self._users.items() if not users and engine not in current]
            for engine in unused:
                del self._users[engine]
        for engine in unused:
            engine.close()

    def stop(self) -> None:
        self._is_stopping = True

    def exit(self) -> NoReturn:
        """End the process. A run that is cut short must leave no result, so nothing more is saved."""
        self._saving.acquire()
        for engine in list(self._users):
            engine.close()
        os._exit(0)
