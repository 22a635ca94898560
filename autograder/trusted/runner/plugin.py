"""The pytest plugin for one session with one worker. pytest collects the tests and sets up their fixtures."""

import contextlib
import warnings
from collections.abc import Callable, Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.testing.coroutines import run_if_async
from autograder.trusted.results.evidence import TestKey

from .collected import Attempt, CollectedTest
from .executor import Executor
from .harness import as_argument
from .suite import WHOLE_FILE

_ATTEMPT = pytest.StashKey[Attempt]()


class _TestFile(pytest.Module):
    load: Callable[[], ModuleType]

    def _getobj(self) -> ModuleType:
        return self.load()


class _Item(CollectedTest):
    def __init__(self, key: TestKey, item: pytest.Function) -> None:
        super().__init__(key, item.originalname)
        self.item = item

    @property
    def function(self) -> Any:
        return self.item.obj

    def marker(self, name: str) -> pytest.Mark | None:
        return self.item.get_closest_marker(name)

    def is_switched_off(self) -> bool:
        return super().is_switched_off() or hasattr(self.item.cls, "__unittest_skip__")

    def run(self, attempt: Attempt, body: Callable[..., None] | None, following: "_Item | None") -> None:
        item, function = self.item, self.item.obj
        item.stash[_ATTEMPT] = attempt
        item.location = ("", None, item.name)  # or pytest would work it out for a report that nobody reads
        if body:
            item.obj = body
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following.item if following else None)
        finally:
            if body:
                item.obj = function


class GradingPlugin:
    def __init__(self, executor: Executor) -> None:
        self._executor, self._progress = executor, executor.progress
        self._suite = executor.progress.suite

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        place = self._suite.locate(collection_path) if collection_path.suffix == ".py" else None
        return True if place and not self._progress.needs_file(*place) else None

    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> pytest.Module:
        place = self._suite.locate(module_path)
        assert place
        file = _TestFile.from_parent(parent, path=module_path)
        file.load = lambda: self._suite.load(*place)
        return file

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        report = yield
        if report.passed:
            return report
        error: BaseException
        if report.skipped:
            error = Fault("failed", problem(Kind.FILE_SKIPPED))
        elif getattr(report, "call", None):
            error = report.call.excinfo.value
        else:
            error = RuntimeError(str(report.longrepr).strip().splitlines()[-1].lstrip("E "))
        self._suite.failures.setdefault(str(collector.path), {})[WHOLE_FILE] = error
        return report

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        folders = self._suite.folders

        def collect(hidden: bool) -> list[CollectedTest]:
            if hidden and len(folders) > 1:  # pytest has collected only the first folder
                with warnings.catch_warnings():
                    session.perform_collect([as_argument(self._progress.schedule.week, folders[True])])
            items = self._needed(session)
            self._progress.schedule.note_collected(items)
            return [_Item(key, item) for item, key in items.items()]

        def tear_down() -> None:
            with contextlib.suppress(Exception, Fault, BaseExceptionGroup):
                session._setupstate.teardown_exact(None)

        self._executor.run(collect, tear_down)
        return True

    def _needed(self, session: pytest.Session) -> dict[pytest.Function, TestKey]:
        keys = {}
        for item in session.items:
            if isinstance(item, pytest.Function) and (place := self._suite.locate(item.path)):
                hidden, file = place
                names = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
                key = TestKey(hidden, "::".join([file, *names, item.name]))
                if self._progress.needs(key):
                    keys[item] = key
        return keys

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any], request: Any
    ) -> Generator[None, Any, Any]:
        """A fixture that several tests share draws the same, whichever of them comes first."""
        if fixturedef.scope == "function":
            return (yield)
        with chance.seeded(f"{self._suite.seed_of(str(request.node.path))} {fixturedef.argname}"):
            return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        return run_if_async(pyfuncitem)

    def pytest_runtest_call(self) -> None:
        self._progress.session.launcher.share_scratch()

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        """A bare report: pytest's own would take long over a traceback that nobody may see."""
        if call.excinfo:
            attempt, error = item.stash[_ATTEMPT], call.excinfo.value
            attempt.fail(error)
            if item.get_closest_marker("xfail") and not isinstance(error, Fault):
                attempt.skipped = True
            # pytest cannot go on with a fixture that a fault has left half set up.
            is_usual = isinstance(error, Exception | pytest.skip.Exception | pytest.xfail.Exception)
            if call.when != "call" and not is_usual:
                attempt.left_fixture_broken = True
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)  # type: ignore[arg-type]
