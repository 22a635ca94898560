"""The instructor's files give the same result however they were saved, or a message that names the cause."""

import io
from datetime import date, datetime

import openpyxl
import pytest
from books import POLICY, QUESTIONS, WRITTEN, book_of, grades_of, work

from autograder.errors import InputError
from autograder.staff.reports.sheets import grades_csv

ROSTER = "id,name\n0042,Sample Ä\nb7,Sample B\n"


def workbook(*sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "name, marks",
    [
        ("marks.csv", "id,week,question,points\n0042,1,q1,2.5\n0042,calc,q2,5\n0042,2,q1,9\n"),
        ("Marks.CSV", '\ufeffMarks, first term;;;\r\n;;;\r\nID ;Week;Question;POINTS\r\n42;Week 1;q1;2,5\r\n\r\n42;1;q2;"5,00"\r\n;;;\r\n'),
        ("marks.csv.txt", "sep=\t\nStudent\tweek\tscore\n'0042\t1.0\t7.5E+00\n".encode("utf-16")),
        ("marks.csv", 'id, week, points, comment\n0042, 1, 7.5, "a\0;b;c\nd;e;f\ng;h;i\nk;l;m"\n---\nTotal,,7.5,\n'),
        ("marks.csv", "id,week,points\n42,1,7.5\n" + ",,\n" * 100_000),
        ("marks.xlsx", workbook([["Notes"]], [["Marks"], [], ["id", "week", "points"], [42, 1, 7.5]])),
    ],
    ids=["plain", "european", "tabs", "typed", "empty rows", "workbook"],
)  # fmt: skip
def test_marks_are_read_as_spreadsheets_save_them(tmp_path, name, marks):
    files = {"policy.yml": WRITTEN, "roster.csv": ROSTER, name: marks}
    assert grades_of(tmp_path, files, work("0042")) == {"0042": 87.5, "b7": None}


def test_a_workbook_gives_its_dates_and_times(tmp_path):
    rows = [["id", "submitted 1", "extension 1"], [7, datetime(2026, 3, 30, 9, 30), date(2026, 3, 29)]]
    assert grades_of(tmp_path, {"policy.yaml": POLICY, "roster.xlsx": workbook(rows)}, work("7")) == {"7": 72}


@pytest.mark.parametrize("percent", ["010", "10%", "10 %", "'10'"])
def test_a_number_in_yaml_means_what_it_says(tmp_path, percent):
    files = {"policy.yaml": POLICY.replace("day: 10", f"day: {percent}")}
    assert grades_of(tmp_path, files, work("a", submitted="2026-03-28T12:00")) == {"a": 72}


def test_no_row_of_a_roster_is_lost_or_invented_and_unused_columns_are_named(tmp_path):
    roster = " id , name ,Extension request,extention 1\ndee,Muted,yes,\nzoe,Zoë Müller,,\nTotal,2,,\n"
    book = book_of(tmp_path, {"roster.csv": roster.encode("cp1252")})
    assert [row.label for row in book.rows] == ["dee (Muted)", "zoe (Zoë Müller)"]
    assert book.remarks[0].endswith("are not used: Extension request, extention 1.")


