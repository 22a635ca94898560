"""Blackboard's grade upload."""

import csv
import re

from ...policy.roster import people_in, read_people
from ..gradebook import Gradebook
from ..sheets import as_text, to_csv
from .common import Export, Request, grade_column, scaled


def export(book: Gradebook, request: Request) -> Export:
    result = Export()
    if request.template:
        sheet = read_people(request.template)
        username = sheet.required("Username")
        items = [
            i
            for i, heading in enumerate(sheet.header.cells)
            if re.search(r"\|\s*\d+$", heading) and "up to" not in heading
        ]
        heading = sheet.header[grade_column(sheet, items, book, request.column)]
        grades = [
            (person.line[username], row)
            for row, person in result.matched(book, people_in(sheet), "blackboard")
            if person.line
        ]
    else:
        heading = request.column or book.about.title
        grades = [(row.student, row) for row in result.graded(book)]
        result.count = len(grades)
        result.remarks += (
            []
            if "|" in heading
            else ["Blackboard will make a new text column. --template uses an existing one."]
        )
    total = re.search(r"Pts: (\d+(?:[.,]\d+)?)", heading)
    most = float(total[1].replace(",", ".")) if total else None
    lines = [["Username", heading], *([as_text(name), scaled(row, most)] for name, row in grades)]
    result.files[".csv"] = to_csv(lines, quoting=csv.QUOTE_ALL)
    return result
