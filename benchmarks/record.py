"""How `status` and `export totals` grow with the class, over nine weeks. Usage: record.py [SMALL LARGE]

Each week has the ten plain tests. Each repository is fetched at the due time and on the next two days. Six in ten
students hand in once and on time, two improve their work before the due time, one improves it a day late, and one
hands in two days late. Each has three slip days. Fetches go straight into the record, and results are copies.
"""

import csv
import random
import shutil
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import peers
from meter import Cost, measure
from seeding import seed_results

import autograder
from autograder.files import digest, write_files
from autograder.staff.lms.models import Id
from autograder.staff.record.facts import Look
from autograder.staff.record.stored import hand_in_of, keep_files
from autograder.staff.workflows.opening import open_term
from autograder.staff.workflows.term import Term
from autograder.staff.workflows.work_folders import folder_to_collect_into
from autograder.trusted.course import find_course
from autograder.trusted.intake.submission import Submission
from autograder.trusted.results.origin import LmsRecord

SIZES = (300, 3000)
MOST = 11  # the target for how many times as much the large class may cost
DUES = {f"w{n}": datetime(2020, 4, 6, 17, tzinfo=UTC) + timedelta(weeks=n) for n in range(1, 10)}
SLIP_DAYS = 3
FETCH_DAYS = (-1, 0, 1, 2)  # counted from the due time
RIGHT = peers.CODE
WRONG = peers.CODE.replace("n + 1", "n % 7 + 1")
# The code that is new in a repository, by the day of the fetch that finds it.
HABITS = [
    *[{0: RIGHT}] * 4,
    *[{0: WRONG}] * 2,
    *[{-1: WRONG, 0: RIGHT}] * 2,
    {0: WRONG, 1: RIGHT},
    {2: RIGHT},
]


def write_course(course: Path, students: list[str]) -> None:
    peers.course(course)
    for name in list(DUES)[1:]:
        for part in ("assignments", "solutions"):
            shutil.copytree(course / part / "w1", course / part / name)
    policy = ["timezone: UTC", "late_percent_per_day: 10", f"slip_days: {SLIP_DAYS}", "weeks:"]
    policy += [f"  {name}: {{due: '{due:%Y-%m-%d %H:%M}'}}" for name, due in DUES.items()]
    roster = ["id,repo", *(f"{student},/forks/{student}" for student in students)]
    write_files({"policy.yaml": "\n".join(policy).encode(), "roster.csv": "\n".join(roster).encode()}, course)


def record_fetches(term: Term, name: str, students: list[str]) -> dict[str | None, str]:
    """Gives the code that each digest of files stands for."""
    folder = folder_to_collect_into(term, term.course.week(name), None, ())
    chance = random.Random(name)
    codes: dict[str | None, str] = {}
    with term.record.writing():
        for student in students:
            habit = chance.choice(HABITS)
            address = f"/forks/{student}"
            commit = ""
            before = None
            for day in FETCH_DAYS:
                time = DUES[name] + timedelta(days=day)
                if day in habit:
                    files = {"sums.py": f"{habit[day]}# {student} {name}\n".encode()}
                    commit = digest(files)[:40]
                    codes[keep_files(term.record, files)] = habit[day]
                    place = {"week": folder.week, "name": address, "origin": LmsRecord("git", commit=commit)}
                    times = {"earliest": before, "latest": time, "committed": time - timedelta(hours=2)}
                    term.record.add(hand_in_of(Submission(student, files), **place, **times))
                look = Look(
                    week=folder.week,
                    repository=address,
                    time=time,
                    students=((Id("own", student),),),
                    work_folder=folder.folder,
                    commit=commit,
                )
                before = term.record.add(look).time
    return codes


def build(course: Path, size: int) -> None:
    students = [f"s{number:04}" for number in range(size)]
    write_course(course, students)
    term = open_term(find_course(course))
    for name in DUES:
        results = {}
        for code in (RIGHT, WRONG):
            write_files({"sums.py": code.encode()}, course.parent / "sample")
            results[code] = autograder.grade_one(name, course.parent / "sample", course=course)
        by_files = {files: results[code] for files, code in record_fetches(term, name, students).items()}
        seed_results(course, name, lambda hand_in: by_files[hand_in.files])  # noqa: B023


def costs(course: Path, size: int) -> dict[str, Cost]:
    build(course, size)
    by_command = {}
    for command in ("status", "export totals"):  # the export is the first, so it writes every page
        cost = measure("autograder", *command.split(), cwd=course)
        by_command[command] = cost
        print(f"{command}, {size} students: {cost.cpu:.1f} s CPU, {cost.peak_mb:.0f} MB", flush=True)
    rows = list(csv.DictReader((course / "totals.csv").read_text().splitlines()))
    assert len(rows) == size and all(row["percent"] for row in rows)
    assert any(row[name] == "8" for row in rows for name in DUES), "nobody has run out of slip days"
    print(
        f"The record of {size} students has {(course / 'term.sqlite').stat().st_size / 1e6:.0f} MB.",
        flush=True,
    )
    return by_command


def main() -> None:
    few, many = map(int, sys.argv[1:]) if sys.argv[1:] else SIZES
    with tempfile.TemporaryDirectory() as top:
        small, large = (costs(Path(top, str(size), "course"), size) for size in (few, many))
    for name in small:
        print(name)
        for unit, one, other in (
            ("CPU time", small[name].cpu, large[name].cpu),
            ("peak memory", small[name].peak_mb, large[name].peak_mb),
        ):
            verdict = "met" if other <= MOST * one else "MISSED"
            print(f"  {verdict:6} {unit}: {other / one:.1f} times (at most {MOST})")


if __name__ == "__main__":
    main()