def test_text_stays_text_in_a_sheet(tmp_path):
    text = grades_csv(book_of(tmp_path, {"roster.csv": "id,name\n=1+1,A\x1b[31m\n"}))
    assert "'=1+1" in text and "A\\x1b[31m" in text and "\x1b" not in text


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("marks.csv", "id,week,points\n\nnobody,1,3", "marks.csv, line 3: the student 'nobody'"),
        ("marks.csv", "id,week,points\n42,1,11", "line 2: 0042 now has 11 points"),
        ("marks.csv", "id,week,points\n42,1,2,5", "line 2: there are more cells than headings"),
        ("marks.csv", 'id,week,points\n42,1,"1,000"', "decimals or thousands"),
        ("marks.csv", "id,week,points\n42,1,nan", "not a number"),
        ("marks.csv", "id,week,points\n42,1,2\n0042,1,3", "already has a mark for this question, on line 2"),
        ("marks.csv", "id,week,question,points\n42,1,q1,3\n42,1,Question 1,3", "on line 2"),
        ("marks.csv", "id,week,question,points\n42,1,why,9", "9 is more than the 4 points"),
        ("marks.csv", "id,week,question,points\n42,1,how,1", "no question 'how', only why, zero"),
        ("marks.csv", "id,week,question,points\n42,1,why,1\n42,1,,1", "also a row with no question"),
        ("marks.csv", "id,points\n42,2", "no column 'week'"),
        ("marks.csv", "id,week,points\n42,9,2", "'9' is not a week"),
        ("marks (1).csv", "id,week,points", "Rename it to marks.csv"),
        ("overrides.csv", "id,week,score,reason\n42,1,50,", "needs a reason"),
        ("overrides.csv", "id,week,score,reason\n42,1,500,x", "between 0 and 110"),
        ("overrides.csv", "id,week,score,reason\n42,1,+5,x", "use a column called `adjust`"),
        ("overrides.csv", "id,week,score,adjust,reason\n42,1,5,5,x", "not both"),
        ("overrides.csv", "id,week,exercise,score,reason\n42,1,add,51,x", "between 0 and 50"),
        ("overrides.csv", "id,week,exercise,score,reason\n42,1,sub,5,x", "no exercise 'sub', only add, evens"),
        ("overrides.csv", "id,week,exercise,score,reason\n42,1,add,5,x\n42,1,,5,y", "conflicts"),
        ("overrides.csv", "id,week,score,adjust,reason\n42,1,excused,,x\n42,1,,5,y", "conflicts"),
        ("overrides.csv", 'id,week,score,reason\n42,1,7,"Oral\nb7,1,2,"Copied"', "line 2: a quotation mark"),
        ("overrides.csv", 'id,week,score,reason\n42,1,7,"Oral\nb7,1,2,Copied\n', "line 2: a quotation mark"),
        ("roster.csv", "id,extension\n42,04/03/2026", "line 2: '04/03/2026' could be day first or month first"),
        ("roster.csv", "id,extension\n42,March 2026", "is not a date"),
        ("roster.csv", "id,extension\n42,2026-03-29 02:30", "the clocks change"),
        ("roster.csv", "id,extension\n42,2026-04-01 12:00 CST", "says CST, which Europe/Berlin does not use"),
        ("roster.csv", "id,submitted\n42,", "must say which week"),
        ("roster.csv", "id,submitted 1\n42,2026-03-02", "needs a time of day"),
        ("roster.csv", "id,group 7\n42,Red", "'7' is not a week"),
        ("roster.csv", "id\n42\n42", "line 3: 42 is also on line 2"),
        ("roster.csv", "id\n4.2E+09", "format that column as text"),
        ("roster.csv", "who,what\n1,2", "no row of headings"),
        ("roster.csv", b"PK\x03\x04", "Save it as CSV"),
        ("roster.csv", workbook([["id"], [42]], [["id"], [43]]), "several sheets"),
        ("roster.xlsx", workbook([["id"], [42]]), "several files of roster"),
        *(("roster.csv", f"id,name\n42,{name}\n".encode(codec), "CSV UTF-8") for name, codec in [("Иван Петров", "cp1251"), ("王小明", "gbk"), ("山田太郎", "shift_jis")]),
        ("policy.yaml", POLICY.replace("Berlin", "Nowhere"), "line 1: timezone: 'Europe/Nowhere' is not a time zone"),
        ("policy.yaml", "weeks: {1: {due: 2026-03-27}}", "set `timezone`"),
        ("policy.yaml", POLICY.replace("  1:", "  7:"), "not a week"),
        ("policy.yaml", POLICY.replace("  1:", "  2:"), "week01_sums has no `due`"),
        ("policy.yaml", POLICY.replace("2026-03-27 23:59", ""), "week01_sums has no `due`"),
        ("policy.yaml", POLICY.replace("day: 10", "day: yes"), "line 3: late_percent_per_day"),
        ("policy.yaml", POLICY + "lms_late_penalty: true", "penalised twice"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "bytes",
)  # fmt: skip
def test_a_fault_in_a_file_is_named_with_its_line(tmp_path, name, text, words):
    files = {"policy.yaml": f"timezone: Europe/Berlin\n{WRITTEN}", "roster.csv": ROSTER, name: text}
    with pytest.raises(InputError) as caught:
        book_of(tmp_path, files, work("0042"), questions=QUESTIONS)
    assert words in str(caught.value)
