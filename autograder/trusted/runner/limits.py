"""The time limit of each test."""

from collections.abc import Iterable

from autograder.trusted.course import Week
from autograder.trusted.results.evidence import Record, TestKey

from .plan import Plan

REFERENCE_FACTOR = 6


def exercise_of(week: Week, key: TestKey) -> str:
    return next((exercise.id for exercise in week.exercises_of(key.function.id)), "")


def full_limit(week: Week, key: TestKey | None) -> float:
    own = [exercise.time_limit for exercise in week.exercises_of(key.function.id)] if key else []
    return (own and own[0]) or week.time_limit


def shortened(week: Week, plan: Plan, key: TestKey, limit: float, records: Iterable[Record]) -> float:
    """The limit once some test has run out of time, so that code which always loops does not take for ever.

    An exercise keeps the full limit for two time-outs, or three if most others have had none. After that a test has
    ten times as long as the slowest one in which this code has finished.
    """
    by_exercise: dict[str, list[Record]] = {}
    for record in records:
        if not record.timed:
            by_exercise.setdefault(exercise_of(week, record.key), []).append(record)
    timeouts = {name: sum(record.outcome == "timeout" for record in own) for name, own in by_exercise.items()}
    name, troubled = exercise_of(week, key), sum(map(bool, timeouts.values()))
    if timeouts.get(name, 0) < (3 if 2 * troubled <= len(timeouts) else 2):
        return limit
    slowest = max(
        (record.seconds for record in by_exercise[name] if record.outcome != "timeout"), default=0.0
    )
    reference = plan.seconds.get(key)
    least = min(limit / 10, limit if reference is None else max(0.2, 100 * reference))
    return min(limit, max(least, 10 * slowest))
