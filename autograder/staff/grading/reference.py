"""Run the tests on the reference, and find what would make grades unfair."""

import statistics
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from textwrap import indent

from autograder.errors import InputError
from autograder.trusted.course import Week
from autograder.trusted.course.declared import data_files
from autograder.trusted.feedback.wording import failure_text
from autograder.trusted.host.installed import installed
from autograder.trusted.intake.target import Target
from autograder.trusted.results.evidence import Record
from autograder.trusted.runner.plan import Plan, Selection

from .advice import failure_for_author, note_for_author
from .libraries import why_not_found
from .materials import reference_files
from .pool import Pool

_MAX_LISTED = 5  # problems


def described(record: Record) -> str:
    return f"{record.key}\n{indent(failure_text(record.failure), '    ')}"


def check_machine(pool: Pool) -> None:
    """Refuse a machine that lacks something which the week promises to students."""
    week = pool.week
    if week.python and week.python != sys.version_info[:2]:
        wanted = ".".join(map(str, week.python))
        running = f"{sys.version_info.major}.{sys.version_info.minor}"
        raise InputError(
            f"The course is graded with Python {wanted}, and this is Python {running}. "
            "Use that version, or change `python` in course.yaml and release again."
        )
    supplied = {path.partition("/")[0].removesuffix(".py") for path in (*data_files(week), week.package)}
    libraries = [name for name in week.allowed_imports if name not in supplied]
    lacking = (
        [why_not_found(name) for name in libraries if not find_spec(name)]
        or installed(libraries).missing
        or pool.import_failures(libraries)
    )
    if lacking:
        raise InputError(
            f"{week.name} allows a library that does not work on this machine: {'; '.join(lacking)}. Install what is "
            "missing, or correct `allowed_imports`."
        )


def make_plan(pool: Pool, *, health_checks: bool = False) -> tuple[Plan, list[str]]:
    """The plan, and the problems of the week that would make grades unfair."""
    week = pool.week
    check_machine(pool)
    plan = pool.reference_run(reference_files(week), health_checks=health_checks)
    problems = list(_problems(week, plan))
    if not problems:
        plan = _timed_again(pool, plan)
    return plan, problems


def _problems(week: Week, plan: Plan) -> Iterator[str]:
    yield from (
        f"the reference does not load cleanly: {note_for_author(week, note)}" for note in plan.evidence.notes
    )
    for record in plan.evidence.records:
        if record.skipped == "here":
            yield f"{record.key} is skipped on this machine, so wrong code could earn its points"
        elif record.outcome != "passed" and not record.skipped:
            yield f"the reference fails {failure_for_author(week, record)}"
    yield from (
        f"the weight of {key} must be a number from 0 to 1000"
        for key, weight in plan.weights.items()
        if weight < 0
    )
    for key in plan.rules:
        owners = [exercise.id for exercise in week.exercises_of(key.id)]
        if len(owners) != 1 and key.id.rpartition("::")[2].startswith("test"):
            yield f"{key} must be in exactly one exercise, and is in {' and '.join(owners) or 'none'}"
    yield from _exercise_problems(week, plan)


def _exercise_problems(week: Week, plan: Plan) -> Iterator[str]:
    for exercise in week.exercises:
        if not exercise.tests:
            continue
        if not any(exercise.owns(key.id) for key in plan.rules):
            yield f"exercise {exercise.id} has no test: nothing that runs matches {', '.join(exercise.tests)}"
        elif not any(exercise.owns(key.id) and plan.weights.get(key, 1) for key in plan.rules):
            yield f"exercise {exercise.id} has only checkpoints: give one of its tests a weight above 0"
        elif not any(exercise.owns(key.id) and key.hidden for key in plan.rules):
            yield from (
                f"{key} is skipped, and exercise {exercise.id} has no other hidden test"
                for key in sorted(plan.uncounted)
                if key.hidden and exercise.owns(key.function.id)
            )


def _timed_again(pool: Pool, plan: Plan) -> Plan:
    """One timing is too noisy to set the limit of a `speed` test, so take the median of three."""
    times = {
        record.key: [record.seconds]
        for record in plan.evidence.records
        if record.timed and not record.skipped
    }
    if not times:
        return plan
    exercises = frozenset(
        exercise.id for key in times for exercise in pool.week.exercises_of(key.function.id)
    )
    for _ in range(2):
        for record in pool.run(plan, reference_files(pool.week), Selection(exercises)).records:
            if record.key in times and record.outcome == "passed":
                times[record.key].append(record.seconds)
    medians = {key: statistics.median(timings) for key, timings in times.items()}
    return replace(plan, seconds={**plan.seconds, **medians})


def stub_shares(records: Iterable[Record]) -> list[str]:
    """The problems of a stub that earns partial credit, which every student would get for no work."""
    return [
        f"the untouched stub earns a share of {record.key}: make the test give partial_credit(0) for so little"
        for record in records
        if record.credit and record.weight
    ]


def _free_exercises(week: Week, plan: Plan) -> Iterator[str]:
    for exercise in week.exercises:
        if exercise.points and exercise.tests:
            tests = {key for key in plan.seconds if exercise.owns(key.function.id)}
            if tests <= plan.free:
                yield f"the untouched stub passes every test of exercise {exercise.id}, such as {min(tests)}"


def sound_plan(pool: Pool) -> Plan:
    """The plan, with the tests that the stub passes. A week that cannot be graded fairly is refused."""
    week = pool.week
    plan, problems = make_plan(pool)
    if not problems and (stub := Target.of(week).stub):
        records = pool.run(plan, stub, Selection(shrink=False)).records
        plan = replace(plan, free={record.key for record in records if record.outcome == "passed"})
        problems = [*_free_exercises(week, plan), *stub_shares(records)]
    if problems:
        more = f"\n... and {len(problems) - _MAX_LISTED} more" if len(problems) > _MAX_LISTED else ""
        listed = "\n".join(f"- {problem}" for problem in problems[:_MAX_LISTED])
        raise InputError(
            f"{week.name} cannot be graded fairly as it is:\n{listed}{more}\n"
            f"Fix that, and run `autograder verify {week.name}`."
        )
    return plan
