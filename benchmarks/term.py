"""Play a term of 8 tiny weeks through the commands, and compare the totals with an independent calculation.

    python benchmarks/term.py [STUDENTS]

The made-up class has lateness, slip days, sections, groups that change, a waiver, regrades, an excuse and a dropped
week. Nothing here imports the grader. The tests play the same term with a small class.
"""

import csv
import math
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path

ORDER = (3, 1, 8, 2, 5, 4, 7, 6)  # in which the weeks are graded
WEEKS = sorted(ORDER)
POINTS = {"double": 50, "square": 30, "negate": 20}
RIGHT = {"double": "2 * x", "square": "x * x", "negate": "-x"}
GROUP_WEEKS = (4, 6)
WAIVED_WEEK = 2
SECTION_WEEK = 3  # the evening section has one more day
REGRADED_WEEK = 5
HEAVY_WEEK = 8  # it counts twice
SLIP_DAYS = 3
PERCENT_PER_DAY = 10
PERCENT_MOST = 25
# Each of these is a student and a week.
EXCUSED = (1, 7)
ABSENT = (2, 1)
ADJUSTED = (3, 3)


def due(week: int) -> datetime:
    return datetime(2020, 4, 6, 17) + timedelta(weeks=week)


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def module(bodies: dict[str, str]) -> str:
    return "\n\n".join(f"def {name}(x):\n    {body}\n" for name, body in bodies.items())


def week_files(week: int) -> dict[str, str]:
    public = f"assignments/week0{week}_sums"
    exercises = "".join(
        f"  - {{id: {name}, points: {points}, tests: ['test_calc.py::test_{name}']}}\n"
        for name, points in POINTS.items()
    )
    tests = "".join(
        f'\ndef test_{name}():\n    """It can {name} a number."""\n    x = 3\n    assert calc.{name}(x) == {code}\n'
        for name, code in RIGHT.items()
    )
    solutions = {
        name: f"### BEGIN SOLUTION\n    return {code}\n    ### END SOLUTION" for name, code in RIGHT.items()
    }
    return {
        f"{public}/assignment.yaml": "title: Sums\npackage: calc\nexercises:\n" + exercises,
        f"{public}/calc.py": module(dict.fromkeys(POINTS, "raise NotImplementedError")),
        f"{public}/tests/test_calc.py": "import calc\n" + tests,
        f"solutions/week0{week}_sums/calc.py": module(solutions),
    }


def policy() -> str:
    lines = [
        f"timezone: Europe/Berlin\nslip_days: {SLIP_DAYS}\ndrop_lowest: 1",
        f"late_percent_per_day: {PERCENT_PER_DAY}\nlate_percent_most: {PERCENT_MOST}\nweeks:",
    ]
    for week in WEEKS:
        extra = ""
        if week == WAIVED_WEEK:
            extra += ", waive: ['test_calc.py::test_square']"
        if week == SECTION_WEEK:
            extra += f", sections: {{Evening: '{due(week) + timedelta(days=1)}'}}"
        if week == HEAVY_WEEK:
            extra += ", weight: 2"
        lines.append(f"  {week}: {{due: '{due(week)}'{extra}}}")
    return "\n".join(lines)


def course_files() -> dict[str, str]:
    files = {
        "assignments/course.yaml": "title: Arithmetic\n",
        "solutions/grading.yaml": "seed: 424242424\n",
        "policy.yaml": policy(),
    }
    for week in WEEKS:
        files |= week_files(week)
    return files


def number_in(cell: str) -> float | str | None:
    """What a cell of totals.csv holds."""
    if cell == "excused":
        return cell
    return float(cell) if cell else None


