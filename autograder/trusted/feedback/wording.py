"""The English for failures and notes."""

import re
from typing import NamedTuple

from autograder.display import clip, counted, visible
from autograder.sandbox.protocol.problems import Kind, Problem
from autograder.trusted.results.evidence import Contrast, Failure, share_problem
from autograder.trusted.results.notes import Note, NoteKind
from autograder.trusted.results.result import Finding, TestResult

from .examples import difference_text

MAX_DETAIL = 4000
NOTES = {
    NoteKind.RENAMED: "Took {path} as {name}.",
    NoteKind.RENAMED_FOLDER: "Took the folder {path} as {name}.",
    NoteKind.FILES_IN_FOLDER: "Took the files in {path} as {name}.",
    NoteKind.LOOSE_FILES: "Took the loose files as {name}.",
    NoteKind.NOTEBOOK: "Took the code cells of {path}, in order, as {name}.",
    NoteKind.CONVERTED: "{path} was converted to UTF-8 with ordinary line ends.",
    NoteKind.ADDED_INIT: "There was no __init__.py, so one that imports every module was added.",
    NoteKind.OTHER_VERSION: "Graded {path}, and not {other}, which differs.",
    NoteKind.PASSED_OVER: "Passed over a notebook: {cause}.",
    NoteKind.LEFT_OUT: "Left out links, and files that cannot be read or stored: {paths}.",
    NoteKind.OTHER_BRANCH: (
        "The branch {branch} has work that the default branch lacks. Only the default branch is graded, so that "
        "work must be merged into it."
    ),
    NoteKind.UNREAD_BRANCH: (
        "The branch {branch} is not merged, and could not be read. Only the default branch is graded."
    ),
    NoteKind.SUBMODULE: (
        "{path} is a nested repository or submodule, so its files were not handed in. Any work in it must be added "
        "to the outer repository as ordinary files."
    ),
    NoteKind.OTHER_WEEK: "{path} belongs to {week}, so it was not taken as this week's work.",
    NoteKind.TAKEN_FROM_OTHER_WEEK: "{path} has a name from {week}, but was graded because it holds this week's code.",
    NoteKind.ANSWERS_UNREAD: "Written answers may be lacking, because {cause}.",
    NoteKind.NESTED: "Found the work inside nested archives, at {path}.",
    NoteKind.SEVERAL_ENTRIES: "There were {count} entries of this name.",
    NoteKind.GROUP: "Handed in by a group of {count}.",
    NoteKind.LATEST_ATTEMPT: "There were {count} attempts; graded the latest{when}.",
    NoteKind.EARLIER_ATTEMPT: "There were {count} attempts; graded the latest that holds work{when}.",
    NoteKind.SAME_EARLIER: "The same work was handed in earlier, and that time counts.",
    NoteKind.NOTHING: "Nothing was handed in.",
    NoteKind.NO_PACKAGE: "No {name} package was handed in, only {files}.",
    NoteKind.UNREADABLE: "Not graded: {cause}.",
    NoteKind.OUR_FAULT: "Not graded, through a fault of the grader and not the student: {cause}",
    NoteKind.LOADING: "{problem}",
    NoteKind.COURSES_COPY: (
        "Your {path} differs from the one that the course supplies. The grader uses the course's copy, so put "
        "your own code and data in your own files."
    ),
    NoteKind.BELOW_RAISE: (
        "Your code in {function} never runs, because `raise NotImplementedError` is still above it "
        "({path}, line {line}). Delete that line."
    ),
    NoteKind.BELOW_RETURN: (
        "Some code in {function} never runs, because the `return` above it ends the function ({path}, line {line})."
    ),
    NoteKind.PRINTED: (
        "Your code prints while it runs. That never affects the score. "
        "`check` shows what it prints in the first test that fails."
    ),
}


_CONDITIONS = {
    "empty": "is empty",
    "not-empty": "is not empty",
    "given": "is given",
    "omitted": "is left out",
    "equal": "is {value}",
    "not-equal": "is not {value}",
    "at-least": "is at least {value}",
    "at-most": "is at most {value}",
    "longer": "has a length above {value}",
    "shorter": "has a length below {value}",
    "ascii": "has only ASCII characters",
}


