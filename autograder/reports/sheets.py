"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from ..course import Week
from .failures import number
from .rows import Row


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking someone's text for a formula."""
    return (
        f"'{cell}"
        if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
        else cell
    )


def to_csv(rows: Iterable[Sequence[str]], **dialect: object) -> str:
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)  # type: ignore[arg-type]
    return stream.getvalue()


def grades_csv(week: Week, rows: list[Row]) -> str:
    fixed = ["student", "status", "score", "max_score"]
    ids = [exercise.id for exercise in week.exercises]
    lines = [[*fixed, *(f"exercise {name}" if name in (*fixed, "notes") else name for name in ids), "notes"]]
    for row in rows:
        points = [number(value) for value in (row.score, row.max_score, *map(row.exercises.get, ids))]
        lines.append([as_text(row.student), row.status, *points, as_text(" ".join(row.notes))])
    return to_csv(lines)
