"""Find what the columns of a roster hold, and refuse a heading that is nearly one of ours."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from autograder.errors import InputError
from autograder.staff.formats.tables import Spreadsheet, TableLine, folded
from autograder.staff.formats.typos import is_misspelt, words_of
from autograder.staff.lms.people import is_worksheet_header, name_columns

from .policy import Terms, Weeks

NOTHING = ("", "-", "–", "n/a", "none", "no", "on time")
DROPPED = (
    "dropped",
    "drop",
    "dropped out",
    "withdrawn",
    "withdrew",
    "unenrolled",
    "not enrolled",
    "inactive",
)
# A student with one of these statuses may have left, or may still need a grade.
MAY_HAVE_LEFT = re.compile(
    r"\b(deleted|rejected|completed|concluded|suspended|removed|left|cancell?ed|deactivated|deregistered|disabled"
    r"|(not|no longer) (active|current|enroll?ed|registered))\b|^w$"
)

_HEADINGS = {
    "group": r"(?:group|team)(?: name| code)?",
    "groups": r"groups|teams|gruppen|groupes|grupos|groepen",
    "extension": r"extensions?|extended until",
    "submitted": r"submitted(?: at| on)?",
    "section": r"section(?: name)?",
    "sections": r"sections",
    "slip days": r"(?:slip|late|grace) days?",
    "repo": r"(?:git(?:hub|lab)? )?repo(?:sitory)?(?: url)?",
}
_UNIT = re.compile(r"[ _]*[(\[]?(?<![a-z])(?:in )?(days?|hours?|hrs|minutes|mins?|weeks)(?![a-z])[)\]]?")
# The words that suggest a column of ours, by the heading to advise.
_NEAR_TIMES = {
    "extension WEEK": ("extension", "extended", "extend", "ext", "extn", "due", "duedate", "deadline"),
    "submitted WEEK": ("submitted", "submit"),
    "slip days": ("slip", "slipdays", "latedays", "gracedays"),
}
_NEAR_OTHERS = {
    "extension WEEK": ("extra",),
    "submitted WEEK": ("submission", "handed", "handin", "received", "turned", "uploaded"),
    "slip days": ("late", "grace"),
    "group": ("group", "team", "grp", "groupname", "teamname"),
    "section": ("section", "sec", "sect"),
    "status": ("status", "dropped", "withdrawn"),
}
# Beside one of these words, a column is only about an extension or a time.
_ABOUT = re.compile(
    r"(reason|note|comment|remark|request|count|file|form|fee|id|link|url)s?|requested|by|used|why|(tele)?phone|tel|office"
)
# These words do not change what a column is about.
_FILLER = re.compile(
    r"\d+|.|(week|day|hour|date|time|name|number|point|pt|mark|token)s?|wk|hw|ps|pset|homework|assignment|project"
    r"|no|nr|num|id|in|on|at|of|for|out|new|timestamp|allowed|allowance|enroll?ment|student"
)
# These real words are only one typing mistake away from a word of ours, and are not taken for it.
_OTHER_WORDS = (
    "grade",
    "grader",
    "graded",
    "scorer",
    "scored",
    "term",
    "exam",
    "exit",
    "text",
    "next",
    "date",
    "state",
)
# Headings that show a file to be an export of Gradescope or GitHub Classroom.
_OF_AN_EXPORT = re.compile(r"\(H:M:S\)|^roster_identifier")
# How an LMS marks the column of an assignment, and the times that it writes itself.
_OF_AN_LMS = re.compile(
    r".*(\(\d+\)|\|\d+|>|\(real\)| grade| score| points)|.*submi(ssion|tted)[ _](time|timestamp|date)|due date"
    r"|.*\(submission\)"
)


@dataclass
class Columns:
    """Where a roster's columns are. A key says what the column holds, and whether its heading names this week."""

    indexes: dict[tuple[str, bool], int] = field(default_factory=dict)
    units: dict[int, str] = field(default_factory=dict)  # of the extensions whose heading gives one
    used: list[int] = field(default_factory=list)  # those of other weeks too

    def of(self, what: str) -> int | None:
        return self.indexes.get((what, True), self.indexes.get((what, False)))

    def cell(self, line: TableLine, what: str, *, for_week: bool) -> str:
        column = self.indexes.get((what, for_week))
        text = line[column]
        if column in self.units and re.fullmatch(r"'?\+?\d+([.,]\d+)?", text):
            return f"{text} {self.units[column]}"
        return "" if text.lower() in NOTHING else text

    def text(self, line: TableLine, what: str) -> str:
        return self.cell(line, what, for_week=True) or self.cell(line, what, for_week=False)


