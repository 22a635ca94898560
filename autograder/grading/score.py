"""Turn test records into points, and into as much feedback as the course allows."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..course import Exercise, Week
from .records import Outcome, Record, TestKey
from .result import ExerciseResult, TestResult

_ENDINGS = {
    "failed": "",
    "unwritten": "It needs code that is not written yet.",
    "timeout": "Your code did not finish in time.",
    "crashed": "Your code stopped the process that it ran in.",
}


def records_of(exercise: Exercise, records: list[Record]) -> list[Record]:
    return sorted(
        (record for record in records if exercise.owns(record.key.function.id)), key=lambda r: r.key.hidden
    )


def shares(cases: Iterable[tuple[TestKey, Outcome]]) -> dict[TestKey, Fraction]:
    """For each test function, the share of its cases that passed."""
    functions: dict[TestKey, list[bool]] = defaultdict(list)
    for key, outcome in cases:
        functions[key.function].append(outcome == "passed")
    return {function: Fraction(sum(passed), len(passed)) for function, passed in functions.items()}


def part_of(most: float, earned: Fraction | int, functions: int) -> float:
    """The points for `earned` of so many test functions, rounded down so that only full marks show as such."""
    share = Fraction(earned, functions or 1)
    return most if share == 1 else math.floor(share * Fraction(str(most)) * 100) / 100


def points(exercise: Exercise, records: list[Record], not_run: int = 0) -> float:
    """An exercise's points are shared by its test functions, `not_run` included, and a function's by its cases."""
    earned = shares((record.key, record.outcome) for record in records)
    return part_of(exercise.points, sum(earned.values()), len(earned) + not_run)


def exercise_results(week: Week, records: list[Record], diagnoses: Mapping[str, str]) -> list[ExerciseResult]:
    results = []
    for exercise in week.exercises:
        own = records_of(exercise, records)
        numbers: Counter[TestKey] = Counter()
        tests = [_test_result(week, record, numbers) for record in own]
        wrong = any(test.message and test.outcome != "unwritten" for test in tests)
        results.append(
            ExerciseResult(
                id=exercise.id,
                title=exercise.title,
                score=points(exercise, own),
                max_score=exercise.points,
                diagnosis=diagnoses.get(exercise.id),
                hint=exercise.hints[0] if wrong and exercise.hints else None,
                tests=tests,
            )
        )
    return results


def _test_result(week: Week, record: Record, numbers: Counter[TestKey]) -> TestResult:
    key, outcome = record.key, record.outcome
    if not key.hidden or week.feedback == "full":
        result = TestResult(id=key.id, hidden=key.hidden, outcome=outcome)
        if outcome != "passed":
            result.message, result.cause = f"{record.rule}\n{record.detail}", record.cause
            result.file, result.line = record.place or (None, None)
        return result
    # The name of a case often spells out its input.
    numbers[key.function] += 1
    name = key.id if key == key.function else f"{key.function.id}[{numbers[key.function]}]"
    told = outcome != "passed" and week.feedback == "rule"
    message = f"{record.rule}\n{_ENDINGS[outcome]}".strip() if told else ""
    return TestResult(id=name, hidden=True, outcome=outcome, message=message)
