"""The record survives kills, a full disk, two commands at once and moves. A wrong record is refused.

The term is the one that version 0.2 left in `compatibility/format2`, with its marks, slip days and versions.
"""

import errno
import itertools
import os
import shutil
import sqlite3
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from support import RIGHT, ROOT, commit, git, rows_of, write

import autograder
from autograder.errors import InputError
from autograder.staff.record.database import FILE, MARKER, TermRecord
from autograder.staff.record.desk_log import Log, Slot, SlotEdit
from autograder.staff.record.facts import HandIn, Import, ResultsFolder
from autograder.staff.record.places import places

TOTALS = {
    "ann": "183.5",
    "bob": "174.5",
    "cyd": "",
    "dee": "202",
    "eve": "181.5",
    "fay": "202.5",
    "gus": "167.5",
}
AFTER_BOBS_PUSH = TOTALS | {"bob": "204.5"}
DONE, FAILED, REFUSED, KILLED = 0, 1, 2, 9


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    term = shutil.copytree(ROOT / "tests/compatibility/format2", tmp_path / "place/term")
    for student in ("bob", "dee", "eve", "fay", "gus"):  # git keeps no empty folder
        (term / "work/1/.earlier" / student).mkdir(exist_ok=True)
    return term


@pytest.fixture
def term(old):
    assert totals(old / "course") == TOTALS
    return old


@pytest.fixture
def pushed(term):
    """Bob has an extension, and has pushed the right code."""
    for bundle in (term / "bundles").iterdir():
        git(term, "clone", bundle, f"repos/{bundle.stem}")
    commit(write(term / "repos/bob", {"week01_sums/calc.py": RIGHT}))
    roster = term / "course/roster.csv"
    roster.write_text(roster.read_text().replace("../repos/bob,,,", "../repos/bob,,2099-01-01 12:00,"))
    return term


def totals(course, results=None):
    (path,) = autograder.export("totals", results, course=course).paths
    found = {row["student"]: row["total"] for row in rows_of(path)}
    path.unlink()
    return found


def collect(term):
    return autograder.collect(1, out=term / "work/1", students="bob", course=term / "course", jobs=1)


def grade(term):
    return autograder.grade(1, out=term / "results/1", course=term / "course", jobs=1)


def new_term(term):
    return autograder.new_term("spring", first_due="2030-03-04", course=term / "course")


def counts(course):
    """How many hand-ins, results folders and events of the desk the record has."""
    record = TermRecord(course)
    with record.reading() as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        events = database.execute("SELECT count(*) FROM events").fetchone()[0]
    return len(record.facts(HandIn)), len(places(record, ResultsFolder)), events


def start(work):
    if child := os.fork():
        return child
    status = FAILED
    try:
        work()
        status = DONE
    except InputError as error:
        print(error, flush=True)
        status = REFUSED
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def before_each_change(happen):
    """From now on, call `happen` before this process commits a change, or renames or deletes a file."""
    process, top, connect = os.getpid(), Path.cwd(), sqlite3.connect

    class Connection(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement.startswith("BEGIN"):
                self.changes_before = self.total_changes
            if statement == "COMMIT" and self.total_changes > self.changes_before:
                happen(sqlite3.OperationalError("database or disk is full"))
            return super().execute(statement, *values)

    def watched(function):
        def call(path, *arguments, **options):
            if os.getpid() == process and Path(path).is_relative_to(top) and os.path.lexists(path):
                is_deletion = function.__name__ == "unlink"
                happen(None if is_deletion else OSError(errno.ENOSPC, "No space left on device"))
            return function(path, *arguments, **options)

        return call

    sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options, factory=Connection)
    os.replace, os.rename, os.unlink = map(watched, (os.replace, os.rename, os.unlink))


def kill(moment):
    changes = itertools.count()
    before_each_change(lambda _: next(changes) == moment and os._exit(KILLED))


def fill_the_disk(moment):
    changes = itertools.count()

    def happen(error):
        if error and next(changes) >= moment:
            raise error

    before_each_change(happen)


