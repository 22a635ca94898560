"""Three weeks that are really graded, once. Each test gets a copy, and writes its own policy and roster."""

import shutil
from datetime import datetime, timedelta

import pytest
from support import COURSE, RIGHT, with_add, write

import autograder
from autograder.staff.gradebook.term import totals_of
from autograder.staff.record.database import FILE, MARKER
from autograder.staff.workflows.opening import select
from autograder.staff.workflows.results_folders import refresh

WEEKS = (1, 2, 3)
NO_ADD, UNWRITTEN = with_add("return 0.5"), with_add("raise NotImplementedError")
NO_EVENS = RIGHT.replace("% 2 == 0", "% 2 == 1")
# The tests give a: 100, 100, 100; b: 50, 70, 100; c: 70, nothing, 50; d: 50, 50, 20.
HANDED_IN = {
    "a": (RIGHT, RIGHT, RIGHT),
    "b": (NO_ADD, NO_EVENS, RIGHT),
    "c": (NO_EVENS, None, NO_ADD),
    "d": (UNWRITTEN, NO_ADD, NO_EVENS.replace("a + b", "0.5")),
}


class Term:
    def __init__(self, folder):
        self.folder, self.course = folder, folder / "course"
        self.results = [folder / f"results/{week}" for week in WEEKS]

    @staticmethod
    def time(week, hours=0):
        return f"{datetime(2020, 5, 1, 17) + timedelta(weeks=week, hours=hours):%Y-%m-%d %H:%M}"

    def rules(self, policy="", weeks=None, late=None, columns=None, overrides=""):
        """`late` has each student's hours of lateness in the three weeks, and `columns` the roster's further cells."""
        lines = ["timezone: UTC", "late_percent_per_day: 10", policy, "weeks:"]
        lines += [f"  {week}: {{due: '{self.time(week)}', {(weeks or {}).get(week, '')}}}" for week in WEEKS]
        roster = [["id", *(f"submitted {week}" for week in WEEKS), *(columns or {})]]
        for place, student in enumerate(HANDED_IN):
            times = map(self.time, WEEKS, (late or {}).get(student, (0, 0, 0)))
            roster.append([student, *times, *(cells[place] for cells in (columns or {}).values())])
        files = {
            "policy.yaml": "\n".join(lines),
            "roster.csv": "\n".join(map(",".join, roster)),
            "overrides.csv": f"id,week,score,adjust,reason\n{overrides}",
        }
        write(self.course, files)
        return self

    def start_again(self):
        """Nothing has been graded."""
        shutil.rmtree(self.folder / "results")
        for name in (FILE, MARKER):
            (self.course / name).unlink()

    def grade(self, week):
        autograder.grade(
            week, self.folder / f"class/{week}", out=self.results[week - 1], course=self.course, jobs=1
        )

    def books(self, results=None):
        return [each.book for each in refresh(*select(results or self.results, None))]

    def totals(self, results=None):
        return {total.person.id: total for total in totals_of(self.books(results))}

    def scores(self, student):
        return [row.grade.score for row in self.totals()[student].rows.values()]

    def feedback(self, student, week):
        return (self.results[week - 1] / f"feedback/{student}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def graded_term(tmp_path_factory):
    term = Term(tmp_path_factory.mktemp("term"))
    for week in WEEKS:
        public = {name: text for name, text in COURSE.items() if "solutions/week01_sums/tests" not in name}
        write(term.course, {name.replace("01", f"0{week}"): text for name, text in public.items()})
        write(
            term.folder / f"class/{week}",
            {f"{name}/calc.py": own[week - 1] for name, own in HANDED_IN.items()},
        )
    for week in WEEKS:
        term.grade(week)
    return term.folder


@pytest.fixture
def term(graded_term, tmp_path):
    """The copy has the path of the original, because the results know their course by its path."""
    shutil.copytree(graded_term, tmp_path / "kept")
    yield Term(graded_term)
    shutil.rmtree(graded_term)
    (tmp_path / "kept").rename(graded_term)
