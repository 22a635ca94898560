"""Gradescope's results.json, for one submission."""

import json
from typing import Any

from autograder.errors import GraderError
from autograder.trusted.feedback.groups import groups
from autograder.trusted.feedback.points import earned, part_of, shares
from autograder.trusted.feedback.wording import lead_text
from autograder.trusted.results.result import ExerciseResult, Finding, Result

_FAILURES_SHOWN = 5


def _public_points(exercise: ExerciseResult) -> tuple[float, float]:
    """What the public tests earned, and could have."""
    with_shares = zip(exercise.tests, shares(exercise.tests), strict=True)
    public = [(test, share) for test, share in with_shares if not test.hidden]
    got = (share * earned(test) for test, share in public)
    return part_of(exercise.max_score, got), part_of(exercise.max_score, (share for _, share in public))


def _part(exercise: ExerciseResult, findings: list[Finding], number: int, *, hidden: bool) -> dict[str, Any]:
    tests = [test for test in exercise.tests if test.hidden == hidden]
    passed = sum(test.outcome == "passed" for test in tests)
    score, most = _public_points(exercise)
    findings = [finding for finding in findings if finding.exercise == exercise.id]
    # What a finding says after its example draws on the hidden tests, so it waits with them.
    if hidden or len(tests) == len(exercise.tests):
        leads = [finding.message for finding in findings]
        hint = None if exercise.diagnosis else exercise.hint
    else:
        examples = (exercise.tests[finding.test] for finding in findings)
        leads = [lead_text(test) for test in examples if not test.hidden]
        hint = exercise.hint
    failures = [group.first.message for group in groups(exercise.model_copy(update={"tests": tests}))]
    advice = [*leads, hint] if failures else []
    review = exercise.review if hidden else []
    count = f"{passed} of {len(tests)} tests passed."
    if partial := sum(bool(test.credit) for test in tests):
        count += f" {partial} earned a part of the points."
    return {
        "number": f"{number}.{2 if hidden else 1}",
        "name": f"{exercise.title or exercise.id} ({'hidden' if hidden else 'public'} tests)",
        "score": round(exercise.score - score, 6) if hidden else score,
        "max_score": round(exercise.max_score - most, 6) if hidden else most,
        "status": "passed" if passed == len(tests) else "failed",
        "output": "\n\n".join(filter(None, [count, *advice, *failures[:_FAILURES_SHOWN], *review])),
        "visibility": "after_published" if hidden else "visible",
    }


def results_json(result: Result) -> str:
    if result.our_fault:  # with no results.json Gradescope reports a failure of the autograder, not a score
        raise GraderError(result.notes[-1])
    parts = [
        _part(exercise, result.findings, number, hidden=hidden)
        for number, exercise in enumerate(result.exercises, 1)
        for hidden in sorted({test.hidden for test in exercise.tests})
    ]
    again = ["This was not graded. Fix that and submit again."] if result.score is None else []
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    data = {"score": result.score or 0, "output": "\n".join(result.notes + again), **formats, "tests": parts}
    return json.dumps(data, indent=1, allow_nan=False)