def after_each_stop(term, command, accident, step):
    """Stop the command at one moment after another, each time in a fresh copy of the term."""
    saved = shutil.copytree(term, term.parent.with_name("saved"))
    for moment in itertools.count(0, step):
        status = status_of(start(lambda: (accident(moment), command(term))))  # noqa: B023
        if status == DONE:
            assert moment > step
            return
        assert status == (KILLED if accident is kill else REFUSED), moment
        print("Stopped at moment", moment)
        yield
        shutil.rmtree(term)
        shutil.copytree(saved, term)


def counts_without_a_stop(term, command, home="course"):
    saved = shutil.copytree(term, term.parent.with_name("before"))
    command(term)
    found = counts(term / home)
    shutil.rmtree(term)
    saved.rename(term)
    return found


accidents = pytest.mark.parametrize(
    "accident, step",
    [
        (kill, 5),
        (fill_the_disk, 7),
        pytest.param(kill, 1, marks=pytest.mark.slow),
        pytest.param(fill_the_disk, 1, marks=pytest.mark.slow),
    ],
)


@accidents
def test_a_stopped_import_is_finished_and_imports_nothing_twice(old, accident, step):
    def command(term):
        autograder.status(course=term / "course")

    expected = counts_without_a_stop(old, command)
    for _ in after_each_stop(old, command, accident, step):
        assert totals(old / "course") == TOTALS
        assert counts(old / "course") == expected


@pytest.mark.parametrize("accident", [kill, fill_the_disk])
def test_a_stopped_collect_is_finished_and_loses_no_version(pushed, accident):
    expected = counts_without_a_stop(pushed, collect)
    earlier = (pushed / "work/1/bob/week01_sums/calc.py").read_text()
    for _ in after_each_stop(pushed, collect, accident, 1):
        collect(pushed)
        assert counts(pushed / "course") == expected
        assert (pushed / "work/1/bob/week01_sums/calc.py").read_text() == RIGHT
        assert [path.read_text() for path in pushed.glob("work/1/.earlier/bob/*/*/calc.py")] == [earlier]


@accidents
def test_a_stopped_grade_is_finished_with_the_same_grades(pushed, accident, step):
    collect(pushed)
    grade(pushed)
    commit(write(pushed / "repos/bob", {"week01_sums/calc.py": RIGHT + "# Again\n"}))
    collect(pushed)
    expected = counts(pushed / "course")
    for _ in after_each_stop(pushed, grade, accident, step):
        grade(pushed)
        assert totals(pushed / "course") == AFTER_BOBS_PUSH
        assert counts(pushed / "course") == expected


@accidents
def test_a_stopped_new_term_is_finished_and_keeps_the_last_term(term, accident, step):
    course, expected = term / "course", counts(term / "course")
    for _ in after_each_stop(term, new_term, accident, step):
        new_term(term)
        assert totals(course / "terms/spring") == TOTALS
        assert counts(course / "terms/spring") == expected
        assert counts(course) == (0, 0, 0)
        assert sorted(path.name for path in course.glob("terms/spring/results/*")) == ["1", "2"]
        assert "2030-03-04 17:00" in (course / "policy.yaml").read_text()


def test_a_change_that_does_not_fit_is_dropped_whole(tmp_path):
    record = TermRecord.create(tmp_path)
    with pytest.raises(InputError, match="not saved: database or disk is full"), record.writing() as database:
        database.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
        record.add(Import(what="first"))
        record.keep(os.urandom(100_000))
    record.add(Import(what="second"))
    assert [each.what for each in record.facts(Import)] == ["second"]


def test_a_kill_in_a_change_that_has_reached_the_disk_is_rolled_back(term):
    def change():
        record = TermRecord(term / "course")
        with record.writing():
            record.add(Import(what="half"))
            record.keep(os.urandom(5_000_000))  # more than SQLite keeps in memory
            os._exit(KILLED)

    size = (term / "course" / FILE).stat().st_size
    assert status_of(start(change)) == KILLED
    assert (term / "course" / FILE).stat().st_size > size
    assert totals(term / "course") == TOTALS
    assert "half" not in [each.what for each in TermRecord(term / "course").facts(Import)]


