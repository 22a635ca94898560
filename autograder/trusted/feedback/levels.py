"""Leave out what a level of feedback does not allow to be said of the hidden tests."""

from collections import Counter

from autograder.trusted.course.models import Feedback
from autograder.trusted.results.result import Result, TestResult

from .wording import share_text, worded

_ENDINGS = {
    "failed": "",
    "unwritten": "It needs code that is not written yet.",
    "timeout": "Your code did not finish in time.",
    "crashed": "Your code stopped the process that it ran in.",
}


def while_open(result: Result) -> Result:
    """The result with no input or answer of a hidden test, for as long as anyone can earn points."""
    if result.feedback != "full":
        return result
    exercises = {
        exercise.id: exercise.model_copy(update={"tests": at_level(exercise.tests, "rule"), "review": []})
        for exercise in result.exercises
    }
    findings = []
    for finding in result.findings:
        if finding.topic:  # older results have none, and their messages hold no example
            remarks = [remark for remark in finding.remarks if not remark.hidden]
            example = exercises[finding.exercise].tests[finding.test]
            finding = worded(finding.model_copy(update={"remarks": remarks}), example)
        findings.append(finding)
    return result.model_copy(update={"exercises": list(exercises.values()), "findings": findings})


def at_level(tests: list[TestResult], level: Feedback) -> list[TestResult]:
    """The tests with no more said of the hidden ones than this level of feedback allows."""
    shown = []
    numbers: Counter[str] = Counter()
    for test in tests:
        if test.hidden and level != "full":
            # The name of a case often spells out its input.
            function, case, _ = test.id.partition("[")
            numbers[function] += 1
            ending = _ENDINGS.get(test.outcome, "") if test.credit is None else share_text(test)
            shows_rule = test.message and level == "rule"
            rule = test.rule if shows_rule else ""
            detail = ending if shows_rule else ""
            test = TestResult(
                id=f"{function}[{numbers[function]}]" if case else function,
                hidden=True,
                outcome=test.outcome,
                free=test.free,
                weight=test.weight,
                substituted=test.substituted,
                figures=test.figures if level == "rule" else (),
                credit=test.credit,
                shown_by=test.shown_by,
                rule=rule,
                detail=detail,
                message=f"{rule}\n{detail}".strip(),
            )
        shown.append(test)
    return shown
