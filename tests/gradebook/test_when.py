"""Dates, and how late a submission is."""

from datetime import UTC

import pytest
from books import POLICY, book_of, concerns, grades_of, work

from autograder.staff.formats.dates import instant, zone


@pytest.mark.parametrize(
    "text, utc",
    [
        ("2026-03-02 17:00 UTC-5", "03-02 22:00"), ("2026-03-02 17:00 GMT+1", "03-02 16:00"),
        ("2026-03-02 5 p.m.", "03-02 16:00"), ("2026-03-02 17h00", "03-02 16:00"), ("2026-03-02", "03-02 22:59"),
        ("2026-03-02 00:00", "03-01 23:00"), ("Tuesday 2026-03-03 17:00", "03-03 16:00"), ("2.3.2026 17:00", "03-02 16:00"),
        ("2026-03-02 17:00 CET", "03-02 16:00"), ("2026-10-25 02:30 CET", "10-25 01:30"), ("2026-10-25 02:30 CEST", "10-25 00:30"),
        ("4/13/2026 12:00 PM", "04-13 10:00"), ("Montag, 2. März 2026, 21:14", "03-02 20:14"),
        ("2026年 03月 2日(月曜日) 21:14", "03-02 20:14"), ("2026-03-02 17:00 Asia/Tokyo", "03-02 08:00"),
    ],
)  # fmt: skip
def test_a_time_is_read_as_written(text, utc):
    assert f"{instant(text, zone('Europe/Berlin')).astimezone(UTC):%m-%d %H:%M}" == utc


@pytest.mark.parametrize(
    "text",
    ["2026-03-02 1700", "2026-13-02 17:00", "04/03/2026", "4 3 2026", "2026-03-02 17:00 IST", "2026-07-02 17:00 CET",
     "2026-03-02 midnight", "2026-03-02 17:00-18:00", "2 March", "3/4/26"],
)  # fmt: skip
def test_a_time_that_is_not_certain_is_refused(text):
    with pytest.raises(ValueError, match="write it as|give an offset"):
        instant(text, zone("Europe/Berlin"))


@pytest.mark.parametrize(
    "submitted, extension, grade",
    [
        ("2026-03-28T00:14:59", "", 80),
        ("2026-03-28T00:15:00", "", 72),
        ("2026-03-27T23:15:00+00:00", "", 72),
        ("2026-03-28T23:59:30", "", 72),
        ("2026-03-29T00:00:00", "", 64),
        ("2026-05-01T12:00:00", "", 60),
        ("2026-03-29T23:59:00", "2", 80),
        ("2026-03-30T00:30:00", "2 days", 72),  # the clocks went forward in between
        ("2026-03-28T11:00:00", "12h", 80),
        ("2026-04-03T23:00:00", "1 week", 80),
        ("2026-04-02T23:00:00", "2.4.2026", 80),
        ("2026-04-13T13:00:00", "4/13/2026 12:00 PM", 72),
    ],
)
def test_lateness(tmp_path, submitted, extension, grade):
    files = {"policy.yaml": POLICY, "roster.csv": f"id,extension 1\na,{extension}\nb,\n"}
    assert grades_of(tmp_path, files, work("a", submitted=submitted)) == {"a": grade, "b": None}


def test_a_day_is_counted_on_the_courses_clock(tmp_path):
    files = {"policy.yaml": POLICY.replace("03-27", "10-24")}
    assert grades_of(tmp_path, files, work("a", submitted="2026-10-25T23:30")) == {"a": 72}


def test_with_a_penalty_there_is_no_grade_until_the_time_is_known(tmp_path):
    works = [
        work("1", "canvas", late=True),
        work("2", "canvas"),
        work("3", "nbgrader", submitted="2026-03-29 12:00:00.000000 EST"),
        work("4"),
        work("5", "moodle"),
    ]
    book = book_of(tmp_path, {"policy.yaml": POLICY}, *works)
    assert [row.grade.score for row in book.rows] == [None, 80, None, None, None]
    assert all("`submitted 1`" in said for student, said in concerns(book).items() if student != "2")
    roster = "id,submitted 1\n1,\n2,\n3,2026-03-29 09:00\n4,\n5,\n"
    assert grades_of(tmp_path, {"roster.csv": roster}, *works) == {
        "1": None,
        "2": 80,
        "3": 64,
        "4": 80,
        "5": 80,
    }
    no_due = {"policy.yaml": POLICY.replace("2026-03-27 23:59", "none")}
    assert set(grades_of(tmp_path, no_due, *works).values()) == {80}


@pytest.mark.parametrize(
    "stamp, grade",
    [("2026-03-27 23:30:00.123456", 72), ("2026-03-27 23:30:00", 72), ("2026-03-27 23:30:00.123456 UTC", 72),
     ("2026-03-27 23:30:00.123456 CET", 80), ("2026-03-27T23:30:00+01:00", 80)],
)  # fmt: skip
def test_an_nbgrader_stamp_with_no_zone_is_in_utc(tmp_path, stamp, grade):
    assert grades_of(tmp_path, {"policy.yaml": POLICY}, work("a", "nbgrader", submitted=stamp)) == {
        "a": grade
    }


def test_a_group_has_its_longest_extension_and_its_latest_upload(tmp_path):
    files = {"policy.yaml": POLICY, "roster.csv": "id,group,extension\na,Red,\nb,red,3\nc,Blue,\n"}
    assert grades_of(tmp_path, files, work("a", submitted="2026-03-29T12:00")) == {
        "a": 80,
        "b": 80,
        "c": None,
    }
    uploads = work("a", score=10), work("b", score=20)
    timed = {"roster.csv": "id,group,submitted 1\na,Red,2026-03-01 10:00\nb,Red,2026-03-02 10:00\n"}
    assert grades_of(tmp_path, timed, *uploads) == {"a": 20, "b": 20}
    book = book_of(tmp_path, {"policy.yaml": "", "roster.csv": "id,group\na,Red\nb,Red\n"}, *uploads)
    assert [row.grade.score for row in book.rows] == [None, None] and "(a, b)" in concerns(book)["a"]
    assert grades_of(tmp_path, {}, work("a", content="same"), work("b", content="same")) == {"a": 80, "b": 80}
