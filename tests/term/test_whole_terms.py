"""Whole terms are drawn at random, and the grades in `grades.csv` are compared with those of `term_model`."""

import csv
import shutil
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

import pytest
import time_machine
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    precondition,
    rule,
    run_state_machine_as_test,
)
from support import COURSE, RIGHT, with_add, write
from term_model import DAY, Policy, Student, Work, due_of, total

import autograder
from autograder.staff.collecting import git
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.reads import CurrentInputs
from autograder.staff.record.desk_log import Slot, SlotEdit
from autograder.staff.workflows import grading
from autograder.staff.workflows.desk.desk import Desk
from autograder.trusted.intake.tree import Unreadable

START = datetime(2020, 5, 1, 17, tzinfo=UTC)
END = 6 * DAY
CODE = {
    100: RIGHT,
    70: RIGHT.replace("% 2 == 0", "% 2 == 1"),
    50: with_add("return 0.5"),
    None: COURSE["assignments/week01_sums/calc.py"],
}
NAMES = ("ann", "bob", "cy")  # cy is not on the first roster
IN_DOUBT, NOT_RUN = "The grade depends on that time.", "has not been graded yet"
NOT_FETCHED = ("Work may be lacking", "has not been fetched")
HOLDS = (IN_DOUBT, NOT_RUN, *NOT_FETCHED, "not known how many slip days")


def moment(minute):
    return START + timedelta(minutes=minute)


def text(minute):
    return f"{moment(minute):%Y-%m-%d %H:%M}"


def at(minute):
    return time_machine.travel(moment(minute), tick=False)


def commits_of(week, works):
    """A repository begins with the stubs."""
    return [
        git.Commit(
            f"{place:040}", moment(work.date), {f"week0{week}_sums/calc.py": CODE[work.points].encode()}, []
        )
        for place, work in enumerate([Work(0, None), *works])
    ]


class FakeHost:
    """Answers as `git.fetch` does for a history with no merges."""

    def __init__(self):
        self.commits = {}

    def serve(self, path, commits):
        """With no commits, the repository cannot be reached."""
        self.commits[str(path)] = commits

    def fetch(self, address, wanted, *, known="", since=None, stop=None):
        if not (commits := self.commits[address]):
            raise Unreadable("the server did not answer")
        new = [commit for commit in commits if since and commit.id > known]
        return git.FetchedRepository(commits[-1], new[:-1], frozenset(commit.id for commit in commits))


class RealHost:
    def serve(self, path, commits):
        shutil.rmtree(path, ignore_errors=True)
        if not commits:
            return
        stream = b""
        for commit in commits:
            stream += (
                b"commit refs/heads/main\ncommitter A <a@example.org> %d +0000\n" % commit.date.timestamp()
            )
            stream += b"data 4\nWork\n"
            for name, data in commit.files.items():
                stream += b"M 644 inline %s\ndata %d\n%s\n" % (name.encode(), len(data), data)
        subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", path], check=True)
        subprocess.run(["git", "-C", path, "fast-import", "--quiet"], input=stream, check=True)


class RememberingGrader:
    """All weeks have the same tests, so the real engine runs only once for each text."""

    guards, found = frozenset(), {}

    def __init__(self, week):
        self.week, self.inputs = week, CurrentInputs(week)

    def weakness(self, secrets):
        return None

    def each(self, task, items):
        return map(task, items)

    def grade(self, files, selection):
        if (key := repr((dict(files), selection))) not in self.found:
            with LocalGrader(self.week, 1) as grader:
                self.found[key] = grader.grade(files, selection)
        return deepcopy(self.found[key])


