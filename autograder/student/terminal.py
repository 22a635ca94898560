"""What `check` shows in a terminal."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import typer

from autograder.display import counted, visible
from autograder.sandbox.protocol.messages import MAX_SHOWN
from autograder.trusted.course import Week
from autograder.trusted.feedback.wording import failure_lines
from autograder.trusted.results.result import Checked

from .briefing import Due
from .standing import (
    ShownFailure,
    checkpoints,
    first_failure,
    has_hidden_tests,
    is_wrong,
    state_of,
    status,
    total,
    worth,
)

MAX_OUTPUT_LINES = 30
_MARGIN = 5  # columns before an exercise's name, for the indent and the mark
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "advice": {"fg": "yellow"},
    "faint": {"dim": True},
}
_MARKS = {
    "passed": ("✓", "ok", "good"),
    "partial": ("~", "~ ", "advice"),
    "failed": ("✗", "X ", "bad"),
    "waiting": ("·", "- ", "faint"),
}


class Screen:
    """Standard output, with colour and symbols if the terminal supports them."""

    def __init__(self) -> None:
        self.width = max(30, min(100, shutil.get_terminal_size((100, 24)).columns - 1))
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        old_console = sys.platform == "win32" and not {"WT_SESSION", "TERM_PROGRAM"} & set(os.environ)
        self._colour = sys.stdout.isatty() and not plain and not old_console
        self._symbols = "utf" in (sys.stdout.encoding or "").lower() and not old_console
        self.in_notebook = "TOKENGRADE_NOTEBOOK" in os.environ

    def hint_command(self, week: str, exercise: str) -> str:
        return f"%hint {exercise}" if self.in_notebook else f"autograder hint {week} {exercise}"

    def painted(self, text: str, style: str) -> str:
        return typer.style(text, **_STYLES[style]) if self._colour else text

    def mark(self, state: str) -> str:
        symbol, letters, style = _MARKS[state]
        return self.painted(symbol if self._symbols else letters, style)

    def say(self, text: str = "", indent: str = "", style: str = "") -> None:
        for paragraph in visible(text).split("\n"):
            lines = textwrap.wrap(
                paragraph, self.width - len(indent), break_long_words=False, break_on_hyphens=False
            )
            for line in lines or [""]:
                print((indent + (self.painted(line, style) if style else line)).rstrip())


def _from_here(path: Path) -> str:
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # another drive
        return path.as_posix()


def _due_text(due: Due) -> str:
    hours = (due.time - datetime.now(UTC)).total_seconds() / 3600
    if hours < 0:
        when = "That time has passed."
    elif hours < 1:
        when = "That is in less than an hour."
    elif hours < 48:
        when = f"That is in {counted(int(hours), 'hour')}."
    else:
        when = f"That is in {counted(int(hours // 24), 'day')}."
    return f"Due{' for ' if due.section else ': '}{due}. {when}"


def show_exercises(screen: Screen, checked: Checked) -> None:
    status_width = max(len("hidden tests only"), *(len(status(exercise)) for exercise in checked.exercises))
    name_width = max(len(exercise.id) for exercise in checked.exercises)
    for exercise in checked.exercises:
        state, words = state_of(exercise)
        row = f"{exercise.id:{name_width}}  {words:{status_width}}  {worth(exercise)}"
        if _MARGIN + len(row) <= screen.width:
            print(f"  {screen.mark(state)} {row}".rstrip())
        else:
            print(f"{screen.mark(state)} {exercise.id}")
            screen.say("; ".join(filter(None, [words, worth(exercise)])), "    ")
        for figure in exercise.figures:
            screen.say(str(figure), "      ")
        if steps := checkpoints(exercise):
            marks = (f"{place} {screen.mark(step)}" for place, step in enumerate(steps, 1))
            print(f"      checkpoints: {'  '.join(marks)}")


def show_check(
    screen: Screen, checked: Checked, folder: Path, *, dues: Iterable[Due] = (), details: bool = True
) -> None:
    screen.say(f"{checked.assignment}: {checked.title}", style="heading")
    for due in dues:
        screen.say(_due_text(due))
    show_exercises(screen, checked)
    screen.say(total(checked))
    for note in checked.notes:
        screen.say(f"Note: {note}", style="advice")
    if details and (failure := first_failure(checked)):
        print()
        _show_failure(screen, checked, failure, folder)
        others = [
            each for each in checked.findings if each is not failure.finding and is_wrong(checked, each)
        ]
        if others:
            screen.say("\nAlso wrong:", style="heading")
        for finding in others:
            screen.say(f"{finding.exercise}: {finding.message}", "  ")


def show_next_step(screen: Screen, week: Week, exercise: str | None, checked: Checked) -> None:
    """What to do when all the tests that were run have passed."""
    ids = [each.id for each in week.exercises]
    command = "%check" if screen.in_notebook else f"autograder check {week.package}"
    print()
    if exercise and len(ids) > 1:
        later = ids[ids.index(exercise) + 1 :]
        screen.say(f"Next: {later[0] if later else 'check the whole week'}", style="heading")
        print(f"  {command} {''.join(later[:1])}".rstrip())
        return
    handout = "the handout" if screen.in_notebook else _from_here(week.public / "README.md")
    steps = [f"Compare your code with the rules in {handout}."]
    if has_hidden_tests(checked):
        steps[0] += " Hidden tests may use other inputs."
    tests = [test for each in checked.exercises for test in each.tests]
    if any(test.figures and not test.weight for test in tests):
        steps.append("Look at the figures above. A checkpoint can pass although its figure earns few points.")
    if screen.in_notebook:
        steps.append("Do the lab below, if this week has one.")
    elif (lab := week.public / "lab.ipynb").exists():
        steps.append(f"Do the lab, {_from_here(lab)}.")
    steps.append(
        "Save this notebook, and hand it in."
        if screen.in_notebook
        else f"Run `autograder submit {week.package}`. The README says how to hand in."
    )
    screen.say("Every public test passes. Next:", style="heading")
    for place, step in enumerate(steps, 1):
        screen.say(f"{place}. {step}", "  ")


def _show_output(screen: Screen, output: str) -> None:
    if lines := output.splitlines():
        screen.say("Your code printed:", "  ")
        for line in lines[:MAX_OUTPUT_LINES]:
            print(f"    > {line}".rstrip())
        if len(lines) > MAX_OUTPUT_LINES or len(output) >= MAX_SHOWN:
            screen.say("The rest is left out.", "    ", "faint")


def _show_unwritten(screen: Screen, failure: ShownFailure, folder: Path) -> None:
    exercise, test, _ = failure
    assert test.failure
    screen.say(f"Next: {test.needs or exercise.title or exercise.id}", style="heading")
    screen.say(str(test.failure.problem), "  ")
    if not test.weight:
        screen.say(test.rule, "  ")
    _show_output(screen, test.failure.output)
    if screen.in_notebook:
        return
    if test.file:
        print(f"  Open {_from_here(folder / visible(test.file))}, line {test.line}")
    print(f"  The rules: {_from_here(folder / 'README.md')}")


def _show_wrong(screen: Screen, failure: ShownFailure, folder: Path) -> None:
    exercise, test, finding = failure
    assert test.failure
    heading = "Part of the points" if test.credit else "First failure"
    screen.say(f"{heading}, in {exercise.id}:", style="heading")
    for line, is_code in failure_lines(test.failure):
        if is_code:
            print(f"  {line}")
        else:
            screen.say(line, "  ")
    screen.say(f"The rule: {test.rule}", "  ", "advice" if test.credit else "bad")
    _show_output(screen, test.failure.output)
    for remark in finding.remarks:
        screen.say(remark.text, "  ", "advice")
    was_called = finding.function and finding.function == test.function
    if finding.file and was_called and not finding.exact and not test.failure.stack:
        place = "" if screen.in_notebook else f" ({_from_here(folder / finding.file)}, line {finding.line})"
        screen.say(f"The test called {finding.function}{place}. Start reading there.", "  ")


def _command_to_repeat(checked: Checked, failure: ShownFailure, folder: Path) -> str:
    exercise, test, _ = failure
    # Plain pytest has no time limit, and dies with code that ends the process.
    if test.outcome != "failed" or checked.pytest_differs or exercise.is_examples:
        return f"autograder check {checked.assignment} {exercise.id}"
    target = f"{_from_here(folder / 'tests')}/{test.id.partition('[')[0]}"
    return f'pytest "{target}"' if " " in target else f"pytest {target}"


def _show_failure(screen: Screen, checked: Checked, failure: ShownFailure, folder: Path) -> None:
    if failure.test.outcome == "unwritten":
        _show_unwritten(screen, failure, folder)
    else:
        _show_wrong(screen, failure, folder)
        if not screen.in_notebook:
            print(f"  Run it again:\n    {_command_to_repeat(checked, failure, folder)}")
    if failure.exercise.has_hints:
        print(f"  Stuck? {screen.hint_command(checked.assignment, failure.exercise.id)}")
