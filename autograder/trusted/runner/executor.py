"""Run the collected tests with one worker, and make their records. It stops when they are done or the worker dies."""

import contextlib
from collections.abc import Callable
from typing import Any

from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.testing import examples
from autograder.testing.credit import begin_share, take_share
from autograder.testing.figures import take_figures
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call
from autograder.trusted.results.evidence import Failure, Record, TestKey, share_problem

from .collected import Attempt, CollectedTest
from .failures import failed_record
from .progress import Progress
from .properties import Caught, Falsified, Property
from .recording import scripts_of

# Imports the public test files, or with True the hidden ones, and gives the tests that are still needed.
Collect = Callable[[bool], list[CollectedTest]]


class Executor:
    def __init__(self, progress: Progress, remote: Remote) -> None:
        self.progress, self._remote = progress, remote
        self._passing_examples: list[list[Call]] = []
        self._fixture_is_broken = False
        self.finished = False

    def run(self, collect: Collect, tear_down: Callable[[], None] = lambda: None) -> None:
        """`tear_down` ends the fixtures that are left after a folder's tests."""
        first, *later = self.progress.suite.folders
        finished = self._run_each(collect(first))
        tear_down()
        if finished and later:
            finished = False
            with contextlib.suppress(Fault):
                if self._can_go_on():
                    self.progress.begin_hidden(self._remote)
                    finished = self._run_each(collect(True))
                    tear_down()
        self.finished = finished

    def _can_go_on(self) -> bool:
        return not (self._remote.death or self._fixture_is_broken or self.progress.must_restart())

    def _run_each(self, tests: list[CollectedTest]) -> bool:
        """Gives whether all of them were run."""
        if not tests:
            return not self._remote.death
        for test, following in zip(tests, [*tests[1:], None], strict=True):
            if not self._can_go_on():
                return False
            if self.progress.needs(test.key):
                self._run_and_record(test, following)
        return True

    def _run_and_record(self, test: CollectedTest, following: CollectedTest | None) -> None:
        progress, remote, session = self.progress, self._remote, self._remote.session
        speed_factor, is_property = test.speed_factor(), examples.is_property(test.function)
        attempt = self._begin(test.key, speed_factor)
        take_figures()  # any that are left belong to no test, or to one that must run again
        begin_share()
        seconds = 0.0
        with contextlib.suppress(Fault):
            remote.begin(session.limit)
            self._attempt(test, attempt, following)
            seconds = remote.end()
        if progress.must_restart():
            return  # a module that is imported late has a statement to skip: this test runs again without it
        failure = self._failure_of(attempt)
        record = self._failed(test, failure) if failure else Record(test.key, "passed", test.rule())
        if not speed_factor:
            self._add_scripts(record, failure)
        elif record.outcome == "timeout" and not session.is_reference:
            record.failure = Failure(problem(Kind.TOO_SLOW, times=f"{speed_factor:g}"), cause="slow")
            record.fingerprint, record.raised = f"{record.fingerprint[:4]}slow", False
        if attempt.skipped:
            record.skipped = "always" if test.is_switched_off() else "here"
        record.seconds = seconds
        record.generated = is_property
        record.weight = test.weight()
        record.timed = speed_factor is not None
        record.figures = take_figures()
        share = take_share()
        if share is not None and not failure:
            # No call is to blame, so it has none to show, to replay or to recognise a mistake by.
            record.outcome, record.credit, record.scripts = "failed", share, ()
            record.failure = Failure(share_problem(share), remarks=tuple(map(str, record.figures)))
        progress.finish(record)

    def _begin(self, key: TestKey, speed_factor: float | None = None) -> Attempt:
        session = self._remote.session
        session.fault = None
        session.limit = self.progress.start(key, speed_factor)
        session.calls.clear()
        self._passing_examples = []
        return Attempt(session)

    def _attempt(self, test: CollectedTest, attempt: Attempt, following: CollectedTest | None) -> None:
        body = self._property_body(test) if examples.is_property(test.function) else None
        try:
            test.run(attempt, body, following)
        finally:
            self._fixture_is_broken = attempt.left_fixture_broken

    def _failure_of(self, attempt: Attempt) -> Caught | None:
        """A fault of the worker counts even if the test has caught it."""
        session, failure = attempt.session, attempt.failure
        if not session.fault or (failure and isinstance(failure.error, Fault)):
            return failure
        return Caught(session.fault, failure.calls if failure else list(session.calls))

    def _failed(self, test: CollectedTest, failure: Caught) -> Record:
        key, rule = test.key, test.rule()
        if not isinstance(falsified := failure.error, Falsified):
            return failed_record(key, rule, failure, self._remote)
        first = failed_record(key, rule, falsified.first, self._remote)
        if falsified.smallest is falsified.first:
            return first
        record = failed_record(key, rule, falsified.smallest, self._remote)
        record.outcome, record.fingerprint, record.raised = first.outcome, first.fingerprint, first.raised
        return record

    def _add_scripts(self, record: Record, failure: Caught | None) -> None:
        """Keep the test's calls as data, if the selection asks for them."""
        selection = self.progress.schedule.selection
        if failure and selection.scripts and record.outcome == "failed":
            error, failures = failure.error, [failure]
            if isinstance(error, Falsified):
                failures = [error.smallest, error.first, *error.others]
            record.scripts = tuple(scripts_of((each.calls for each in failures), self._remote))
        elif not failure and selection.samples:
            calls = self._passing_examples or [list(self._remote.session.calls)]
            record.scripts = tuple(scripts_of(calls, self._remote))

    def _property_body(self, test: CollectedTest) -> Callable[..., None]:
        function = test.function

        def body(**fixtures: Any) -> None:
            self._run_property(test.key, Property(function, self._remote), fixtures)

        body.__dict__.update(getattr(function, "__func__", function).__dict__)
        body.__doc__ = function.__doc__
        return body

    def _run_property(self, key: TestKey, subject: Property, fixtures: dict[str, Any]) -> None:
        schedule = self.progress.schedule
        if schedule.selection.samples:
            subject.passed = self._passing_examples
        try:
            schedule.run_property(key, subject, fixtures, self.progress.seeds[key.hidden])
        except Falsified as falsified:
            if schedule.selection.shrink and subject.is_plain:
                subject.shrink(falsified)
            raise
