"""Which failures of an exercise to show, and in what order, on a page and in a terminal alike."""

from dataclasses import dataclass, field

from autograder.trusted.results.result import ExerciseResult, TestResult


@dataclass
class FailureGroup:
    """Failures with one cause. The first is shown in full."""

    first: TestResult
    others: list[TestResult] = field(default_factory=list)


def groups(exercise: ExerciseResult) -> list[FailureGroup]:
    by_cause: dict[str, FailureGroup] = {}
    first_causes: dict[tuple[bool, str, str], str] = {}
    for index, test in enumerate(exercise.tests):
        if not test.message:
            continue
        # The cases of one test function break one rule.
        function = (test.hidden, test.id.partition("[")[0], test.outcome)
        cause = first_causes.setdefault(function, test.cause or test.id)
        if test.shown_by is not None:
            cause = f"finding {test.shown_by}"
        if cause not in by_cause:
            by_cause[cause] = FailureGroup(test)
        elif test.shown_by == index:
            by_cause[cause] = FailureGroup(test, [by_cause[cause].first, *by_cause[cause].others])
        else:
            by_cause[cause].others.append(test)
    return sorted(by_cause.values(), key=lambda group: group.first.outcome == "unwritten")


def needed(exercise: ExerciseResult) -> list[str]:
    """The functions that stop the tests of an exercise, if no test found its own code to be unwritten."""
    stopped = [test for test in exercise.tests if test.outcome == "unwritten" and test.function]
    return sorted({test.needs for test in stopped}) if all(test.needs for test in stopped) else []


def is_unwritten(exercise: ExerciseResult) -> bool:
    return bool(exercise.tests) and all(test.outcome == "unwritten" for test in exercise.tests)
