"""Dropped students, a student's own slip days, and the roster that `init` writes."""

import csv
import io

import pytest
from books import POLICY, book_of, grades_of, work
from support import write

from autograder.errors import InputError
from autograder.staff.authoring.scaffolding import term_files
from autograder.staff.gradebook.term import totals_of
from autograder.staff.gradebook.uploads import fill
from autograder.staff.lms.people import read_people
from autograder.staff.lms.systems import UPLOADS
from autograder.staff.lms.uploads import UploadRequest
from autograder.staff.reports.sheets import grades_csv

CANVAS = "Student,ID,SIS Login ID,Section,Sums (7)\nPoints Possible,,,,100\nAnn,1,ann,A,\n"
BOB = "Bob,2,bob,A,\n"


def sheet(book):
    rows = csv.DictReader(io.StringIO(grades_csv(book)))
    return {row["student"]: (row["status"], row["score"]) for row in rows}


def test_a_dropped_student_has_a_row_and_is_in_no_total_or_export(tmp_path):
    files = {
        "policy.yaml": "missing: zero",
        "roster.csv": "login,status\nann,\nbob,dropped\ncy,dropped\n",
        "overrides.csv": "id,week,score,reason\nbob,1,90,Oral.\n",
    }
    book = book_of(tmp_path, files, work("ann"), work("bob"))
    assert sheet(book) == {"ann": ("graded", "80"), "bob": ("dropped", ""), "cy": ("dropped", "")}
    assert [total.person.id for total in totals_of([book])] == ["ann"] and book.remarks == []
    upload, template = UPLOADS["canvas"](UploadRequest(book.titles, 100)), tmp_path / "template.csv"
    write(tmp_path, {template.name: CANVAS + BOB})
    upload.read_template(read_people(template))
    export = fill(book, upload, lambda student: template)
    assert export.files[".csv"].splitlines()[2:] == ["Ann,1,ann,A,80"] and export.left_out == {}


@pytest.mark.parametrize(
    "status, dropped",
    [("Dropped", True), (" WITHDRAWN ", True), ("unenrolled", True), ("Not enrolled", True)]
    + [("Enrolled", False), ("re-enrolled", False), ("active", False), ("MSc", False), ("-", False)],
)
def test_a_status_drops_a_student_only_if_it_says_so(tmp_path, status, dropped):
    book = book_of(tmp_path, {"roster.csv": f"id,status\na,{status}\n"}, work("a"))
    assert sheet(book) == {"a": ("dropped", "") if dropped else ("graded", "80")}


@pytest.mark.parametrize(
    "heading, cell, words",
    [
        *(("status", word, "is not clear") for word in ("droped", "not dropped", "unenroled")),
        *(("slip days", text, "not a number of slip days") for text in ("+2", "-1", "1.5", "two")),
        ("slip days 1", "2", "for the whole term"),
    ],
)
def test_a_status_or_an_allowance_that_is_not_certain_is_refused(tmp_path, heading, cell, words):
    with pytest.raises(InputError, match=words):
        book_of(tmp_path, {"roster.csv": f"id,{heading}\na,{cell}\n"})


@pytest.mark.parametrize("listed, name", [(BOB, "2"), ("", "bob")], ids=["still listed", "gone"])
def test_a_student_stays_dropped_beside_the_list_of_an_lms(tmp_path, listed, name):
    files = {"roster.csv": "login,status,extension 1\nann,,\nbob,dropped,2\n", "lms.csv": CANVAS + listed}
    book = book_of(tmp_path, files, work("ann"), work("bob"), roster=["lms.csv"])
    assert sheet(book) == {"1": ("graded", "80"), name: ("dropped", "")}


def test_a_status_can_be_added_to_the_list_of_an_lms(tmp_path):
    roster = "Student,ID,SIS Login ID,Section,status\nAnn,1,ann,A,\nBob,2,bob,A,dropped\n"
    book = book_of(tmp_path, {"roster.csv": roster}, work("ann"), work("bob"))
    assert sheet(book) == {"1": ("graded", "80"), "2": ("dropped", "")}


@pytest.mark.parametrize("sender", ["a", "b"])
def test_a_group_keeps_its_work_when_a_member_drops(tmp_path, sender):
    book = book_of(tmp_path, {"roster.csv": "id,group,status\na,Red,\nb,Red,dropped\n"}, work(sender))
    assert sheet(book) == {"a": ("graded", "80"), "b": ("dropped", "")}


def test_a_students_own_slip_days_replace_the_policys(tmp_path):
    files = {"policy.yaml": f"slip_days: 1{POLICY}", "roster.csv": "id,slip days\na,\nb,0\nc,2\nd,5 days\n"}
    works = [work(name, submitted="2026-03-29T12:00") for name in "abcd"]
    book = book_of(tmp_path, files, *works)
    assert [row.grade.score for row in book.rows] == [72, 64, 80, 80]
    assert "Slip days left after this week: 3 of 5." in book.rows[3].notes
    whole_penalty = {"policy.yaml": POLICY.replace("most: 25", "most: 100")}
    assert f"{book_of(tmp_path, whole_penalty, *works).closes:%Y-%m-%d}" == "2026-04-11"
    assert grades_of(tmp_path, {"policy.yaml": POLICY}, *works) == {"a": 64, "b": 64, "c": 80, "d": 80}


def test_own_slip_days_hold_beside_an_lms_that_has_an_assignment_of_that_name(tmp_path):
    files = {
        "policy.yaml": POLICY,
        "roster.csv": "login,slip days\nann,2\n",
        "lms.csv": "Student,ID,SIS Login ID,Section,Late Days (55012)\nAnn,1,ann,A,0\nBob,2,bob,A,7\n",
    }
    works = [work(name, submitted="2026-03-29T12:00") for name in ("ann", "bob")]
    assert grades_of(tmp_path, files, *works, roster=["lms.csv"]) == {"1": 80, "2": 64}


def saved(text, separator):
    """As a spreadsheet saves it, with every row filled up to the same width."""
    rows, stream = list(csv.reader(io.StringIO(text))), io.StringIO()
    width = max(map(len, rows))
    csv.writer(stream, delimiter=separator).writerows(row + [""] * (width - len(row)) for row in rows)
    return stream.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize("separator", [None, ",", ";", "\t"])
def test_the_roster_that_init_writes_is_not_used_until_it_has_a_row(tmp_path, separator):
    def book(rows, **named):
        text = term_files.ROSTER + rows
        roster = saved(text, separator) if separator else text
        files = {"policy.yaml": term_files.POLICY, "roster.csv": roster, "lms.csv": CANVAS + BOB}
        made = book_of(tmp_path, files, work("ann"), **named)
        assert made.remarks == []
        return {row.student: (row.listed, row.grade.score) for row in made.rows}

    assert book("") == {"ann": (True, 80)}
    assert book("", roster=["lms.csv"]) == {"1": (True, 80), "2": (True, None)}
    assert book("bob\n") == {"ann": (False, 80), "bob": (True, None)}
