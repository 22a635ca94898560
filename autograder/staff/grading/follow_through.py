"""Follow-through credit: a test that fails only because of an earlier exercise's mistake costs nothing.

That is never assumed. The test runs again with the reference's functions in the place of those of the failed exercises
that it builds on, and it counts as passed only if it then passes.
"""

import ast
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace

from autograder.trusted.course import Exercise, Week
from autograder.trusted.feedback.diagnosis import records_of
from autograder.trusted.feedback.points import earned
from autograder.trusted.results.evidence import Evidence, Record, TestKey
from autograder.trusted.runner.plan import Selection

Run = Callable[[Mapping[str, bytes], Selection], Evidence]


def functions_of(exercise: Exercise) -> tuple[str, ...]:
    return exercise.functions or (exercise.id,)


def _may_use(files: Mapping[str, bytes], names: set[str]) -> bool:
    """False if the code surely never calls these functions, so that a second run would change nothing."""
    for data in (data for path, data in files.items() if path.endswith(".py")):
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes = list(ast.walk(ast.parse(data)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
        if names & (used | {node.name for node in nodes if isinstance(node, ast.alias) and node.asname}):
            return True
    return False


def with_follow_through(
    week: Week, run: Run, files: Mapping[str, bytes], evidence: Evidence | None = None
) -> Evidence:
    """Run all the tests, unless `evidence` has them, and then again those that an earlier mistake may have broken."""
    evidence = evidence or run(files, Selection())
    first = {exercise.id: records_of(exercise, evidence.records) for exercise in week.exercises}
    # An exercise that is not written is no mistake to forgive.
    wrong = {
        name
        for name, own in first.items()
        if any(record.failure for record in own) and not any(record.outcome == "unwritten" for record in own)
    }
    groups: dict[tuple[Exercise, ...], set[TestKey]] = {}
    for exercise in week.exercises:
        if causes := tuple(each for each in week.foundations(exercise) if each.id in wrong):
            # A `speed` test would time the calls between the two processes.
            failed = (
                r.key for r in first[exercise.id] if r.failure and r.outcome != "unwritten" and not r.timed
            )
            groups.setdefault(causes, set()).update(failed)
    better: dict[TestKey, list[Record]] = {}
    for causes, tests in groups.items():
        names = {name for cause in causes for name in functions_of(cause)}
        if tests and _may_use(files, names):
            again = run(
                files, Selection(tests=frozenset(tests), substitutions=frozenset(names), scripts=True)
            )
            used = tuple(cause.id for cause in causes if set(functions_of(cause)) & set(again.substituted))
            for record in again.records if used else ():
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
    return [new if not new.failure or (not new.raised and new.fingerprint != old.fingerprint) else old]
