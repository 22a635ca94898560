"""How each exercise stands after a check, and which failure comes first. The terminal and the work page show this."""

from typing import NamedTuple

from autograder.display import number
from autograder.trusted.feedback.groups import is_unwritten, needed
from autograder.trusted.results.result import Checked, CheckedExercise, Finding, TestResult


class ShownFailure(NamedTuple):
    exercise: CheckedExercise
    test: TestResult
    finding: Finding


def _state(outcomes: set[str]) -> str:
    if outcomes == {"passed"}:
        return "passed"
    if outcomes <= {"passed", "unwritten"}:
        return "waiting"
    return "failed"


def state_of(exercise: CheckedExercise) -> tuple[str, str]:
    """The state (passed, partial, failed or waiting), and the words that are shown beside it."""
    passed = sum(test.outcome == "passed" for test in exercise.tests)
    if not exercise.tests:
        return "waiting", "hidden tests only"
    if is_unwritten(exercise):
        names = needed(exercise)
        return "waiting", f"needs {', '.join(names)}" if names else "not written yet"
    state = _state({test.outcome for test in exercise.tests})
    if exercise.is_examples:
        return state, f"{passed} of {len(exercise.tests)} fit your code"
    scored = [test.outcome == "passed" for test in exercise.tests if test.weight]
    words = f"{sum(scored)} of {len(scored)} tests pass" if scored else "checkpoints only"
    if partial := [test.credit for test in exercise.tests if test.credit]:
        # Rounded down, so that a test that lacks something never shows 100%.
        shares = " and ".join(f"{int(round(100 * credit, 6))}%" for credit in partial)
        words += f", {len(partial)} in part ({shares})"
        if passed + len(partial) == len(exercise.tests):
            state = "partial"
    return state, words


def _points(amount: float) -> str:
    return "1 point" if amount == 1 else f"{number(amount)} points"


def worth(exercise: CheckedExercise) -> str:
    """What the whole exercise is worth. The public tests' share of that would say little about the grade."""
    amount = round(exercise.max_score + exercise.hidden_points, 2)
    if exercise.bonus:
        return f"bonus, worth {_points(amount)}"
    return f"worth {_points(amount)}" if amount else ""


def total(checked: Checked) -> str:
    """A bonus exercise that is not begun does not count as tests that fail."""
    tests = []
    for exercise in checked.exercises:
        if not (exercise.bonus and is_unwritten(exercise)):
            tests += [test for test in exercise.tests if test.weight]
    if all(exercise.is_examples for exercise in checked.exercises):
        return "Your points depend on the mistakes that your examples catch, which `check` cannot tell."
    text = f"Public tests: {sum(test.outcome == 'passed' for test in tests)} of {len(tests)} pass."
    if has_hidden_tests(checked):
        return f"{text} Your grade also depends on hidden tests, which check the same rules on other inputs."
    return f"{text} That earns {number(checked.score)} of {_points(checked.max_score)}."


def has_hidden_tests(checked: Checked) -> bool:
    return any(exercise.hidden_points for exercise in checked.exercises)


def checkpoints(exercise: CheckedExercise) -> list[str]:
    """The state of each checkpoint, while some test of the exercise fails."""
    steps: dict[str, set[str]] = {}
    for test in exercise.tests:
        if not test.weight:
            steps.setdefault(test.key.function.id, set()).add(test.outcome)
    if exercise.is_examples or is_unwritten(exercise) or state_of(exercise)[0] == "passed":
        return []
    return [_state(outcomes) for outcomes in steps.values()]


def status(exercise: CheckedExercise) -> str:
    return state_of(exercise)[1]


def first_failure(checked: Checked) -> ShownFailure | None:
    """The failure to show. A wrong answer comes before code that is not written yet."""
    failures = []
    for exercise in checked.exercises:
        for finding in checked.findings:
            if finding.exercise == exercise.id:
                failures.append(ShownFailure(exercise, exercise.tests[finding.test], finding))
    if not failures:
        return None
    first = min(failures, key=lambda failure: failure.test.outcome == "unwritten")
    # Within that exercise, the earliest checkpoint that fails comes before all else.
    steps = [
        failure for failure in failures if failure.exercise is first.exercise and not failure.test.weight
    ]
    return min(steps, key=lambda step: (step.test.outcome == "unwritten", step.finding.test), default=first)


def is_wrong(checked: Checked, finding: Finding) -> bool:
    exercise = next(each for each in checked.exercises if each.id == finding.exercise)
    return exercise.tests[finding.test].outcome != "unwritten"
