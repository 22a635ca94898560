"""Feedback for a student who may have written code in a place that is not graded."""

from autograder.trusted.results.result import Result, TestResult

NOT_HERE = (
    "The graded files lack this code. It may be in the branch or the nested repository that is named above."
)


def _not_here(test: TestResult) -> TestResult:
    if test.outcome != "unwritten":
        return test
    return test.model_copy(update={"outcome": "failed", "detail": NOT_HERE, "message": NOT_HERE})


def with_work_elsewhere(result: Result) -> Result:
    """The result with no claim that code is not written."""
    tests = {exercise.id: exercise.tests for exercise in result.exercises}
    findings = []
    for finding in result.findings:
        if tests[finding.exercise][finding.test].outcome == "unwritten":
            finding = finding.model_copy(update={"message": NOT_HERE, "topic": "", "remarks": []})
        findings.append(finding)
    exercises = [
        exercise.model_copy(update={"tests": list(map(_not_here, exercise.tests))})
        for exercise in result.exercises
    ]
    return result.model_copy(update={"exercises": exercises, "findings": findings})
