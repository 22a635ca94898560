"""Terms in which it is easy to count the wrong work, or to give it the wrong time. A late day costs 10 of 100."""

import http.server
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
import time_machine
import typer
from support import COURSE, RIGHT, commit, git, make_course, rows_of, snapshot, with_add, write, zipped

import autograder
from autograder.errors import InputError
from autograder.staff.collecting import git as fetching
from autograder.staff.commands.term import collect
from autograder.staff.workflows.desk import Desk, short_id

ONE, TWO = "week01_sums", "week02_more"
DUE = datetime(2026, 3, 2, 23, 59, tzinfo=UTC)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
HALF, STUB = with_add("return 0.5"), COURSE[f"assignments/{ONE}/calc.py"]
POLICY = """\
timezone: UTC
late_percent_per_day: 10
grace_minutes: 15
weeks:
  1: {due: 2026-03-02 23:59}
  2: {due: 2026-03-16 23:59}
"""


class Term:
    """A course of two weeks that have the same package. Times are counted from the first week's due time."""

    def __init__(self, folder, clock, monkeypatch):
        self.folder, self._clock, self._monkeypatch = folder, clock, monkeypatch
        second = {path.replace(ONE, TWO): text for path, text in COURSE.items() if ONE in path}
        hidden = {f"solutions/{week}/tests/test_add.py": None for week in (ONE, TWO)}
        self.course = make_course(folder, second | hidden | {"policy.yaml": POLICY})

    def at(self, time):
        self._clock.move_to(DUE + time)
        self._monkeypatch.setenv("GIT_COMMITTER_DATE", (DUE + time).isoformat())

    def file(self, name, *lines):
        write(self.course, {name: "\n".join(lines) + "\n"})

    def enrol(self, *students):
        self.file("roster.csv", "id,repo", *(f"{student},../{student}" for student in students))

    def push(self, student, code, time):
        self.at(time)
        git(write(self.folder / student, {f"{ONE}/calc.py": code}), "init")
        commit(self.folder / student)

    def collect(self, time, **options):
        self.at(time)
        return autograder.collect(1, course=self.course, **options)

    def download(self, name, *uploads):
        """As Blackboard makes it. An upload is a student, their code and its time."""
        files = {
            f"Sums_{student}_attempt_{DUE + time:%Y-%m-%d-%H-%M-%S}_calc.py": code
            for student, code, time in uploads
        }
        receipts = {
            path.replace("_calc.py", ".txt"): f"Name: Sample ({path.split('_')[1]})\n" for path in files
        }
        return write(self.folder, {name: zipped(files | receipts)}) / name

    def grade(self, source=None, week=ONE, **options):
        autograder.grade(week, source, course=self.course, jobs=1, **options)
        return self.scores(week)

    def rows(self, week=ONE):
        return {row["student"]: row for row in rows_of(self.course / "results" / week / "grades.csv")}

    def scores(self, week=ONE):
        return {student: row["score"] for student, row in self.rows(week).items()}

    def exported(self, week=ONE):
        (path, *_) = autograder.export("blackboard", week, course=self.course).paths
        return {row["Username"]: row["Sums"] for row in rows_of(path)}

    def totals(self):
        return autograder.export("totals", out=self.folder / "totals.csv", course=self.course).paths[0]

    def adjust(self, student, points):
        marking = Desk(course=self.course).marking(ONE, "One")
        marking.adjust([short_id(ONE, student)], f"form{points}", points, "Agreed.")


@pytest.fixture
def term(tmp_path, monkeypatch):
    with time_machine.travel(DUE + 30 * DAY) as clock:
        yield Term(tmp_path, clock, monkeypatch)


@pytest.fixture
def graded(term):
    """Ann has 100 in the first week."""
    term.file("roster.csv", "id,login", "ann,ann")
    assert term.grade(term.download("one.zip", ("ann", RIGHT, -HOUR))) == {"ann": "100"}
    return term


def test_going_back_to_earlier_work_counts_as_the_latest_upload(term):
    found = [
        term.grade(term.download(f"{hours}.zip", ("ann", code, -hours * HOUR)))["ann"]
        for code, hours in ((RIGHT, 3), (HALF, 2), (RIGHT, 1))
    ]
    assert found == ["100", "50", "100"]


