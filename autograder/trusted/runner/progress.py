"""The state of one run, which lasts while workers die and pytest starts again."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, Problem, problem
from autograder.testing import examples
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.scratch import cannot_write, is_full
from autograder.trusted.host.session import Session
from autograder.trusted.results.evidence import Record, TestKey

from .failures import failed_record
from .limits import ended_by_itself
from .properties import Caught
from .schedule import Schedule
from .suite import WHOLE_FILE, Broken, Suite

# What the system says in the exception that the student's code gets.
_NO_ROOM = re.compile("No space left on device|Disk quota exceeded|disk is full")


@dataclass(frozen=True)
class _Checkpoint:
    """What a run knew before `key`, the first test with a provisional limit.

    Such a limit can also change later tests: it ends a worker whose objects they share, or makes a slow statement
    look endless. So the run returns to this point as a whole, and does not only repeat the time-outs.
    """

    key: TestKey
    records: dict[TestKey, Record]
    skipped: dict[tuple[str, int], Problem]
    fatal: dict[tuple[str, int], BaseException]
    notes: list[Problem]


class Progress:
    """`report` is told of each test as it starts (its key) and ends (its record). `done` are not run again."""

    def __init__(
        self,
        schedule: Schedule,
        session: Session,
        report: Callable[[TestKey | Record], None],
        done: Iterable[Record],
    ) -> None:
        self.schedule, self.session, self._report = schedule, session, report
        self.records = {record.key: record for record in done}
        self._finished = 0  # how many records have been made
        self._should_stop = False
        self._skips_known = 0
        self._spent_before = 0.0  # seconds, before the test that is running
        self._has_timeouts = any(record.outcome == "timeout" for record in self.records.values())
        self._allows_provisional_limits = schedule.selection.provisional_limits
        self._checkpoint: _Checkpoint | None = None
        self._goes_back = False  # to the checkpoint, with the next worker
        self.needs_new_process = False  # public tests must run again, and this process has run hidden ones
        week, selection = schedule.week, schedule.selection
        self.seeds = {False: examples.PUBLIC_SEED, True: week.seed}
        if selection.seed is not None:
            self.seeds = dict.fromkeys(self.seeds, selection.seed)
        folders = {
            hidden: top for hidden, top in week.test_folders().items() if selection.hidden or not hidden
        }
        self.suite = Suite(folders, week.public.parent, session, self.seeds)

    def state(self) -> tuple[int, int, int]:
        """If this is the same after a worker as before it, another worker would get no further."""
        return self._finished, len(self.session.skipped), len(self.suite.fatal)

    def begin_tests(self, remote: Remote) -> None:
        """A new worker has imported the code, and the tests are imported next."""
        self._skips_known = len(self.session.skipped)
        self._goes_back = False
        if False not in self.suite.folders:  # there are only hidden tests
            self.session.taking_notes = False
        remote.begin(self.schedule.limit(None))

    def must_restart(self) -> bool:
        """Whether the tests must be imported again, with a new worker.

        That is so if earlier tests are to be repeated, or if a statement that killed the worker is to be skipped.
        """
        return self._goes_back or len(self.session.skipped) > self._skips_known

    def needs(self, key: TestKey) -> bool:
        return key not in self.records and not self._should_stop and self.schedule.wants(key)

    def needs_file(self, hidden: bool, file: str) -> bool:
        cases = self.schedule.cases_in(hidden, file)
        return cases is None or any(map(self.needs, cases))

    def start(self, key: TestKey, times: float | None) -> float:
        """Gives the test's time limit."""
        self._report(key)
        self.session.test, self.session.case = str(key.function), str(key)
        self._spent_before = self.session.spent
        self.session.budget += self.schedule.allowance(key)
        chance.seed(f"{self.seeds[key.hidden]} {key.id}")
        if not self._has_timeouts:
            return self.schedule.limit(key, times)
        limit = self.schedule.limit(key, times, self.records.values())
        provisional = self.schedule.provisional_limit(key, self.records.values())
        if provisional is None or not self._allows_provisional_limits:
            return limit
        if not self._checkpoint:
            session = self.session
            self._checkpoint = _Checkpoint(
                key, dict(self.records), dict(session.skipped), dict(self.suite.fatal), list(session.notes)
            )
        return min(provisional, limit)

    def finish(self, record: Record) -> None:
        """Take the record of a test that has run."""
        self.schedule.note_spent(record.key, self.session.spent - self._spent_before)
        self._keep(record)
        if self._checkpoint and ended_by_itself(record) and not self.session.machine_fault:
            self.needs_new_process = record.key.hidden and not self._checkpoint.key.hidden
            self._go_back(self._checkpoint)

    def _go_back(self, checkpoint: _Checkpoint) -> None:
        self.records = checkpoint.records
        self.session.skipped = checkpoint.skipped
        self.session.notes = checkpoint.notes
        self.suite.fatal = checkpoint.fatal
        self._checkpoint = None
        self._allows_provisional_limits = False
        self._should_stop = False
        self._goes_back = True

    def _keep(self, record: Record) -> None:
        session, scratch = self.session, self.session.launcher.scratch
        session.test = ""
        if record.failure and (
            is_full(scratch)
            or (_NO_ROOM.search(repr([record.failure, session.notes])) and cannot_write(scratch))
        ):
            session.machine_fault = f"the disk that holds {scratch.parents[2]} is full"
        if session.machine_fault:
            self._should_stop = True
            return
        self.schedule.annotate(record)
        self.records[record.key] = record
        self._finished += 1
        self._has_timeouts |= record.outcome == "timeout"
        self._should_stop = self.schedule.selection.until_failure and record.outcome != "passed"
        if not self._checkpoint:  # otherwise the test must also run again if this process dies
            self._report(record)

    def begin_hidden(self, remote: Remote) -> None:
        """Close the public tests, before the hidden ones are imported.

        Importing a hidden test may show the code an input, so nothing that students see at once is made after this.
        """
        self.fail_uncollected(remote, hidden=False)
        self.session.taking_notes, self.session.fault = False, None
        remote.begin(self.schedule.limit(None))

    def fail_uncollected(self, remote: Remote, *, hidden: bool) -> None:
        """Fail each test that could not even be collected, with the reason."""
        top, seen = self.suite.folders[hidden], {key.function for key in self.records}
        for key, rule in self.schedule.expected(self.suite, hidden).items():
            if key not in seen and self.needs(key):
                file, _, name = key.id.partition("::")
                failures = self.suite.failures.get(str(top / file), {})
                error = (
                    failures.get(name) or failures.get(name.partition("::")[0]) or failures.get(WHOLE_FILE)
                )
                cause = error or remote.death or Fault("failed", problem(Kind.NOT_SET_UP))
                self._keep(failed_record(key, rule, Caught(Broken(cause), []), remote))
