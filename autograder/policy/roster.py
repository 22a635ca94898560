"""Who is in the class: the instructor's own list, or a gradebook or worksheet as the LMS exports it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .sheets import Line, Sheet, plain, read_sheet

# In order of preference for the id that a student goes by.
ID_COLUMNS = (
    *(
        "id",
        "student id",
        "identifier",
        "user id",
        "sid",
        "OrgDefinedId",
        "username",
        "sis user id",
        "sis login id",
    ),
    *("login", "id number", "student number", "github username", "email", "email address", "student"),
)
_NAME_COLUMNS = ("name", "full name", "student name", "student")
_NOT_PEOPLE = re.compile(r"points possible|manual posting|muted|student, test", re.IGNORECASE)


def as_id(text: str) -> str:
    """An id without what Brightspace and spreadsheets put around it."""
    return re.sub(r"""^[#']|^="(.*)"$|(?<=\d)[.,]0+$""", r"\1", text.strip())


def _loosely(identifier: str) -> str:
    """What is left of an id after a spreadsheet has dropped its zeros, or someone has changed its case."""
    return identifier.lstrip("0") or "0" if identifier.isdecimal() else identifier.casefold()


def name_key(name: str) -> tuple[str, ...]:
    return tuple(sorted(map(plain, name.replace(",", " ").split())))


@dataclass(frozen=True, eq=False)
class Person:
    id: str
    ids: tuple[str, ...]
    name: str = ""
    email: str = ""
    group: str = ""
    line: Line | None = None


class Directory:
    """Finds a person by any of their ids. It never chooses between two."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.people = list(people)
        self._indexes: list[dict[str, list[Person]]] = [defaultdict(list) for _ in range(4)]
        self._names: dict[tuple[str, ...], list[Person]] = defaultdict(list)
        for person in self.people:
            keys = ({person.id}, set(person.ids), {_loosely(person.id)}, set(map(_loosely, person.ids)))
            for index, own in zip(self._indexes, keys, strict=True):
                for key in own:
                    index[key].append(person)
            self._names[name_key(person.name)].append(person)

    def matches(self, identifier: str, *, main_only: bool = False) -> list[Person]:
        exact, loose = as_id(identifier), _loosely(as_id(identifier))
        found = [
            index.get(key, []) for index, key in zip(self._indexes, (exact, exact, loose, loose), strict=True)
        ]
        return next(filter(None, found[::2] if main_only else found), [])

    def find(self, identifier: str, *, main_only: bool = False) -> Person | None:
        found = self.matches(identifier, main_only=main_only)
        return found[0] if len(found) == 1 else None

    def named(self, name: str) -> Person | None:
        found = self._names.get(name_key(name), []) if name else []
        return found[0] if len(found) == 1 else None


def _is_moodle(cells: list[str]) -> bool:
    return len(cells) > 4 and bool(re.fullmatch(r"[^\W\d][^\d@]{6,}\d+", cells[0].strip()))


def read_people(path: Path, *, worksheet: bool = False) -> Sheet:
    """A Moodle `worksheet` has its headings in the user's language, so its first row is taken on trust."""
    names = set(map(plain, ID_COLUMNS))
    return read_sheet(
        path,
        lambda cells: (
            (worksheet and len(cells) > 2 and not _is_moodle(cells)) or bool(names & set(map(plain, cells)))
        ),
        "a column such as id, username or email",
    )


def id_columns(sheet: Sheet) -> list[int]:
    columns = sheet.columns(ID_COLUMNS)
    student = sheet.column("student")
    # Beside an id, "Student" is a name.
    others = [column for column in columns if column != student]
    emails = sheet.columns(("email", "email address"))
    return others if set(others) - set(emails) or student is None else [student, *others]


def is_worksheet(sheet: Sheet) -> bool:
    """Moodle's identifiers are one word in the user's language, such as Participant, and a number."""
    words = {re.sub(r"\d+$", "", line[0]) for line in sheet.lines}
    return (
        len(words) == 1
        and all(_is_moodle(line.cells) for line in sheet.lines)
        and sheet.column("username") is None
    )


def people_in(sheet: Sheet) -> Directory:
    worksheet, columns = is_worksheet(sheet), id_columns(sheet)
    name, email = sheet.column(*_NAME_COLUMNS), sheet.column("email", "email address")
    first, last, group = (
        sheet.column("first name"),
        sheet.column("last name"),
        sheet.column("group", "team", "group name"),
    )
    people: dict[str, Person] = {}
    for line in sheet.lines:
        if any(_NOT_PEOPLE.fullmatch(cell.strip()) for cell in line.cells):
            continue
        ids = [as_id(line[column]) for column in columns if line[column]]
        if worksheet:
            ids = [re.findall(r"\d+", line[0])[-1], *ids, *(cell for cell in line.cells[1:4] if "@" in cell)]
        if not ids:
            raise line.error("this row has no id")
        if mangled := [text for text in ids if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE)]:
            raise line.error(f"a spreadsheet has turned an id into {mangled[0]}; format that column as text")
        if ids[0] in people:
            earlier = people[ids[0]].line
            raise line.error(f"{ids[0]} is also on line {earlier and earlier.number}")
        full = line[name] or f"{line[first]} {line[last]}".strip()
        address = line[email] or next((text for text in ids if "@" in text), "")
        people[ids[0]] = Person(ids[0], tuple(ids), full, address, line[group], line)
    return Directory(people.values())
