"""Run the trials of a search. The tests stay in this process as ever, and the worker changes its own functions."""

import contextlib
import copy
from typing import Any

import pytest

from autograder.sandbox.protocol.faults import Fault
from autograder.testing import examples
from autograder.trusted.host.remote import Remote
from autograder.trusted.results.edits import CodeEdit
from autograder.trusted.results.evidence import Cure, TestKey

from .plan import Search
from .plugin import GradingPlugin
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


class TrialPlugin(GradingPlugin):
    """Runs the collected tests as often as the search asks, and makes no record of them."""

    def __init__(self, progress: Progress, remote: Remote, searching: Searching) -> None:
        super().__init__(progress, remote)
        self._searching = searching
        self._edit: CodeEdit | None = None  # the one that the worker has
        self._draws = 0  # in this trial

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        progress = self._progress
        remote = self._remote
        searching = self._searching
        items = {key: item for item, key in self._collected(session).items()}
        with contextlib.suppress(Fault):
            if len(progress.suite.folders) > 1:
                session.perform_collect([progress.begin_hidden(remote)])
                items |= {key: item for item, key in self._collected(session).items()}
            while (trial := searching.trial) and not (remote.death or self._unsettled):
                item = items.get(trial.key)
                searching.take(self._outcome(item, trial) if item else TrialResult(False, 0))
        self.finished = True
        return True

    def _outcome(self, item: pytest.Function, trial: Trial) -> TrialResult:
        remote = self._remote
        session = remote.session
        session.fault = None
        self._failure = None
        self._draws = 0
        session.limit = self._progress.start(trial.key, None)
        session.calls.clear()
        requests = remote.requests
        work = TEST_WORK
        try:
            remote.begin(session.limit)
            if trial.edit != self._edit:
                work += EDIT_WORK
                if not self._apply(trial.edit):
                    return TrialResult(False, EDIT_WORK)
            remote.ask("trial", "begin", trial.steps)
            self._run_once(item, trial.key)
            passed = not (self._failure or session.fault)
            steps, lines = remote.ask("trial", "count")
            steps = min(max(int(steps), 0), trial.steps + 1)
            covered = frozenset((str(file), int(line)) for file, line in lines)
            self._searching.seconds += remote.end()
        except (Fault, Exception):
            remote.close()
        if remote.death or self._unsettled:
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

    def _run_once(self, item: pytest.Function, key: TestKey) -> None:
        """With no next test, pytest makes every fixture again, so that none holds what another edit made."""
        test = item.obj
        item.location = ("", None, item.name)
        if examples.is_property(test):
            item.obj = self._property(test, key)
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        finally:
            item.obj = test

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
