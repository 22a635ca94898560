"""Moodle: "Download all submissions", the offline grading worksheet, and the zip of feedback files."""

import re
from collections import Counter
from dataclasses import replace

from autograder.files import zipped
from autograder.staff.formats.tables import Spreadsheet, folded, plain, to_csv
from autograder.trusted.intake.entry import Entry
from autograder.trusted.results.origin import LmsRecord

from .feedback import send_by_hand, shared_feedback
from .items import Item, gathered
from .models import ClassList, Context, Id, Person, Sender, When
from .people import id_columns, is_worksheet_header, people_on
from .uploads import Filled, LmsUpload

_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d*))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_IDENTIFIER = re.compile(r"([^\W\d][^\d@]*)(\d+)")  # "Participant" in the user's language, and a number
_PARTICIPANT = re.compile(r"(particip|teilnehm|deelnemer|参加者)\S*", re.IGNORECASE)
# In every language, the status gives the end of an extension after a colon.
_EXTENSION = re.compile(r"(?:: |：)((?:(?!: | - )[^：])*\d{4}(?:(?! - ).)*)")
# A worksheet is in its user's language. One in another language gives ids only, and so no times and no groups.
_GRADE = ("Grade", "Bewertung", "評点", "評定", "Note", "Calificación", "Nota", "Cijfer")
_GROUP = ("Group", "Gruppe", "グループ", "Groupe", "Grupo", "Groep")
_DUE = (
    "Due date",
    "Fälligkeitsdatum",
    "Abgabetermin",
    "終了日時",
    "Date limite",
    "Date de remise",
    "Fecha de entrega",
)
_SUBMITTED = (
    "Last modified (submission)",
    "Zuletzt geändert (Abgabe)",
    "最終更新日時 (提出)",
    "Dernière modification (travail remis)",
    "Última modificación (entrega)",
    "Última modificação (submissão)",
    "Última atualização (submissão)",
)
_STATUS = ("status", "statut", "estado", "ステータス")
_ID_CELLS = 4  # how many cells after the name may hold ids
_CHANGEABLE = ("Grade can be changed", "Bewertung kann geändert werden")
_LATE = re.compile(r"\blate\b|zu spät|verspätet|retard|atras|遅", re.IGNORECASE)
_DRAFT = re.compile(r"draft|entwurf|下書き|brouillon|borrador|rascunho", re.IGNORECASE)
# What the worksheet has in place of a team, for students who are in no group or in several.
_NO_TEAM = re.compile(
    r"default group|standard[- ]?gruppe|standaard ?groep|groupe par d[eé]faut|grupo (padr[aã]o|predeterminado)"
    r"|デフォルトグループ|not a member of any group.*|member of more than one group.*",
    re.IGNORECASE,
)


def is_no_team(group: str) -> bool:
    return bool(_NO_TEAM.fullmatch(group))


def claims(item: Item) -> bool:
    return bool(_NAME.fullmatch(item.name))


def read(items: list[Item], context: Context) -> list[Entry]:
    parts: dict[str, list[tuple[Item, str]]] = {}
    names = {}
    for item in items:
        match = _NAME.fullmatch(item.name)
        assert match
        number = match["number"] or match["name"]  # the default group has no number
        names[number] = match["name"]
        parts.setdefault(number, []).append((item, match["file"] or ""))
    return [
        Entry(number, gathered(files), record=LmsRecord("moodle", names[number]))
        for number, files in parts.items()
    ]


def sender(student: str, record: LmsRecord) -> Sender:
    """A team's folder has the team's name and number in the place of a student's."""
    if _PARTICIPANT.fullmatch(record.name):
        return Sender((Id("moodle", student),))
    return Sender((Id("moodle", student), Id("name", record.name), Id("group", record.name)), record.name)


def _is_worksheet(sheet: Spreadsheet) -> bool:
    matches = [_IDENTIFIER.fullmatch(line[0]) for line in sheet.lines]
    words = {match[1].strip() if match else "" for match in matches}
    if len(words) != 1 or "" in words:
        return False
    return is_worksheet_header(sheet.headings) or bool(_PARTICIPANT.fullmatch(words.pop()))


def class_list(sheet: Spreadsheet, titles: tuple[str, ...] = ()) -> ClassList | None:
    if not _is_worksheet(sheet):
        return None
    group = sheet.column(*_GROUP)
    due = sheet.column(*_DUE)
    submitted = sheet.column(*_SUBMITTED)
    grade = sheet.column(*_GRADE)
    # The identifier is followed by the name, other ids and the status. Anonymous marking leaves only the status.
    has_names = plain(sheet.header[1]) not in _STATUS
    after_name = 2 if has_names else 1
    other_ids = {column: kind for column, kind in id_columns(sheet).items() if column}
    people = []
    for person in people_on(sheet, sheet.lines, {0: "moodle", **other_ids}):
        line = person.line
        assert line
        # The headings of these cells depend on the language, so the cells are recognised by what they hold.
        details = [line[index] for index in range(after_name, grade or len(line.cells))]
        until = [match[1] for match in map(_EXTENSION.search, details) if match]
        until.append(line[due])
        people.append(
            replace(
                person,
                ids=_ids(person, line[0], details),
                name=line[1] if has_names else "",
                group=line[group],
                submitted=When(line[submitted]) if line[submitted].strip("-") else None,
                extensions=tuple(When(text) for text in until if text.strip("-")),
                draft=any(map(_DRAFT.match, details)),
            )
        )
    return ClassList(people)


