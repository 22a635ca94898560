"""Which failures of an exercise to show, and in what order, on a page and in a terminal alike."""

from dataclasses import dataclass, field

from autograder.trusted.results.result import ExerciseResult, TestResult


@dataclass
class Group:
    """Failures with one cause. The first is shown in full."""

    first: TestResult
    others: list[TestResult] = field(default_factory=list)


def groups(exercise: ExerciseResult) -> list[Group]:
    found: dict[str, Group] = {}
    functions: dict[tuple[bool, str, str], str] = {}
    for index, test in enumerate(exercise.tests):
        if test.message:
            # The cases of one test function break one rule.
            cause = functions.setdefault(
                (test.hidden, test.id.partition("[")[0], test.outcome), test.cause or test.id
            )
            cause = cause if test.shown_by is None else f"finding {test.shown_by}"
            if cause in found and test.shown_by == index:
                found[cause] = Group(test, [found[cause].first, *found[cause].others])
            elif cause in found:
                found[cause].others.append(test)
            else:
                found[cause] = Group(test)
    return sorted(found.values(), key=lambda group: group.first.outcome == "unwritten")


def needed(exercise: ExerciseResult) -> list[str]:
    """The functions that stop the tests of an exercise, if no test found its own code to be unwritten."""
    stopped = [test for test in exercise.tests if test.outcome == "unwritten" and test.function]
    return sorted({test.needs for test in stopped}) if all(test.needs for test in stopped) else []


def is_unwritten(exercise: ExerciseResult) -> bool:
    return bool(exercise.tests) and all(test.outcome == "unwritten" for test in exercise.tests)
