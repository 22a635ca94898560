"""`hint`: show an exercise's hints one by one, and remember how many this student has seen."""

from pathlib import Path

from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.find import STUDENT_KIT
from autograder.writing import Writer

from .briefing_source import briefing_of
from .running import check_with_progress
from .standing import first_failure
from .terminal import Screen


def next_hint(root: Path, week: Week, exercise: Exercise) -> int:
    """The number of the hint to show now, from 1. Past the last hint it stays at one more than there are."""
    state = root / STUDENT_KIT / "state"
    name = f"{week.name}.{exercise.id}.txt"
    try:
        seen = max(0, int((state / name).read_bytes()))
    except (OSError, ValueError):
        seen = 0
    step = min(seen, len(exercise.hints)) + 1
    with Writer(state) as writer:
        writer.replace(state / ".gitignore", b"*\n")
        writer.replace(state / name, b"%d\n" % step)
    return step


def _first_failing_exercise(weeks: list[Week]) -> tuple[Week, str | None]:
    """In the latest week that has one."""
    for week in reversed(weeks):
        if failure := first_failure(check_with_progress(week, None, briefing_of(week))):
            return week, failure.exercise.id
    return weeks[-1], None


def _show_next_hint(screen: Screen, root: Path, week: Week, exercise: Exercise) -> None:
    step = next_hint(root, week, exercise)
    count = len(exercise.hints)
    if step <= count:
        screen.say(f"{exercise.id}: hint {step} of {count}", style="heading")
        screen.say(exercise.hints[step - 1].strip(), "  ")
        if step < count:
            print(f"More: {screen.hint_command(week.name, exercise.id)}")
        return
    heading = "you have seen every hint" if count else "there are no hints"
    screen.say(f"{exercise.id}: {heading}", style="heading")
    for number, text in enumerate(exercise.hints, 1):
        screen.say(f"{number}. {text.strip()}", "  ")
    screen.say(f"The rules are in {week.name}/README.md.")


def show_hint(root: Path, weeks: list[Week], exercise_id: str | None) -> None:
    screen = Screen()
    week = weeks[-1]
    if not exercise_id:
        week, exercise_id = _first_failing_exercise(weeks)
    if exercise_id:
        exercise = next(each for each in week.exercises if each.id == exercise_id)
        _show_next_hint(screen, root, week, exercise)
    elif with_hints := ", ".join(each.id for each in week.exercises if each.hints):
        screen.say(f"All public tests pass. For a hint anyway, name an exercise: {with_hints}.")
    else:
        screen.say("All public tests pass, and this week has no hints.")
