"""Read the list of the course's staff."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from autograder.errors import InputError
from autograder.staff.formats.tables import folded
from autograder.staff.lms.models import Person
from autograder.staff.lms.people import id_columns, people_on, read_people, refuse_misspelt

StaffRole = Literal["assistant", "lecturer"]
_ROLES: dict[str, StaffRole] = {"assistant": "assistant", "lecturer": "lecturer"}
_NAME = re.compile(r"staff(\.(csv|tsv|txt|xlsx|xlsm|xls|ods))+", re.IGNORECASE)


class StaffMember(NamedTuple):
    person: Person
    role: StaffRole


def staff_file(folder: Path) -> Path | None:
    paths = sorted(path for path in folder.iterdir() if _NAME.fullmatch(path.name))
    if len(paths) > 1:
        raise InputError(f"There are several lists of staff: {', '.join(map(str, paths))}. Keep one.")
    return next(iter(paths), None)


def read_staff(folder: Path) -> list[StaffMember]:
    if not (path := staff_file(folder)):
        return []
    sheet = read_people(path)
    refuse_misspelt(sheet)
    column = sheet.required("role")
    members = []
    for line, person in zip(sheet.lines, people_on(sheet, sheet.lines, id_columns(sheet)), strict=True):
        if not (role := _ROLES.get(folded(line[column]))):
            raise line.error(f"the role {line[column]!r} is not known; write `assistant` or `lecturer`")
        members.append(StaffMember(person, role))
    return members
