"""The sheets that the staff work with: `grades.csv`, and the written answers to mark."""

from collections.abc import Collection, Mapping

from autograder.display import number
from autograder.staff.formats.tables import to_csv
from autograder.staff.gradebook.book import Book
from autograder.staff.gradebook.uploads import GradeExport
from autograder.staff.record.database import TermRecord
from autograder.staff.record.stored import result_of
from autograder.trusted.intake.notebook import shortened

_BEFORE = ["student", "status", "score", "max_score"]
_AFTER = ["tests", "written", "late_percent", "name", "notes", "submission", "concerns"]


def grades_csv(book: Book) -> str:
    exercises = list(book.terms.exercises)
    exercise_headings = [f"exercise {name}" if name in _BEFORE + _AFTER else name for name in exercises]
    works = [row.work for row in book.rows if row.work]
    figures = list(dict.fromkeys(name for work in works for name in work.figures))
    lines = [[*_BEFORE, *exercise_headings, *_AFTER, *figures]]
    for row in book.rows:
        grade = row.grade
        points = (grade.score, grade.max_score, *map(grade.exercises.get, exercises))
        parts = (grade.tests, grade.written, grade.late_percent or None)
        texts = (row.name, " ".join(row.notes), row.work.id if row.work else "", " ".join(row.concerns))
        lines.append([row.student, grade.status, *map(number, (*points, *parts)), *texts])
        lines[-1] += [number(row.work.figures.get(name) if row.work else None) for name in figures]
    for person in book.dropped:
        cells = {"student": person.id, "status": "dropped", "name": person.name}
        lines.append([cells.get(heading, "") for heading in lines[0]])
    return to_csv(lines)


def _in_place_of_an_answer(answers: Mapping[str, str], asked: Collection[str]) -> str:
    """A question may have been renamed, so the marker sees the answers that belong to no question."""
    others = (f"[The answer to `{name}`:]\n\n{text}" for name, text in answers.items() if name not in asked)
    notice = "[No answer was found under this name, but there may be one. See the notes in grades.csv.]"
    return shortened("\n\n".join([notice, *others]))


def answers_sheet(book: Book, record: TermRecord) -> GradeExport:
    """Question by question, with the marks that still hold. A group's answers are marked once."""
    export = GradeExport()
    about = book.about
    rows = {row.work.id: (row, row.work) for row in reversed(book.rows) if row.work and not row.work.waits}
    answers = {
        name: result_of(record, work.run).answers if work.run else {} for name, (_, work) in rows.items()
    }
    lines = [["id", "week", "question", "answer", "points", "out of", "comment", "answer id"]]
    asked = about.questions or dict.fromkeys(name for texts in answers.values() for name in texts)
    for question in asked:
        most = number(about.questions.get(question))
        for row, work in reversed(rows.values()):
            answer = answers[work.id].get(question, "")
            mark = row.grade.marks.get(question)
            if not (mark and mark.from_desk):  # one from the desk can be changed only there
                points = mark.points if mark else None
                if not answer and work.may_lack_answers:
                    answer = _in_place_of_an_answer(answers[work.id], asked)
                elif not answer and not mark:
                    points = 0
                cells = [number(points), most, mark.comment if mark else "", work.answer_id(question)]
                lines.append([row.student, about.name, question, answer, *cells])
                export.count += bool(answer)
            # Without these marks, the version that counts could not be compared with the others.
            for other in row.other_marks:
                if other.question == question and not other.from_desk:
                    cells = [number(other.points), most, other.comment, other.answer]
                    lines.append(
                        [row.student, about.name, question, "(An earlier or later version.)", *cells]
                    )
    export.files[".csv"] = to_csv(lines).encode("utf-8-sig")  # Excel needs the byte order mark to read UTF-8
    export.remarks.append(
        "Fill in the points, and run `grade` again with --marks and this file. An empty answer has 0 already."
    )
    return export
