"""Choose which edits to try on which tests, and judge them. This module runs nothing itself.

Work is counted and not timed, so the same code always gives the same lines.
"""

import contextlib
import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field

from autograder.trusted.results.edits import CodeEdit
from autograder.trusted.results.evidence import Cure, TestKey

from .edits import RankedEdit
from .plan import Case, Search
from .student_code import StudentCode

FIRST_STEPS = 100_000  # the lines that a test may run while its coverage is measured
LEAST_STEPS = 3_000  # that it may run with an edit,
STEP_FACTOR = 5  # or this many times as many as without one
PROPERTY_STEPS = 400_000
PROVEN_WEIGHT = 0.4  # of the suspicion of a function that an exercise with full marks uses too
SHARE_FOR_PARTIAL = 0.2  # of the work, kept for edits that cure only some of the tests
CONFIRMING_WORK = 400_000  # set aside for the run that confirms an edit
RIVAL_WORK = 150_000  # the least that is spent on looking for another line that does as well


@dataclass(frozen=True)
class Trial:
    key: TestKey
    edit: CodeEdit | None
    steps: int  # the most lines that may run


@dataclass(frozen=True)
class TrialResult:
    passed: bool
    work: int
    steps: int = 0
    lines: frozenset[tuple[str, int]] = frozenset()  # those that ran, if there was no edit


Trials = Generator[Trial, TrialResult, None]


class _Exhausted(Exception):
    """An exercise has used up its share of the work."""


def search(order: Search, source: StudentCode, cures: list[Cure]) -> Trials:
    """Yields each trial and is sent its outcome. The best edits of each exercise are added to `cures`."""
    left = order.work
    for number, case in enumerate(order.cases, 1):
        share = left if number == len(order.cases) else left * 2 // 3
        exercise = _Exercise(case, source, share)
        with contextlib.suppress(_Exhausted):
            yield from exercise.trials()
        cures += exercise.best
        left -= share - exercise.left


@dataclass
class _Exercise:
    case: Case
    source: StudentCode
    left: int  # the work that it may still do
    best: list[Cure] = field(default_factory=list)  # those that cure the most tests, one for each line
    _failing: dict[TestKey, TrialResult] = field(default_factory=dict)
    _passing: dict[TestKey, TrialResult] = field(default_factory=dict)
    # The passing tests. The last one that an edit broke comes first.
    _guards: list[TestKey] = field(default_factory=list)

    def _run(
        self, key: TestKey, edit: CodeEdit | None, steps: int
    ) -> Generator[Trial, TrialResult, TrialResult]:
        if self.left <= 0:
            raise _Exhausted
        outcome = yield Trial(key, edit, steps)
        self.left -= outcome.work
        return outcome

    def _passes(self, key: TestKey, edit: CodeEdit) -> Generator[Trial, TrialResult, bool]:
        before = self._failing.get(key) or self._passing.get(key)
        if key in self.case.properties:
            steps = PROPERTY_STEPS
        elif before and before.steps <= FIRST_STEPS:
            steps = LEAST_STEPS + STEP_FACTOR * before.steps
        else:  # it never ended
            steps = LEAST_STEPS
        return (yield from self._run(key, edit, steps)).passed

    def trials(self) -> Trials:
        yield from self._measure()
        candidates = self._ranked()
        # Most wrong exercises have one fault, and an edit that must cure every test is quickly refused.
        reserve = int(self.left * SHARE_FOR_PARTIAL)
        partial: list[RankedEdit] = []
        for candidate in candidates:
            if not self.best and partial and self.left < reserve:
                break
            if (yield from self._try(candidate, len(self._failing))):
                partial.append(candidate)
            if len({cure.edit.function for cure in self.best}) > 1:
                return  # neither a line nor a function can be named any more
        if not self.best:
            for candidate in partial:
                yield from self._try(candidate, 1)

    def _ranked(self) -> list[RankedEdit]:
        suspects = {line for outcome in self._failing.values() for line in outcome.lines}
        suspicion = {line: self._ochiai(line) for line in suspects}
        proven = self.source.used_by(self.case.proven)

        def rank(candidate: RankedEdit) -> float:
            weight = PROVEN_WEIGHT if candidate.edit.function in proven else 1
            return (
                suspicion[candidate.edit.function.file, candidate.statement] * candidate.likelihood * weight
            )

        return sorted(self.source.candidates(suspects), key=rank, reverse=True)

    def _measure(self) -> Trials:
        """Run the tests with no edit. One that ends otherwise than it did in the graded run is left out."""
        properties = self.case.properties
        for key in sorted(self.case.failing, key=lambda key: key in properties):
            outcome = yield from self._run(key, None, FIRST_STEPS)
            if not outcome.passed:
                self._failing[key] = outcome
        self._failing = dict(sorted(self._failing.items(), key=lambda pair: pair[1].work))
        if not self._failing:
            return
        for key in self.case.passing:
            if key not in properties:
                outcome = yield from self._run(key, None, FIRST_STEPS)
                if outcome.passed:
                    self._passing[key] = outcome
        self._guards = sorted(self._passing, key=lambda key: self._passing[key].work)
        self._guards += [key for key in self.case.passing if key in properties]

    def _ochiai(self, line: tuple[str, int]) -> float:
        """Ochiai's measure of suspicion. It is highest for a line that all failing tests and no others run."""
        failed = sum(line in outcome.lines for outcome in self._failing.values())
        passed = sum(line in outcome.lines for outcome in self._passing.values())
        return failed / math.sqrt(len(self._failing) * (failed + passed))

    def _try(self, candidate: RankedEdit, least: int) -> Generator[Trial, TrialResult, bool]:
        """Keep the edit if it cures `least` tests, and as many as any other. Gives whether it cured only fewer."""
        edit = candidate.edit
        line = edit.function.file, candidate.statement
        reached = [key for key, outcome in self._failing.items() if line in outcome.lines]
        most = len(self.best[0].tests) if self.best else least
        is_known = any(
            (cure.edit.function, cure.edit.line) == (edit.function, edit.line) for cure in self.best
        )
        needed = most + 1 if is_known else most
        if (self.best and len(reached) < needed) or not (yield from self._passes(reached[0], edit)):
            return False
        quick = [key for key in self._guards if key in self._passing and line in self._passing[key].lines]
        if (yield from self._breaks(quick, edit)):
            return False
        cured = list(reached)
        for key in reached[1:]:
            if len(cured) >= needed and not (yield from self._passes(key, edit)):
                cured.remove(key)
        if len(cured) < needed:
            return True
        if not (yield from self._breaks([key for key in self._guards if key not in self._passing], edit)):
            self._keep(Cure(self.case.exercise, edit, tuple(sorted(cured))))
        return False

    def _keep(self, cure: Cure) -> None:
        if not self.best:
            self.left = max(self.left - CONFIRMING_WORK, RIVAL_WORK)
        elif len(cure.tests) > len(self.best[0].tests):
            self.best.clear()
        self.best.append(cure)

    def _breaks(self, keys: Sequence[TestKey], edit: CodeEdit) -> Generator[Trial, TrialResult, bool]:
        for key in keys:
            if not (yield from self._passes(key, edit)):
                self._guards.remove(key)
                self._guards.insert(0, key)
                return True
        return False
