"""Canvas: "Download Submissions", and the lists of students in its gradebook and in its report of late work."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from autograder.files import zipped
from autograder.staff.formats.tables import Spreadsheet, TableLine, folded, plain
from autograder.trusted.intake.entry import Entry
from autograder.trusted.results.origin import LmsRecord

from .feedback import as_notebook, is_named_after, name_parts
from .items import Item, gathered
from .models import ClassList, Context, FinishedGrade, Id, Person, Sender, When
from .people import id_columns, people_on

# A file in the download is called `name[_LATE]_USER_ATTACHMENT_file`.
_ANONYMOUS = re.compile(
    r"(?P<name>(?:LATE_)?)anon_(?P<user>[0-9A-Za-z]{5})_(?:(?P<attachment>\d+)_)?(?P<file>.+)"
)
_LATE = re.compile(r"(^|_)LATE_?$|-late$")
_IDS = re.compile(r"(?=_(?P<user>\d+)_(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+))")
ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
_LATE_REPORT = ("Student ID", "Assignment Name", "Submitted Date")  # the headings by which it is recognised
_SHORTEST_USER = 3  # digits; a shorter number is more likely a part of a name
_MOST_ATTEMPTS = 3  # if a whole download seems to be more attempts of one student, it is not from Canvas

# Canvas gives feedback the name of the student's own file, so it must be a file of that kind.
FEEDBACK_AS: dict[str, Callable[[FinishedGrade], str | bytes]] = {
    ".zip": lambda grade: zipped({"feedback.html": grade.feedback.read_bytes()}),
    ".ipynb": as_notebook,
    ".py": lambda grade: "".join(f"# {line}\n" for line in ["Your feedback", *grade.summary.splitlines()]),
    ".txt": lambda grade: f"{grade.summary}\n",
}


class _File(NamedTuple):
    attachment: int
    name: str
    sender: str
    late: bool
    item: Item


def claims(item: Item) -> bool:
    return not item.is_folder and bool(_ANONYMOUS.fullmatch(item.name) or _IDS.search(item.name))


def _parse(item: Item, known: frozenset[str]) -> tuple[str, _File]:
    if match := _ANONYMOUS.fullmatch(item.name):
        prefix = match["name"]
    else:
        # In team_3_4821_990017_x.py the first number belongs to the name.
        readings = list(_IDS.finditer(item.name))
        match = min(
            readings,
            key=lambda reading: (reading["user"] not in known, len(reading["user"]) < _SHORTEST_USER),
        )
        prefix = item.name[: match.start()]
    name, late = _LATE.subn("", prefix)
    return match["user"], _File(int(match["attachment"] or 0), match["file"], name, bool(late), item)


def read(items: list[Item], context: Context) -> list[Entry] | None:
    """None if the names only look like Canvas's, as `ada_2026_03_02.py` does: they would merge several students."""
    by_user: dict[str, list[_File]] = {}
    for user, file in (_parse(item, context.known) for item in items):
        by_user.setdefault(user, []).append(file)
    entries = []
    for user, files in by_user.items():
        # One download holds one attempt. In merged downloads, a file that comes again starts another.
        attempts: list[dict[str, _File]] = [{}]
        for file in sorted(files, key=lambda file: file.attachment):
            if file.name in attempts[-1] or any(other.late != file.late for other in attempts[-1].values()):
                attempts.append(
                    {name: earlier._replace(late=file.late) for name, earlier in attempts[-1].items()}
                )
            attempts[-1][file.name] = file
        if len({file.sender for file in files}) > 1 or (len(by_user) == 1 and len(attempts) > _MOST_ATTEMPTS):
            return None
        entries += [_entry(user, list(attempt.values())) for attempt in attempts]
    return entries


def _entry(user: str, files: list[_File]) -> Entry:
    # In merged downloads only the newest attachments are sure to be part of the current submission.
    usable = [file for file in files if file.attachment and file.name.lower().endswith(tuple(FEEDBACK_AS))]
    feedback_name = max(usable, key=lambda file: file.attachment).item.name if usable else ""
    newest = max(file.attachment for file in files)
    record = LmsRecord("canvas", files[0].sender, late=files[0].late, attachment=newest, file=feedback_name)
    return Entry(user, gathered((file.item, file.name) for file in files), record=record)


def sender(student: str, record: LmsRecord) -> Sender:
    return Sender((Id("canvas", student),), record.name, late=record.late)


def is_from_group(sent: Sender, name: str) -> bool:
    """A file is named after its sender, last name first. A group's file has the group's name and one member's id."""
    if not sent.name or not name or is_named_after(sent.name, name):
        return False
    # Canvas's own lists write "Last, First". A name that was typed by hand may be shorter or longer than that.
    return "," in name or not any(part in plain(sent.name) for part in name_parts(name))


def is_points_row(line: TableLine) -> bool:
    return "points possible" in folded(f"{line[0]} {line[1]}")


def students_on(sheet: Spreadsheet) -> list[Person]:
    """The rows about the columns, whatever their language, have no id. Canvas's test student is left out too."""
    columns = id_columns(sheet)
    columns[sheet.required("ID")] = "canvas"
    lines = (
        line
        for line in sheet.lines
        if (line[0] or any(line[column] for column in columns))
        and not is_points_row(line)
        and line[0] != "Student, Test"
    )
    return people_on(sheet, lines, columns)


def class_list(sheet: Spreadsheet, titles: tuple[str, ...]) -> ClassList | None:
    if len(sheet.columns(_LATE_REPORT)) == len(_LATE_REPORT):
        return _late_work(sheet, titles)
    has_sis_ids = sheet.columns(("SIS User ID", "SIS Login ID"))
    has_assignments = any(map(ASSIGNMENT.fullmatch, sheet.headings))
    if (has_sis_ids or has_assignments) and len(sheet.columns(("ID", "Section"))) == 2:
        return ClassList(students_on(sheet))
    return None


def _late_work(sheet: Spreadsheet, titles: tuple[str, ...]) -> ClassList:
    """The report has a row for each late assignment of each student, in each of their sections."""
    user, assignment, submitted = sheet.columns(_LATE_REPORT)
    due = sheet.column("Due Date")
    wanted = set(map(folded, titles))
    lines = {
        (line[user], line[submitted]): line for line in sheet.lines if folded(line[assignment]) in wanted
    }
    if sheet.lines and not lines:
        raise sheet.header.error(
            f"no row is for {titles[0]!r}. Set the week's `lms_title` in policy.yaml to one of these: "
            + "; ".join(dict.fromkeys(line[assignment] for line in sheet.lines))
        )
    people = []
    for person in people_on(sheet, lines.values(), {user: "canvas"}):
        line = person.line
        assert line
        time = When(line[submitted]) if line[submitted] else None
        extensions = (When(line[due]),) if line[due] else ()
        people.append(replace(person, submitted=time, extensions=extensions))
    return ClassList(people, complete=False)
