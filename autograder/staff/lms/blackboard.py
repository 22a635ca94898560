"""Blackboard: the download of attempts with their receipts, and the Grade Center's file."""

import csv
import html
import os
import re

from autograder.files import decode
from autograder.staff.formats.tables import Spreadsheet, to_csv
from autograder.trusted.intake.entry import Entry
from autograder.trusted.intake.tree import Unreadable
from autograder.trusted.results.origin import LmsRecord

from .feedback import send_by_hand
from .items import Item, gathered
from .models import ClassList, Context, Id, Person, Sender
from .people import id_columns, people_on
from .uploads import Filled, LmsUpload, UploadRequest

_COLUMN = re.compile(r"(.*?)\s*(?:\[.*\])?\s*\|\s*(\d+)", re.DOTALL)
# A file in the download is called `Title_USERNAME_attempt_TIME_file`.
_NAME = re.compile(
    r"(?P<who>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<file>.+))"
)
_PERSON = re.compile(r"[^:\n]+:\s*(?P<name>.*?)\s*\((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)
_LONGEST_RECEIPT = 100_000  # bytes
_RENAMED = re.compile(r"^\t[^:\n]+: *(.+)\n\t[^:\n]+: *(.+)$", re.MULTILINE)


def claims(item: Item) -> bool:
    return not item.is_folder and bool(_NAME.fullmatch(item.name))


def _receipt(parts: list[tuple[Item, str]]) -> str:
    """The text that Blackboard writes for an attempt. It is the only part that has no file name of the student's."""
    try:
        return "".join(
            decode(item.read()[:_LONGEST_RECEIPT], errors="replace") for item, file in parts if not file
        )
    except (Unreadable, OSError):
        return ""


def read(items: list[Item], context: Context) -> list[Entry]:
    attempts: dict[str, dict[str, list[tuple[Item, str]]]] = {}
    for item in items:
        match = _NAME.fullmatch(item.name)
        assert match
        time = f"{match['day']}T{match['time'].replace('-', ':')}"
        attempts.setdefault(match["who"], {}).setdefault(time, []).append((item, match["file"] or ""))
    receipts = {who: _receipt(by_time[max(by_time)]) for who, by_time in attempts.items()}
    people = {who: person for who, text in receipts.items() if (person := _PERSON.match(text))}
    title = _title(list(attempts), people)
    entries = []
    for who, by_time in attempts.items():
        name = people[who]["name"] if who in people else ""
        entries += [_attempt(who.removeprefix(title), name, time, by_time[time]) for time in sorted(by_time)]
    return entries


def _title(prefixes: list[str], people: dict[str, re.Match[str]]) -> str:
    """The start `Title_` of the prefixes `Title_USERNAME`.

    Both parts may hold underscores. A receipt has the username. Without one, the title is what all prefixes share.
    """
    for who, person in people.items():
        if who.endswith(f"_{person['user']}"):
            return who.removesuffix(person["user"])
    shared = os.path.commonprefix(prefixes)
    return shared[: shared.rfind("_") + 1]


def _attempt(user: str, name: str, time: str, parts: list[tuple[Item, str]]) -> Entry:
    originals = {stored.strip(): original.strip() for original, stored in _RENAMED.findall(_receipt(parts))}
    files = ((item, re.split(r"[/\\]", originals.get(item.name, file))[-1]) for item, file in parts if file)
    return Entry(user, gathered(files), record=LmsRecord("blackboard", name, submitted=time))


def sender(student: str, record: LmsRecord) -> Sender:
    return Sender((Id("login", student),), record.name, record.submitted)


def _students(sheet: Spreadsheet) -> list[Person]:
    return people_on(sheet, sheet.lines, {sheet.required("Username"): "login", **id_columns(sheet)})


def class_list(sheet: Spreadsheet, titles: tuple[str, ...]) -> ClassList | None:
    is_blackboards = sheet.column("Username") is not None and any(map(_COLUMN.fullmatch, sheet.headings))
    return ClassList(_students(sheet)) if is_blackboards else None


def _maximum(heading: str) -> str | None:
    match = re.search(r"Pts: (\d+(?:[.,]\d+)?)", heading)
    return match[1] if match else None


class BlackboardUpload(LmsUpload):
    NAME = "Blackboard"

    def __init__(self, request: UploadRequest) -> None:
        super().__init__(request)
        self._comments: list[int] = []
        if most := _maximum(self.heading):
            self.most = float(most.replace(",", "."))
        if "|" not in self.heading:
            self.remarks = [
                "Blackboard will make a new text column. With --template, an existing one is filled."
            ]

    def read_template(self, sheet: Spreadsheet) -> None:
        # A calculated column has a maximum of "up to" some number.
        columns = [
            index
            for index, heading in enumerate(sheet.headings)
            if _COLUMN.fullmatch(heading) and "up to" not in heading
        ]
        self.choose_column(sheet, columns, lambda heading: _COLUMN.findall(heading)[0])
        self.set_maximum(sheet, _maximum(self.heading), "its heading")
        self.people = _students(sheet)
        self.remarks = []
        self._comments = sheet.columns(("Grading Notes", "Feedback to Learner"))

    def refusal(self, filled: Filled) -> str | None:
        return None if filled.person or filled.grade.id_of("login", "own") else "Their username is not known."

    def _may_have_comments(self, filled: Filled) -> bool:
        """If the download has no columns of comments, anyone who has a grade there may have some."""
        line = filled.person.line if filled.person else None
        if line and self._comments:
            return any(line[index] for index in self._comments)
        return bool(re.search(r"\d", self.current(filled.person)))

    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        """The comments are in a second file, which has no row that would replace what was typed in Blackboard."""
        grades = [["Username", self.heading]]
        comments = [[*grades[0], "Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]]
        for entry in filled:
            login = entry.person.ids[0] if entry.person else entry.grade.id_of("login", "own")
            assert login
            grades.append([login.value, entry.value])
            if not self._may_have_comments(entry):
                summary = "".join(f"<p>{html.escape(text)}</p>" for text in entry.grade.summary.splitlines())
                comments.append([*grades[-1], "", "", summary, "HTML"])
        self.remarks.append("Upload the grades first and the file of feedback second.")
        send_by_hand(
            filter(self._may_have_comments, filled),
            "Feedback is not in that file where it could replace a comment that Blackboard has.",
            self.remarks,
        )
        return {
            ".csv": to_csv(grades, quoting=csv.QUOTE_ALL),
            "-feedback.csv": to_csv(comments, quoting=csv.QUOTE_ALL),
        }
