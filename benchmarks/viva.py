"""The CPU time of a class's viva sheets, against that of grading the same class in the same run."""

import shutil
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from meter import measure

from autograder.files import write_files
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import edited, read_mistakes
from autograder.trusted.course.samples import solutions_in

ROOT = Path(__file__).parents[1]
SIZE = 12


def compare(name: str, folder: Path) -> None:
    for part in ("assignments", "solutions"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    week = find_course(folder).week(name)
    reference = reference_files(week)
    wrong = edited(reference, week.package, read_mistakes(week)[0].edits)
    kinds = [reference, *solutions_in(week, "variants").values(), wrong]
    for number, files in zip(range(SIZE), cycle(kinds)):
        marked = {
            path: data + f"# {number}\n".encode() for path, data in files.items() if path.endswith(".py")
        }
        write_files(marked, folder / "class" / f"s{number}")
    grading = measure("autograder", "grade", name, "class", "--jobs", 1, cwd=folder).cpu
    sheets = measure("autograder", "viva", name, "--out", "sheets", "--jobs", 1, cwd=folder).cpu
    count = len(list((folder / "sheets").glob("s*.html")))
    print(
        f"{week.name}: {count} sheets {sheets:.1f} s, grading {SIZE} {grading:.1f} s, ratio {sheets / grading:.2f}"
    )


if __name__ == "__main__":
    for week_name in sys.argv[1:] or ("1", "3"):
        with tempfile.TemporaryDirectory() as temporary:
            compare(week_name, Path(temporary))
