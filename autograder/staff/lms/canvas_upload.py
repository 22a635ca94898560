"""Canvas: the CSV file that its gradebook imports, and the zip of feedback."""

from collections.abc import Iterable

from autograder.display import number
from autograder.files import zipped
from autograder.staff.formats.tables import Spreadsheet, to_csv

from .canvas import ASSIGNMENT, FEEDBACK_AS, is_from_group, is_points_row, students_on
from .feedback import is_named_after, send_by_hand, shared_feedback
from .models import FinishedGrade
from .uploads import Filled, LmsUpload, UploadRequest

_IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_MOST_GROUPS_SHOWN = 5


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


def _unchecked(filled: list[Filled]) -> list[str]:
    """The students whose grade would be wrong for the rest of their group, if they are in one.

    Without the students' names, the upload of a group cannot be told from that of one student.
    """
    alone = [entry for entry in filled if not entry.grade.group and entry.grade.score is not None]
    nameless = {entry.grade.student for entry in alone if entry.grade.lms == "canvas" and not _name(entry)}
    if not nameless:
        return []
    return [
        grade.student
        for grade, _, _ in alone
        if grade.lms != "canvas" or (grade.is_personal and grade.student in nameless)
    ]


class CanvasUpload(LmsUpload):
    NAME = "Canvas"
    EXCUSED = "EX"

    def __init__(self, request: UploadRequest) -> None:
        super().__init__(request)
        self._identity = _IDENTITY
        self._unknown_groups: list[str] = []
        self.remarks = [
            f"Canvas looks for an assignment called {self.heading!r}, and takes an id that is not its own as a SIS id "
            "or a login. With --template, both are checked against your gradebook."
        ]

    def read_template(self, sheet: Spreadsheet) -> None:
        self._identity = sheet.headings[: sheet.required("Section") + 1]
        self.remarks = []
        columns = [index for index, heading in enumerate(sheet.headings) if ASSIGNMENT.fullmatch(heading)]
        self.choose_column(sheet, columns, lambda heading: ASSIGNMENT.findall(heading)[0])
        possible = next((line[self.index] for line in sheet.lines if is_points_row(line)), None)
        self.set_maximum(sheet, possible, "a row called Points Possible")
        self.people = students_on(sheet)

    def preview(self, filled: list[Filled]) -> None:
        senders = (entry.grade.sender for entry in filled if _has_unknown_members(entry))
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
        is_only_for_sender = grade.is_personal and _has_unknown_members(filled)
        if grade.score is not None and (may_be_member or is_only_for_sender):
            return (
                "Canvas could give this grade to a whole group, and it is not known who is in "
                f"{', '.join(self._unknown_groups[:_MOST_GROUPS_SHOWN])}. Add a `group` column to the roster."
            )
        if not filled.person and not any(self._ids(grade)):
            return "There is no id that Canvas can import, as for an anonymous submission."
        return None

    @staticmethod
    def _ids(grade: FinishedGrade) -> list[str]:
        """The cells under ID, SIS User ID and SIS Login ID."""
        kind, value = grade.id_of("canvas", "sis", "login", "own", "email") or ("canvas", "")
        if kind == "own" and value.isdecimal():
            kind = "canvas" if grade.lms == "canvas" else "sis"
        if kind == "canvas":
            return [value if value.isdecimal() else "", "", ""]
        if kind == "sis":
            return ["", value, ""]
        return ["", "", value]

    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        together = [entry for entry in filled if not _has_grade_of_their_own(entry)]
        files: dict[str, str | bytes] = {".csv": self._sheet(together)}
        if apart := [entry for entry in filled if _has_grade_of_their_own(entry)]:
            files["-individual.csv"] = self._sheet(apart)
            self.apart = len(apart)
            students = ", ".join(f"{entry.grade.student} ({entry.value})" for entry in apart)
            self.remarks.append(
                "Canvas gives one member's grade to the whole group, and these students' grades differ within their "
                f"groups: {students}. They are only in the file that ends in -individual.csv. In a group assignment, "
                'tick "Assign Grades to Each Student Individually" before you import that file.'
            )
        if unchecked := _unchecked(filled):
            self.remarks.append(
                f"In a group assignment, Canvas would give the grades of {', '.join(unchecked)} to their whole groups. "
                "Give the gradebook with --template, so that its names show which uploads are from groups."
            )
        if uploaded := [entry for entry in filled if entry.grade.lms == "canvas"]:
            files["-feedback.zip"] = self._feedback(uploaded)
        return files

    def _sheet(self, filled: Iterable[Filled]) -> str:
        width = len(self._identity)
        lines = [[*self._identity, self.heading], ["Points Possible", *[""] * (width - 1), number(self.most)]]
        for grade, person, value in filled:
            if person and person.line:
                identity = [person.line[index] for index in range(width)]
            else:
                identity = [grade.name, *self._ids(grade), ""]
            lines.append([*identity, value])
        return to_csv(lines)

    def _feedback(self, filled: list[Filled]) -> bytes:
        """The zip for "Re-Upload Submissions". Canvas attaches each file to every member of the sender's group."""
        send_by_hand(
            (entry for entry in filled if not entry.grade.file),
            f"Canvas can return feedback only for a {', '.join(FEEDBACK_AS)} file.",
            self.remarks,
        )
        usable = (entry for entry in filled if entry.grade.file)
        chosen = shared_feedback(usable, _attachment, _knows_readers, self.remarks)
        files = {}
        for grade, _, _ in chosen:
            suffix = grade.file[grade.file.rindex(".") :].lower()
            files[grade.file] = FEEDBACK_AS[suffix](grade)
        return zipped(files)
