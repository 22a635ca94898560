import pytest
from support import write

from autograder.errors import InputError
from autograder.intake.submission import LmsRecord
from autograder.policy.register import Register
from autograder.policy.settings import Sources

POLICY = """
timezone: Europe/Berlin
grace_minutes: 15
late_percent_per_day: 10
late_percent_most: 25
weeks:
  1: {due: 2026-03-27 23:59}
"""
WRITTEN = POLICY.replace("23:59", "23:59, written_points: 10")
ROSTER = "id,name,extension 1\n0042,Sample Ä,\nb7,Sample B,\n"


def grades(tmp_path, files, records=None):
    write(tmp_path, {"policy.yaml": POLICY, "roster.csv": ROSTER} | files)
    records = records or {"0042": LmsRecord()}
    register = Register(
        Sources(folder=tmp_path), "week01_sums", {"week01_sums": "calc", "week02_x": "x"}, 100, records
    )
    return {
        name: register.final(seat, 80 if seat.submission else None) for name, seat in register.seats.items()
    }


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
        ("2026-04-02T23:00:00", "2.4.2026", 80),
        ("2026-04-13T13:00:00", "4/13/2026 12:00 PM", 72),
    ],
)
def test_lateness(tmp_path, submitted, extension, grade):
    roster = ROSTER.replace("Ä,", f"Ä,{extension}")
    assert grades(tmp_path, {"roster.csv": roster}, {"0042": LmsRecord(submitted=submitted)}) == {
        "0042": grade,
        "b7": None,
    }


def test_a_late_flag_costs_a_day_only_when_that_is_certain_and_the_instructors_record_wins(tmp_path):
    flagged, strict = {"0042": LmsRecord("canvas", late=True)}, {"policy.yaml": POLICY.replace("15", "0")}
    assert grades(tmp_path, {}, flagged)["0042"] == 80
    assert grades(tmp_path, strict, flagged)["0042"] == 72
    assert (
        grades(tmp_path, strict | {"roster.csv": "id,submitted\n42,2026-03-29 09:00"}, flagged)["0042"] == 64
    )


@pytest.mark.parametrize(
    "marks",
    [
        "id,week,question,points\n0042,1,q1,2.5\n0042,calc,q2,5\n0042,2,q1,9\n",
        "\ufeffMarks for the term;;;\r\n;;;\r\nID ;Week;Question;POINTS\r\n"
        '42;Week 1;q1;2,5\r\n\r\n42;1;q2;"5,00"\r\n;;;\r\n',
        "sep=\t\nStudent\tweek\tscore\n'0042\t1.0\t7.5E+00\n".encode("utf-16"),
        "```csv\nid,week,points\n0042,1,7.5\n```\n",
    ],
    ids=["plain", "european", "tabs", "fenced"],
)
def test_marks_are_read_as_spreadsheets_save_them(tmp_path, marks):
    assert grades(tmp_path, {"policy.yaml": WRITTEN, "marks.csv": marks})["0042"] == 87.5


def test_there_is_no_grade_until_written_answers_are_marked_or_an_override_gives_one(tmp_path):
    files = {"policy.yaml": WRITTEN, "overrides.csv": "id,week,score,reason\nB7,1,55,Oral exam"}
    assert grades(tmp_path, files) == {"0042": None, "b7": 55}


def test_a_group_gets_one_grade_with_its_longest_extension(tmp_path):
    roster = "id,group,extension\na,Red,\nb,red,3\nc,Blue,\n"
    late = {"a": LmsRecord(submitted="2026-03-29T12:00")}
    assert grades(tmp_path, {"roster.csv": roster}, late) == {"a": 80, "b": 80, "c": None}
    assert grades(tmp_path, {"roster.csv": roster}, {"88": LmsRecord("moodle", "Red")}) == {
        "a": 80,
        "b": 80,
        "c": None,
    }


def test_a_clone_is_matched_by_its_login(tmp_path):
    files = {"roster.csv": "username,first_name,last_name\ns-a,Sample,A\n"}
    assert grades(tmp_path, files, {"hw-1-s-a": LmsRecord()}) == {"hw-1-s-a": 80}


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("marks.csv", "id,week,points\n\nnobody,1,3", "marks.csv, line 3: the student 'nobody'"),
        ("marks.csv", "id,week,points\n42,1,11", "line 2: 0042 now has 11 points"),
        ("marks.csv", "id,week,points\n42,1,2,5", "line 2: there are more cells than headings"),
        ("marks.csv", 'id,week,points\n42,1,"1,000"', "decimals or thousands"),
        ("marks.csv", "id,week,points\n42,1,nan", "not a number"),
        ("marks.csv", "id,week,points\n42,1,2\n0042,1,3", "already, on line 2"),
        ("marks.csv", "id,points\n42,2", "no column 'week'"),
        ("marks.csv", "id,week,points\n42,9,2", "'9' is no week"),
        ("overrides.csv", "id,week,score,reason\n42,1,50,", "needs a reason"),
        ("overrides.csv", "id,week,score,reason\n42,1,500,x", "between 0 and 110"),
        (
            "roster.csv",
            "id,extension\n42,04/03/2026",
            "line 2: '04/03/2026' could be day first or month first",
        ),
        ("roster.csv", "id,extension\n42,March 2026", "is not a date"),
        ("roster.csv", "id,extension\n42,2026-03-29 02:30", "the clocks change"),
        ("roster.csv", "id,extension\n42,2026-04-01 12:00 CST", "is not a date"),
        ("roster.csv", "id\n42\n42", "line 3: 42 is also on line 2"),
        ("roster.csv", "id\n4.2E+09", "format that column as text"),
        ("roster.csv", "who,what\n1,2", "no row of headings"),
        ("roster.csv", b"PK\x03\x04", "Save it as CSV"),
        (
            "policy.yaml",
            POLICY.replace("Berlin", "Nowhere"),
            "line 1: timezone: 'Europe/Nowhere' is no time zone",
        ),
        ("policy.yaml", "weeks: {1: {due: 2026-03-27}}", "set `timezone`"),
        ("policy.yaml", POLICY.replace("  1:", "  7:"), "no such week"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_line(tmp_path, name, text, words):
    with pytest.raises(InputError) as caught:
        grades(tmp_path, {"policy.yaml": WRITTEN, name: text})
    assert words in str(caught.value)
