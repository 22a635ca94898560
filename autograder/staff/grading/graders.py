"""The small interface behind which submissions are run, and its implementation on this machine."""

import platform
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol, TypeVar

from autograder import __version__
from autograder.errors import InputError
from autograder.trusted.course import Week
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.runner import end_time
from autograder.trusted.runner.plan import Plan, Selection

from .libraries import installed_version, library_releases
from .pool import Pool
from .reads import CurrentInputs
from .reference import sound_plan

T = TypeVar("T")
R = TypeVar("R")


class Grader(Protocol):
    week: Week
    guards: frozenset[str]
    inputs: CurrentInputs

    def weakness(self, secrets: list[Path]) -> str | None:
        """Why student code would not be confined, or None if it is."""

    def each(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The results of `task` as they come, as many at once as there is room for."""

    def grade(self, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        """Run the tests on one submission. For the tasks that `each` calls."""


class LocalGrader(Pool):
    def __init__(self, week: Week, jobs: int, guards: frozenset[str] | None = None) -> None:
        super().__init__(week, jobs, guards)
        self._plan: Plan | InputError | None = None
        self.inputs = CurrentInputs(week)
        self._planning = threading.Lock()

    def grade(self, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        # The reference run waits for the first submission that needs it, so that a run with nothing to do is quick.
        self._job()  # this thread's process can start while another thread runs the reference
        end = selection.end_time or end_time.from_environment()
        return self.run(self.plan(), files, replace(selection, end_time=end))

    def plan(self) -> Plan:
        with self._planning:
            if self._plan is None:
                try:
                    self._plan = sound_plan(self)
                    self.inputs.take(self._plan.evidence.reads)
                except InputError as error:
                    self._plan = error
        if isinstance(self._plan, InputError):
            raise self._plan
        return self._plan


def versions(week: Week) -> dict[str, str]:
    of_grader = {"tokengrade": __version__, "python": platform.python_version()}
    for name in ("pytest", "hypothesis"):
        if version := installed_version(name):
            of_grader[name] = version
    return of_grader | library_releases(week)
