"""Run checks from a terminal: show their progress, and print their results."""

import json
import sys

from autograder.trusted.course import Week
from autograder.trusted.results.evidence import TestKey
from autograder.trusted.results.result import Checked

from .briefing import Briefing
from .briefing_source import briefing_of
from .checking import Preparation, check
from .terminal import Screen, show_check, show_next_step

_PROGRESS_WIDTH = 28  # columns


def check_with_progress(
    week: Week, exercise: str | None, briefing: Briefing, preparation: Preparation | None = None
) -> Checked:
    terminal = sys.stderr if sys.stderr.isatty() else None  # the tests take over sys.stderr
    if preparation and preparation.week != week:
        preparation = None

    def report(event: object) -> None:
        if terminal and isinstance(event, TestKey):
            name = next((each.id for each in week.exercises_of(event.function.id)), "")
            line = f"Checking {name}"[:_PROGRESS_WIDTH].ljust(_PROGRESS_WIDTH)
            print("\r" + line, end="", file=terminal, flush=True)

    try:
        return check(week, briefing, exercise, report, preparation)
    finally:
        if terminal:
            print("\r" + " " * _PROGRESS_WIDTH, end="\r", file=terminal, flush=True)


def check_and_show(
    weeks: list[Week], exercise: str | None, *, as_json: bool, preparation: Preparation | None = None
) -> list[Checked]:
    results = []
    for week in weeks:
        briefing = briefing_of(week)
        result = check_with_progress(week, exercise, briefing, preparation)
        results.append(result)
        if as_json:
            continue
        if len(results) > 1:
            print()
        show_check(Screen(), result, week.public, dues=briefing.dues)
        if result.passed:
            show_next_step(Screen(), week, exercise, result)
    if as_json:
        passed = all(result.passed for result in results)
        print(
            json.dumps({"format": 1, "passed": passed, "weeks": [result.model_dump() for result in results]})
        )
    elif not weeks:
        print("You have not started any week yet, so there is nothing to check.")
    sys.stdout.flush()
    return results
