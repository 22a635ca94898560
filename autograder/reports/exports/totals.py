"""Term totals over several weeks."""

import math

from ...errors import InputError
from ..failures import number
from ..gradebook import Gradebook
from ..rows import Row
from ..sheets import as_text, to_csv
from .common import Export


def _identity(row: Row, book: Gradebook) -> str:
    if row.record.lms == "moodle" and not row.person.email and not book.about.sources.path("roster"):
        raise InputError(
            f"Moodle's numbers differ from week to week. Grade {book.about.name} with its worksheet as --roster."
        )
    by_worksheet = any(other.record.lms == "moodle" for other in book.rows[:50])
    return (row.person.email if by_worksheet else "") or row.person.id


def export(books: list[Gradebook]) -> Export:
    """Someone with no grade for a week has no total, since that would count the week as 0."""
    weeks = [book.about.name for book in books]
    if repeated := [name for name in weeks if weeks.count(name) > 1]:
        raise InputError(f"{repeated[0]} is given twice.")
    students: dict[str, dict[str, Row]] = {}
    for book in books:
        for row in book.rows:
            students.setdefault(_identity(row, book), {})[book.about.name] = row
    result = Export()
    lines = [["student", "name", *weeks, "total", "max_total", "percent"]]
    for student, rows in sorted(students.items()):
        scores = [rows[week].score if week in rows else None for week in weeks]
        totals = ["", "", ""]
        if lacking := [week for week, score in zip(weeks, scores, strict=True) if score is None]:
            result.left_out.append(f"{student}: No total, for want of a grade in {', '.join(lacking)}.")
        else:
            shares = [
                book.weight * (row.score or 0) / row.max_score
                for book, row in zip(books, rows.values(), strict=True)
            ]
            percent = math.floor(10_000 * sum(shares) / sum(book.weight for book in books) + 1e-6) / 100
            totals = list(
                map(number, (sum(filter(None, scores)), sum(row.max_score for row in rows.values()), percent))
            )
            result.count += 1
        lines.append(
            [as_text(student), as_text(max(row.name for row in rows.values())), *map(number, scores), *totals]
        )
    result.files[".csv"] = to_csv(lines)
    return result