class Staff:
    """One copy of the course, and the commands that are run on it."""

    def __init__(self, course, kinds, policy):
        self.course, self.graded, self.collected = course, set(), set()
        public = {name: text for name, text in COURSE.items() if "solutions/week01_sums/tests" not in name}
        for week in kinds:
            write(course, {name.replace("01", f"0{week}"): text for name, text in public.items()})
        lines = [
            "timezone: UTC",
            f"grace_minutes: {policy.grace}",
            f"late_percent_per_day: {policy.percent}",
            f"slip_days: {policy.slip_days}",
        ]
        if policy.close_after is not None:
            lines.append(f"close_after_days: {policy.close_after}")
        if policy.missing_is_zero:
            lines.append("missing: zero")
        lines += ["weeks:", *(f"  {week}: {{due: '{text(due_of(week))}'}}" for week in kinds)]
        write(course, {"policy.yaml": "\n".join(lines)})

    def set_roster(self, roster):
        write(self.course, {"roster.csv": roster})

    def collect(self, week, students):
        autograder.collect(week, students=students, course=self.course, jobs=1)
        self.collected.add(week)

    def grade(self, week, download=None):
        autograder.grade(week, download, course=self.course, jobs=1)
        self.graded.add(week)

    def grade_all(self, order):
        for week in order:
            if week in self.graded | self.collected:
                self.grade(week)

    def log(self, week):
        return Desk(week, self.course).log(f"week0{week}_sums")

    def adjust(self, week, name, points, key):
        edit = SlotEdit(Slot("adjustment", name, str(key)), {"points": points, "reason": "Good style."})
        return self.log(week).append([edit], "An assistant")[0].action

    def rows(self):
        """By student and week."""
        if self.graded:
            autograder.export(
                "totals", sorted(self.graded), out=self.course / "totals.csv", course=self.course
            )
        found = {}
        for week in self.graded:
            (path,) = self.course.glob(f"results/week0{week}*/grades.csv")
            with path.open(encoding="utf-8-sig", newline="") as file:
                found |= {(row["student"], week): row for row in csv.DictReader(file)}
        return found


def score(row):
    return float(row["score"]) if row["score"] else None


def holds(row):
    return [hold for hold in HOLDS if hold in row["concerns"]]


def outcomes(rows):
    return {key: (row["status"], score(row), holds(row)) for key, row in rows.items()}


names, weeks = st.sampled_from(NAMES), st.integers(0, 5)
orders = st.permutations([1, 2, 3])
NEAR_A_BOUNDARY = (-300, -60, -1, 0, 1, 5, 15, 16, 60, 600)


def any_policy(random):
    return Policy(
        grace=random.choice([0, 15]),
        percent=random.choice([10, 40]),
        slip_days=random.randint(0, 2),
        close_after=random.choice([None, None, 0, 2, 3]),
        missing_is_zero=random.choice([False, True]),
    )


def any_work(random, kinds):
    """Each piece has its time, student, week and points, and how far its date is from the truth."""
    plan = []
    for name, week in product(NAMES, kinds):
        for _ in range(random.choice([0, 1, 2, 3, 3, 4])):
            time = due_of(week) + random.choice([0, 0, 0, 1, 2]) * DAY + random.choice(NEAR_A_BOUNDARY)
            lie = random.choice([0, 0, 0, 0, -120, -DAY, 120, 9 * DAY])
            plan.append((time, name, week, random.choice([*CODE, "revert"]), lie))
    return sorted(plan, key=lambda piece: piece[0])


