"""The pytest plugin for one session with one worker. It stops when the tests are finished or the worker dies."""

import contextlib
import inspect
from collections.abc import Callable, Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.testing import examples
from autograder.testing.coroutines import run_if_async
from autograder.testing.credit import begin_share, take_share
from autograder.testing.figures import take_figures
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call
from autograder.trusted.results.evidence import Failure, Record, TestKey, share_problem

from .failures import failed_record
from .progress import Progress
from .properties import Caught, Falsified, Property
from .recording import scripts_of


class _TestFile(pytest.Module):
    load: Callable[[], ModuleType]

    def _getobj(self) -> ModuleType:
        return self.load()


def _rule(item: pytest.Function) -> str:
    """The first paragraph of a test's docstring, or else its name as a sentence."""
    doc = item.function.__doc__
    words = item.originalname.removeprefix("test").replace("_", " ").strip()
    return (
        " ".join(inspect.cleandoc(doc).partition("\n\n")[0].split()) if doc else words[:1].upper() + words[1:]
    )


def _weight(item: pytest.Function) -> float:
    """Negative for a marker that has no valid number, which the reference run refuses."""
    marker = item.get_closest_marker("weight")
    given = (*marker.args, *marker.kwargs.values(), None)[0] if marker else 1
    return given if isinstance(given, int | float) and 0 <= given <= 1000 else -1


def _is_switched_off(item: pytest.Function) -> bool:
    marked = item.get_closest_marker("skip") or item.get_closest_marker("xfail")
    return bool(marked) or any(hasattr(each, "__unittest_skip__") for each in (item.function, item.cls))


