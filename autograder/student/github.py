"""What `check` tells GitHub Actions. Students' text never becomes a command or markup."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from autograder.display import clip
from autograder.trusted.feedback.groups import groups
from autograder.trusted.results.result import Checked, CheckedExercise, TestResult

from .standing import first_failure, status, total, worth

MAX_ANNOTATIONS = 10  # GitHub shows no more for one step
_LONGEST_ANNOTATION = 3000  # characters


@contextmanager
def commands_stopped() -> Iterator[None]:
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}", flush=True)
    try:
        yield
    finally:
        print(f"::{token}::", flush=True)


def _message(text: str) -> str:
    # The runner also obeys the older ##[name], anywhere in a line.
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A").replace("##[", "## [")


def _property(text: str) -> str:
    return _message(text).replace(":", "%3A").replace(",", "%2C")


def _annotation(week: Checked, exercise: CheckedExercise, test: TestResult) -> str:
    place = ""
    if test.file:
        place = f"file={_property(f'{week.assignment}/{test.file}')},line={test.line},"
    text = clip(f"{test.message}\n{exercise.diagnosis or ''}".strip(), _LONGEST_ANNOTATION)
    level = "warning" if test.credit else "error"
    return f"::{level} {place}title={_property(exercise.id)}::{_message(text)}"


def annotations(weeks: list[Checked]) -> list[str]:
    """A command for the first failure of each exercise."""
    lines = []
    for week in weeks:
        for exercise in week.exercises:
            failures = groups(exercise)
            if failures and failures[0].first.outcome != "unwritten":
                lines.append(_annotation(week, exercise, failures[0].first))
    return lines[:MAX_ANNOTATIONS]


def _inline(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|#&~!])", r"\\\1", " ".join(text.split()))


def _block(text: str) -> str:
    fence = "`" * (3 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def _standing(exercise: CheckedExercise) -> str:
    return "; ".join([status(exercise), *map(str, exercise.figures)])


def summary(weeks: list[Checked]) -> str:
    parts = [] if weeks else ["You have not started any week yet, so there was nothing to check."]
    for week in weeks:
        rows = [
            f"| {_inline(exercise.id)} | {_inline(_standing(exercise))} | {worth(exercise)} |"
            for exercise in week.exercises
        ]
        parts += [f"## {_inline(week.assignment)}", total(week)]
        parts.append("\n".join(["| Exercise | Public tests | Points |", "|---|---|---|", *rows]))
        if week.notes:
            parts.append(_block("\n".join(week.notes)))
        if failure := first_failure(week):
            _, test, finding = failure
            parts.append(_block("\n".join([test.message, *(remark.text for remark in finding.remarks)])))
    return "\n\n".join(parts) + "\n"