def test_writers_that_begin_at_once_share_one_record_and_lose_nothing(tmp_path):
    def mark(student):
        log = Log(TermRecord.create(tmp_path), "week")
        for number in range(10):
            log.append([SlotEdit(Slot("mark", student, str(number)), {"points": 1})], "A marker")

    children = [start(lambda student=student: mark(student)) for student in "abcd"]
    assert list(map(status_of, children)) == [DONE] * 4
    assert len({event.slot for event in Log(TermRecord(tmp_path), "week").since()}) == 40


def test_commands_that_import_at_once_both_see_the_whole_term(old):
    def command(term):
        assert [week.graded for week in autograder.status(course=term / "course")] == [6, 7]

    expected = counts_without_a_stop(old, command)
    children = [start(lambda: command(old)) for _ in range(3)]
    assert list(map(status_of, children)) == [DONE] * 3
    assert totals(old / "course") == TOTALS
    assert counts(old / "course") == expected


def test_of_two_runs_at_once_each_finishes_or_is_refused(pushed):
    hand_ins, *others = counts(pushed / "course")
    for command in (collect, grade):
        children = [start(lambda command=command: command(pushed)) for _ in range(2)]
        assert sorted(map(status_of, children)) in ([DONE, DONE], [DONE, REFUSED])
    assert totals(pushed / "course") == AFTER_BOBS_PUSH
    assert counts(pushed / "course") == (hand_ins + 1, *others)


def test_a_command_cannot_write_into_the_next_term(term):
    record = TermRecord(term / "course")
    new_term(term)
    with pytest.raises(InputError, match="another course or term"):
        record.add(Import(what="late"))


def test_the_course_and_the_results_move_together(term):
    moved = term.rename(term.parent.with_name("moved"))
    assert totals(moved / "course") == TOTALS
    assert totals(None, [moved / "results/1", moved / "results/2"]) == TOTALS
    assert not term.exists()


def test_the_course_moves_alone(term):
    moved, results = (term / "course").rename(term.parent.with_name("moved")), sorted(term.glob("results/*"))
    with pytest.raises(InputError, match="--course"):
        totals(None, results)
    assert totals(moved) == TOTALS
    assert totals(None, results) == TOTALS


def test_the_results_move_alone(term):
    moved = (term / "results").rename(term.parent.with_name("moved"))
    assert totals(None, [moved / "1", moved / "2"]) == TOTALS
    assert totals(term / "course") == TOTALS
    assert not (term / "results").exists()


def test_the_course_and_the_results_move_apart(term):
    course = (term / "course").rename(term.parent.with_name("course"))
    results = (term / "results").rename(term.parent / "moved")
    assert totals(course, [results / "1", results / "2"]) == TOTALS
    assert totals(course) == TOTALS
    assert not (term / "results").exists()


def replace_by_another(path):
    shutil.copy(TermRecord.create(path.parents[2] / "other").path, path)


def make_newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def lose_with_its_marker(path):
    path.unlink()
    (path.parent / MARKER).unlink()


