"""What holds for every class."""

import csv
import io
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from books import POLICY, book_of, grades_of, work
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from autograder.errors import InputError
from autograder.staff.gradebook.uploads import fill
from autograder.staff.lms.people import read_people
from autograder.staff.lms.systems import UPLOADS
from autograder.staff.lms.uploads import UploadRequest
from autograder.staff.reports.sheets import grades_csv

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
DUES = st.sampled_from(["2026-03-27 23:59", "2026-10-23 17:00", "2026-06-01 00:00"])
MINUTES = st.integers(-100, 5 * 24 * 60)
SCORES = st.integers(0, 100)


def grade_when(due, minutes, extension=""):
    time = datetime.fromisoformat(due) + timedelta(minutes=minutes)
    policy = POLICY.replace("2026-03-27 23:59", due).replace("25", "100")
    with tempfile.TemporaryDirectory() as folder:
        files = {"policy.yaml": policy, "roster.csv": f"id,extension 1\na,{extension}"}
        return grades_of(Path(folder), files, work("a", submitted=f"{time:%Y-%m-%dT%H:%M}Z"))["a"]


@seeded
@given(DUES, MINUTES, MINUTES)
def test_later_is_never_better(due, one, other):
    assert grade_when(due, min(one, other)) >= grade_when(due, max(one, other))


@seeded
@given(DUES, MINUTES, st.sampled_from(["0", "1", "2 days", "5h", "1 week", "2026-01-01", "2026-10-25 12:00"]))
def test_an_extension_never_lowers_a_grade(due, minutes, extension):
    assert grade_when(due, minutes, extension) >= grade_when(due, minutes)


@st.composite
def classes(draw):
    """Rows of a roster, of marks and of overrides, and the submissions."""
    names = [f"s{number}" for number in range(draw(st.integers(2, 6)))]
    groups, days = st.sampled_from(["", "N/A", "Red", "red", "Blue"]), st.sampled_from(["", "27", "28", "30"])
    roster = [f"{name},{draw(groups)},{(day := draw(days)) and f'2026-03-{day} 12:00'}" for name in names]
    marks = [
        f"{name},1,q{q},{draw(st.integers(0, 2))}"
        for name in names
        for q in (1, 2)
        if draw(st.integers(0, 7))
    ]
    changes = st.sampled_from([[], [], ["7,,"], [",+5,", ",-90,"], ["0,,add", ",3,add"], ["excused,,"]])
    overrides = [f"{name},1,{row},Why." for name in names for row in draw(changes)]
    return (
        roster,
        marks,
        overrides,
        [work(name, score=draw(SCORES)) for name in names if draw(st.integers(0, 4))],
    )


def made(folder, roster, marks, overrides, works):
    files = {
        "policy.yaml": POLICY.replace("23:59", "23:59, written_points: 10"),
        "roster.csv": "\n".join(["id,group,submitted 1", *roster]),
        "marks.csv": "\n".join(["id,week,question,points", *marks]),
        "overrides.csv": "\n".join(["id,week,score,adjust,exercise,reason", *overrides]),
    }
    return book_of(Path(folder), files, *works)


@seeded
@given(classes(), st.randoms(use_true_random=False))
def test_the_order_of_rows_never_matters(parts, random):
    with tempfile.TemporaryDirectory() as folder:
        books = made(folder, *parts), made(folder, *(random.sample(part, len(part)) for part in parts))
    one, other = (
        [(row.student, row.grade.status, row.grade.score, row.notes) for row in book.rows] for book in books
    )
    assert one == other


NAMES = st.text("ab01-. +#", min_size=1, max_size=4).map(lambda text: f"x{text}y")


@seeded
@given(
    st.dictionaries(NAMES, NAMES | st.sampled_from(["", "N/A", "0", "none"]), min_size=2, max_size=6),
    st.data(),
)
def test_two_people_share_a_result_only_if_they_have_the_same_group(groups, data):
    sent = data.draw(
        st.sets(st.sampled_from(sorted(groups)) | st.sampled_from(sorted(groups)).map("z-{}".format))
    )
    roster = "\n".join(["id,group", *(f"{name},{group}" for name, group in groups.items())])
    with tempfile.TemporaryDirectory() as folder:
        try:
            book = book_of(Path(folder), {"roster.csv": roster}, *map(work, sent))
        except InputError as error:
            assert "Spell them the same if they are one group" in str(error)
            reject()
    for row in (row for row in book.rows if row.work and row.listed):
        owner = row.work.id.removeprefix("z-")
        clones = len(sent) > 1 and all(name.startswith("z-") for name in sent)
        assert owner == row.work.id or clones
        assert owner == row.student or (
            groups[owner][:1] == "x" and groups[owner].split() == groups[row.student].split()
        )


# the headings, a student's row, and the columns of the id and the grade in the export
TEMPLATES = {
    "canvas": (
        "Student,ID,SIS Login ID,Section,Sums (7)\nPoints Possible,,,,110",
        "Sample,90{1},{0},A,",
        2,
        4,
    ),
    "blackboard": ("Username,Sums [Total Pts: 110 Score] |7", "{0},", 0, 1),
    "brightspace": (
        "Username,Sums Points Grade <Numeric MaxPoints:110>,End-of-Line Indicator",
        "#{0},,#",
        0,
        1,
    ),
    "moodle": (
        "Identifier,Full name,Username,Status,Grade,Maximum Grade",
        "Participant 90{1},{0},{0},,,110.00",
        1,
        2,
    ),
}


@seeded
@given(classes(), st.sampled_from(sorted(TEMPLATES)))
def test_every_export_agrees_with_grades_csv(parts, kind):
    top, line, who, what = TEMPLATES[kind]
    with tempfile.TemporaryDirectory() as folder:
        book, template = made(folder, *parts), Path(folder, "template.csv")
        template.write_text(
            "\n".join([top, *(line.format(row.student, n) for n, row in enumerate(book.rows))])
        )
        upload = UPLOADS[kind](UploadRequest(book.titles, book.terms.max_score))
        upload.read_template(read_people(template))
        export = fill(book, upload, lambda student: template)
    sheets = (export.files[".csv"], export.files.get("-individual.csv", ""))
    rows = [row for text in sheets for row in list(csv.reader(io.StringIO(text)))[top.count("\n") + 1 :]]
    ours = {
        row["student"]: row["score"] or row["status"] for row in csv.DictReader(io.StringIO(grades_csv(book)))
    }
    expected = {name: score for name, score in ours.items() if score[0].isdigit()}
    expected |= {name: "EX" for name, score in ours.items() if score == "excused" and kind == "canvas"}
    if kind == "moodle":  # its import skips a 0, so those students are named instead
        expected = {name: score for name, score in expected.items() if float(score)}
    assert {row[who].lstrip("#"): row[what] for row in rows} == expected
    assert set(export.left_out) == ours.keys() - expected.keys()
