"""Brightspace: the download of attempts, and the file of grades."""

import re
from dataclasses import replace

from autograder.files import zipped
from autograder.staff.formats.dates import parse_date
from autograder.staff.formats.tables import Spreadsheet, to_csv
from autograder.trusted.intake.entry import Entry
from autograder.trusted.intake.tree import Tree, Unreadable
from autograder.trusted.results.origin import LmsRecord

from .feedback import is_named_after, shared_feedback
from .items import Item, gathered
from .models import ClassList, Context, Id, IdKind, Sender
from .people import as_id, id_columns, people_on
from .uploads import Filled, LmsUpload

# A folder or file in the download is called `USER-ASSIGNMENT - Name - Mar 2, 2026 914 PM`.
_NAME = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>(?:(?!- ).)*\b20\d\d\D(?:(?! - ).)*)(?: - (?P<file>.+))?"
)
_SUFFIX = " Points Grade"
_ID_KINDS: tuple[IdKind, ...] = ("sis", "login", "own")  # those that an import can use, the best first


def claims(item: Item) -> bool:
    return bool(_NAME.fullmatch(item.name))


def _time(text: str) -> str:
    """In ISO 8601, or nothing if it cannot be read. A file's name has no colon between the hour and the minute."""
    with_colon = re.sub(r"(?<= )(\d{1,2})[_h.]?(\d\d)(\s?[AP]M)?$", r"\1:\2\3", text, flags=re.IGNORECASE)
    try:
        date = parse_date(with_colon)
    except ValueError:
        return ""
    return date.moment.isoformat() if date.has_time and not date.abbreviation else ""


def _feedback_name(item: Item, file: str) -> str:
    """Brightspace knows a student's feedback by the start of the name that their work had in the download."""
    return f"{item.name.removesuffix(file)}feedback.html" if file else f"{item.name}/feedback.html"


def read(items: list[Item], context: Context) -> list[Entry]:
    attempts: dict[str, dict[str, list[tuple[Item, str]]]] = {}
    names = {}
    for item in items:
        match = _NAME.fullmatch(item.name)
        assert match
        names[match["user"]] = " - ".join(part for part in match["name"].split(" - ") if not part.isdigit())
        by_date = attempts.setdefault(match["user"], {})
        by_date.setdefault(match["date"], []).append((item, match["file"] or ""))
    return [entry for user, by_date in attempts.items() for entry in _entries(user, names[user], by_date)]


def _entries(user: str, name: str, by_date: dict[str, list[tuple[Item, str]]]) -> list[Entry]:
    """One student's attempts, the oldest first. If their order is not known, there is one that cannot be read."""
    entries = []
    for date in sorted(by_date, key=_time):
        parts = by_date[date]
        record = LmsRecord("brightspace", name, submitted=_time(date), file=_feedback_name(*parts[0]))
        entries.append(Entry(user, gathered(parts), record=record))
    if len(by_date) == 1 or all(map(_time, by_date)):
        return entries

    def refuse() -> Tree:
        dates = " and ".join(by_date)
        raise Unreadable(f"the dates of the attempts ({dates}) cannot be read; remove all but the latest")

    return [replace(entries[0], files=refuse)]


def sender(student: str, record: LmsRecord) -> Sender:
    """No gradebook holds the number in the download, so the name is an id too."""
    return Sender((Id("brightspace", student), Id("name", record.name)), record.name, record.submitted)


def class_list(sheet: Spreadsheet, titles: tuple[str, ...]) -> ClassList | None:
    is_brightspaces = sheet.column("End-of-Line Indicator") is not None
    return ClassList(people_on(sheet, sheet.lines, id_columns(sheet))) if is_brightspaces else None


def _knows_readers(filled: Filled) -> bool:
    """The feedback for a group's folder goes to all of its members."""
    grade, person = filled.grade, filled.person
    return bool(grade.group or (grade.sender and person and is_named_after(grade.sender.name, person.name)))


def _title(heading: str) -> str:
    return heading.partition(_SUFFIX)[0]


def _id_heading(id_: Id) -> str:
    is_number = id_.kind == "sis" or (id_.kind == "own" and id_.value.isdecimal())
    return "OrgDefinedId" if is_number else "Username"


class BrightspaceUpload(LmsUpload):
    NAME = "Brightspace"
    _keys: list[int]

    def read_template(self, sheet: Spreadsheet) -> None:
        self._keys = sheet.columns(["OrgDefinedId", "Username"]) or [sheet.required("OrgDefinedId")]
        self._key_names = [sheet.headings[key] for key in self._keys]
        # With no grade item in the template, the import makes a new one.
        if columns := [index for index, heading in enumerate(sheet.headings) if _SUFFIX in heading]:
            self.choose_column(sheet, columns, lambda heading: [_title(heading), _title(heading) + _SUFFIX])
            most = re.search(r"MaxPoints:(\d+(?:[.,]\d+)?)", self.heading)
            self.set_maximum(sheet, most[1] if most else None, "its heading")
        self.people = people_on(sheet, sheet.lines, id_columns(sheet))

    def refusal(self, filled: Filled) -> str | None:
        if filled.person or filled.grade.id_of(*_ID_KINDS):
            return None
        return "Their id in the gradebook is not known. Give the grades export with --template."

    def _id_table(self, filled: list[Filled]) -> tuple[list[str], list[list[str]]]:
        """The headings of the columns of ids, and each student's cells under them."""
        if self.people is not None:
            lines = [entry.person.line for entry in filled if entry.person and entry.person.line]
            return self._key_names, [[as_id(line[key]) for key in self._keys] for line in lines]
        ids = list(filter(None, (entry.grade.id_of(*_ID_KINDS) for entry in filled)))
        headings = sorted(set(map(_id_heading, ids))) or ["Username"]
        rows = []
        for id_ in ids:
            rows.append([id_.value if heading == _id_heading(id_) else "" for heading in headings])
        return headings, rows

    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        headings, ids = self._id_table(filled)
        lines = [[*headings, _title(self.heading) + _SUFFIX, "End-of-Line Indicator"]]
        for cells, entry in zip(ids, filled, strict=True):
            lines.append([*(f"#{cell}" if cell else "" for cell in cells), entry.value, "#"])
        files: dict[str, str | bytes] = {".csv": to_csv(lines)}
        uploaded = (entry for entry in filled if entry.grade.lms == "brightspace" and entry.grade.file)
        chosen = shared_feedback(uploaded, lambda entry: entry.grade.file, _knows_readers, self.remarks)
        if chosen:
            files["-feedback.zip"] = zipped(
                {grade.file: grade.feedback.read_bytes() for grade, _, _ in chosen}
            )
        return files
