"""Find the faulty line of a wrong exercise: the one line at which a small edit cures failing tests and breaks none."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from autograder.errors import GraderError
from autograder.trusted.course import Exercise, Week
from autograder.trusted.results.evidence import ConfirmedLine, Cure, Evidence, Record, TestKey

from .plan import Case, Search, Selection
from .student_code import StudentCode

Run = Callable[[Mapping[str, bytes], Selection], Evidence]

WORK = 850_000  # for one submission; `trying` says what a unit is
MAX_EXERCISES = 2
MAX_FAILING = 12  # tests of an exercise
TEST_SECONDS = 0.5  # for a test of edited code, beyond three times what the slowest passing test took


def confirmed_lines(
    week: Week, run: Run, files: Mapping[str, bytes], evidence: Evidence, work: int = WORK
) -> list[ConfirmedLine]:
    """It runs nothing unless a test that costs points has failed, and it leaves the evidence as it is."""
    # A test that ran with the reference's functions says nothing about the code as it was handed in.
    records = [
        record for record in evidence.records if not (record.timed or record.substituted or record.skipped)
    ]
    cases = tuple(_cases(week, records)[:MAX_EXERCISES])
    if not cases:
        return []
    slowest = max((record.seconds for record in records if record.outcome == "passed"), default=0.0)
    hidden = any(record.key.hidden for record in records)
    brief = Selection(hidden=hidden, shrink=False, seconds=TEST_SECONDS + 3 * slowest)
    keys = frozenset(key for case in cases for key in (*case.failing, *case.passing))
    lines = []
    # Edited code may do anything, and no grade depends on it.
    with contextlib.suppress(GraderError):
        cures = run(files, replace(brief, tests=keys, search=Search(files, cases, work))).cures
        for case in cases:
            best = [cure for cure in cures if cure.exercise == case.exercise]
            if len({cure.edit.function for cure in best}) != 1:
                continue
            cure = best[0]
            exact = len(best) == 1
            # The search has run the passing properties, which cost the most, with this edit.
            tests = {*cure.tests, *(set(case.passing) - case.properties)}
            if exact:
                tests |= _at_risk(week, StudentCode(files), cure, records)
            # A new worker loads the edited file, so nothing that other edits left behind can help.
            again = run(cure.edit.applied(files), replace(brief, tests=frozenset(tests), until_failure=True))
            if tests <= {record.key for record in again.records if record.outcome == "passed"}:
                function = cure.edit.function
                line = cure.edit.line if exact else function.line
                lines.append(
                    ConfirmedLine(case.exercise, function.file, line, function.name, cure.tests, exact)
                )
    return lines


def _cases(week: Week, records: Sequence[Record]) -> list[Case]:
    """The exercises that are written and have lost points, except those that build on such an exercise."""
    by_exercise = {exercise: _records_of(exercise, records) for exercise in week.exercises}
    wrong = {exercise for exercise, tests in by_exercise.items() if any(map(_costs_points, tests))}
    proven: list[str] = []
    for exercise, tests in by_exercise.items():
        if tests and not any(test.failure for test in tests):
            proven += exercise.definitions
    cases = []
    for exercise, tests in by_exercise.items():
        if exercise not in wrong or not exercise.points or wrong.intersection(week.foundations(exercise)):
            continue
        if any(test.outcome == "unwritten" for test in tests):
            continue
        failing = tuple(test.key for test in tests if _costs_points(test))[:MAX_FAILING]
        passing = tuple(test.key for test in tests if test.outcome == "passed")
        properties = frozenset(test.key for test in tests if test.generated)
        cases.append(Case(exercise.id, failing, passing, properties, tuple(proven)))
    return cases


def _costs_points(record: Record) -> bool:
    return record.outcome in ("failed", "timeout") and record.weight > 0 and record.credit is None


def _at_risk(week: Week, source: StudentCode, cure: Cure, records: Sequence[Record]) -> set[TestKey]:
    """The passing tests, except properties, of the other exercises whose code may lead to the edited function."""
    keys = set()
    for exercise in week.exercises:
        if exercise.id != cure.exercise and cure.edit.function in source.used_by(exercise.definitions):
            tests = _records_of(exercise, records)
            keys |= {test.key for test in tests if test.outcome == "passed" and not test.generated}
    return keys


def _records_of(exercise: Exercise, records: Sequence[Record]) -> list[Record]:
    return [record for record in records if exercise.owns(record.key.function.id)]
