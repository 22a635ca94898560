"""Run `check` for the page, and choose what the page shows of its result."""

from collections.abc import Callable
from contextlib import closing
from itertools import groupby
from textwrap import dedent
from typing import Any

from autograder.display import visible
from autograder.files import write_files
from autograder.student.briefing import read_briefing
from autograder.student.checking import Preparation, check, own_work
from autograder.student.standing import checkpoints, first_failure, is_wrong, state_of, total
from autograder.trusted.course import Week
from autograder.trusted.feedback.wording import failure_lines
from autograder.trusted.host.web_worker import keep_spare
from autograder.trusted.results.evidence import TestKey
from autograder.trusted.results.result import Checked, CheckedExercise, Finding
from autograder.trusted.runner.limits import exercise_of

_SMALL_INTEGERS = (
    "In a browser, NumPy makes arrays of 32-bit integers unless you ask for others. The grader's NumPy makes 64-bit "
    "ones. Write `dtype=np.int64` wherever you make an array of integers, and both give the same result."
)
_NO_THREADS = (
    "Python cannot start threads in a browser, but the grader can. Check code that uses them on a computer."
)


def prepare(week: Week) -> None:
    """Do now what the next check would otherwise wait for."""
    with closing(Preparation(week)) as preparation:
        write_files(own_work(week).files, preparation.launcher.code)
        keep_spare(preparation.launcher)


def checked(week: Week, exercise: str | None, tell: Callable[[str], None]) -> dict[str, Any]:
    def report(event: object) -> None:
        if isinstance(event, TestKey):
            tell(f"Checking {exercise_of(week, event)}.")

    result = check(week, read_briefing(week), exercise, report)
    prepare(week)
    first = first_failure(result)
    findings = [finding for finding in result.findings if is_wrong(result, finding)]
    if first:
        findings = [first.finding, *(finding for finding in findings if finding is not first.finding)]
    return {
        "result": result.model_dump(),
        "total": total(result),
        "notes": [*result.notes, *_differences(week, result)],
        "exercises": list(map(_exercise, result.exercises)),
        "findings": [_finding(result, finding) for finding in findings],
    }


def _differences(week: Week, result: Checked) -> list[str]:
    """Where this code may fail here and pass with the grader."""
    source = b"".join(own_work(week).files.values())
    if not any(is_wrong(result, each) for each in result.findings):
        return []
    causes = {b"numpy": _SMALL_INTEGERS, b"threading": _NO_THREADS, b"concurrent.futures": _NO_THREADS}
    return list(dict.fromkeys(text for word, text in causes.items() if word in source))


def _exercise(exercise: CheckedExercise) -> dict[str, Any]:
    state, words = state_of(exercise)
    return {
        "id": exercise.id,
        "state": state,
        "words": words,
        "figures": list(map(str, exercise.figures)),
        "checkpoints": checkpoints(exercise),
    }


def _finding(result: Checked, finding: Finding) -> dict[str, Any]:
    exercise = next(each for each in result.exercises if each.id == finding.exercise)
    test = exercise.tests[finding.test]
    assert test.failure
    title = exercise.title or exercise.id
    if test.outcome == "unwritten":
        heading = f"Next: {test.needs or title}"
        lines = [(str(test.failure.problem), False)]
    else:
        heading = f"Part of the points: {title}" if test.credit else f"Not right yet: {title}"
        lines = list(failure_lines(test.failure))
    file, line = (finding.file, finding.line) if finding.file else (test.file, test.line)
    return {
        "heading": heading,
        "lines": [
            {"text": visible(dedent("\n".join(text for text, _ in part))), "isCode": is_code}
            for is_code, part in groupby(lines, key=lambda each: each[1])
        ],
        "rule": "" if test.outcome == "unwritten" and test.weight else test.rule,
        "output": test.failure.output,
        "remarks": [remark.text for remark in finding.remarks],
        "file": file,
        "line": line,
    }
