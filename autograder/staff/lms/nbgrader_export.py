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
            if (
                listed := Path(__file__).parent / ".tokengrade/nbgrader" / f"{assignment.name}.json"
            ).exists():
                graded = set(json.loads(listed.read_bytes())["graded"])
                graded |= {each.student.id for each in assignment.submissions if not each.needs_manual_grade}
                left_out |= {
                    (assignment.name, each.id) for each in gradebook.students if each.id not in graded
                }
        path = Path(self.to or "grades.csv")
        # A row starts with the assignment, two times and the student. nbgrader puts no quotes around a cell.
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if tuple(line.split(",")[:4:3]) not in left_out))
        self.log.info("Left out %d rows that have no grade", len(left_out))
