"""The state of one run, which lasts while workers die and pytest starts again."""

import re
from collections.abc import Callable, Iterable

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.testing import examples
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.scratch import cannot_write, is_full
from autograder.trusted.host.session import Session
from autograder.trusted.results.evidence import Record, TestKey

from .failures import failed_record
from .limits import shows_working_code
from .properties import Caught
from .schedule import Schedule
from .suite import WHOLE_FILE, Broken, Suite

# What the system says in the exception that the student's code gets.
_NO_ROOM = re.compile("No space left on device|Disk quota exceeded|disk is full")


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
        self._has_timeouts = any(record.outcome == "timeout" for record in self.records.values())
        self._limit_is_provisional = False  # for the current test
        self._provisional: set[TestKey] = set()  # the tests that ran out of such a limit
        self._to_repeat: set[TestKey] = set()  # those of them that are to run again with their usual limit
        self._goes_back = False  # there are such tests before the current one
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
        is_done = key in self.records and key not in self._to_repeat
        return not is_done and not self._should_stop and self.schedule.wants(key)

    def needs_file(self, hidden: bool, file: str) -> bool:
        cases = self.schedule.cases_in(hidden, file)
        return cases is None or any(map(self.needs, cases))

    def start(self, key: TestKey, times: float | None) -> float:
        """Gives the test's time limit."""
        self._report(key)
        self.session.test, self.session.case = str(key.function), str(key)
        chance.seed(f"{self.seeds[key.hidden]} {key.id}")
        if not self._has_timeouts:
            return self.schedule.limit(key, times)
        unsure = self._provisional | self._to_repeat
        final = [record for record in self.records.values() if record.key not in unsure]
        limit = self.schedule.limit(key, times, final)
        provisional = self.schedule.provisional_limit(key, self.records.values()) or limit
        self._limit_is_provisional = provisional < limit
        return min(provisional, limit)

    def finish(self, record: Record) -> None:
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
        self._to_repeat.discard(record.key)
        self._should_stop = self.schedule.selection.until_failure and record.outcome != "passed"
        if self._limit_is_provisional and record.outcome == "timeout":
            self._provisional.add(record.key)
            return  # it is not reported, so it also runs again if this process dies
        self._report(record)
        if self._provisional and shows_working_code(record):
            self._to_repeat, self._provisional = self._provisional, set()
            self._goes_back = True

    def begin_hidden(self, remote: Remote) -> None:
        """Close the public tests, before the hidden ones are imported.

        Importing a hidden test may show the code an input, so nothing that students see at once is made after this.
        """
        self.fail_uncollected(remote, hidden=False)
        self.session.taking_notes, self.session.fault = False, None
        remote.begin(self.schedule.limit(None))

    def fail_uncollected(self, remote: Remote, *, hidden: bool) -> None:
        """Fail each test that could not even be collected, with the reason."""
        self._limit_is_provisional = False
        top, seen = self.suite.folders[hidden], {key.function for key in self.records}
        for key, rule in self.schedule.expected(self.suite, hidden).items():
            if key not in seen and self.needs(key):
                file, _, name = key.id.partition("::")
                failures = self.suite.failures.get(str(top / file), {})
                error = (
                    failures.get(name) or failures.get(name.partition("::")[0]) or failures.get(WHOLE_FILE)
                )
                cause = error or remote.death or Fault("failed", problem(Kind.NOT_SET_UP))
                self.finish(failed_record(key, rule, Caught(Broken(cause), []), remote))
