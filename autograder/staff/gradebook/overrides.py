"""Read the instructor's overrides."""

from dataclasses import dataclass
from typing import Literal

from autograder.staff.formats.tables import TableLine, folded
from autograder.staff.lms.people import id_columns, name_columns, read_people

from .entries import NEAR_WEEK, Students, lines_of_week, week_column
from .headings import refuse_near
from .policy import Terms, Weeks
from .sources import InstructorFile

_SCORE_HEADINGS = ("score", "points", "grade", "override")
_NEAR = {
    "exercise": ("exercise", "ex", "question", "problem", "task", "part"),
    "adjust": ("adjust", "adjustment", "adjusted", "adj", "bonus", "penalty", "deduction"),
    "score": ("score", "points", "pts", "grade", "mark", "override", "excused"),
    **NEAR_WEEK,
}


@dataclass(frozen=True, order=True)
class Override:
    action: Literal["score", "adjust", "excused"]
    exercise: str  # empty for the whole grade
    points: float
    reason: str


def _exercise(line: TableLine, text: str, terms: Terms) -> str:
    """The id of the exercise that the cell names. An empty cell stands for the whole grade."""
    if not text or text in terms.exercises:
        return text
    named = [name for name in terms.exercises if folded(name) == folded(text)]
    if len(named) != 1:
        raise line.error(f"there is no exercise {text!r}, only {', '.join(terms.exercises)}")
    return named[0]


def _override(
    line: TableLine, terms: Terms, score: int | None, adjust: int | None, exercise: int | None, reason: int
) -> Override:
    """The last four arguments are the indexes of the columns."""
    name = _exercise(line, line[exercise], terms)
    most = terms.exercises[name] if name else terms.max_score + terms.bonus
    if bool(line[score]) == bool(line[adjust]):
        raise line.error("a row needs either a `score` or an `adjust`, and not both")
    if not line[reason]:
        raise line.error("an override needs a reason")
    if folded(line[score]) in ("excused", "ex"):
        if name:
            raise line.error("a student can be excused from a week, but not from one exercise")
        return Override("excused", "", 0, line[reason])
    if line[adjust]:
        if abs(line.points(adjust)) > most:
            raise line.error(f"{line[adjust]} is more than the {most:g} points that there are")
        return Override("adjust", name, line.points(adjust), line[reason])
    if line.numeral(score).startswith(("+", "-")):
        raise line.error(
            f"a `score` replaces the grade. To change it by {line[score]}, use a column called `adjust`"
        )
    if line.points(score) > most:
        raise line.error(f"{line[score]} is not between 0 and {most:g}")
    return Override("score", name, line.points(score), line[reason])


def _conflict(one: Override, other: Override) -> bool:
    if "excused" in (one.action, other.action) or one == other:
        return True
    if one.action == other.action == "score" and one.exercise == other.exercise:
        return True
    # A score for the whole grade would hide a row for one exercise.
    return any(a.action == "score" and not a.exercise and b.exercise for a, b in ((one, other), (other, one)))


def read_overrides(
    files: list[InstructorFile], students: Students, weeks: Weeks, terms: Terms
) -> tuple[dict[str, list[Override]], list[str]]:
    """Gives each student's overrides, and remarks."""
    by_student: dict[str, dict[Override, TableLine]] = {}
    remarks = []
    for file in files:
        sheet = read_people(file.path)
        week = week_column(sheet, shared=file.shared)
        adjust = sheet.column("adjust", "adjustment")
        score = sheet.required(*_SCORE_HEADINGS) if adjust is None else sheet.column(*_SCORE_HEADINGS)
        columns = score, adjust, sheet.column("exercise"), sheet.required("reason")
        used = [week, *columns, *id_columns(sheet), *name_columns(sheet)]
        refuse_near(sheet, used, _NEAR)
        remarks += sheet.unused(used)
        for line in lines_of_week(sheet, week, weeks):
            student = students.on(sheet, line)
            new = _override(line, terms, *columns)
            for old, earlier in by_student.setdefault(student, {}).items():
                if _conflict(old, new):
                    raise line.error(
                        f"{student} already has an override that conflicts with this one, in {earlier}"
                    )
            by_student[student][new] = line
    return {student: sorted(overrides) for student, overrides in by_student.items()}, remarks