class FailureLine(NamedTuple):
    text: str
    is_code: bool  # it must not be wrapped


def note_text(note: Note) -> str:
    if note.kind == NoteKind.LOADING:
        return str(Problem(*note.details["problem"]))
    return NOTES[note.kind].format_map(note.details)


def forgotten_return(failure: Failure | None) -> str:
    """A remark on a result of None or a coroutine, where the test wanted a value."""
    if failure and "<coroutine object" in (failure.values.got or ""):
        return "A call of an `async def` function gives its result only with `await` before it."
    kinds = (Kind.DIFFERS, Kind.MESSAGE, Kind.WRONG_TYPE, Kind.UNUSABLE)
    if not failure or failure.values.got != "None" or failure.problem.kind not in kinds or not failure.calls:
        return ""
    if failure.printed:
        return (
            "The call printed something and gave None. `print` only shows a value: use `return` to give it to "
            "the caller."
        )
    return "The call gave None. A function does that when it ends without reaching a `return` with a value."


def failure_lines(failure: Failure) -> list[FailureLine]:
    lines = [FailureLine(f"    {call}", True) for call in failure.calls]
    lines += [FailureLine(visible(text), False) for text in (str(failure.problem), *failure.remarks) if text]
    lines += [FailureLine(text, True) for text in failure.values.lines()]
    if failure.difference:
        lines.append(FailureLine(difference_text(failure.difference), False))
    for place in failure.stack:
        where = f"at {place.file}, line {place.line}"
        if place.function:
            where += f", in {place.function}"
        lines.append(FailureLine(where, True))
        if place.source:
            lines.append(FailureLine(f"  | {place.source}", True))
    return lines


def failure_text(failure: Failure | None) -> str:
    return clip("\n".join(line.text for line in failure_lines(failure)), MAX_DETAIL) if failure else ""


def contrast_text(contrast: Contrast) -> str:
    condition = _CONDITIONS[contrast.right_when].format(value=contrast.value)
    return visible(
        f"`{contrast.function}` gave the right answer when we changed only `{contrast.argument}`, "
        f"so that it {condition}."
    )


def line_text(file: str, line: int, function: str, tests: int) -> str:
    place = f"{file}, line {line}, in {function}" if function else f"{file}, line {line}"
    return visible(f"Look at {place}. A change at this line makes {counted(tests, 'failing test')} pass.")


def function_text(file: str, function: str, tests: int) -> str:
    cured = counted(tests, "failing test")
    return visible(f"Look at {function} in {file}. A change in this function makes {cured} pass.")


def _rule(test: TestResult) -> str:
    return re.sub(r"^Checkpoint \d+: *", "", test.rule).rstrip(".")


def share_text(test: TestResult) -> str:
    """What a test with partial credit earned, and its figures."""
    return " ".join([str(share_problem(test.credit or 0)), *(f"{figure}." for figure in test.figures)])


def topic_text(example: TestResult) -> str:
    """For failures that no known mistake explains. It holds nothing of the example's input or answer."""
    if example.outcome == "unwritten":
        if example.function:
            return f"{example.function} is not written yet."
        return "The tests need code that is not written yet."
    if example.credit is not None:
        if example.rule:
            return f"The result does not reach full points for this rule: {_rule(example)}."
        return "Some hidden tests did not earn all of their points. This course shows only their score."
    if not example.rule:
        return "Some hidden tests did not pass. This course shows only their score."
    if example.failure and example.failure.problem.kind == Kind.SYNTAX:
        return f"{example.failure.problem}."
    start = {
        "timeout": "Your code did not finish the test of this rule",
        "crashed": "Your code crashed in the test of this rule",
    }
    return f"{start.get(example.outcome, 'This rule does not hold')}: {_rule(example)}."


def lead_text(example: TestResult) -> str:
    """The example and its rule, as far as the level of feedback shows them."""
    if example.credit is not None and example.rule:
        return f"{share_text(example)} The test checks this rule: {_rule(example)}."
    if not example.example:
        return topic_text(example)
    return f"{example.example} The test checks this rule: {_rule(example)}."


def worded(finding: Finding, example: TestResult) -> Finding:
    """The finding with its message."""
    message = " ".join([lead_text(example), *(remark.text for remark in finding.remarks)])
    return finding.model_copy(update={"message": message})