def test_a_fetch_each_midnight_charges_one_day_for_an_hour(term):
    term.enrol("ann")
    term.push("ann", STUB, -DAY)
    term.collect(MINUTE)
    term.push("ann", RIGHT, HOUR)
    term.collect(DAY + MINUTE)
    assert term.grade() == {"ann": "90"}


@pytest.mark.parametrize("fails_first", [False, True])
def test_a_late_or_failed_fetch_holds_the_grade_until_the_lecturer_decides(term, fails_first):
    term.enrol("ann")
    term.push("ann", RIGHT, -HOUR)
    if fails_first:
        (term.folder / "ann").rename(term.folder / "away")
        assert term.collect(MINUTE).students[0].state == "failed"
        (term.folder / "away").rename(term.folder / "ann")
    term.collect(9 * HOUR if fails_first else 30 * MINUTE)
    assert term.grade() == {"ann": ""} and term.exported() == {}
    autograder.settle(1, on_time=True, course=term.course)
    assert term.exported() == {"ann": "100"}


def test_on_time_settles_only_what_was_in_doubt_and_can_be_undone(term):
    term.enrol("ann")
    term.push("ann", STUB, -DAY)
    term.push("bob", RIGHT, -HOUR)
    term.collect(MINUTE)
    term.push("ann", RIGHT, HOUR)
    term.collect(2 * HOUR)
    term.enrol("ann", "bob")
    assert "--on-time" in term.collect(3 * HOUR).remarks[0]
    term.collect(4 * HOUR, on_time=True)
    assert term.grade() == {"ann": "90", "bob": "100"}
    autograder.settle(1, undo=True, course=term.course)
    assert term.scores() == {"ann": "90", "bob": ""}


@pytest.mark.parametrize("typed_for_the_fix, grade", [(False, "60"), (True, "100")])
def test_a_typed_time_belongs_to_the_newest_version_at_the_next_grade(term, typed_for_the_fix, grade):
    term.enrol("ann")
    term.push("ann", HALF, -HOUR)
    term.collect(2 * HOUR)
    term.file("roster.csv", "id,repo,submitted 1", "ann,../ann,2026-03-02 23:00")
    if not typed_for_the_fix:
        assert term.grade() == {"ann": "50"}
    term.push("ann", RIGHT, 3 * DAY + HOUR)
    term.collect(4 * DAY)
    assert term.grade() == {"ann": grade}


def test_work_that_is_not_used_costs_no_slip_day(term):
    term.file("policy.yaml", POLICY, "slip_days: 1")
    nearly = RIGHT.replace("range(limit)", "range(min(limit, 4))")
    first = term.download("one.zip", ("ann", nearly, -HOUR), ("ann", RIGHT, 10 * DAY))
    assert term.grade(first) == {"ann": "90"}
    assert term.grade(term.download("two.zip", ("ann", RIGHT, 14 * DAY + HOUR)), TWO) == {"ann": "100"}


def test_a_teammates_late_copy_leaves_the_groups_grade(term):
    term.file("roster.csv", "id,group", "ann,red", "bob,red")
    download = term.download("one.zip", ("ann", RIGHT, -HOUR), ("bob", RIGHT + "# Done.\n", 2 * DAY))
    assert term.grade(download) == {"ann": "100", "bob": "100"}


def test_a_student_with_two_versions_who_leaves_is_one_person_and_can_be_dropped(term):
    term.enrol("ann", "bob")
    term.push("ann", RIGHT, -HOUR)
    term.push("bob", HALF, -HOUR)
    term.collect(MINUTE)
    term.push("bob", RIGHT, HOUR)
    term.collect(DAY)
    assert term.grade() == {"ann": "100", "bob": "90"}
    term.enrol("ann")
    assert list(term.grade()) == ["ann", "bob"]
    term.file("roster.csv", "id,repo,status", "ann,../ann,", "bob,../bob,dropped")
    assert term.grade() == {"ann": "100", "bob": ""} and term.rows()["bob"]["status"] == "dropped"
    assert term.exported() == {"ann": "100"} and "bob" not in term.totals().read_text()


@pytest.mark.parametrize("row", ["bob,dropped", ""], ids=["marked", "removed"])
def test_a_dropped_students_override_stops_no_export(term, row):
    term.file("roster.csv", "id,status", "ann,", "bob,")
    term.file("overrides.csv", "id,week,score,reason", "bob,1,excused,Ill.")
    term.grade(term.download("one.zip", ("ann", RIGHT, -HOUR)))
    term.file("roster.csv", "id,status", "ann,", row)
    assert term.exported() == {"ann": "100"}