def roster_columns(
    sheet: Spreadsheet, weeks: Weeks, terms: Terms, *, shared: bool, from_lms: bool
) -> Columns:
    columns = Columns()
    for index, heading in enumerate(sheet.headings):
        if from_lms and re.search(r"\(\d+\)$", heading):  # an assignment, such as "Late Days (55012)"
            continue
        try:
            _add(columns, sheet, index, weeks)
        except ValueError as error:
            raise sheet.header.error(f"in the column {heading!r}, {error}") from None
    is_worksheet = from_lms and is_worksheet_header(sheet.headings)  # Moodle's status is the submission's
    if not is_worksheet and (status := sheet.column("status")) is not None:
        columns.indexes["status", False] = status
        columns.used.append(status)
    if ("slip days", True) in columns.indexes:
        raise sheet.header.error("slip days are for the whole term, so their heading cannot name a week")
    if shared and ("submitted", False) in columns.indexes:
        raise sheet.header.error(
            "this roster serves every week, so `submitted` must say which week it is for, as in `submitted 3`"
        )
    # Moodle's list of participants has the first name, the last name and all of a student's groups.
    if None not in name_columns(sheet)[1:] and ("groups", False) in columns.indexes:
        columns.indexes["memberships", False] = columns.indexes.pop(("groups", False))
    is_export = from_lms or any(_OF_AN_EXPORT.search(heading) for heading in sheet.headings)
    for index in _filled(sheet, columns.used):
        if not (is_export and _OF_AN_LMS.fullmatch(folded(sheet.headings[index]))):
            _check_unused(sheet, index, columns, terms)
    return columns


def _add(columns: Columns, sheet: Spreadsheet, index: int, weeks: Weeks) -> None:
    """Note the column in `columns` if its heading is one of ours, with or without the name of a week."""
    heading = sheet.headings[index]
    for what, pattern in _HEADINGS.items():
        text = folded(heading)
        words = pattern.replace(" ", "[ _-]?")
        unit = _UNIT.search(text) if what == "extension" else None
        if unit:
            text = text.replace(unit[0], "", 1).strip()
        match = re.fullmatch(rf"(?:{words})[ _:-]*(?:\((.+)\)|(.*))|(.+?)[ _](?:{words})", text)
        if not match:
            continue
        week = match[1] or match[2] or match[3]
        if week and not weeks.find(week) and not re.fullmatch(r"(week[ _]?)?\d+|week\d\w*", week):
            continue
        columns.used.append(index)
        if week and not weeks.is_current(week):
            continue
        earlier = columns.indexes.setdefault((what, bool(week)), index)
        if earlier != index:
            raise sheet.header.error(f"the columns {sheet.headings[earlier]!r} and {heading!r} say the same")
        if unit:
            columns.units[index] = unit[1]


def _check_unused(sheet: Spreadsheet, index: int, columns: Columns, terms: Terms) -> None:
    """Refuse a column that is not read if it seems meant to be, since an extension or a group would then be lost."""
    words = words_of(sheet.headings[index])
    meant = _meant(words, _NEAR_OTHERS)
    if not any(map(_ABOUT.fullmatch, words)):
        times = (name for name, near in _NEAR_TIMES.items() if any(_is_near(word, near) for word in words))
        meant = next(times, meant)
    elif meant != "group":
        return
    if meant == "group" and columns.of("group") is not None and not any(map(str.isdecimal, words)):
        return  # Canvas writes `group_id` beside `group_name`
    if meant == "section" and not terms.sections:
        return
    cells = (folded(line[index]) for line in sheet.lines)
    says_dropped = any(cell in DROPPED or MAY_HAVE_LEFT.search(cell) for cell in cells)
    if meant == "status" and "status" in words and not says_dropped:
        return
    if meant:
        raise _unclear(sheet, index, meant)


def refuse_near(sheet: Spreadsheet, used: Iterable[int | None], near: Mapping[str, tuple[str, ...]]) -> None:
    """`near` gives, for each of our headings, the words that suggest it."""
    for index in _filled(sheet, used):
        if meant := _meant(words_of(sheet.headings[index]), near):
            raise _unclear(sheet, index, meant)


def _filled(sheet: Spreadsheet, used: Iterable[int | None]) -> list[int]:
    """The other columns that hold something. An empty one changes no grade."""
    others = sorted(set(range(len(sheet.headings))) - set(used))
    return [index for index in others if any(line[index].lower() not in NOTHING for line in sheet.lines)]


def _is_near(word: str, near: tuple[str, ...]) -> bool:
    if word in _OTHER_WORDS:
        return False
    return word in near or any(is_misspelt(word, right) for right in near if len(right) > 3)


def _meant(words: list[str], near: Mapping[str, tuple[str, ...]]) -> str | None:
    """The heading of ours that these words probably mean."""
    for name, suggestive in near.items():
        hits = [word for word in words if _is_near(word, suggestive)]
        if hits and all(word in hits or _FILLER.fullmatch(word) for word in words):
            return name
    return None


def _unclear(sheet: Spreadsheet, index: int, meant: str) -> InputError:
    advice = f"call it `{meant}`"
    if "WEEK" in meant:
        advice += ", with the week's number in place of WEEK"
    return sheet.header.error(
        f"the heading {sheet.headings[index]!r} is not clear. If the column is to count, {advice}. "
        "If not, remove it, or add the word `note` to its heading."
    )
