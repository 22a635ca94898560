"""Read the instructor's overrides."""

from dataclasses import dataclass
from typing import Literal

from autograder.staff.formats.tables import Line, folded
from autograder.staff.lms.people import id_columns, name_columns, read_people

from .entries import NEAR_WEEK, Students, this_weeks, week_column
from .headings import refuse_near
from .policy import Terms, Weeks
from .sources import File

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


def _override(
    line: Line, terms: Terms, score: int | None, adjust: int | None, exercise: int | None, reason: int
) -> Override:
    named = [name for name in terms.exercises if name == line[exercise]] or [
        name for name in terms.exercises if folded(name) == folded(line[exercise])
    ]
    if line[exercise] and len(named) != 1:
        raise line.error(f"there is no exercise {line[exercise]!r}, only {', '.join(terms.exercises)}")
    name, most = (named[0], terms.exercises[named[0]]) if named else ("", terms.max_score + terms.bonus)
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
    files: list[File], students: Students, weeks: Weeks, terms: Terms
) -> tuple[dict[str, list[Override]], list[str]]:
    """Gives each student's overrides, and remarks."""
    found: dict[str, dict[Override, Line]] = {}
    remarks = []
    for file in files:
        sheet = read_people(file.path)
        week, adjust = week_column(sheet, shared=file.shared), sheet.column("adjust", "adjustment")
        score = (sheet.required if adjust is None else sheet.column)("score", "points", "grade", "override")
        columns = score, adjust, sheet.column("exercise"), sheet.required("reason")
        used = [week, *columns, *id_columns(sheet), *name_columns(sheet)]
        refuse_near(sheet, used, _NEAR)
        remarks += sheet.unused(used)
        for line in this_weeks(sheet, week, weeks):
            student, new = students.on(sheet, line), _override(line, terms, *columns)
            for old, earlier in found.setdefault(student, {}).items():
                if _conflict(old, new):
                    raise line.error(
                        f"{student} already has an override that conflicts with this one, in {earlier}"
                    )
            found[student][new] = line
    return {student: sorted(own) for student, own in found.items()}, remarks