def test_a_second_folder_leaves_the_others_their_grades(term):
    term.file("policy.yaml", "timezone: UTC")
    term.grade(write(term.folder / "first", {f"{student}/calc.py": HALF for student in "abcd"}))
    second = write(term.folder / "second", {f"{student}/calc.py": RIGHT for student in "ab"})
    assert term.grade(second) == term.exported() == {"a": "100", "b": "100", "c": "50", "d": "50"}


def test_last_terms_commits_do_not_count_for_a_student_who_repeats(term):
    work = term.folder / "work/1"
    term.enrol("ann")
    term.push("ann", RIGHT, -HOUR)
    term.collect(MINUTE, out=work)
    assert term.grade(work) == {"ann": "100"}
    term.at(100 * DAY)
    autograder.new_term("spring", first_due=f"{DUE + 200 * DAY:%Y-%m-%d}", course=term.course)
    shutil.rmtree(term.folder / "ann")
    term.enrol("ann")
    term.push("ann", STUB, 199 * DAY)
    term.collect(200 * DAY + MINUTE, out=work)
    assert term.grade(work) == {"ann": ""} and term.rows()["ann"]["status"] == "missing"


def test_a_new_term_leaves_a_copy_of_the_results_where_it_is(graded):
    backup = shutil.copytree(graded.course / "results" / ONE, graded.folder / "backup" / ONE)
    before = snapshot(backup)
    autograder.new_term("spring", first_due="2026-10-12", course=graded.course)
    assert snapshot(backup) == before
    assert [path.name for path in (graded.course / "terms/spring/results").iterdir()] == [ONE]


def test_an_adjustment_stays_in_its_week_when_two_weeks_share_a_package(graded):
    graded.grade(graded.download("two.zip", ("ann", RIGHT, DAY)), TWO)
    graded.adjust("ann", "-40")
    assert (graded.exported(ONE), graded.exported(TWO)) == ({"ann": "60"}, {"ann": "100"})


def test_a_clone_cannot_grade_an_adjustment_away(graded):
    graded.adjust("ann", "-40")
    private = shutil.ignore_patterns("term.sqlite*", ".tokengrade", "results")
    clone = shutil.copytree(graded.course, graded.folder / "clone", ignore=private)
    with pytest.raises(InputError, match="does not have that record"):
        autograder.grade(1, graded.folder / "one.zip", out=graded.course / "results" / ONE, course=clone)
    assert graded.exported() == {"ann": "60"}


def test_a_lost_record_is_refused(graded):
    graded.adjust("ann", "-40")
    (graded.course / "term.sqlite").unlink()
    for command in (graded.exported, partial(graded.grade, graded.folder / "one.zip")):
        with pytest.raises(InputError, match=r"term\.sqlite.* is missing"):
            command()


def test_an_adjustment_follows_a_student_whose_id_changes(graded):
    graded.adjust("ann", "-40")
    graded.file("roster.csv", "id,login", "1001,ann")
    assert graded.exported() == {"ann": "60"} and graded.scores() == {"1001": "60"}


