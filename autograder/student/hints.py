"""Remember how many of an exercise's hints this student has seen."""

from pathlib import Path

from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.find import STUDENT_KIT
from autograder.writing import Writer


def next_hint(root: Path, week: Week, exercise: Exercise) -> int:
    """The number of the hint to show now, from 1. Past the last hint it stays at one more than there are."""
    state, name = root / STUDENT_KIT / "state", f"{week.name}.{exercise.id}.txt"
    try:
        seen = max(0, int((state / name).read_bytes()))
    except (OSError, ValueError):
        seen = 0
    step = min(seen, len(exercise.hints)) + 1
    with Writer(state) as writer:
        writer.replace(state / ".gitignore", b"*\n")
        writer.replace(state / name, b"%d\n" % step)
    return step
