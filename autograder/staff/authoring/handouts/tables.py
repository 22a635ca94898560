"""Tell the generated lines in a handout's table of exercises from those that the lecturer typed there.

A row that no longer fits the manifest may be either. So the course keeps a list of the rows that were generated.
"""

import json
import re
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.authoring import upstream
from autograder.trusted.course import Course, Week
from autograder.writing import OWN_FOLDER, Writer, listing

from .rewriting import TABLE_HEAD, row_start, table_lines

RECORD = f"{OWN_FOLDER}/tables.json"
_POINTS = re.compile(r" \| (?:[\d.]+(?: \(bonus\))?|\*\*[\d.]+\*\*) \|$")


def _normalised(line: str) -> str:
    """A line without its points, and without the padding that an editor adds to line up the columns."""
    return _POINTS.sub("", re.sub(r":?-{2,}:?", "-", " ".join(line.replace("|", " | ").split())))


def _recorded(course: Course) -> set[str]:
    if not (path := course.root / RECORD).exists():
        return set()
    try:
        return set(json.loads(path.read_bytes())["rows"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is damaged. Restore it from git, or delete it.") from None


def _rows(week: Week) -> set[str]:
    return {_normalised(row_start(exercise)) for exercise in week.listed}


def remember_rows(course: Course, weeks: list[Week]) -> None:
    recorded = _recorded(course)
    if (rows := recorded.union(*map(_rows, weeks))) != recorded:
        text = json.dumps({"format": 1, "rows": sorted(rows)}, indent=1) + "\n"
        Writer(course.root).replace(course.root / RECORD, text.encode())


def refuse_typed_lines(course: Course, week: Week, path: Path, text: str) -> None:
    generated = {
        "",
        *map(_normalised, TABLE_HEAD),
        _normalised("| **Total** |"),
        *_rows(week),
        *_recorded(course),
    }
    if not (typed := [line for line in table_lines(text) if _normalised(line) not in generated]):
        return
    handouts = (data for name, data in upstream.base_of(course.root).items() if name.endswith("/README.md"))
    installed = {_normalised(line) for data in handouts for line in table_lines(data.decode())}
    if typed := [line for line in typed if _normalised(line) not in installed]:
        raise InputError(
            f"{path} was left as it is, because writing its table of exercises would delete these lines:"
            f"{listing(typed)}\n"
            "The table is generated from assignment.yaml, so change exercises and titles there. Move any other text "
            "below the table's <!-- end -->, or delete these lines. Then run the command again."
        )
