"""What the exports share: choosing a column, finding each student in the LMS's own sheet, scaling."""

import math
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ...policy.roster import Directory, Person, name_key
from ...policy.sheets import Sheet, plain
from ..failures import number
from ..gradebook import Gradebook
from ..rows import Row


@dataclass(frozen=True)
class Request:
    template: Path | None = None
    column: str | None = None


@dataclass
class Export:
    files: dict[str, str | bytes] = field(default_factory=dict)  # by their name's ending; the main one first
    count: int = 0
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def leave_out(self, row: Row, reason: str) -> None:
        self.left_out.append(f"{row.student}{f' ({row.name})' if row.name else ''}: {reason}")

    def graded(self, book: Gradebook) -> list[Row]:
        for row in book.rows:
            if row.score is None:
                self.leave_out(row, row.concerns[0] if row.earned is None else row.concerns[-1])
        return [row for row in book.rows if row.score is not None]

    def matched(self, book: Gradebook, people: Directory, lms: str) -> list[tuple[Row, Person]]:
        """Each graded student with their row in the LMS's sheet."""
        namesakes = Counter(name_key(row.name) for row in book.rows)
        found: dict[Person, Row] = {}
        for row in self.graded(book):
            own = row.record.lms == lms and lms in ("canvas", "moodle") and row.student == row.submission
            # Brightspace's download has a number that no gradebook holds, so it must not match by chance.
            known = [
                name
                for name in (row.student, *row.person.ids)
                if row.record.lms != "brightspace" or name != row.submission
            ]
            matches = [people.find(row.student, main_only=True)] if own else map(people.find, known)
            person = next(filter(None, matches), None)
            if not person and row.record.lms == "brightspace" and namesakes[name_key(row.name)] == 1:
                person = people.named(row.name)
            team = (
                [p for p in people.people if plain(p.group) == plain(row.name)]
                if own and lms == "moodle" and row.name
                else []
            )
            for member in team or ([person] if person else []):
                if found.setdefault(member, row) is not row:
                    self.leave_out(
                        row, f"The sheet's {member.id} is already matched with {found[member].student}."
                    )
            if not team and not person:
                self.leave_out(row, "Not found in the sheet, or it has two of that name.")
        listed = {people.find(name) for row in book.rows for name in (row.student, *row.person.ids)}
        listed |= {people.named(row.name) for row in book.rows if row.record.lms == "brightspace"}
        absent = [person.id for person in people.people if person not in found and person not in listed]
        self.left_out += [f"{name}: In the sheet, but nothing was handed in." for name in absent]
        self.count = len(found)
        return [(row, person) for person, row in found.items()]


def grade_column(sheet: Sheet, candidates: list[int], book: Gradebook, wanted: str | None) -> int:
    """The column that `wanted` names, or else the one named after the week, or else the only one."""
    headings = sheet.header.cells
    if wanted:
        exact = [index for index, heading in enumerate(headings) if plain(heading) == plain(wanted)]
        found = exact or [index for index in candidates if plain(wanted) in plain(headings[index])]
    else:
        names = (plain(book.about.title), plain(book.about.name))
        found = [
            index for index in candidates if any(name in plain(headings[index]) for name in names)
        ] or candidates
    if len(found) != 1:
        choices = "; ".join(headings[index] for index in found or candidates or range(len(headings)))
        raise sheet.header.error(f"say with --column which column takes the grades: {choices}")
    return found[0]


def scaled(row: Row, most: float | None) -> str:
    """The grade out of the LMS's maximum, rounded down."""
    assert row.score is not None
    return number(math.floor(100 * row.score * (most or row.max_score) / row.max_score + 1e-6) / 100)