def _ids(person: Person, identifier: str, details: list[str]) -> tuple[Id, ...]:
    """The number in the identifier, the person's other ids, and any email address among the first details."""
    number = Id("moodle", re.findall(r"\d+", identifier)[-1])
    addresses = [Id("email", cell) for cell in details[:_ID_CELLS] if re.fullmatch(r"\S+@\S+", cell)]
    return (number, *dict.fromkeys([*person.ids[1:], *addresses]))


def _time_columns(headings: list[str], grade: int) -> list[int]:
    """The columns "Last modified (...)". In every language they are the first with brackets after the grade."""
    starts = {}
    for index in range(grade + 1, len(headings)):
        if match := re.match(r"(.+?)\s*[(（]", headings[index]):
            starts[index] = match[1]
    first = next(iter(starts.values()), None)
    return [index for index, start in starts.items() if start == first]


def _team(filled: Filled) -> str:
    """The name of the team whose folder the work came in, or nothing."""
    grade, person = filled.grade, filled.person
    if grade.lms != "moodle" or not grade.sender or not person:
        return ""
    names = {folded(person.group), folded(grade.group.name if grade.group else "")}
    return grade.sender.name if folded(grade.sender.name) in names else ""


def _has_own_folder(filled: Filled) -> bool:
    """Older versions of Moodle give each member a folder, TEAM-NAME, and take feedback for that member alone."""
    grade, person = filled.grade, filled.person
    if grade.lms != "moodle" or not grade.sender or not person:
        return False
    return grade.submission == person.id or bool(
        person.group and grade.sender.name.startswith(f"{person.group}-")
    )


def _page_name(name: str, number: str | None) -> str:
    name = re.sub(r"[_/\\]|^[.~]", " ", name).strip() or "Participant"
    return f"{name}_{number}_assignsubmission_file_feedback.html"


class MoodleUpload(LmsUpload):
    NAME = "Moodle"
    NEEDS_TEMPLATE = True

    def read_template(self, sheet: Spreadsheet) -> None:
        if not (listed := class_list(sheet)):
            raise sheet.header.error(
                "this is not a Moodle grading worksheet. Download that, and give it with --template."
            )
        self._header = sheet.header
        self._changeable = sheet.column(*_CHANGEABLE)
        self.people = listed.people
        self.request = replace(self.request, titles=_GRADE)
        self.heading = self.request.column or _GRADE[0]
        self.choose_column(sheet, range(1, len(sheet.headings)), lambda heading: ())
        assert self.index is not None
        maximum = sheet.column("Maximum Grade") or self.index + 1
        maxima = {line[maximum] for line in sheet.lines}
        self.set_maximum(sheet, maxima.pop() if len(maxima) == 1 else None, "the column after it")
        # Moodle writes back every column of comments or marks that it finds, so the file has none of them.
        needed = {0, 1, self.index, maximum, *_time_columns(sheet.headings, self.index)}
        self._columns = [index for index in range(len(sheet.headings)) if index in needed]
        self._status = sheet.column(*_STATUS)
        self.remarks = [
            "Upload the worksheet first and the feedback zip second, because Moodle skips the rows of students whose "
            "record is newer than the worksheet. If it skips any, upload the worksheet again and allow it to update "
            "records that were modified more recently. That replaces grades, and leaves comments as they are."
        ]

    def may_be_late(self, filled: Filled) -> bool:
        assert filled.person and filled.person.line
        grade = filled.grade
        status = filled.person.line[self._status]
        return grade.was_late or grade.has_late_version or bool(_LATE.search(status))

    def by_hand(self, filled: Filled) -> str | None:
        old = self.current(filled.person)
        if float(filled.value) or re.fullmatch(r"0+([.,]0+)?", old):
            return None
        warning = f" It would keep {old}." if old.strip("-") else ""
        return f"Moodle's import skips a grade of 0.{warning} Enter 0 by hand, with Quick grading."

    def refusal(self, filled: Filled) -> str | None:
        assert filled.person and filled.person.line
        if folded(filled.person.line[self._changeable]) in ("no", "nein"):
            return "Moodle has locked this grade."
        if float(filled.value) > self.most:
            return f"Moodle would skip the grade {filled.value}, because it is above the maximum."
        return None

    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        lines = [[self._header.cells[index] for index in self._columns]]
        for _, person, value in (entry for entry in filled if not self.by_hand(entry)):
            assert person and person.line
            lines.append([value if index == self.index else person.line[index] for index in self._columns])
        return {".csv": to_csv(lines), "-feedback.zip": zipped(self._pages(filled))}

    def _pages(self, filled: list[Filled]) -> dict[str, bytes]:
        """Where a team has one folder, Moodle reads a file's number as a team's, and gives the file to every member."""
        sizes = Counter(folded(person.group) for person in self.people or () if person.group)
        has_teams = bool(sizes) or any(map(_team, filled))
        pages = {}
        of_teams = []
        lacking = []
        for entry in filled:
            grade, person, _ = entry
            assert person
            if _team(entry) and (grade.submission or "").isdecimal():
                of_teams.append(entry)
            elif not has_teams or _has_own_folder(entry):
                pages[_page_name(grade.name, person.id)] = grade.feedback.read_bytes()
            else:
                lacking.append(entry)
        graded_members = Counter(folded(_team(entry)) for entry in of_teams)

        def knows_readers(entry: Filled) -> bool:
            team = folded(_team(entry))
            return graded_members[team] >= sizes[team]

        chosen = shared_feedback(of_teams, lambda entry: entry.grade.submission, knows_readers, self.remarks)
        for entry in chosen:
            pages[_page_name(_team(entry), entry.grade.submission)] = entry.grade.feedback.read_bytes()
        send_by_hand(
            lacking, "Moodle takes a team's feedback only under the number in its download.", self.remarks
        )
        return pages
