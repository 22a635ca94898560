"""Canvas: "Download Submissions", the gradebook's CSV file, and the report of late work from New Analytics."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from autograder.display import number
from autograder.files import zipped
from autograder.staff.formats.tables import Line, Sheet, folded, plain, to_csv
from autograder.trusted.intake.entry import Entry
from autograder.trusted.results.origin import LmsRecord

from .feedback import as_notebook, is_named_after, name_parts, send_by_hand, shared_feedback
from .items import Item, gathered
from .models import ClassList, Context, FinishedGrade, Id, Person, Sender, When
from .people import id_columns, people_on
from .uploads import Filled, Request, Upload

# A file in the download is called `name[_LATE]_USER_ATTACHMENT_file`.
_ANONYMOUS = re.compile(
    r"(?P<name>(?:LATE_)?)anon_(?P<user>[0-9A-Za-z]{5})_(?:(?P<attachment>\d+)_)?(?P<file>.+)"
)
_LATE = re.compile(r"(^|_)LATE_?$|-late$")
_IDS = re.compile(r"(?=_(?P<user>\d+)_(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+))")
_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
_IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


# Canvas gives feedback the name of the student's own file, so it must be a file of that kind.
_FEEDBACK_AS: dict[str, Callable[[FinishedGrade], str | bytes]] = {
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
    if found := _ANONYMOUS.fullmatch(item.name):
        prefix = found["name"]
    else:
        # In team_3_4821_990017_x.py the first number belongs to the name.
        readings = list(_IDS.finditer(item.name))
        found = min(readings, key=lambda reading: (reading["user"] not in known, len(reading["user"]) < 3))
        prefix = item.name[: found.start()]
    name, late = _LATE.subn("", prefix)
    return found["user"], _File(int(found["attachment"] or 0), found["file"], name, bool(late), item)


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
                attempts.append({name: kept._replace(late=file.late) for name, kept in attempts[-1].items()})
            attempts[-1][file.name] = file
        if len({file.sender for file in files}) > 1 or (len(by_user) == 1 and len(attempts) > 3):
            return None
        entries += [_entry(user, list(attempt.values())) for attempt in attempts]
    return entries


def _entry(user: str, files: list[_File]) -> Entry:
    # In merged downloads only the newest attachments are sure to be part of the current submission.
    usable = [file for file in files if file.attachment and file.name.lower().endswith(tuple(_FEEDBACK_AS))]
    carrier = max(usable, key=lambda file: file.attachment).item.name if usable else ""
    newest = max(file.attachment for file in files)
    record = LmsRecord("canvas", files[0].sender, late=files[0].late, attachment=newest, file=carrier)
    return Entry(user, gathered((file.item, file.name) for file in files), record=record)


def sender(student: str, record: LmsRecord) -> Sender:
    return Sender((Id("canvas", student),), record.name, late=record.late)


def is_from_group(sent: Sender, name: str) -> bool:
    """A file is named after its sender, last name first. A group's file has the group's name and one member's id."""
    if not sent.name or not name or is_named_after(sent.name, name):
        return False
    # Canvas's own lists write "Last, First". A name that was typed by hand may be shorter or longer than that.
    return "," in name or not any(part in plain(sent.name) for part in name_parts(name))


def _name(filled: Filled) -> str:
    """The student's name, unless it was only taken from their file."""
    grade, person = filled.grade, filled.person
    name = person.name if person and person.name else grade.name
    return "" if grade.sender and name == grade.sender.name else name


def _has_unknown_members(filled: Filled) -> bool:
    grade = filled.grade
    if grade.lms != "canvas" or grade.group or not grade.sender:
        return False
    return is_from_group(grade.sender, _name(filled))


def _attachment(filled: Filled) -> int | str:
    return filled.grade.attachment or filled.grade.file


def _knows_readers(filled: Filled) -> bool:
    grade = filled.grade
    return bool(grade.group or (grade.sender and is_named_after(grade.sender.name, _name(filled))))


def _has_grade_of_their_own(filled: Filled) -> bool:
    """Canvas gives a row's grade to the whole group. Only an excuse stays with one student."""
    grade = filled.grade
    return bool(grade.group and not grade.group.has_one_grade and grade.score is not None)


def _is_points_row(line: Line) -> bool:
    return "points possible" in folded(f"{line[0]} {line[1]}")


def _students(sheet: Sheet) -> list[Person]:
    """The rows about the columns, whatever their language, have no id. Canvas's test student is left out too."""
    columns = id_columns(sheet)
    columns[sheet.required("ID")] = "canvas"
    lines = (
        line
        for line in sheet.lines
        if (line[0] or any(line[column] for column in columns))
        and not _is_points_row(line)
        and line[0] != "Student, Test"
    )
    return people_on(sheet, lines, columns)


def class_list(sheet: Sheet, titles: tuple[str, ...]) -> ClassList | None:
    if len(sheet.columns(("Student ID", "Assignment Name", "Submitted Date"))) == 3:
        return _late_work(sheet, titles)
    its_own = sheet.columns(("SIS User ID", "SIS Login ID")) or any(
        map(_ASSIGNMENT.fullmatch, sheet.headings)
    )
    return ClassList(_students(sheet)) if its_own and len(sheet.columns(("ID", "Section"))) == 2 else None


