"""Read the marks for written answers."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.staff.formats.tables import Line, folded
from autograder.staff.lms.people import id_columns, name_columns, read_people

from .entries import NEAR_WEEK, Students, this_weeks, week_column
from .headings import refuse_near
from .policy import Terms, Weeks
from .sources import File
from .work import text_id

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
    question: str  # empty for one mark that covers all the answers
    points: float
    comment: str
    answer: str  # the `text_id` of the text that was marked, or nothing if the row does not say
    line: str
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


def _question(line: Line, text: str, terms: Terms) -> str:
    """The lab's name for the question. `q1`, `Question 1` and `1` are the first one."""
    names = list(terms.questions)
    if own := next((name for name in names if folded(name) == folded(text)), None):
        return own
    if number := re.fullmatch(r"(?:q|question)?[ ._#-]*0*([1-9]\d{0,2})", folded(text)):
        text = f"q{number[1]}"
        if int(number[1]) <= len(names):
            return names[int(number[1]) - 1]
    if text and names and terms.written_points <= sum(terms.questions.values()):
        raise line.error(f"there is no question {text!r}, only {', '.join(names)}")
    return folded(text)


def read_marks(files: list[File], students: Students, weeks: Weeks, terms: Terms) -> Marks:
    """A row with no points is not marked yet."""
    marks = Marks()
    if terms.written_points >= sum(terms.questions.values()):
        marks.questions.update(terms.questions)
    totals: dict[str, dict[str, float]] = {}
    for file in files:
        sheet, seen = read_people(file.path), dict[tuple[str, str, str], int]()
        week, points = (
            week_column(sheet, shared=file.shared),
            sheet.required("points", "mark", "marks", "score"),
        )
        asked, comment = sheet.column("question"), sheet.column("comment", "comments", "feedback")
        answer, answer_id, out_of = sheet.column("answer"), sheet.column("answer id"), sheet.column("out of")
        used = [
            week,
            points,
            asked,
            comment,
            answer,
            answer_id,
            out_of,
            *id_columns(sheet),
            *name_columns(sheet),
        ]
        refuse_near(sheet, used, _NEAR)
        marks.remarks += sheet.unused(used)
        for line in this_weeks(sheet, week, weeks):
            student, question = students.on(sheet, line), _question(line, line[asked], terms)
            if (earlier := seen.setdefault((student, question, line[answer_id]), line.number)) != line.number:
                raise line.error(f"{student} already has a mark for this question, on line {earlier}")
            marks.questions.update([question] if question else [])
            if not line[points]:
                continue
            given, own = line.points(points), totals.setdefault(student, {})
            most = terms.questions.get(question, line.points(out_of) if line[out_of] else None)
            if given < 0:
                raise line.error("a mark cannot be negative")
            if most is not None and given > most:
                raise line.error(f"{given:g} is more than the {most:g} points of the question {question}")
            own[question] = min(given, own.get(question, given))
            if "" in own and len(own) > 1:
                raise line.error(f"{student} has marks for single questions, and also a row with no question")
            if sum(own.values()) > terms.written_points + 1e-9:
                raise line.error(
                    f"{student} now has {sum(own.values()):g} points, and `written_points` for {weeks.current} "
                    f"in policy.yaml is {terms.written_points:g}"
                )
            marked = line[answer_id] or (
                text_id(line.cells[answer] if line[answer] else "") if answer is not None and question else ""
            )
            marks.by_student.setdefault(student, []).append(
                Mark(question, given, line[comment], marked, str(line))
            )
    return marks