class Term(RuleBasedStateMachine):
    def __init__(self, folder, host, policy, kinds, timer, plan):
        """With a timer, each repository is fetched at each of its owner's boundaries."""
        super().__init__()
        self.folder, self.host = Path(tempfile.mkdtemp(dir=folder)), host
        self.now, self.fetches, self.downloads, self.graded_downloads = 0, [], [], []
        self.policy, self.kinds = policy, dict(enumerate(kinds, 1))
        self.git_weeks = [week for week, kind in self.kinds.items() if kind == "git"]
        self.lag = {None: None, "at once": 0, "in the grace minutes": min(10, policy.grace)}[timer]
        self.students = {name: Student(policy, self.kinds, None if name == "cy" else "") for name in NAMES}
        self.staff = Staff(self.folder / "course", self.kinds, policy)
        self.staff.set_roster(self.roster())
        self.plan = plan

    def week(self, number):
        return number % len(self.kinds) + 1

    def enrolled(self):
        return {name: student for name, student in self.students.items() if student.status == ""}

    def repository(self, name, week):
        return self.folder / f"{name}{week}.git"

    def roster(self, more_slip_days=0):
        headings = [
            *(f"extension {week}" for week in self.kinds),
            *(f"repo {week}" for week in self.git_weeks),
        ]
        lines = [["id", "status", "slip days", *headings]]
        for name, student in self.students.items():
            days = student.slip_days + more_slip_days if more_slip_days else student.own_slip_days
            line = [name, student.status, "" if days is None else str(days)]
            line += [f"{own.extension // 60}h" if own.extension else "" for own in student.weeks.values()]
            line += [str(self.repository(name, week)) for week in self.git_weeks]
            if student.status is not None:
                lines.append(line)
        return "\n".join(map(",".join, lines))

    def pass_time(self, until):
        while self.plan and self.plan[0][0] <= until:
            time, *piece = self.plan.pop(0)
            self.run_the_timer(max(time, self.now + 1))
            self.hand_in(*piece)
        self.run_the_timer(max(until, self.now))

    def run_the_timer(self, until):
        planned = {}
        for name, student in self.enrolled().items() if self.lag is not None else ():
            for week in self.git_weeks:
                for boundary in student.boundaries(week, until):
                    if self.now <= boundary + self.lag < until:
                        planned.setdefault((boundary + self.lag, week), []).append(name)
        for (self.now, week), students in sorted(planned.items()):
            self.fetch(week, students)
        self.now = until

    def fetch(self, week, students, failing=()):
        served = {}
        for name in students:
            own = self.students[name].weeks[week]
            if name in failing:
                own.failures.append(self.now)
            else:
                self.students[name].fetch(week, self.now)
            served[name] = [] if name in failing else commits_of(week, own.works)
        self.fetches.append((self.now, self.roster(), week, served))
        self.run_fetch(self.staff, *self.fetches[-1])

    def run_fetch(self, staff, time, roster, week, served):
        for name, commits in served.items():
            self.host.serve(self.repository(name, week), commits)
        staff.set_roster(roster)
        with at(time):
            staff.collect(week, list(served))

    def hand_in(self, name, week, points, lie):
        student = self.students[name]
        works = student.weeks[week].works
        if points == "revert":
            points = works[-2].points if len(works) > 1 else 100
        if week in self.git_weeks:
            if points is not None and not (works and works[-1].points == points):
                works.append(Work(self.now, points, date=self.now + lie))
        elif student.status == "":
            if works:
                self.download(week)  # it may be graded much later
            works.append(Work(self.now, points))

    @rule(minutes=st.sampled_from(NEAR_A_BOUNDARY))
    def go_to_the_next_day(self, minutes):
        self.pass_time(min(END, (round(self.now / DAY) + 1) * DAY + minutes))

    @precondition(lambda self: self.git_weeks)
    @rule(
        number=weeks,
        failing=st.sets(names, max_size=2),
        only=st.none() | names,
        wait=st.sampled_from([0, 600, DAY]),
    )
    def collect(self, number, failing, only, wait):
        self.pass_time(min(END, self.now + wait))
        students = [only] if only in self.enrolled() else list(self.enrolled())
        self.fetch(self.git_weeks[number % len(self.git_weeks)], students, failing)

    def download(self, week):
        """Gradescope's export, which has each student's latest upload."""
        latest = {
            name: each.weeks[week].works[-1] for name, each in self.students.items() if each.weeks[week].works
        }
        files, metadata = {}, ""
        for number, (name, work) in enumerate(latest.items(), 1):
            files[f"submission_{number}/calc.py"] = CODE[work.points]
            metadata += f"submission_{number}:\n  :submitters:\n  - :sid: {name}\n"
            metadata += f"  :created_at: {text(work.time)}:00 Z\n"
        if latest:
            path = write(
                self.folder / f"download{len(self.downloads)}", files | {"submission_metadata.yml": metadata}
            )
            self.downloads.append((week, path, list(latest.values())))

    def download_all(self):
        for week in sorted(self.kinds.keys() - self.git_weeks):
            self.download(week)

    def grade_download(self, download):
        week, path, works = download
        with at(self.now):
            self.staff.grade(week, path)
        self.graded_downloads.append(download)
        for work in works:
            work.received = self.now

    @precondition(lambda self: len(self.git_weeks) < len(self.kinds))
    @rule(picks=st.lists(st.integers(0, 20), max_size=2))
    def download_and_grade_any(self, picks):
        self.download_all()
        for pick in picks if self.downloads else ():
            self.grade_download(self.downloads[-1 - pick % len(self.downloads)])

    @rule(
        name=names,
        number=weeks,
        change=st.sampled_from(["extension", "slip days", "status"]),
        size=st.integers(0, 3),
    )
    def change_the_roster(self, name, number, change, size):
        student = self.students[name]
        if change == "extension":
            student.weeks[self.week(number)].extension = (0, DAY // 2, DAY, 2 * DAY)[size]
        elif change == "slip days":
            student.own_slip_days = size
        elif name != "ann":  # so that the class is never empty
            student.status = "dropped" if student.status == "" else ""
        self.staff.set_roster(self.roster())

    @precondition(lambda self: self.staff.graded)
    @rule(name=names, number=weeks, points=st.sampled_from([1, 5]), undo=st.booleans())
    def adjust_at_the_desk(self, name, number, points, undo):
        week = sorted(self.staff.graded)[number % len(self.staff.graded)]
        adjustments = self.students[name].weeks[week].adjustments
        if name in self.enrolled():
            with at(self.now):
                earlier = list(adjustments)
                key = len(self.staff.log(week).since())
                adjustments[self.staff.adjust(week, name, points, key)] = points
                if undo:
                    action = (earlier or list(adjustments))[0]
                    log = self.staff.log(week)
                    edits, why = log.undoing(action)
                    log.append(edits, "An assistant", why)
                    del adjustments[action]

    @rule(order=orders, grade_first=st.booleans())
    def look_at_the_grades(self, order, grade_first):
        self.checked_rows(order, grade_first)

    def checked_rows(self, order, grade_first):
        with at(self.now):
            if grade_first:
                self.staff.grade_all(order)
            rows = self.staff.rows()
        for name, student in self.students.items():
            own = {week: row for (whose, week), row in rows.items() if whose == name}
            assert own.keys() == (set() if student.status is None else self.staff.graded)
            if student.status == "dropped":
                assert all(row["status"] == "dropped" and score(row) is None for row in own.values())
            else:
                self.compare(student, own, grade_first)
        return rows

    def compare(self, student, rows, is_graded):
        expected, nothing_was_missed = student.grades(self.now), is_graded
        is_final = len(rows) == len(self.kinds) and not any(map(holds, rows.values()))
        for week in self.kinds:
            if week not in rows:
                nothing_was_missed = False
                continue
            row = rows[week]
            if week in self.git_weeks and not student.was_fetched_at_each_boundary(week, self.now):
                nothing_was_missed = False
            if holds(row):
                assert score(row) is None, str(row)
                assert not nothing_was_missed, str(row)
                assert not (is_graded and NOT_RUN in holds(row)), str(row)
                continue
            assert score(row) in (
                {expected[week]} if is_final else student.provisional_grades(week, self.now)
            ), str(row)
            if week in self.git_weeks and student.is_owed_a_fetch(week, self.now):
                with_all, fetched = (
                    student.walk(student.slip_days, self.now, with_unfetched=each)[1][week]
                    for each in (week, None)
                )
                assert (with_all or 0) <= (fetched or 0), str(row)

    def settle(self, order, late):
        """Where the truth is one time, it is given. Then all else is settled, and all is taken back."""
        before = self.checked_rows(order, grade_first=True)
        in_doubt = sorted(key for key, row in before.items() if IN_DOUBT in holds(row))
        if not in_doubt:
            return before
        for name, week in in_doubt:
            first, *others = self.students[name].weeks[week].works
            # An upload's grace minutes apply to a time that is given, and the model does not have that case.
            is_plain = first.date <= first.time and not 0 < first.time % (DAY // 2) <= self.policy.grace
            if not others and is_plain and holds(before[name, week]) == [IN_DOUBT]:
                with at(self.now):
                    if name in autograder.settle(week, course=self.staff.course).students:
                        autograder.settle(week, name, at=text(first.time), course=self.staff.course)
        self.checked_rows(order, grade_first=False)
        with at(self.now):
            for week in self.git_weeks:
                if week in self.staff.graded:
                    autograder.settle(week, late=late, on_time=not late, course=self.staff.course)
            assert not any(IN_DOUBT in holds(row) for row in self.staff.rows().values())
            for week in self.staff.graded:
                autograder.settle(week, undo=True, course=self.staff.course)
            assert outcomes(self.staff.rows()) == outcomes(before)
        return before

    @precondition(lambda self: self.staff.collected)
    @rule(order=orders, late=st.booleans())
    def settle_and_undo(self, order, late):
        self.settle(order, late)

    def in_another_order(self):
        """The same fetches, with each download graded once, the last first, and no grading in between."""
        staff = Staff(self.folder / "other", self.kinds, self.policy)
        for fetch in self.fetches:
            self.run_fetch(staff, *fetch)
        staff.set_roster(self.roster())
        with at(self.now):
            for week, path in dict.fromkeys(download[:2] for download in reversed(self.graded_downloads)):
                staff.grade(week, path)
            staff.grade_all(reversed(self.git_weeks))
            for name, student in self.students.items():
                for week, own in student.weeks.items():
                    for key, points in own.adjustments.items():
                        staff.adjust(week, name, points, key)
            return staff.rows()

    def end_the_term(self):
        self.pass_time(max([self.now, *(piece[0] + 30 for piece in self.plan)]))
        for week in self.git_weeks:
            self.fetch(week, list(self.enrolled()))
        self.download_all()
        for download in self.downloads[::2] + self.downloads[1::2]:
            if download not in self.graded_downloads:
                self.grade_download(download)
        rows = self.settle([1, 2, 3], late=False)
        assert outcomes(self.in_another_order()) == outcomes(rows)
        self.staff.set_roster(self.roster(more_slip_days=1))
        with at(self.now):
            more = self.staff.rows()
        for name in self.enrolled():
            terms = [{week: each[name, week] for week in self.staff.graded} for each in (rows, more)]
            # One more slip day can put off the 0 for missing work, and there is no total until then.
            is_put_off = any(
                score(terms[0][week]) is not None and score(row) is None for week, row in terms[1].items()
            )
            if not is_put_off and not any(holds(row) for term in terms for row in term.values()):
                before, after = (total({week: score(row) for week, row in term.items()}) for term in terms)
                assert after >= before
        return rows, more

    def teardown(self):
        if not sys.exc_info()[0]:
            self.end_the_term()
        shutil.rmtree(self.folder)


@pytest.fixture
def fake_host(monkeypatch):
    host = FakeHost()
    monkeypatch.setattr(git, "fetch", host.fetch)
    monkeypatch.setattr(grading, "grader_for", lambda course, week, *_: nullcontext(RememberingGrader(week)))
    return host


def check_term(folder, host, number):
    """The number gives the policy and the students' work, and Hypothesis draws what the staff do.

    Left to draw everything, it would spend most of the few runs on nearly empty or nearly equal terms.
    """

    @seed(number)
    def term():
        random = Random(number)
        kinds = random.sample(["git", "upload", "git"], k=random.randint(2, 3))
        timer = random.choice([None, None, "at once", "in the grace minutes"])
        return Term(
            folder, host, any_policy(random), kinds, timer, any_work(random, range(1, len(kinds) + 1))
        )

    chosen = settings(
        max_examples=2,
        stateful_step_count=16,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # shrinking a term takes many minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(term, settings=chosen)


QUICK = (4, 5, 6)  # between them they have uploads that are graded out of order, and fetches that come late
TERMS = [pytest.param(number, marks=() if number in QUICK else pytest.mark.slow) for number in range(40)]


@pytest.mark.parametrize("number", TERMS)
def test_every_grade_is_the_models_or_is_held(tmp_path, fake_host, number):
    check_term(tmp_path, fake_host, number)


@pytest.mark.slow
def test_the_same_with_real_git_and_the_real_engine(tmp_path):
    check_term(tmp_path, RealHost(), 0)


@pytest.mark.parametrize("kind", ["git", "upload"])
def test_a_version_that_wins_only_with_one_more_slip_day_does_not_lower_the_total(tmp_path, fake_host, kind):
    plan = [(60, "ann", 1, 70, 0), *((due_of(week) + DAY + 60, "ann", week, 100, 0) for week in (1, 2))]
    term = Term(tmp_path, fake_host, Policy(percent=40, slip_days=1), [kind, kind], "at once", plan)
    rows, more = term.end_the_term()
    assert [score(rows["ann", week]) for week in (1, 2)] == [70, 60]
    assert [score(more["ann", week]) for week in (1, 2)] == [70, 100]  # and not 100 and 20
    term.change_the_roster("ann", 0, "slip days", 2)
    term.look_at_the_grades([1, 2], grade_first=True)
