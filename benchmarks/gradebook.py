"""How the cost of matching, lateness, reports and exports grows with the class, for each LMS.

The tests run once. Every student gets a copy of that result, so `grade` has nothing to run and does only the rest.
"""

import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import peers
from meter import measure
from seeding import seed_results

import autograder
from autograder.files import write_files, zipped
from autograder.trusted.results.result import Result

SIZES = (300, 3000)
POLICY = """\
timezone: Europe/Berlin
late_percent_per_day: 10
lms_late_penalty: false
weeks: {w1: {due: 2026-03-02 23:59}}
"""
# For each system: the name of a file in the download, the top of its sheet, and a student's row there.
SYSTEMS = {
    "canvas": (
        "samplen{n}_{n}_9{n}_sums.py",
        "Student,ID,SIS Login ID,Section,Ten (7)\nPoints Possible,,,,20",
        '"Sample, N{n}",{n},s{n},A,',
    ),
    "moodle": (
        "N{n} Sample_{n}_assignsubmission_file/sums.py",
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)",
        'Participant {n},N{n} Sample,Submitted,,20.00,"{time:%A, %d %B %Y, %I:%M %p}",-',
    ),
    "blackboard": (
        "Ten_{n}_attempt_{time:%Y-%m-%d-%H-%M-%S}_sums.py",
        "Username,Ten [Total Pts: 20 Score] |7",
        "{n},",
    ),
    "brightspace": (
        "{n}-7 - N{n} Sample - {time:%b %d, %Y %I%M %p}/sums.py",
        "OrgDefinedId,First Name,Last Name,Ten Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator",
        "#5{n},N{n},Sample,,#",
    ),
}


def cpu(folder: Path, system: str, size: int, result: Result) -> float:
    name, top, row = SYSTEMS[system]
    numbers = range(1000, 1000 + 3 * size, 3)
    students = [{"n": n, "time": datetime(2026, 3, 1) + timedelta(minutes=n // 2)} for n in numbers]
    files = {
        "class.zip": zipped({name.format_map(student): peers.CODE for student in students}),
        "sheet.csv": "\n".join([top, *(row.format_map(student) for student in students)]).encode(),
    }
    here = folder / f"{system}{size}"
    write_files(files, here)
    course = peers.course(here / "course")
    (course / "policy.yaml").write_text(POLICY)
    seed_results(course, "w1", lambda _: result, here / "class.zip", here / "out", here / "sheet.csv")
    grade = ("grade", "w1", "class.zip", "--roster", "sheet.csv", "--out", "out", "--course", course)
    commands = (grade, ("export", system, "out", "--template", "sheet.csv"))
    seconds = sum(measure("autograder", *command, cwd=here).cpu for command in commands)
    assert len((here / f"out/{system}.csv").read_text().splitlines()) == size + len(top.splitlines())
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        course = peers.course(folder / "course")
        result = autograder.grade_one("w1", course / "solutions/w1/sums.py", course=course)
        for system in SYSTEMS:
            small, large = (cpu(folder, system, size, result) for size in SIZES)
            print(
                f"{system}: {small:.1f} s for {SIZES[0]}, {large:.1f} s for {SIZES[1]}: {large / small:.1f} times"
            )


if __name__ == "__main__":
    main()
