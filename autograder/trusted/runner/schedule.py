"""All that differs between the run on the reference and a run on a submission: which tests, limits and examples."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from autograder.sandbox.protocol.problems import Kind, problem
from autograder.trusted.course import Week
from autograder.trusted.results.evidence import Evidence, Failure, Record, TestKey

from .end_time import fitted
from .limits import LEAST_SECONDS, REFERENCE_FACTOR, exercise_of, full_limit, limit_of, provisional_limit
from .plain import plain_files
from .plan import PlainFile, Plan, Selection
from .properties import Property
from .suite import Suite

_BUDGET_TIMES = 3  # each test adds this many times the reference's time to the run's budget


class Schedule(ABC):
    def __init__(self, week: Week, selection: Selection) -> None:
        self.week, self.selection = week, selection

    @abstractmethod
    def wants(self, key: TestKey) -> bool: ...

    @abstractmethod
    def cases_in(self, hidden: bool, file: str) -> list[TestKey] | None:
        """The tests of a file, or None if they are not known."""

    @abstractmethod
    def expected(self, suite: Suite, hidden: bool) -> dict[TestKey, str]:
        """The test functions that must have a record, with their rules."""

    @abstractmethod
    def limit(self, key: TestKey | None, times: float | None = None, done: Collection[Record] = ()) -> float:
        """Seconds for a test, or with no key for importing the tests. `times` is the multiple of a `speed` test."""

    @abstractmethod
    def run_property(self, key: TestKey, subject: Property, fixtures: dict[str, Any], seed: int) -> None: ...

    def provisional_limit(self, key: TestKey, done: Collection[Record]) -> float | None:
        return None

    def allowance(self, key: TestKey) -> float:
        """The seconds that a test adds to the run's budget, so that code as fast as the reference keeps within it."""
        return 0.0

    def plain_files(self) -> tuple[PlainFile, ...]:
        """The test files, if they can run without pytest."""
        return ()

    def note_collected(self, items: Mapping[pytest.Function, TestKey]) -> None:  # noqa: B027
        """pytest has collected these tests from one folder, and none of them has run."""

    def note_spent(self, key: TestKey, seconds: float) -> None:  # noqa: B027
        """All the workers together have used this much time in a test."""

    def annotate(self, record: Record) -> None:  # noqa: B027
        """Add what the plan knows of the test."""


class Discovering(Schedule):
    """Run every test that pytest finds, with generous limits, and keep the examples that are drawn."""

    def __init__(self, week: Week, *, health_checks: bool) -> None:
        super().__init__(week, Selection())
        self._health_checks = health_checks
        self.examples: dict[TestKey, list[Any]] = {}
        self.found_plain: list[PlainFile] = []
        self.spent: dict[TestKey, float] = {}

    def note_spent(self, key: TestKey, seconds: float) -> None:
        self.spent[key] = seconds

    def note_collected(self, items: Mapping[pytest.Function, TestKey]) -> None:
        self.found_plain += plain_files(items) or []

    def wants(self, key: TestKey) -> bool:
        return not self.week.skips(key.function.id)

    def cases_in(self, hidden: bool, file: str) -> None:
        return None

    def expected(self, suite: Suite, hidden: bool) -> dict[TestKey, str]:
        """Any statement of a test file that fails on the reference is a fault of the suite."""
        top = suite.folders[hidden]
        return {
            TestKey(hidden, f"{Path(path).relative_to(top).as_posix()}::{name}"): ""
            for path, failures in suite.failures.items()
            if Path(path).is_relative_to(top)
            for name in failures
        }

    def limit(self, key: TestKey | None, times: float | None = None, done: Collection[Record] = ()) -> float:
        return REFERENCE_FACTOR * full_limit(self.week, key)

    def run_property(self, key: TestKey, subject: Property, fixtures: dict[str, Any], seed: int) -> None:
        subject.draw(fixtures, seed, record=True, health_checks=self._health_checks)
        if subject.drawn:
            self.examples[key] = subject.drawn


class Planned(Schedule):
    """Run the selected tests of a plan."""

    def __init__(self, week: Week, plan: Plan, selection: Selection) -> None:
        super().__init__(week, selection)
        self._plan = plan

    def wants(self, key: TestKey) -> bool:
        tests, exercises = self.selection.tests, self.selection.exercises
        if key in self._plan.uncounted or key.function not in self._plan.rules:
            return False
        if tests is not None and key not in tests and key.function not in tests:
            return False
        return exercises is None or exercise_of(self.week, key) in exercises

    def plain_files(self) -> tuple[PlainFile, ...]:
        return self._plan.plain_files if self.selection.shortcuts else ()

    def cases_in(self, hidden: bool, file: str) -> list[TestKey]:
        cases = self._plan.seconds or self._plan.rules
        return [key for key in cases if key.hidden == hidden and key.id.startswith(f"{file}::")]

    def expected(self, suite: Suite, hidden: bool) -> dict[TestKey, str]:
        return {key: rule for key, rule in self._plan.rules.items() if key.hidden == hidden}

    def limit(self, key: TestKey | None, times: float | None = None, done: Collection[Record] = ()) -> float:
        if self.selection.seconds:
            limit = min(full_limit(self.week, key), self.selection.seconds)
        elif key is None:
            limit = self.week.time_limit
        elif times and self._plan.seconds.get(key):
            limit = max(times * self._plan.seconds[key], LEAST_SECONDS)
        else:
            limit = limit_of(self.week, self._plan, key, done)
        return fitted(limit, self.selection.end_time)

    def provisional_limit(self, key: TestKey, done: Collection[Record]) -> float | None:
        return provisional_limit(self.week, self._plan, key, done, self._selected)

    def allowance(self, key: TestKey) -> float:
        return _BUDGET_TIMES * self._plan.spent.get(key, 0.0)

    @cached_property
    def _selected(self) -> list[TestKey]:
        return list(filter(self.wants, self._plan.seconds or self._plan.rules))

    def run_property(self, key: TestKey, subject: Property, fixtures: dict[str, Any], seed: int) -> None:
        if self.selection.shortcuts and self.selection.seed is None and key in self._plan.examples:
            subject.replay(fixtures, self._plan.examples[key], seed)
        else:
            subject.draw(fixtures, seed)

    def annotate(self, record: Record) -> None:
        record.free = record.key in self._plan.free
        record.weight = self._plan.weights.get(record.key.function, 1)
        if record.free and record.credit is not None:  # doing worse than the stub must earn nothing
            record.credit, record.failure = None, Failure(problem(Kind.WRONG))

    def cut_short(self, done: Collection[Record]) -> Evidence:
        """The evidence of a run that reached its end time. The finished tests count, and the others fail."""
        finished, records = {record.key for record in done}, list(done)
        for key in self._plan.seconds:
            if self.wants(key) and not {key, key.function} & finished:
                rule = self._plan.rules[key.function]
                records.append(Record(key, "timeout", rule, Failure(problem(Kind.TIMEOUT))))
                self.annotate(records[-1])
        return Evidence(records)
