"""Written answers, question by question, as a sheet to mark in and then give to `grade --marks`."""

from ..failures import number
from ..gradebook import Gradebook
from ..sheets import as_text, to_csv
from .common import Export, Request


def export(book: Gradebook, request: Request) -> Export:
    result = Export()
    # A group's answers are marked once.
    rows = {row.submission: row for row in reversed(book.rows) if row.submission is not None}
    answers = {row.student: book.store.load(submission).answers for submission, row in rows.items()}
    questions = dict.fromkeys([*book.about.questions, *(name for own in answers.values() for name in own)])
    lines = [["id", "week", "question", "answer", "points", "out of", "comment"]]
    for question in questions:
        for row in sorted(rows.values(), key=lambda row: row.student):
            answer = answers[row.student].get(question, "")
            points = row.marks.get(question, None if answer else 0)
            most = number(book.about.questions.get(question))
            lines.append(
                [
                    as_text(row.student),
                    book.about.name,
                    as_text(question),
                    as_text(answer),
                    number(points),
                    most,
                    "",
                ]
            )
            result.count += bool(answer)
    result.files[".csv"] = to_csv(lines).encode("utf-8-sig")  # without the mark Excel misreads other scripts
    total = sum(book.about.questions.values())
    result.remarks.append(
        f"Fill in the points (an empty answer has 0 already), set `written_points: {total:g}` for {book.about.name} "
        "in policy.yaml, and run `grade` again with --marks and this file."
    )
    return result
