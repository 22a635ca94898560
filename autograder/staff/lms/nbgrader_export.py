"""An exporter for `nbgrader export` that leaves out the students who have no grade. nbgrader's own gives them 0.

`autograder export nbgrader` copies this file beside a gradebook. It imports nothing of Tokengrade's, and changes
nothing in the rows of other assignments.
"""

import json
from pathlib import Path
from typing import Any

from nbgrader.plugins import CsvExportPlugin


class Export(CsvExportPlugin):  # type: ignore[misc]
    def export(self, gradebook: Any) -> None:
        super().export(gradebook)
        left_out = set()
        for assignment in gradebook.assignments:
            listed = Path(__file__).parent / ".tokengrade/nbgrader" / f"{assignment.name}.json"
            if not listed.exists():
                continue
            graded = set(json.loads(listed.read_bytes())["graded"])
            for submission in assignment.submissions:
                if not submission.needs_manual_grade:
                    graded.add(submission.student.id)
            for student in gradebook.students:
                if student.id not in graded:
                    left_out.add((assignment.name, student.id))
        path = Path(self.to or "grades.csv")
        lines = []
        for line in path.read_text().splitlines(keepends=True):
            # A row starts with the assignment, two times and the student. nbgrader puts no quotes around a cell.
            cells = line.split(",")
            if len(cells) < 4 or (cells[0], cells[3]) not in left_out:
                lines.append(line)
        path.write_text("".join(lines))
        self.log.info("Left out %d rows that have no grade", len(left_out))
