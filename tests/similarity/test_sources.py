"""The record keeps the code that was graded."""

import shutil

from support import RIGHT, grade, with_add

from autograder.staff.record.database import TermRecord
from autograder.staff.record.stored import files_of

WRONG = with_add("return a - b")


def test_graded_files_are_kept_privately_and_outlast_the_submissions_and_the_results(tmp_path):
    work = {"ann": RIGHT, "bob": RIGHT, "cat": WRONG, "dan": {"notes.txt": "No code."}}
    results = grade(tmp_path, work, "-j1")
    for folder in ("class", "out"):
        shutil.rmtree(tmp_path / folder)
    record, right = TermRecord(tmp_path / "course"), {"calc.py": RIGHT.encode()}
    kept = [files_of(record, results[student]["produced_by"].get("submission")) for student in work]
    assert kept == [right, right, {"calc.py": WRONG.encode()}, None]
    assert record.path.stat().st_mode & 0o777 == 0o600
