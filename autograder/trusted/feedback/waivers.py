"""Count a bad test as passed for everyone. No test runs again, and the stored result stays as it is."""

from collections.abc import Collection
from fnmatch import fnmatchcase

from autograder.trusted.results.result import ExerciseResult, Finding, Remark, Result, TestResult

from .points import points
from .wording import topic_text, worded


def names_test(pattern: str, test: str) -> bool:
    """Whether the pattern matches a case, or the function, class or file that holds it."""
    function = test.partition("[")[0]
    exact = pattern.replace("[", "[[]")  # in the name of a test, brackets hold its case
    return (
        fnmatchcase(test, exact) or fnmatchcase(function, pattern) or fnmatchcase(function, f"{pattern}::*")
    )


def is_waived(test: TestResult, patterns: Collection[str]) -> bool:
    """Code that is not written earns nothing, even from a waived test."""
    if test.outcome in ("passed", "unwritten"):
        return False
    return any(names_test(pattern, test.id) for pattern in patterns)


def waived(result: Result, patterns: Collection[str]) -> Result:
    if not patterns or result.score is None or result.untouched:
        return result
    exercises = []
    findings = []
    for old in result.exercises:
        of_exercise = [finding for finding in result.findings if finding.exercise == old.id]
        tests = [
            TestResult(id=test.id, hidden=test.hidden, outcome="passed", free=test.free, weight=test.weight)
            if is_waived(test, patterns)
            else test
            for test in old.tests
        ]
        new = old
        if tests != old.tests:
            new = old.model_copy(
                update={"tests": tests, "score": max(old.score, points(old.max_score, tests))}
            )
            of_exercise = _remaining(new, of_exercise)
            new.diagnosis = " ".join(finding.heading for finding in of_exercise if finding.mistake) or None
        exercises.append(new)
        findings += of_exercise
    score = round(sum(exercise.score for exercise in exercises), 6)
    findings.sort(key=lambda finding: -finding.cost)
    return result.model_copy(update={"exercises": exercises, "findings": findings, "score": score})


def _remaining(exercise: ExerciseResult, findings: list[Finding]) -> list[Finding]:
    """The findings that still have a failed test to show. They share the points that are still lost."""
    failed = [index for index, test in enumerate(exercise.tests) if test.outcome != "passed"]
    if not any(exercise.tests[index].weight for index in failed):
        return []  # checkpoints cost nothing
    remaining = [finding for finding in findings if finding.test in failed]
    if findings and not remaining:
        test = exercise.tests[failed[0]]
        first = findings[0]
        changes = {
            "file": test.file,
            "function": test.function,
            "line": test.line,
            "exact": False,
            "test": failed[0],
            "topic": first.heading if first.mistake else topic_text(test),
            "remarks": [Remark(text=first.heading)] if first.mistake else [],
        }
        remaining = [worded(first.model_copy(update=changes), test)]
    points_left = exercise.max_score - exercise.score
    old_costs_left = sum(finding.cost for finding in remaining)
    shared = []
    for finding in remaining:
        if finding is remaining[-1] or not old_costs_left:
            cost = round(points_left, 6)
        else:
            cost = round(points_left * finding.cost / old_costs_left, 2)
        points_left -= cost
        old_costs_left -= finding.cost
        shared.append(finding.model_copy(update={"cost": cost}))
    return shared
