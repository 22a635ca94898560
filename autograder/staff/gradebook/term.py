"""Totals over several weeks."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from autograder.display import number
from autograder.errors import InputError
from autograder.staff.formats.tables import to_csv
from autograder.staff.lms.models import Person
from autograder.trusted.course.find import in_order

from .book import Book, Row
from .dropping import best_weeks, exact, mean
from .identity import Directory, lasting_ids
from .uploads import GradeExport


def _lasting(row: Row, week: str) -> Person:
    """The person without the ids that hold for one assignment only."""
    if not (ids := lasting_ids(row.person)):
        raise InputError(
            f"Moodle's numbers differ from week to week, and {row.label} has no other id in {week}. "
            "Grade each week with a --roster that has email addresses, such as its worksheet."
        )
    return replace(row.person, ids=ids, group="")


def students_of(books: list[Book]) -> list[tuple[Person, dict[str, Row]]]:
    """Each person with their row in each week. The order of the books does not matter."""
    students: dict[Person, dict[str, Row]] = {}
    for book in sorted(books, key=lambda book: book.about.name):
        week = book.about.name
        directory = Directory(students)
        for row in book.rows:
            person = _lasting(row, week)
            people, candidates = directory.find(person.ids)
            if candidates or (people and week in students[people[0]]):
                others = " or ".join(other.id for other in candidates or people)
                raise InputError(
                    f"It is not clear whether {row.label} in {week} is {others}. Give every week one roster."
                )
            students.setdefault(people[0] if people else person, {})[week] = row
    dropped = Directory(replace(person, group="") for book in books for person in book.dropped)
    enrolled = [pair for pair in students.items() if not dropped.find(pair[0].ids).people]
    return sorted(enrolled, key=lambda pair: pair[0].id)


@dataclass(frozen=True)
class Total:
    """One student's term."""

    person: Person
    rows: dict[str, Row]  # by week, in the course's order
    counted: list[str]  # the weeks that make the total; none if there is no total
    dropped: list[str]
    lacking: list[str]  # the weeks with no grade that prevent a total
    percent: float | None

    @property
    def name(self) -> str:
        return max(row.name for row in self.rows.values())

    @property
    def problem(self) -> str:
        if self.lacking:
            return f"No total, because there is no grade for {', '.join(self.lacking)}."
        return "" if self.counted else "No total, because they are excused from every week."

    def share(self, week: str) -> float | None:
        grade = self.rows[week].grade if week in self.rows else None
        return None if not grade or grade.score is None else grade.score / grade.max_score


def _total(person: Person, rows: dict[str, Row], weights: Mapping[str, Fraction], drops: int) -> Total:
    """A week with nothing handed in can be dropped. Any other week with no grade prevents a total."""
    grades = {week: row.grade for week, row in rows.items()}
    weeks = [week for week in weights if week not in grades or grades[week].status != "excused"]
    shares = {}
    for week in weeks:
        grade = grades.get(week)
        if grade and grade.score is not None:
            shares[week] = exact(grade.score) / exact(grade.max_score)
    lacking = [week for week in weeks if week not in shares]
    are_all_absences = all(week not in rows or rows[week].is_absent for week in lacking)
    if not shares or not are_all_absences or len(lacking) > drops:
        return Total(person, rows, [], [], lacking, None)
    counted = best_weeks(shares, weights, max(1, len(weeks) - drops))
    percent = math.floor(10_000 * mean(counted, shares, weights)) / 100
    return Total(person, rows, counted, [week for week in weeks if week not in counted], [], percent)


def totals_of(books: list[Book]) -> list[Total]:
    names = [book.about.name for book in books]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{repeated[0]} is given twice.")
    drops = {book.terms.policy.drop_lowest for book in books}
    if len(drops) > 1:
        raise InputError(
            "These weeks have policies with different values of `drop_lowest`. Give them one policy."
        )
    weight_of = {book.about.name: exact(book.terms.week.weight) for book in books}
    weights = {name: weight_of[name] for name in in_order(weight_of)}
    return [
        _total(person, {week: rows[week] for week in weights if week in rows}, weights, min(drops))
        for person, rows in students_of(books)
    ]


def totals(books: list[Book]) -> GradeExport:
    """The table of the term: each student's grade in each week, and their total."""
    weeks = [book.about.name for book in books]
    has_drops = bool(books[0].terms.policy.drop_lowest)
    headings = ["student", "name", *weeks, "total", "max_total", "percent"]
    if has_drops:
        headings.append("dropped")
    lines = [headings]
    export = GradeExport()
    for total in totals_of(books):
        grades = {week: row.grade for week, row in total.rows.items()}
        cells = {
            week: "excused" if grade.status == "excused" else number(grade.score)
            for week, grade in grades.items()
        }
        line = [total.person.id, total.name, *(cells.get(week, "") for week in weeks)]
        if total.problem:
            export.left_out[total.person.id] = total.problem
            line += ["", "", ""]
        else:
            points = sum(grades[week].score or 0 for week in total.counted)
            most = sum(grades[week].max_score for week in total.counted)
            line += [number(points), number(most), number(total.percent)]
            export.count += 1
        if has_drops:
            line.append(" ".join(total.dropped))
        lines.append(line)
    export.files[".csv"] = to_csv(lines)
    return export