@contextmanager
def serving(term):
    """The desk's terminal is closed at the end. Gives what the desk said at its start."""
    command = [sys.executable, "-P", "-m", "autograder", "serve"]
    with subprocess.Popen(command, cwd=term.course, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while "Ctrl-C" not in said:
                assert (line := process.stdout.readline())
                said += line
            yield said
            process.stdout.close()
            process.send_signal(signal.SIGHUP)
            process.wait(60)
        finally:
            process.kill()


def test_the_desk_writes_the_grades_when_its_terminal_closes(graded):
    with serving(graded):
        graded.adjust("ann", "-40")
    assert graded.scores() == {"ann": "60"}
    assert "Agreed." in (graded.course / "results" / ONE / "feedback/ann.html").read_text()


def test_the_desk_says_when_it_cannot_have_its_usual_port(graded):
    with serving(graded) as first, serving(graded) as second:
        assert "usual port" not in first and "usual port" in second


def test_the_next_desk_knows_that_a_write_was_refused(graded):
    page = write(graded.course / "results" / ONE, {"feedback/ann.html": "Mine."}) / "feedback/ann.html"
    graded.adjust("ann", "-40")
    with pytest.raises(InputError, match="was changed"):
        Desk(course=graded.course).write(ONE)
    assert not Desk(course=graded.course).is_written(ONE)
    page.unlink()
    with serving(graded):
        assert graded.scores() == {"ann": "60"} and "Agreed." in page.read_text()


def test_the_next_desk_knows_that_the_policy_has_changed(graded):
    assert Desk(course=graded.course).is_written(ONE)
    graded.file("policy.yaml", POLICY.replace("03-02", "03-01"))
    assert graded.scores() == {"ann": "100"}
    with serving(graded):
        assert graded.scores() == {"ann": "90"}


@pytest.mark.parametrize("status, cause", [(429, "rate limit"), (503, "server had an error")])
def test_a_busy_server_is_tried_again_and_a_lasting_failure_is_named(
    term, monkeypatch, capsys, status, cause
):
    refusals = Counter()

    class Busy(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            student = self.path.split("/")[1]
            if student == "bob" or refusals[student] < 2:
                refusals[student] += 1
                self.send_error(status)
            else:
                super().do_GET()

    term.push("ann", RIGHT, -HOUR)
    git(term.folder / "ann", "update-server-info")
    monkeypatch.setattr(fetching, "PAUSES", (0, 0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Busy, directory=term.folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        rows = (f"{name},http://127.0.0.1:{server.server_port}/{name}/.git" for name in ("ann", "bob"))
        term.file("roster.csv", "id,repo", *rows)
        term.at(MINUTE)
        with pytest.raises(typer.Exit) as stopped:
            collect("1", course=term.course)
        server.shutdown()
    said = capsys.readouterr().out
    assert stopped.value.exit_code == 1 and cause in said and "private" not in said
    assert refusals == {"ann": 2, "bob": 4}
    assert term.grade() == {"ann": "100", "bob": ""}


def test_a_decision_needs_a_possible_time_and_is_undone_before_it_is_changed(term):
    term.enrol("ann")
    term.push("ann", RIGHT, -HOUR)
    term.collect(30 * HOUR)
    assert term.grade() == {"ann": ""}
    with pytest.raises(InputError, match="can have come at 2026-03-20"):
        autograder.settle(1, "ann", at="2026-03-20 10:00", course=term.course)
    autograder.settle(1, "ann", at="2026-03-03 10:00", course=term.course)
    assert term.scores() == {"ann": "90"}
    with pytest.raises(InputError, match="settled already.*--undo"):
        autograder.settle(1, "ann", late=True, course=term.course)


def test_work_after_the_closing_time_is_not_called_nothing(term):
    term.file("policy.yaml", "close_after_days: 1", POLICY)
    assert term.grade(term.download("late.zip", ("ann", RIGHT, 2 * DAY))) == {"ann": ""}
    assert (
        term.rows()["ann"]["concerns"]
        == "The work came after the week closed at 2026-03-03 23:59, so it does not count."
    )


def test_a_repository_that_two_students_share_is_named_in_their_rows(term):
    term.file("roster.csv", "id,repo", "ann,../ann", "bob,../ann")
    term.push("ann", RIGHT, -HOUR)
    term.collect(MINUTE)
    term.grade()
    assert "ann and bob have the same repository" in term.rows()["bob"]["concerns"]


def test_a_commit_that_was_pushed_late_does_not_hide_the_one_that_was_on_time(term):
    term.file("policy.yaml", POLICY, "slip_days: 1")
    term.enrol("ann")
    term.push("ann", RIGHT, -5 * HOUR)
    term.push("ann", HALF, -HOUR)
    term.collect(2 * HOUR)
    assert term.grade() == {"ann": ""}


def test_hidden_inputs_are_shown_only_once_the_week_has_closed_for_everyone(term):
    hidden = "solutions/week01_sums/tests/test_add.py"
    write(term.course, {hidden: COURSE[hidden]})
    page, download = (
        term.course / f"results/{ONE}/feedback/ann.html",
        term.download("one.zip", ("ann", HALF, -HOUR)),
    )

    def is_shown(time, *policy):
        term.at(time)
        term.file("policy.yaml", *policy, POLICY, "late_percent_most: 50")
        term.grade(download)
        return "7001" in page.read_text()

    assert not is_shown(30 * DAY)
    assert "never closes" in " ".join(autograder.export("blackboard", 1, course=term.course).export.remarks)
    term.file("roster.csv", "id,extension 1", "ann,", "bob,2")
    assert not is_shown(2 * DAY, "close_after_days: 1")
    assert is_shown(4 * DAY, "close_after_days: 1")