DAMAGE = {
    "lost": (Path.unlink, "is missing"),
    "emptied": (lambda path: os.truncate(path, 0), "is empty"),
    "cut in half": (lambda path: os.truncate(path, path.stat().st_size // 2), "is damaged"),
    "cut by a few bytes": (lambda path: os.truncate(path, path.stat().st_size - 100), "is damaged"),
    "text": (lambda path: path.write_text("id,score\n" * 100), "is damaged"),
    "the old desk's": (lambda path: shutil.copy(path.with_name("marking.sqlite"), path), "not a record"),
    "foreign": (replace_by_another, "another course or term"),
    "newer": (make_newer, "newer"),
}


def commands(term):
    course = term / "course"
    return [
        lambda: totals(course),
        lambda: totals(None, term / "results/1"),
        lambda: autograder.explain("ann", course=course),
        lambda: grade(term),
        lambda: autograder.grade(2, term / "downloads/week2", course=course),
        lambda: new_term(term),
        lambda: totals(course, 2),
        lambda: collect(term),
        lambda: autograder.status(course=course),
    ]


@pytest.mark.parametrize("damage, message", DAMAGE.values(), ids=DAMAGE)
def test_a_wrong_record_is_refused_until_a_backup_is_restored(term, damage, message):
    course, backup = term / "course", back_up(term)
    grades = (term / "results/1/grades.csv").read_bytes()
    damage(course / FILE)
    for command in commands(term):
        with pytest.raises(InputError, match=message):
            command()
    assert (term / "results/1/grades.csv").read_bytes() == grades
    shutil.copy(backup, course / FILE)
    assert totals(course) == TOTALS


def back_up(term):
    """As the command `.backup` of `sqlite3` does it."""
    path = term.parent.with_name("backup.sqlite")
    with closing(sqlite3.connect(term / "course" / FILE)) as record, closing(sqlite3.connect(path)) as copy:
        record.backup(copy)
    return path


def test_a_record_that_is_lost_with_its_marker_is_refused_for_its_results(term):
    backup = back_up(term)
    lose_with_its_marker(term / "course" / FILE)
    with pytest.raises(InputError, match="does not have that record"):
        totals(term / "course", term / "results/1")
    shutil.copy(backup, term / "course" / FILE)
    assert totals(term / "course") == TOTALS


def test_an_older_backup_is_refused_until_the_newer_results_are_moved_away(pushed):
    course, backup = pushed / "course", back_up(pushed)
    collect(pushed)
    grade(pushed)
    shutil.copy(backup, course / FILE)
    for command in commands(pushed):
        with pytest.raises(InputError, match="a backup or another copy"):
            command()
    for name in ("results", "work"):
        (pushed / name).rename(pushed / f"newer {name}")
    assert totals(course) == TOTALS
    collect(pushed)
    grade(pushed)
    assert totals(course) == AFTER_BOBS_PUSH


def test_a_backup_from_before_a_week_was_graded_is_refused(term):
    course, backup = term / "course", back_up(term)
    autograder.grade(2, term / "downloads/week2.zip", course=course, jobs=1)
    shutil.copy(backup, course / FILE)
    with pytest.raises(InputError, match="a backup or another copy"):
        totals(course)


def test_after_a_restore_newer_commits_are_not_taken_for_repairs(pushed):
    backup = back_up(pushed)
    collect(pushed)
    shutil.copy(backup, pushed / "course" / FILE)
    for command in (grade, collect):
        with pytest.raises(InputError, match="lacks fetches"):
            command(pushed)
    assert totals(pushed / "course") == TOTALS


def test_a_backup_during_a_change_has_all_that_was_saved_before_it(term):
    record = TermRecord(term / "course")
    with record.writing():
        record.add(Import(what="unsaved"))
        backup = back_up(term)
    shutil.copy(backup, record.path)
    assert totals(term / "course") == TOTALS


def test_deleted_results_are_written_again(term):
    def shown():
        paths = (*term.glob("results/*/grades.csv"), *term.glob("results/*/*/*.html"))
        return {path: path.read_bytes() for path in paths}

    before = shown()
    shutil.rmtree(term / "results")
    assert totals(term / "course") == TOTALS
    assert shown() == before
    assert len(before) == 16


def test_deleted_work_still_counts_and_is_collected_again(pushed):
    collect(pushed)
    expected = counts(pushed / "course")
    shutil.rmtree(pushed / "work")
    grade(pushed)
    assert totals(pushed / "course") == AFTER_BOBS_PUSH
    collect(pushed)
    assert (pushed / "work/1/bob/week01_sums/calc.py").read_text() == RIGHT
    assert counts(pushed / "course") == expected


def test_a_renamed_week_keeps_its_hand_ins_and_marks(term):
    course = term / "course"
    for part in ("assignments", "solutions"):
        (course / part / "week01_sums").rename(course / part / "week01_adding")
    policy = course / "policy.yaml"
    policy.write_text(policy.read_text().replace("week01_sums", "week01_adding"))
    grade(term)
    assert totals(course) == TOTALS
    assert "It names commutativity." in autograder.explain("ann", course=course)
