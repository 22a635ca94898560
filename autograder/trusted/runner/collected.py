"""A test that is ready to run, whether pytest collected it or it is a plain function."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

from autograder.trusted.host.session import Session
from autograder.trusted.results.evidence import TestKey

from .properties import Caught

MAX_WEIGHT = 1000


@dataclass
class Attempt:
    """What happened in one run of one test."""

    session: Session
    failure: Caught | None = None  # the first one
    skipped: bool = False  # by the suite itself
    left_fixture_broken: bool = False  # then no further test can run with this worker

    def fail(self, error: BaseException) -> None:
        if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            self.skipped = True
        if not self.failure:
            self.failure = Caught(error, list(self.session.calls))


class CollectedTest(ABC):
    def __init__(self, key: TestKey, name: str) -> None:
        self.key, self._name = key, name

    @property
    @abstractmethod
    def function(self) -> Any: ...

    @abstractmethod
    def marker(self, name: str) -> pytest.Mark | None: ...

    @abstractmethod
    def run(self, attempt: Attempt, body: Callable[..., None] | None, following: Any) -> None:
        """Run the test, with `body` in place of its function if one is given.

        `following` is the next test, whose fixtures are kept. If it is None, no fixture is kept.
        """

    def is_switched_off(self) -> bool:
        is_marked = self.marker("skip") or self.marker("xfail")
        return bool(is_marked) or hasattr(self.function, "__unittest_skip__")

    def rule(self) -> str:
        """The first paragraph of the test's docstring, or else its name as a sentence."""
        if docstring := self.function.__doc__:
            return " ".join(inspect.cleandoc(docstring).partition("\n\n")[0].split())
        words = self._name.removeprefix("test").replace("_", " ").strip()
        return words[:1].upper() + words[1:]

    def weight(self) -> float:
        """Negative for a marker that has no valid number, which the reference run refuses."""
        if not (marker := self.marker("weight")):
            return 1
        number = next(iter((*marker.args, *marker.kwargs.values())), None)
        return number if isinstance(number, int | float) and 0 <= number <= MAX_WEIGHT else -1

    def speed_factor(self) -> float | None:
        """How many times the reference's time a `speed` test may take."""
        marker = self.marker("speed")
        return float(marker.kwargs.get("times") or marker.args[0]) if marker else None