def _late_work(sheet: Sheet, titles: tuple[str, ...]) -> ClassList:
    """The report has a row for each late assignment of each student, in each of their sections."""
    user, assignment, submitted = sheet.columns(("Student ID", "Assignment Name", "Submitted Date"))
    due, wanted = sheet.column("Due Date"), set(map(folded, titles))
    lines = {
        (line[user], line[submitted]): line for line in sheet.lines if folded(line[assignment]) in wanted
    }
    if sheet.lines and not lines:
        raise sheet.header.error(
            f"no row is for {titles[0]!r}. Set the week's `lms_title` in policy.yaml to one of these: "
            + "; ".join(dict.fromkeys(line[assignment] for line in sheet.lines))
        )
    people = [
        replace(
            person,
            submitted=When(line[submitted]) if line[submitted] else None,
            extensions=(When(line[due]),) if line[due] else (),
        )
        for person in people_on(sheet, lines.values(), {user: "canvas"})
        if (line := person.line)
    ]
    return ClassList(people, complete=False)


def _unchecked(filled: list[Filled]) -> list[str]:
    """With no names, a group's upload looks like any other. These grades would then be wrong for the rest of it."""
    alone = [each for each in filled if not each.grade.group and each.grade.score is not None]
    nameless = {each.grade.student for each in alone if each.grade.lms == "canvas" and not _name(each)}
    return [
        grade.student
        for grade, _, _ in alone
        if nameless and (grade.lms != "canvas" or (grade.is_personal and grade.student in nameless))
    ]


class GradeUpload(Upload):
    NAME, EXCUSED = "Canvas", "EX"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self._identity = _IDENTITY
        self._unknown_groups: list[str] = []
        self.remarks = [
            f"Canvas looks for an assignment called {self.heading!r}, and takes an id that is not its own as a SIS id "
            "or a login. With --template, both are checked against your gradebook."
        ]

    def read_template(self, sheet: Sheet) -> None:
        self._identity, self.remarks = sheet.headings[: sheet.required("Section") + 1], []
        columns = [index for index, heading in enumerate(sheet.headings) if _ASSIGNMENT.fullmatch(heading)]
        self.choose_column(sheet, columns, lambda heading: _ASSIGNMENT.findall(heading)[0])
        possible = next((line[self.index] for line in sheet.lines if _is_points_row(line)), None)
        self.set_maximum(sheet, possible, "a row called Points Possible")
        self.people = _students(sheet)

    def preview(self, filled: list[Filled]) -> None:
        senders = (each.grade.sender for each in filled if _has_unknown_members(each))
        self._unknown_groups = [sender.name for sender in senders if sender]

    def may_be_late(self, filled: Filled) -> bool:
        """Canvas goes by the newest upload, whichever version counts here."""
        grade = filled.grade
        return grade.lms == "canvas" and (grade.has_late_version or bool(grade.sender and grade.sender.late))

    def refusal(self, filled: Filled) -> str | None:
        grade = filled.grade
        if self.current(filled.person) == "N/A":
            return "In Canvas this assignment is not given to them, or is still anonymous."
        may_be_member = self._unknown_groups and grade.lms != "canvas" and not grade.group
        if grade.score is not None and (
            may_be_member or (grade.is_personal and _has_unknown_members(filled))
        ):
            return (
                "Canvas could give this grade to a whole group, and it is not known who is in "
                f"{', '.join(self._unknown_groups[:5])}. Add a `group` column to the roster."
            )
        if not filled.person and not any(self._ids(grade)):
            return "There is no id that Canvas can import, as for an anonymous submission."
        return None

    @staticmethod
    def _ids(grade: FinishedGrade) -> list[str]:
        """The cells under ID, SIS User ID and SIS Login ID."""
        kind, value = grade.id_of("canvas", "sis", "login", "own", "email") or ("canvas", "")
        if kind == "own":
            kind = "login" if not value.isdecimal() else "canvas" if grade.lms == "canvas" else "sis"
        return [
            value * (kind == "canvas" and value.isdecimal()),
            value * (kind == "sis"),
            value * (kind in ("login", "email")),
        ]

    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        files: dict[str, str | bytes] = {
            ".csv": self._sheet(each for each in filled if not _has_grade_of_their_own(each))
        }
        if apart := [each for each in filled if _has_grade_of_their_own(each)]:
            files["-individual.csv"] = self._sheet(apart)
            self.apart = len(apart)
            self.remarks.append(
                "Canvas gives one member's grade to the whole group, and these students' grades differ within their "
                f"groups: {', '.join(f'{each.grade.student} ({each.value})' for each in apart)}. They are only in "
                'the file that ends in -individual.csv. In a group assignment, tick "Assign Grades to Each Student '
                'Individually" before you import that file.'
            )
        if unchecked := _unchecked(filled):
            self.remarks.append(
                f"In a group assignment, Canvas would give the grades of {', '.join(unchecked)} to their whole groups. "
                "Give the gradebook with --template, so that its names show which uploads are from groups."
            )
        if uploaded := [each for each in filled if each.grade.lms == "canvas"]:
            files["-feedback.zip"] = self._feedback(uploaded)
        return files

    def _sheet(self, filled: Iterable[Filled]) -> str:
        width = len(self._identity)
        lines = [[*self._identity, self.heading], ["Points Possible", *[""] * (width - 1), number(self.most)]]
        for grade, person, value in filled:
            own = person and person.line
            lines.append(
                [*([own[i] for i in range(width)] if own else [grade.name, *self._ids(grade), ""]), value]
            )
        return to_csv(lines)

    def _feedback(self, filled: list[Filled]) -> bytes:
        """The zip for "Re-Upload Submissions". Canvas attaches each file to every member of the sender's group."""
        send_by_hand(
            (each for each in filled if not each.grade.file),
            f"Canvas can return feedback only for a {', '.join(_FEEDBACK_AS)} file.",
            self.remarks,
        )
        usable = (each for each in filled if each.grade.file)
        chosen = shared_feedback(usable, _attachment, _knows_readers, self.remarks)
        return zipped(
            {
                grade.file: _FEEDBACK_AS[grade.file[grade.file.rindex(".") :].lower()](grade)
                for grade, _, _ in chosen
            }
        )
