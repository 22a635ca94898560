"""Follow-through credit: a test that fails only because of an earlier exercise's mistake costs nothing.

That is never assumed. The test runs again with the reference's functions in the place of those of the failed exercises
that it builds on, and it counts as passed only if it then passes.
"""

import ast
import warnings
from collections.abc import Mapping
from dataclasses import replace

from autograder.trusted.course import Exercise, Week
from autograder.trusted.feedback.diagnosis import records_of
from autograder.trusted.feedback.points import earned
from autograder.trusted.results.evidence import Evidence, Record, TestKey
from autograder.trusted.runner.locating import Run
from autograder.trusted.runner.plan import Selection


def functions_of(exercise: Exercise) -> tuple[str, ...]:
    return exercise.functions or (exercise.id,)


def _may_use(files: Mapping[str, bytes], names: set[str]) -> bool:
    """False if the code surely never calls these functions, so that a second run would change nothing."""
    for path, data in files.items():
        if not path.endswith(".py"):
            continue
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes = list(ast.walk(ast.parse(data)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
        if names & (used | {node.name for node in nodes if isinstance(node, ast.alias) and node.asname}):
            return True
    return False


def _failures_by_cause(week: Week, records: list[Record]) -> dict[tuple[Exercise, ...], set[TestKey]]:
    """The failed tests that may run again, by the wrong exercises that their own exercise builds on."""
    by_exercise = {exercise.id: records_of(exercise, records) for exercise in week.exercises}
    wrong = set()
    for name, tests in by_exercise.items():
        # An exercise that is not written is no mistake to forgive.
        if any(test.failure for test in tests) and not any(test.outcome == "unwritten" for test in tests):
            wrong.add(name)
    groups: dict[tuple[Exercise, ...], set[TestKey]] = {}
    for exercise in week.exercises:
        if causes := tuple(earlier for earlier in week.foundations(exercise) if earlier.id in wrong):
            failed = groups.setdefault(causes, set())
            for test in by_exercise[exercise.id]:
                # A `speed` test would time the calls between the two processes.
                if test.failure and test.outcome != "unwritten" and not test.timed:
                    failed.add(test.key)
    return groups


def with_follow_through(
    week: Week, run: Run, files: Mapping[str, bytes], evidence: Evidence | None = None
) -> Evidence:
    """Run all the tests, unless `evidence` has them, and then again those that an earlier mistake may have broken."""
    evidence = evidence or run(files, Selection())
    better: dict[TestKey, list[Record]] = {}
    for causes, tests in _failures_by_cause(week, evidence.records).items():
        names = {name for cause in causes for name in functions_of(cause)}
        if not tests or not _may_use(files, names):
            continue
        again = run(files, Selection(tests=frozenset(tests), substitutions=frozenset(names), scripts=True))
        used = tuple(cause.id for cause in causes if set(functions_of(cause)) & set(again.substituted))
        if not used:
            continue
        for record in again.records:
            key = record.key if record.key in tests else record.key.function
            better.setdefault(key, []).append(replace(record, substituted=used))
    evidence.records = [new for old in evidence.records for new in _chosen(old, better.get(old.key, []))]
    return evidence


def _chosen(old: Record, again: list[Record]) -> list[Record]:
    """A wrong answer from the second run is kept too, since it shows this exercise's own mistake alone.

    A test function that could not be collected has one old record, and may now have several cases.
    """
    if not again or any(new.key != old.key for new in again):
        return again or [old]
    (new,) = again
    if new.credit is not None or old.credit is not None:
        return [max(old, new, key=earned)]
    is_another_answer = not new.raised and new.fingerprint != old.fingerprint
    return [new] if not new.failure or is_another_answer else [old]
