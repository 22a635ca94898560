"""Brightspace's grade import."""

import re

from ...errors import InputError
from ...policy.roster import as_id, people_in, read_people
from ..gradebook import Gradebook
from ..sheets import to_csv
from .common import Export, Request, grade_column, scaled


def export(book: Gradebook, request: Request) -> Export:
    result = Export()
    heading = f"{(request.column or book.about.title).removesuffix(' Points Grade')} Points Grade"
    needs_sheet = any(row.record.lms == "brightspace" for row in book.rows)
    if template := request.template or (book.about.sources.path("roster") if needs_sheet else None):
        sheet = read_people(template)
        keys = sheet.columns(["OrgDefinedId", "Username"]) or [sheet.required("OrgDefinedId")]
        if items := [index for index, cell in enumerate(sheet.header.cells) if "Points Grade" in cell]:
            heading = sheet.header[grade_column(sheet, items, book, request.column)]
        total = re.search(r"MaxPoints:(\d+(?:\.\d+)?)", heading)
        lines = [[*(sheet.header[key] for key in keys), re.sub(r"(?<=Points Grade).*", "", heading)]]
        for row, person in result.matched(book, people_in(sheet), "brightspace"):
            assert person.line
            lines.append(
                [
                    *(f"#{as_id(person.line[key])}" for key in keys),
                    scaled(row, float(total[1]) if total else None),
                ]
            )
    elif needs_sheet:
        raise InputError(
            "Brightspace's download does not hold its gradebook's ids. "
            "Export the grades, with names, and give that with --template."
        )
    else:
        rows = result.graded(book)
        key = "OrgDefinedId" if all(row.student.isdecimal() for row in rows) else "Username"
        lines = [[key, heading], *([f"#{row.student}", scaled(row, None)] for row in rows)]
        result.count = len(rows)
    result.files[".csv"] = to_csv(
        [[*lines[0], "End-of-Line Indicator"], *([*line, "#"] for line in lines[1:])]
    )
    return result
