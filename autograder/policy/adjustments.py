"""Marks for written answers, and overrides."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .roster import Directory, Person, id_columns, read_people
from .settings import which_week
from .sheets import Line, Sheet, plain


@dataclass(frozen=True)
class Adjustment:
    points: float
    text: str  # a mark's question and comment, or an override's reason
    line: Line
    question: str = ""


def _rows(
    sheet: Sheet, people: Directory, week: str, weeks: dict[str, str], *, shared: bool
) -> Iterator[tuple[Person, Line]]:
    """This week's rows. A file that is `shared` by all weeks must say which week each is for."""
    week_column = sheet.required("week", "assignment") if shared else sheet.column("week", "assignment")
    who = id_columns(sheet)[0]
    for line in sheet.lines:
        if week_column is not None:
            if not (meant := which_week(line[week_column], weeks)):
                raise line.error(
                    f"{line[week_column]!r} is no week of the course, which has {', '.join(weeks)}"
                )
            if meant != week:
                continue
        found = people.matches(line[who])
        if len(found) != 1:
            several = f"could be {' or '.join(person.id for person in found)}"
            raise line.error(
                f"the student {line[who]!r} {several if found else 'is on no roster and handed nothing in'}"
            )
        yield found[0], line


def read_marks(
    path: Path, people: Directory, week: str, weeks: dict[str, str], *, shared: bool, most: float
) -> dict[Person, list[Adjustment]]:
    """A row with no points is not marked yet."""
    sheet = read_people(path)
    points = sheet.required("points", "mark", "marks", "score")
    question, comment = sheet.column("question"), sheet.column("comment", "comments", "feedback")
    marks: dict[Person, list[Adjustment]] = {}
    seen: dict[tuple[Person, str], int] = {}
    unfinished = set()
    for person, line in _rows(sheet, people, week, weeks, shared=shared):
        if (earlier := seen.setdefault((person, plain(line[question])), line.number)) != line.number:
            raise line.error(f"{person.id} has a mark for this already, on line {earlier}")
        if not line[points]:
            unfinished.add(person)
            continue
        text = ": ".join(filter(None, (line[question], line[comment])))
        marks.setdefault(person, []).append(Adjustment(line.points(points), text, line, line[question]))
        if line.points(points) < 0:
            raise line.error("a mark cannot be negative")
        if (total := sum(mark.points for mark in marks[person])) > most + 1e-9:
            raise line.error(
                f"{person.id} now has {total:g} points, and `written_points` for {week} in policy.yaml is {most:g}"
            )
    return {person: own for person, own in marks.items() if person not in unfinished}


def read_overrides(
    path: Path, people: Directory, week: str, weeks: dict[str, str], *, shared: bool, most: float
) -> dict[Person, Adjustment]:
    sheet = read_people(path)
    score, reason = sheet.required("score", "points", "grade", "override"), sheet.required("reason")
    overrides: dict[Person, Adjustment] = {}
    for person, line in _rows(sheet, people, week, weeks, shared=shared):
        if person in overrides:
            raise line.error(f"{person.id} has an override already, on line {overrides[person].line.number}")
        if not 0 <= line.points(score) <= most:
            raise line.error(f"{line[score]} is not between 0 and {most:g}")
        if not line[reason]:
            raise line.error("an override needs a reason")
        overrides[person] = Adjustment(line.points(score), line[reason], line)
    return overrides
