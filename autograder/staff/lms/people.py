"""Read the people in a table: their ids, each with its kind, and their names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from autograder.staff.formats.tables import Spreadsheet, TableLine, plain, read_sheet
from autograder.staff.formats.typos import is_one_typo

from .models import Id, IdKind, Person
from .names import check_name

# In order of preference for the id that reports show.
_ID_COLUMNS: dict[str, IdKind] = {
    "id": "own",
    "student id": "own",
    "identifier": "own",
    "canvas user id": "canvas",
    "canvas id": "canvas",
    "user id": "own",
    "sid": "sis",
    "OrgDefinedId": "sis",
    "username": "login",
    "sis user id": "sis",
    "sis login id": "login",
    "login": "login",
    "login id": "login",
    "id number": "sis",
    "student number": "sis",
    "github username": "github",
    "github": "github",
    "github login": "github",
    "email": "email",
    "email address": "email",
    "roster identifier": "own",
    "ID-Nummer": "sis",
    "Matrikelnummer": "sis",
    "Número de ID": "sis",
    "Numéro d'identification": "sis",
    "Anmeldename": "login",
    "Nombre de usuario": "login",
    "E-Mail-Adresse": "email",
    "Dirección de correo": "email",
    "Adresse de courriel": "email",
}
_HEADINGS = {*map(plain, _ID_COLUMNS), "student"}
_NAMES = ("name", "full name", "student name", "student")
_FIRST_NAMES = ("first name", "given name", "given names", "forename", "Vorname", "Prénom", "Nombre")
_LAST_NAMES = ("last name", "surname", "family name", "Nachname", "Nom de famille", "Nom", "Apellido(s)")
_SUMMARY = re.compile(r"((grand|class) )?(totals?|average|summe|gesamt)\b\W*\d*", re.IGNORECASE)


def as_id(text: str) -> str:
    """An id without what Brightspace and spreadsheets put around it."""
    return re.sub(r"""^[#']|^="(.*)"$""", r"\1", re.sub(r"^(\d+)[.,]0+$", r"\1", text.strip()))


def read_people(path: Path) -> Spreadsheet:
    """A table with a row for each person. A row of totals below them is left out."""
    sheet = read_sheet(path, _is_header, "a column such as id, username or email")
    lines = list(sheet.lines)
    while lines and _SUMMARY.fullmatch(next(cell.strip() for cell in lines[-1].cells if cell.strip())):
        lines.pop()
    # Some lists have names as their ids, and a worksheet's second column has them in every language.
    named = {*name_columns(sheet), *id_columns(sheet)}
    if is_worksheet_header(sheet.headings):
        named.add(1)
    for line in lines:
        for column in named:
            check_name(line, line[column], is_unicode=sheet.is_unicode)
    return replace(sheet, lines=lines)


def refuse_misspelt(sheet: Spreadsheet) -> None:
    """Refuse a heading that is nearly that of ids or names. If it were ignored, work could be matched with nobody."""
    used = {*id_columns(sheet), *name_columns(sheet)}
    headings = list(map(plain, sheet.headings))
    lacking = [
        name for name in (*_ID_COLUMNS, *_NAMES, *_FIRST_NAMES, *_LAST_NAMES) if plain(name) not in headings
    ]
    for index, heading in enumerate(headings):
        if index in used or not any(line[index] for line in sheet.lines):
            continue
        for name in lacking:
            if len(name) > 4 and is_one_typo(heading, plain(name)):
                raise sheet.header.error(
                    f"the heading {sheet.headings[index]!r} is nearly `{name}`. "
                    "Correct it, or add the word `note` to it if the column holds something else."
                )


def is_worksheet_header(cells: list[str]) -> bool:
    """In a Moodle worksheet of any language, two headings have the form "Last modified (...)"."""
    matches = [re.fullmatch(r"(\D+?)\s*[(（]\D+[)）]", cell.strip()) for cell in cells]
    starts = [match[1] for match in matches if match]
    return len(cells) > 4 and len(set(starts)) < len(starts)


def _is_header(cells: list[str]) -> bool:
    return bool(_HEADINGS.intersection(map(plain, cells))) or is_worksheet_header(cells)


def id_columns(sheet: Spreadsheet) -> dict[int, IdKind]:
    columns = {column: kind for name, kind in _ID_COLUMNS.items() for column in sheet.columns([name])}
    # Beside an id other than an email address, "Student" is a name.
    student = sheet.column("student")
    if student is not None and set(columns.values()) <= {"email"}:
        return {student: "own", **columns}
    return columns


def name_columns(sheet: Spreadsheet) -> tuple[int | None, ...]:
    """The columns of the whole name, the first name and the last name."""
    return sheet.column(*_NAMES), sheet.column(*_FIRST_NAMES), sheet.column(*_LAST_NAMES)


def people_on(sheet: Spreadsheet, lines: Iterable[TableLine], columns: Mapping[int, IdKind]) -> list[Person]:
    whole, first, last = name_columns(sheet)
    people: dict[str, Person] = {}
    for line in lines:
        ids = [Id(kind, as_id(line[column])) for column, kind in columns.items() if as_id(line[column])]
        if not ids:
            raise line.error("this row has no id")
        for _, text in ids:
            if re.fullmatch(r"\d([.,]\d+)?E\+\d+", text, re.IGNORECASE):
                raise line.error(f"a spreadsheet has turned an id into {text}; format that column as text")
        name = line[whole] or f"{line[first]} {line[last]}".strip()
        if last is None and plain(sheet.header[first]) == "vorname" and line[first] not in name:
            name = f"{line[first]} {name}"  # in German, "Name" is then the last name
        person = Person(tuple(ids), name, line=line)
        earlier = people.setdefault(person.id, person)
        if earlier is not person and earlier.line:
            raise line.error(f"{person.id} is also on line {earlier.line.number}")
    return list(people.values())
