"""nbgrader's `submitted/STUDENT/ASSIGNMENT/`, where `timestamp.txt` says when it came."""

from ...course import Week
from ...dates import parse_date
from ...files import decode
from ..entry import Entry, open_entry
from ..submission import LmsRecord
from ..target import Target
from ..tree import Unreadable
from . import folder
from .items import Item


def _time(assignment: Item) -> str:
    try:
        stamps = [item for item in assignment.children() if item.name == "timestamp.txt"]
        return parse_date(decode(stamps[0].read()[:100])).isoformat() if stamps else ""
    except (ValueError, Unreadable, OSError):
        return ""


def read(students: list[Item], week: Week) -> list[Entry]:
    entries, target = [], Target.of(week)
    for student in students:
        assignments = [item for item in student.children() if item.is_folder]
        # The instructor may have called the assignment anything.
        ours = [item for item in assignments if item.name == week.name] or [
            item for item in assignments if open_entry(Entry("", item.files), target).status != "missing"
        ]
        (entry,) = folder.read([student])
        entry.record = LmsRecord("nbgrader", submitted=_time(ours[0]) if len(ours) == 1 else "")
        if len(ours) == 1 and ours[0].name != week.package:
            entry.files = ours[0].files
        entries.append(entry)
    return entries
