"""Run the trials of a search. The tests stay in this process as ever, and the worker changes its own functions."""

import contextlib
import copy
from collections.abc import Callable
from typing import Any

from autograder.sandbox.protocol.faults import Fault
from autograder.trusted.host.remote import Remote
from autograder.trusted.results.edits import CodeEdit
from autograder.trusted.results.evidence import Cure, TestKey

from .collected import CollectedTest
from .executor import Collect, Executor
from .plan import Search
from .progress import Progress
from .properties import Falsified, Property
from .search import Trial, TrialResult, search
from .student_code import StudentCode

# The work that each thing counts as. A unit takes about a microsecond.
EDIT_WORK = 500
TEST_WORK = 700
REQUEST_WORK = 150
DRAW_WORK = 2_000
STEPS_PER_UNIT = 2
RESTART_WORK = 400_000
# For code that does little that is counted and is still slow. Only then can two searches differ.
MAX_SECONDS = 3.0


class Searching:
    """The state of a search, which lasts while workers die and pytest starts again."""

    def __init__(self, order: Search) -> None:
        self.files = order.files
        self.found: list[Cure] = []
        self.hardest: dict[TestKey, dict[str, Any]] = {}  # the last example that each property failed on
        self.seconds = 0.0
        self.done = 0  # trials
        self._trials = search(order, StudentCode(order.files), self.found)
        self.trial: Trial | None = next(self._trials, None)

    def take(self, outcome: TrialResult) -> None:
        self.done += 1
        try:
            self.trial = self._trials.send(outcome)
        except StopIteration:
            self.trial = None
        if self.seconds > MAX_SECONDS:
            self.trial = None


class TrialExecutor(Executor):
    """Runs the collected tests as often as the search asks, and makes no record of them."""

    def __init__(self, progress: Progress, remote: Remote, searching: Searching) -> None:
        super().__init__(progress, remote)
        self._searching = searching
        self._edit: CodeEdit | None = None  # the one that the worker has
        self._draws = 0  # in this trial

    def run(self, collect: Collect, tear_down: Callable[[], None] = lambda: None) -> None:
        remote, searching = self._remote, self._searching
        first, *later = self.progress.suite.folders
        tests = {test.key: test for test in collect(first)}
        with contextlib.suppress(Fault):
            if later:
                self.progress.begin_hidden(remote)
                tests |= {test.key: test for test in collect(True)}
            while (trial := searching.trial) and not (remote.death or self._fixture_is_broken):
                test = tests.get(trial.key)
                searching.take(self._outcome(test, trial) if test else TrialResult(False, 0))
        self.finished = True

    def _outcome(self, test: CollectedTest, trial: Trial) -> TrialResult:
        remote, session = self._remote, self._remote.session
        attempt = self._begin(trial.key)
        self._draws = 0
        requests = remote.requests
        work = TEST_WORK
        try:
            remote.begin(session.limit)
            if trial.edit != self._edit:
                work += EDIT_WORK
                if not self._apply(trial.edit):
                    return TrialResult(False, EDIT_WORK)
            remote.ask("trial", "begin", trial.steps)
            # With no following test, every fixture is made again, so that none holds what another edit made.
            self._attempt(test, attempt, None)
            passed = not (attempt.failure or session.fault)
            steps, lines = remote.ask("trial", "count")
            steps = min(max(int(steps), 0), trial.steps + 1)
            covered = frozenset((str(file), int(line)) for file, line in lines)
            self._searching.seconds += remote.end()
        except (Fault, Exception):
            remote.close()
        if remote.death or self._fixture_is_broken:
            return TrialResult(False, RESTART_WORK)
        work += (
            (remote.requests - requests) * REQUEST_WORK + self._draws * DRAW_WORK + steps // STEPS_PER_UNIT
        )
        return TrialResult(passed, work, steps, covered)

    def _apply(self, edit: CodeEdit | None) -> bool:
        self._edit = None
        if edit is None:
            self._remote.ask("trial", "undo")
            return True
        place = edit.function
        source = edit.function_source(self._searching.files)
        if self._remote.ask("trial", "edit", place.file, place.line, place.owner, place.name, source) is True:
            self._edit = edit
        return self._edit is not None

    def _run_property(self, key: TestKey, subject: Property, fixtures: dict[str, Any]) -> None:
        """Most edits fail on the example that the last one failed on, so that comes first."""
        hardest = self._searching.hardest
        if key in hardest:
            subject.try_once(fixtures | copy.deepcopy(hardest[key]))
        try:
            super()._run_property(key, subject, fixtures)
        except Falsified as falsified:
            if drawn := subject.drawn_for(falsified):
                hardest[key] = drawn
            raise
        finally:
            self._draws += subject.draws
