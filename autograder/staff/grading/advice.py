"""Why the course's own code fails under the grader, said to the author, with what to change."""

import re
from textwrap import indent

from autograder.sandbox.protocol.problems import Kind
from autograder.trusted.course import Week
from autograder.trusted.feedback.wording import failure_text, note_text
from autograder.trusted.results.evidence import Record
from autograder.trusted.results.notes import Note

_SUPPLY = (
    "Code under the grader gets only the files that students get. Put the file in assignments/{week}, and list it "
    "under `files` in assignment.yaml. If it must stay hidden, let the test pass its full path."
)
_OPEN_BY_PATH = (
    "Tests run in a temporary folder, which has only the files that students get. Open a hidden file by its full "
    'path, as in `Path(__file__).parent / "NAME"`.'
)
_AS_A_SCRIPT = (
    'Put what the program does under `if __name__ == "__main__":`. If the file is only a script, do not import it in '
    "the tests: run it with `subprocess.run([sys.executable, FILE], input=...)`."
)
_BY_KIND = {
    Kind.ASKED_FOR_INPUT: (
        "Let the test patch `builtins.input` or `sys.stdin`, or run the file with "
        "`subprocess.run([sys.executable, FILE], input=...)`."
    ),
    Kind.TIMEOUT: "Raise `time_limit` in assignment.yaml, or give the test a smaller input.",
    Kind.MEMORY: "Raise `memory_mb` in assignment.yaml, or give the test a smaller input.",
    Kind.LARGE_RESULTS: "Raise `memory_mb` in assignment.yaml, or let the test keep fewer results.",
    Kind.UNSENDABLE: "Let the test ask for a part of the result, or take it with `live`.",
    Kind.DENIED: "Let the test pass the data or its path, or supply the file in assignments/{week}.",
    Kind.UNWRITTEN: "The solution belongs in solutions/{week}, between the markers.",
}
# The first pattern that is found in the failure's text gives the advice. Its group is `name`.
_BY_TEXT = {
    r"(\w+) is not an allowed import": (
        "If it is a library, add `{name}` to `allowed_imports` in assignment.yaml. If it is a helper that students "
        "get, put it in assignments/{week}."
    ),
    r"No module named '(gradescope_utils|otter|check50|nbgrader)": (
        "Take {name} out of the tests. Points go in assignment.yaml, and hidden tests in solutions/{week}/tests."
    ),
    r"use the result \(ModuleNotFoundError: No module named '(\w+)": (
        "The tests import {name}. If it is the student's code, it must be the `package` in assignment.yaml. If it is "
        "a helper, put it beside the tests, or in assignments/{week}. If it is a library, install it."
    ),
    r"FixtureLookupError|fixture '(\w+)' not found": (
        "The test asks for a fixture that does not exist. The grader loads no pytest plugins, so define it in "
        "tests/conftest.py. In the place of `mocker`, use `unittest.mock`."
    ),
    r"async fixture": "Use a plain fixture, and await the set-up inside the test.",
    r"use the result \(PermissionError": (
        "Tests are confined too. They cannot use the network, write outside `tmp_path`, or let another program read "
        "files outside the course. Put the data in solutions/{week}."
    ),
    r"use the result \(FileNotFoundError": _OPEN_BY_PATH,
    r"FileNotFoundError": _SUPPLY,
    r"was skipped, because it (asks for input|ends the program|raised IndexError)": _AS_A_SCRIPT,
    r"was skipped, because it does not finish": "Move the slow statement into a function, or raise `time_limit`.",
}
_TO_THE_AUTHOR = {
    "Your code": "The code",
    "your own code": "the code",
    "your code": "the code",
    "You may import your own modules": "The code may import its own modules",
    "The test could not use the result": "The test itself failed",
}


def _with_advice(week: Week, text: str, kind: Kind | None) -> str:
    advice = _BY_KIND.get(kind, "") if kind else ""
    name = ""
    for pattern, advice_for_text in _BY_TEXT.items():
        if match := re.search(pattern, text):
            advice = advice_for_text
            name = match[match.lastindex or 0]
            break
    for ours, theirs in _TO_THE_AUTHOR.items():
        text = text.replace(ours, theirs)
    return f"{text}\n{advice.format(week=week.name, name=name)}".rstrip()


def failure_for_author(week: Week, record: Record) -> str:
    """For code that should have passed."""
    kind = record.failure.problem.kind if record.failure else None
    text = _with_advice(week, failure_text(record.failure), kind)
    return f"{record.key}\n{indent(text, '    ')}"


def note_for_author(week: Week, note: Note) -> str:
    first, _, rest = _with_advice(week, note_text(note), None).partition("\n")
    return f"{first}\n{indent(rest, '    ')}".rstrip()
