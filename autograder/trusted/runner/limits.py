"""The time limit of each test. Limits shrink after time-outs, so that code which always loops ends soon."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from autograder.trusted.course import Week
from autograder.trusted.results.evidence import Record, TestKey

from .plan import Plan

REFERENCE_FACTOR = 6  # the reference's own run gets this many times the limit
LEAST_SECONDS = 0.05  # of a `speed` test
# A test also gets this many times the reference's time, which covers moving values between the processes.
_REFERENCE_TIMES = 3
_FULL_TIMEOUTS = 2  # that come before any limit shrinks
_LEAST_PROVISIONAL_SECONDS = 0.02


def exercise_of(week: Week, key: TestKey) -> str:
    return next((exercise.id for exercise in week.exercises_of(key.function.id)), "")


def full_limit(week: Week, key: TestKey | None) -> float:
    exercises = week.exercises_of(key.function.id) if key else []
    if exercises and exercises[0].time_limit:
        return exercises[0].time_limit
    return week.time_limit


def _timeouts(records: Iterable[Record]) -> int:
    return sum(record.outcome == "timeout" and not record.timed for record in records)


def limit_of(week: Week, plan: Plan, key: TestKey, records: Collection[Record]) -> float:
    """`records` are those of the tests that have run."""
    limit = full_limit(week, key)
    if _timeouts(records):
        limit = _shortened(week, plan, key, limit, records)
    return limit + _REFERENCE_TIMES * plan.seconds.get(key, 0.0)


def _shortened(week: Week, plan: Plan, key: TestKey, limit: float, records: Iterable[Record]) -> float:
    """An exercise keeps the full limit for two time-outs, or for three if most other exercises have had none.

    After that, a test gets ten times as long as the slowest test of the exercise that has finished.
    """
    by_exercise = defaultdict[str, list[Record]](list)
    for record in records:
        if not record.timed:
            by_exercise[exercise_of(week, record.key)].append(record)
    with_timeouts = sum(_timeouts(ran) > 0 for ran in by_exercise.values())
    are_few = 2 * with_timeouts <= len(by_exercise)
    earlier = by_exercise[exercise_of(week, key)]
    if _timeouts(earlier) < (_FULL_TIMEOUTS + 1 if are_few else _FULL_TIMEOUTS):
        return limit
    slowest = max((record.seconds for record in earlier if record.outcome != "timeout"), default=0.0)
    least = limit / 10
    if key in plan.seconds:
        least = min(least, max(0.2, 100 * plan.seconds[key]))
    return min(limit, max(least, 10 * slowest))


def ended_by_itself(record: Record) -> bool:
    """Whether the test shows that the code does not always loop. One that the stub passes may never call the code."""
    return not record.free and record.outcome != "timeout"


def provisional_limit(
    week: Week, plan: Plan, key: TestKey, records: Collection[Record], selected: Collection[TestKey]
) -> float | None:
    """A short limit for code that has run out of time, and has finished no test yet. None for other code.

    The `selected` tests of the run share a fixed time, so that in a small run each still gets much. The next test
    of each exercise gets a large part, in which slow but right code can finish. As soon as any test finishes, all
    that had a provisional limit run again with their usual one.
    """
    if not _timeouts(records) or any(map(ended_by_itself, records)):
        return None
    _, *later_timeouts = (record for record in records if record.outcome == "timeout")
    tried = {exercise_of(week, record.key) for record in later_timeouts}
    if exercise_of(week, key) in tried:
        parts = 2 * len(selected)
    else:
        parts = len({exercise_of(week, test) for test in selected}) - 1
    limit = max(full_limit(week, key) / max(parts, 1), _LEAST_PROVISIONAL_SECONDS)
    return limit + _REFERENCE_TIMES * plan.seconds.get(key, 0.0)