class GradingPlugin:
    """A pytest plugin."""

    def __init__(self, progress: Progress, remote: Remote) -> None:
        self._progress, self._remote = progress, remote
        self._keys: dict[pytest.Function, TestKey] = {}
        self._failure: Caught | None = None
        self._passed: list[list[Call]] = []
        self._skipped = self._unsettled = False
        self.finished = False

    def _locate(self, path: Path) -> tuple[bool, str] | None:
        folders = self._progress.suite.folders.items()
        return next(
            (
                (hidden, path.relative_to(top).as_posix())
                for hidden, top in folders
                if path.is_relative_to(top)
            ),
            None,
        )

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        place = self._locate(collection_path) if collection_path.suffix == ".py" else None
        return True if place and not self._progress.needs_file(*place) else None

    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> pytest.Module:
        place = self._locate(module_path)
        assert place
        file = _TestFile.from_parent(parent, path=module_path)
        file.load = lambda: self._progress.suite.load(module_path, place[0])
        return file

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        report = yield
        if report.skipped:
            skipped = Fault("failed", problem(Kind.FILE_SKIPPED))
            self._progress.suite.failures.setdefault(str(collector.path), {})["the file"] = skipped
        if report.failed:
            lines = [line.lstrip("E ") for line in str(report.longrepr).strip().splitlines()]
            error = report.call.excinfo.value if getattr(report, "call", None) else RuntimeError(lines[-1])
            self._progress.suite.failures.setdefault(str(collector.path), {})["the file"] = error
        return report

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        finished = self._run_collected(session)
        if finished and len(self._progress.suite.folders) > 1:
            finished = False
            with contextlib.suppress(Fault):
                if not (self._remote.death or self._unsettled or self._progress.must_restart()):
                    session.perform_collect([self._progress.begin_hidden(self._remote)])
                    finished = self._run_collected(session)
        self.finished = finished
        return True

    def _collected(self, session: pytest.Session) -> dict[pytest.Function, TestKey]:
        """The tests that are still needed."""
        keys = {}
        for item in session.items:
            if isinstance(item, pytest.Function) and (place := self._locate(item.path)):
                key = TestKey(place[0], f"{place[1]}::{'::'.join(self._names(item))}")
                if self._progress.needs(key):
                    keys[item] = key
        return keys

    def _run_collected(self, session: pytest.Session) -> bool:
        """Whether all of them were run."""
        progress, finished = self._progress, False
        self._keys = self._collected(session)
        items = list(self._keys)
        for item, following in zip(items, [*items[1:], None], strict=False):
            if self._remote.death or self._unsettled:
                break
            if progress.needs(self._keys[item]):
                self._run(item, following)
        else:
            finished = bool(items) or not self._remote.death
        with contextlib.suppress(Exception, Fault, BaseExceptionGroup):
            session._setupstate.teardown_exact(None)
        return finished

    def _names(self, item: pytest.Item) -> list[str]:
        return [node.name for node in item.listchain() if isinstance(node, pytest.Class | pytest.Function)]

    def _run(self, item: pytest.Function, following: pytest.Item | None) -> None:
        progress, remote, key = self._progress, self._remote, self._keys[item]
        session = remote.session
        speed = item.get_closest_marker("speed")
        times = float(speed.kwargs.get("times") or speed.args[0]) if speed else None
        self._failure, self._skipped, self._passed = None, False, []
        item.location = ("", None, item.name)  # or pytest would work it out for a report that nobody reads
        session.fault, session.limit = None, progress.start(key, times)
        session.calls.clear()
        take_figures()  # any that are left belong to no test, or to one that must run again
        begin_share()
        generated = examples.is_property(item.obj)
        if generated:
            item.obj = self._property(item.obj, key)
        seconds = 0.0
        with contextlib.suppress(Fault):
            remote.begin(session.limit)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            seconds = remote.end()
        if progress.must_restart():
            return  # a module that is imported late has a statement to skip: this test runs again without it
        failure = self._failure
        if session.fault and not (failure and isinstance(failure.error, Fault)):
            failure = Caught(session.fault, failure.calls if failure else list(session.calls))
        record = self._record(key, _rule(item), failure) if failure else Record(key, "passed", _rule(item))
        if times and record.outcome == "timeout" and not session.is_reference:
            record.failure = Failure(problem(Kind.TOO_SLOW, times=f"{times:g}"), cause="slow")
            record.fingerprint, record.raised = f"{record.fingerprint[:4]}slow", False
        if failure and progress.schedule.selection.scripts and record.outcome == "failed" and not times:
            error = failure.error
            tried = (
                [error.smallest, error.first, *error.others] if isinstance(error, Falsified) else [failure]
            )
            record.scripts = tuple(scripts_of((each.calls for each in tried), remote))
        if not failure and progress.schedule.selection.samples and not times:
            record.scripts = tuple(scripts_of(self._passed or [list(session.calls)], remote))
        record.seconds, record.generated = seconds, generated
        if self._skipped:
            record.skipped = "always" if _is_switched_off(item) else "here"
        record.weight = _weight(item)
        record.timed = times is not None
        record.figures = take_figures()
        if (share := take_share()) is not None and not failure:
            # No call is to blame, so it has none to show, to replay or to recognise a mistake by.
            record.outcome, record.credit, record.scripts = "failed", share, ()
            record.failure = Failure(share_problem(share), remarks=tuple(map(str, record.figures)))
        progress.finish(record)

    def _record(self, key: TestKey, rule: str, failure: Caught) -> Record:
        if not isinstance(falsified := failure.error, Falsified):
            return failed_record(key, rule, failure, self._remote)
        record = first = failed_record(key, rule, falsified.first, self._remote)
        if falsified.smallest is not falsified.first:
            record = failed_record(key, rule, falsified.smallest, self._remote)
            record.outcome, record.fingerprint, record.raised = first.outcome, first.fingerprint, first.raised
        return record

    def _property(self, test: Any, key: TestKey) -> Callable[..., None]:
        def run(**fixtures: Any) -> None:
            self._run_property(key, Property(test, self._remote), fixtures)

        run.__dict__.update(getattr(test, "__func__", test).__dict__)
        run.__doc__ = test.__doc__
        return run

    def _run_property(self, key: TestKey, subject: Property, fixtures: dict[str, Any]) -> None:
        schedule = self._progress.schedule
        if schedule.selection.samples:
            subject.passed = self._passed
        try:
            schedule.run_property(key, subject, fixtures, self._progress.seeds[key.hidden])
        except Falsified as falsified:
            if schedule.selection.shrink and subject.is_plain:
                subject.shrink(falsified)
            raise

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any], request: Any
    ) -> Generator[None, Any, Any]:
        """A fixture that several tests share draws the same, whichever of them comes first."""
        if fixturedef.scope == "function":
            return (yield)
        with chance.seeded(f"{self._progress.suite.seed_of(str(request.node.path))} {fixturedef.argname}"):
            return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        return run_if_async(pyfuncitem)

    def pytest_runtest_call(self) -> None:
        self._remote.session.launcher.share_scratch()

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        """A bare report: pytest's own would take long over a traceback that nobody may see."""
        if call.excinfo:
            error = call.excinfo.value
            expected = item.get_closest_marker("xfail") and not isinstance(error, Fault)
            by_suite = isinstance(error, pytest.skip.Exception | pytest.xfail.Exception)
            self._skipped = self._skipped or by_suite or bool(expected)
            self._failure = self._failure or Caught(error, list(self._remote.session.calls))
            # pytest cannot go on with a fixture that a fault has left half set up.
            self._unsettled = self._unsettled or (
                call.when != "call" and not isinstance(error, Exception) and not by_suite
            )
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)  # type: ignore[arg-type]
