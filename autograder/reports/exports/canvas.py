"""Canvas's gradebook CSV."""

import re

from ...policy.roster import people_in, read_people
from ..failures import number
from ..gradebook import Gradebook
from ..sheets import as_text, to_csv
from .common import Export, Request, grade_column, scaled

_IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def export(book: Gradebook, request: Request) -> Export:
    result = Export()
    if request.template:
        sheet = read_people(request.template)
        width = sheet.required("Section") + 1
        assignments = [
            i
            for i, heading in enumerate(sheet.header.cells)
            if i >= width and re.search(r"\(\d+\)$", heading)
        ]
        column = grade_column(sheet, assignments, book, request.column)
        possible = next((line for line in sheet.lines if "Points Possible" in line[0] and line[column]), None)
        most = possible.points(column) if possible else None
        lines = [[*(sheet.header[i] for i in range(width)), sheet.header[column]]]
        lines += [["Points Possible", *[""] * (width - 1), number(most)]] if possible else []
        for row, person in result.matched(book, people_in(sheet), "canvas"):
            assert person.line
            lines.append([*(as_text(person.line[i]) for i in range(width)), scaled(row, most)])
    else:
        lines = [[*_IDENTITY, request.column or book.about.title]]
        lines += [["Points Possible", "", "", "", "", number(row.max_score)] for row in book.rows[:1]]
        for row in result.graded(book):
            if row.record.lms == "canvas" and not row.student.isdecimal():
                result.leave_out(row, "Anonymous, or with no Canvas id: Canvas cannot import this grade.")
                continue
            place = 0 if row.record.lms == "canvas" else 1 if row.student.isdecimal() else 2
            ids = [as_text(row.student) if index == place else "" for index in range(3)]
            lines.append([as_text(row.name), *ids, "", scaled(row, None)])
            result.count += 1
        result.remarks.append(
            f"Canvas looks for an assignment called {lines[0][-1]!r}. --template gives it the exact one."
        )
    result.files[".csv"] = to_csv(lines)
    return result
