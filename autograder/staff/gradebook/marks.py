"""Read the marks for written answers."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.staff.formats.tables import Spreadsheet, TableLine, folded
from autograder.staff.lms.people import id_columns, name_columns, read_people

from .entries import NEAR_WEEK, Students, lines_of_week, week_column
from .headings import refuse_near
from .policy import Terms, Weeks
from .sources import InstructorFile
from .work import text_id

ALL_ANSWERS = ""  # in place of the question, for one mark that covers all the answers
_TOLERANCE = 1e-9  # for the rounding errors of floats
_NEAR = {
    "question": ("question", "q", "qn", "exercise", "problem", "task"),
    "answer id": ("answer", "answerid"),
    "comment": ("comment", "feedback"),
    "points": ("points", "pts", "mark", "score", "bonus", "adjust", "penalty"),
    **NEAR_WEEK,
}


class RubricItem(NamedTuple):
    text: str
    points: float
    applies: bool


@dataclass(frozen=True)
class Mark:
    question: str  # or ALL_ANSWERS
    points: float
    comment: str
    answer: str  # the `text_id` of the text that was marked, or nothing if the row does not say
    line: str  # where the mark was given, for messages
    from_desk: bool = False
    rubric: tuple[RubricItem, ...] = ()  # all of the question's items, for a mark from the desk
    further_points: float = 0

    @property
    def explanation(self) -> str:
        """The items that apply and the comment, as one line of text."""
        items = [f"{item.text} [{item.points:+g}]" for item in self.rubric if item.applies]
        return " ".join(filter(None, [*items, self.comment]))


@dataclass
class Marks:
    by_student: dict[str, list[Mark]] = field(default_factory=dict)
    questions: set[str] = field(default_factory=set)  # those that everyone needs a mark for
    remarks: list[str] = field(default_factory=list)


def _question(line: TableLine, text: str, terms: Terms) -> str:
    """The lab's name for the question. `q1`, `Question 1` and `1` are the first one."""
    names = list(terms.questions)
    if exact := next((name for name in names if folded(name) == folded(text)), None):
        return exact
    if number := re.fullmatch(r"(?:q|question)?[ ._#-]*0*([1-9]\d{0,2})", folded(text)):
        text = f"q{number[1]}"
        if int(number[1]) <= len(names):
            return names[int(number[1]) - 1]
    if text and names and terms.written_points <= sum(terms.questions.values()):
        raise line.error(f"there is no question {text!r}, only {', '.join(names)}")
    return folded(text)


class _MarkColumns(NamedTuple):
    week: int | None
    points: int
    question: int | None
    comment: int | None
    answer: int | None
    answer_id: int | None
    out_of: int | None

    @classmethod
    def of(cls, sheet: Spreadsheet, *, shared: bool) -> "_MarkColumns":
        return cls(
            week=week_column(sheet, shared=shared),
            points=sheet.required("points", "mark", "marks", "score"),
            question=sheet.column("question"),
            comment=sheet.column("comment", "comments", "feedback"),
            answer=sheet.column("answer"),
            answer_id=sheet.column("answer id"),
            out_of=sheet.column("out of"),
        )


def _mark(line: TableLine, columns: _MarkColumns, question: str, terms: Terms) -> Mark:
    points = line.points(columns.points)
    out_of = line.points(columns.out_of) if line[columns.out_of] else None
    most = terms.questions.get(question, out_of)
    if points < 0:
        raise line.error("a mark cannot be negative")
    if most is not None and points > most:
        raise line.error(f"{points:g} is more than the {most:g} points of the question {question}")
    answer_id = line[columns.answer_id]
    if not answer_id and columns.answer is not None and question != ALL_ANSWERS:
        answer_id = text_id(line.cells[columns.answer] if line[columns.answer] else "")
    return Mark(question, points, line[columns.comment], answer_id, str(line))


def _check_total(line: TableLine, student: str, marks: list[Mark], weeks: Weeks, terms: Terms) -> None:
    """Refuse the line if the student's marks no longer fit together.

    A question can have a mark for each version of its answer. Only the lowest is added here.
    """
    lowest: dict[str, float] = {}
    for mark in marks:
        lowest[mark.question] = min(mark.points, lowest.get(mark.question, mark.points))
    if ALL_ANSWERS in lowest and len(lowest) > 1:
        raise line.error(f"{student} has marks for single questions, and also a row with no question")
    total = sum(lowest.values())
    if total > terms.written_points + _TOLERANCE:
        raise line.error(
            f"{student} now has {total:g} points, and `written_points` for {weeks.current} "
            f"in policy.yaml is {terms.written_points:g}"
        )


def read_marks(files: list[InstructorFile], students: Students, weeks: Weeks, terms: Terms) -> Marks:
    """A row with no points is not marked yet."""
    marks = Marks()
    if terms.written_points >= sum(terms.questions.values()):
        marks.questions.update(terms.questions)
    for file in files:
        sheet = read_people(file.path)
        columns = _MarkColumns.of(sheet, shared=file.shared)
        used = [*columns, *id_columns(sheet), *name_columns(sheet)]
        refuse_near(sheet, used, _NEAR)
        marks.remarks += sheet.unused(used)
        first_lines: dict[tuple[str, str, str], int] = {}
        for line in lines_of_week(sheet, columns.week, weeks):
            student = students.on(sheet, line)
            question = _question(line, line[columns.question], terms)
            earlier = first_lines.setdefault((student, question, line[columns.answer_id]), line.number)
            if earlier != line.number:
                raise line.error(f"{student} already has a mark for this question, on line {earlier}")
            if question != ALL_ANSWERS:
                marks.questions.add(question)
            if line[columns.points]:
                marks.by_student.setdefault(student, []).append(_mark(line, columns, question, terms))
                _check_total(line, student, marks.by_student[student], weeks, terms)
    return marks
