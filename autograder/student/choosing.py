"""Find the weeks and the exercise that a student means by the words after a command."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from autograder.errors import InputError
from autograder.trusted.course import Course, Week

from .briefing_source import briefing_of
from .checking import is_begun


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _public_tests(week: Week) -> Iterator[tuple[Path, str, str]]:
    """The file, the exercise and the source of each public test function."""
    folder = week.public / "tests"
    for file in sorted(folder.rglob("*.py")):
        text = file.read_text(encoding="utf-8", errors="replace")
        for source in re.split(r"(?m)^def (?=test)", text)[1:]:
            test_id = f"{file.relative_to(folder).as_posix()}::{source.partition('(')[0]}"
            for exercise in week.exercises_of(test_id):
                yield file, exercise.id, source


def _student_defines(week: Week, name: str) -> bool:
    package = week.package_in(week.public)
    files = [package, *package.rglob("*.py")] if package else week.public.glob(f"{week.package}.ipynb")
    definition = re.compile(rf"(?:def|class) {re.escape(name)}\b".encode())
    return any(file.is_file() and definition.search(file.read_bytes()) for file in files)


def exercise_named(week: Week, word: str) -> str | None:
    """By its id, its title, one of its test files, its place in the list, or a function or class that it tests."""
    ids = [exercise.id for exercise in week.exercises]
    if word in ids:
        return word
    if word.isdecimal():
        return {str(place): name for place, name in enumerate(ids, 1)}.get(word.lstrip("0"))
    for exercise in week.exercises:
        if _plain(word) and _plain(word) in map(_plain, (exercise.id, exercise.title, *exercise.definitions)):
            return exercise.id
    name = word.removesuffix("()").rpartition(".")[2]
    callers = []
    for file, exercise_id, source in _public_tests(week):
        if PurePath(word).name in (file.name, file.stem):
            return exercise_id
        if re.search(rf"\b{re.escape(name)}\(", source):
            callers.append(exercise_id)
    if callers and name and _student_defines(week, name):
        # Later exercises may use it too, so it belongs to the first one that tests it.
        return min(callers, key=ids.index)
    return None


def _default_weeks(course: Course, only_begun: bool) -> list[Week]:
    """The week that the student is in, or else those that they have begun, or else the first."""
    weeks = course.weeks()
    if current := [week for week in weeks if Path.cwd().resolve().is_relative_to(week.public)]:
        return current
    begun = [week for week in weeks if is_begun(week, briefing_of(week))]
    if begun or only_begun:
        return begun
    return weeks[:1]


def _week_with_exercise(course: Course, word: str, only_begun: bool) -> Week | None:
    """The last week that has such an exercise. An id wins over other names, and a default week over other weeks."""
    groups = (_default_weeks(course, only_begun), course.weeks())
    for group in groups:
        if weeks := [week for week in group if any(exercise.id == word for exercise in week.exercises)]:
            return weeks[-1]
    for group in groups:
        if weeks := [week for week in group if exercise_named(week, word)]:
            return weeks[-1]
    return None


def choose(
    course: Course, week: str | None, exercise: str | None, *, only_begun: bool = False
) -> tuple[list[Week], str | None]:
    """The weeks, and the id of the exercise if one is named."""
    if week and week.casefold() == "week" and exercise:  # as in `check week 2`
        week, exercise = exercise, None
    try:
        weeks = [course.week(week)] if week else _default_weeks(course, only_begun)
    except InputError:
        # A single word may be an exercise.
        if not week or exercise or week.isdecimal():
            raise
        owner = _week_with_exercise(course, week, only_begun)
        if owner is None:
            raise
        weeks, exercise = [owner], week
    if not weeks and not only_begun:
        raise InputError(f"{course.root} has no weeks yet.")
    if not exercise:
        return weeks, exercise
    if exercise_id := exercise_named(weeks[0], exercise):
        return weeks, exercise_id
    names = ", ".join(each.id for each in weeks[0].exercises)
    raise InputError(f"{weeks[0].name} has no exercise {exercise!r}. It has: {names}.")