class Term:
    def __init__(self, folder: Path, size: int) -> None:
        self.folder = folder
        self.students = range(size)
        self.seconds = defaultdict[str, float](float)
        chance = random.Random(size)
        pairs = [(student, week) for student in self.students for week in WEEKS]
        self.solved = {pair: {name for name in POINTS if chance.random() < 0.75} for pair in pairs}
        self.hours_late = {pair: chance.choice([-5, -5, -1, 3, 30, 80]) for pair in pairs}
        self.solved[0, REGRADED_WEEK] = {"negate"}
        self.solved[0, WAIVED_WEEK] = {"negate"}
        del self.solved[ABSENT]

    def author(self, student: int, week: int) -> int:
        """Whose repository holds the work. Groups are pairs, and differ between their two weeks."""
        if week not in GROUP_WEEKS:
            return student
        return max(0, student - (student + GROUP_WEEKS.index(week)) % 2)

    def expected(self, student: int) -> tuple[dict[int, Fraction | None], float]:
        """Each week's grade, and the total in percent."""
        grades: dict[int, Fraction | None] = {}
        left = SLIP_DAYS
        for week in WEEKS:
            pair = self.author(student, week), week
            if (student, week) == EXCUSED:
                continue
            if pair not in self.solved:
                grades[week] = None
                continue
            solved = set(self.solved[pair])
            if week == WAIVED_WEEK:
                solved.add("square")
            hours = self.hours_late[pair]
            if week == SECTION_WEEK and student % 2:
                hours -= 24
            days = max(0, math.ceil(hours / 24))
            covered = min(days, left)
            left -= covered
            share = Fraction(100 - min(PERCENT_MOST, PERCENT_PER_DAY * (days - covered)), 100)
            grade = sum(POINTS[name] for name in solved) * share
            grades[week] = grade + 5 if (student, week) == ADJUSTED else grade
        means = []
        for dropped in [week for week in grades if grades[week] is None] or grades:
            weights = {week: 2 if week == HEAVY_WEEK else 1 for week in grades if week != dropped}
            means.append(sum((grades[week] or 0) * weights[week] for week in weights) / sum(weights.values()))
        return grades, math.floor(100 * max(means)) / 100

    def push(self, student: int) -> None:
        repository = self.folder / f"forks/s{student}"
        files = {"README.md": "My work\n"}
        for week in WEEKS:
            solved = self.solved.get((student, week))
            if solved is not None:
                bodies = {name: f"return {RIGHT[name] if name in solved else 0}" for name in POINTS}
                files[f"week0{week}_sums/calc.py"] = f"# Student {student}\n" + module(bodies)
        write(repository, files)
        git = ["git", "-c", "user.name=Sample", "-c", "user.email=sample@example.org"]
        for arguments in (["init"], ["add", "-A"], ["commit", "-m", "Work"]):
            subprocess.run([*git, *arguments], cwd=repository, check=True, capture_output=True)

    def roster(self) -> str:
        lines = [["id", "section"]]
        lines[0] += [f"{what} {week}" for week in WEEKS for what in ("repo", "group", "submitted")]
        for student in self.students:
            lines.append([f"s{student}", "Evening" if student % 2 else "Morning"])
            for week in WEEKS:
                author = self.author(student, week)
                sent = due(week) + timedelta(hours=self.hours_late[author, week])
                lines[-1] += [
                    f"../forks/s{author}",
                    f"Team {author}" if week in GROUP_WEEKS else "",
                    str(sent),
                ]
        return "\n".join(map(",".join, lines))

    def run(self, command: str, *arguments: object) -> str:
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-P", "-m", "autograder", command, *map(str, arguments), "--course", "course"],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
        )
        self.seconds[command] += time.perf_counter() - start
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def collect_and_grade(self, week: int) -> None:
        self.run("collect", week, "--out", f"work/{week}")
        self.run("grade", week, f"work/{week}", "--out", f"results/{week}")

    def play(self) -> None:
        write(self.folder / "course", course_files() | {"roster.csv": self.roster()})
        for student in self.students:
            self.push(student)
        for week in ORDER:
            self.collect_and_grade(week)
        self.solved[0, REGRADED_WEEK] = set(POINTS)
        # The staff repair the collected work, which keeps its time. A new push would be late.
        repaired = module({name: f"return {code}" for name, code in RIGHT.items()})
        write(self.folder / f"work/{REGRADED_WEEK}/s0", {f"week0{REGRADED_WEEK}_sums/calc.py": repaired})
        self.collect_and_grade(REGRADED_WEEK)
        overrides = "id,week,score,adjust,reason\ns{},{},excused,,Ill.\ns{},{},,+5,Regraded."
        write(self.folder / "course", {"overrides.csv": overrides.format(*EXCUSED, *ADJUSTED)})
        results = [f"results/{week}" for week in ORDER]
        self.run("export", "totals", *results)
        self.run("report", *results)
        self.explanation = self.run("explain", "s0", *results)

    def differences(self) -> dict[int, object]:
        """The students whose row of totals.csv is not what the calculation gives, with both versions."""
        with open(self.folder / "totals.csv", encoding="utf-8", newline="") as file:
            rows = {row["student"]: row for row in csv.DictReader(file)}
        differences: dict[int, object] = {}
        for student in self.students:
            grades, percent = self.expected(student)
            row = rows[f"s{student}"]
            cells = [row[f"week0{week}_sums"] for week in WEEKS] + [row["percent"]]
            exported = [number_in(cell) for cell in cells]
            calculated = [*(grades.get(week, "excused") for week in WEEKS), percent]
            if exported != calculated:
                differences[student] = exported, calculated
        return differences


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        term = Term(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 300)
        term.play()
        differences = term.differences()
    for command, seconds in term.seconds.items():
        print(f"{command:8} {seconds:6.1f} s, {seconds / term.seconds['grade']:.2f} of the time for grading")
    print(f"{len(term.students) - len(differences)} of {len(term.students)} totals equal the calculation.")
    sys.exit(str(differences) if differences else 0)


if __name__ == "__main__":
    main()
