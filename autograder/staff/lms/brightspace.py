"""Brightspace: the download of attempts, and the file of grades."""

import re
from dataclasses import replace

from autograder.files import zipped
from autograder.staff.formats.dates import parse_date
from autograder.staff.formats.tables import Sheet, to_csv
from autograder.trusted.intake.entry import Entry
from autograder.trusted.intake.tree import Tree, Unreadable
from autograder.trusted.results.origin import LmsRecord

from .feedback import is_named_after, shared_feedback
from .items import Item, gathered
from .models import ClassList, Context, Id, Sender
from .people import as_id, id_columns, people_on
from .uploads import Filled, Upload

# A folder or file in the download is called `USER-ASSIGNMENT - Name - Mar 2, 2026 914 PM`.
_NAME = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>(?:(?!- ).)*\b20\d\d\D(?:(?! - ).)*)(?: - (?P<file>.+))?"
)
_SUFFIX = " Points Grade"


def claims(item: Item) -> bool:
    return bool(_NAME.fullmatch(item.name))


def _time(text: str) -> str:
    """In ISO 8601, or nothing if it cannot be read. A file's name has no colon between the hour and the minute."""
    try:
        date = parse_date(
            re.sub(r"(?<= )(\d{1,2})[_h.]?(\d\d)(\s?[AP]M)?$", r"\1:\2\3", text, flags=re.IGNORECASE)
        )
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
        found = _NAME.fullmatch(item.name)
        assert found
        names[found["user"]] = " - ".join(part for part in found["name"].split(" - ") if not part.isdigit())
        attempts.setdefault(found["user"], {}).setdefault(found["date"], []).append(
            (item, found["file"] or "")
        )
    entries = []
    for user, own in attempts.items():
        tries = [
            Entry(
                user,
                gathered(own[date]),
                record=LmsRecord(
                    "brightspace", names[user], submitted=_time(date), file=_feedback_name(*own[date][0])
                ),
            )
            for date in sorted(own, key=_time)
        ]
        if len(own) > 1 and not all(map(_time, own)):

            def refuse(dates: str = " and ".join(own)) -> Tree:
                raise Unreadable(
                    f"the dates of the attempts ({dates}) cannot be read; remove all but the latest"
                )

            tries = [replace(tries[0], files=refuse)]
        entries += tries
    return entries


def sender(student: str, record: LmsRecord) -> Sender:
    """No gradebook holds the number in the download, so the name is an id too."""
    return Sender((Id("brightspace", student), Id("name", record.name)), record.name, record.submitted)


def class_list(sheet: Sheet, titles: tuple[str, ...]) -> ClassList | None:
    its_own = sheet.column("End-of-Line Indicator") is not None
    return ClassList(people_on(sheet, sheet.lines, id_columns(sheet))) if its_own else None


def _knows_readers(filled: Filled) -> bool:
    """The feedback for a group's folder goes to all of its members."""
    grade, person = filled.grade, filled.person
    return bool(grade.group or (grade.sender and person and is_named_after(grade.sender.name, person.name)))


class GradeUpload(Upload):
    NAME = "Brightspace"
    _keys: list[int]

    def read_template(self, sheet: Sheet) -> None:
        self._keys = sheet.columns(["OrgDefinedId", "Username"]) or [sheet.required("OrgDefinedId")]
        self._key_names = [sheet.headings[key] for key in self._keys]
        # With no grade item in the template, the import makes a new one.
        if columns := [index for index, heading in enumerate(sheet.headings) if _SUFFIX in heading]:
            self.choose_column(
                sheet, columns, lambda heading: [title := heading.partition(_SUFFIX)[0], title + _SUFFIX]
            )
            most = re.search(r"MaxPoints:(\d+(?:[.,]\d+)?)", self.heading)
            self.set_maximum(sheet, most and most[1], "its heading")
        self.people = people_on(sheet, sheet.lines, id_columns(sheet))

    def refusal(self, filled: Filled) -> str | None:
        known = filled.person or filled.grade.id_of("sis", "login", "own")
        return (
            None
            if known
            else "Their id in the gradebook is not known. Give the grades export with --template."
        )

    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        if self.people is not None:
            names = self._key_names
            ids = [
                [as_id(each.person.line[key]) for key in self._keys]
                for each in filled
                if each.person and each.person.line
            ]
        else:
            own = [found for each in filled if (found := each.grade.id_of("sis", "login", "own"))]
            keys = [
                "OrgDefinedId" if kind == "sis" or (kind == "own" and value.isdecimal()) else "Username"
                for kind, value in own
            ]
            names = sorted(set(keys)) or ["Username"]
            ids = [
                [value * (name == key) for name in names] for key, (_, value) in zip(keys, own, strict=True)
            ]
        lines = [[*names, self.heading.partition(_SUFFIX)[0] + _SUFFIX, "End-of-Line Indicator"]]
        for cells, each in zip(ids, filled, strict=True):
            lines.append([*(cell and f"#{cell}" for cell in cells), each.value, "#"])
        uploaded = (each for each in filled if each.grade.lms == "brightspace" and each.grade.file)
        chosen = shared_feedback(uploaded, lambda each: each.grade.file, _knows_readers, self.remarks)
        pages = {grade.file: grade.feedback.read_bytes() for grade, _, _ in chosen}
        return {".csv": to_csv(lines), **({"-feedback.zip": zipped(pages)} if pages else {})}
