"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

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


def grades_csv(exercises: list[str], rows: list[Row]) -> str:
    before, after = (
        ["student", "status", "score", "max_score"],
        ["tests", "written", "late_percent", "name", "notes"],
    )
    lines = [
        [*before, *(f"exercise {name}" if name in before + after else name for name in exercises), *after]
    ]
    for row in rows:
        points = (
            row.score,
            row.max_score,
            *map(row.exercises.get, exercises),
            row.earned,
            row.written,
            row.penalty or None,
        )
        lines.append(
            [
                as_text(row.student),
                row.status,
                *map(number, points),
                as_text(row.name),
                as_text(" ".join(row.notes)),
            ]
        )
    return to_csv(lines)
