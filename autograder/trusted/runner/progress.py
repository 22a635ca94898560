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
from .harness import as_argument
from .properties import Caught
from .schedule import Schedule
from .suite import Broken, Suite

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
        self.skips_known, self._enough = 0, False
        week, selection = schedule.week, schedule.selection
        usual = {False: examples.PUBLIC_SEED, True: week.seed}
        self.seeds = usual if selection.seed is None else dict.fromkeys(usual, selection.seed)
        folders = {
            hidden: top for hidden, top in week.test_folders().items() if selection.hidden or not hidden
        }
        self.suite = Suite(folders, week.public.parent, session, self.seeds)

    def must_restart(self) -> bool:
        """Whether a statement has killed the worker since the tests were imported. The next worker will skip it."""
        return len(self.session.skipped) > self.skips_known

    def needs(self, key: TestKey) -> bool:
        return key not in self.records and not self._enough and self.schedule.wants(key)

    def needs_file(self, hidden: bool, file: str) -> bool:
        cases = self.schedule.cases_in(hidden, file)
        return cases is None or any(map(self.needs, cases))

    def start(self, key: TestKey, times: float | None) -> float:
        """Gives the test's time limit."""
        self._report(key)
        self.session.test, self.session.case = str(key.function), str(key)
        chance.seed(f"{self.seeds[key.hidden]} {key.id}")
        return self.schedule.limit(key, times, self.records.values())

    def finish(self, record: Record) -> None:
        session, scratch = self.session, self.session.launcher.scratch
        session.test = ""
        if record.failure and (
            is_full(scratch)
            or (_NO_ROOM.search(repr([record.failure, session.notes])) and cannot_write(scratch))
        ):
            session.machine_fault = f"the disk that holds {scratch.parents[2]} is full"
        if session.machine_fault:
            self._enough = True
            return
        self.schedule.annotate(record)
        self.records[record.key] = record
        self._enough = self.schedule.selection.until_failure and record.outcome != "passed"
        self._report(record)

    def begin_hidden(self, remote: Remote) -> str:
        """Close the public tests, and give the folder of the hidden ones.

        Importing a hidden test may show the code an input, so nothing that students see at once is made after this.
        """
        self.fail_uncollected(remote, hidden=False)
        self.session.taking_notes, self.session.fault = False, None
        remote.begin(self.schedule.limit(None))
        return as_argument(self.schedule.week, self.suite.folders[True])

    def fail_uncollected(self, remote: Remote, *, hidden: bool) -> None:
        """Fail each test that pytest could not even collect, with the reason."""
        top, seen = self.suite.folders[hidden], {key.function for key in self.records}
        for key, rule in self.schedule.expected(self.suite, hidden).items():
            if key not in seen and self.needs(key):
                file, _, name = key.id.partition("::")
                failures = self.suite.failures.get(str(top / file), {})
                error = (
                    failures.get(name) or failures.get(name.partition("::")[0]) or failures.get("the file")
                )
                cause = error or remote.death or Fault("failed", problem(Kind.NOT_SET_UP))
                self.finish(failed_record(key, rule, Caught(Broken(cause), []), remote))
