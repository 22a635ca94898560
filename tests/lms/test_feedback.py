"""Grades and feedback in the form that each system takes back, and who gets them there."""

import csv
import io
import zipfile
from dataclasses import replace

import nbformat
import pytest
from books import book_of, work
from support import RIGHT, make_course, write

from autograder.staff.gradebook.uploads import fill, request_for
from autograder.staff.lms.downloads import open_class
from autograder.staff.lms.people import read_people
from autograder.staff.lms.systems import UPLOADS
from autograder.trusted.course import find_course


def exported(folder, kind, names, files=None, template=None):
    """The export for a download that holds files of these names. No test is run."""
    course = folder / "course"
    week = find_course(course if course.exists() else make_course(folder)).week("1")
    with open_class(write(folder / "class", dict.fromkeys(names, RIGHT)), week) as entries:
        works = [replace(work(entry.student), record=entry.record) for entry in entries]
    book = book_of(folder, files or {}, *works)
    write(folder, {f"{row.student}.html": f'<p class="own">For {row.student}</p>' for row in book.rows})
    upload = UPLOADS[kind](request_for(book))
    if template:
        upload.read_template(read_people(write(folder, {"template.csv": template}) / "template.csv"))
    return fill(book, upload, lambda student: folder / f"{student}.html")


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas_gets_a_file_of_the_same_name_and_kind_as_each_upload(tmp_path):
    names = [
        "one_101_9001_calc.py",
        "two_LATE_102_9002_hw.zip",
        "three_103_9003_hw.ipynb",
        "four_104_9004_hw.pdf",
    ]
    overrides = {"overrides.csv": 'id,week,adjust,reason\n101,1,+5,"Good.\nraise SystemExit"'}
    roster = {"roster.csv": "id,name\n101,One\n102,Two\n103,Three\n104,Four"}
    export = exported(tmp_path, "canvas", names, overrides | roster)
    files = unzipped(export.files["-feedback.zip"])
    assert set(files) == set(names[:3]) and "Send it yourself to 104." in export.remarks[-1]
    assert b"# Grade: 85 of 100." in files[names[0]]
    assert all(line.startswith(b"# ") for line in files[names[0]].splitlines())
    assert unzipped(files[names[1]]) == {"feedback.html": b'<p class="own">For 102</p>'}
    nbformat.validate(notebook := nbformat.reads(files[names[2]].decode(), 4))
    summary, page = (output.data for output in notebook.cells[0].outputs)
    assert "Grade: 80 of 100." in summary["text/plain"] and "&quot;own&quot;&gt;For 103" in page["text/html"]


def test_a_members_own_feedback_never_goes_to_their_group(tmp_path):
    files = {
        "roster.csv": "id,group\n101,Red\n102,Red\n103,Blue\n104,Blue",
        "overrides.csv": "id,week,adjust,reason\n102,1,+5,A private reason.",
    }
    export = exported(tmp_path, "canvas", ["red_101_9001_calc.py", "blue_103_9003_calc.py"], files)
    assert list(unzipped(export.files["-feedback.zip"])) == ["blue_103_9003_calc.py"]
    assert "Send it yourself to 101, 102." in export.remarks[-1] and export.count == 4


def test_brightspace_gets_each_page_under_the_name_that_the_work_had(tmp_path):
    one, two = "11-9 - Sample One - Mar 2, 2026 914 PM", "12-9 - Sample Two - Mar 2, 2026 915 PM"
    template = "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#1,One,Sample,#\n#2,Two,Sample,#"
    export = exported(tmp_path, "brightspace", [f"{one}/calc.py", f"{two} - calc.py"], template=template)
    assert unzipped(export.files["-feedback.zip"]) == {
        f"{one}/feedback.html": b'<p class="own">For 11</p>',
        f"{two} - feedback.html": b'<p class="own">For 12</p>',
    }


def test_blackboard_gets_the_summary_as_a_comment_in_which_text_stays_text(tmp_path):
    overrides = {"overrides.csv": "id,week,adjust,reason\nsa,1,+5,Found the <s> bug."}
    export = exported(tmp_path, "blackboard", ["HW_sa_attempt_2026-03-02-21-14-05_calc.py"], overrides)
    (row,) = csv.DictReader(io.StringIO(export.files["-feedback.csv"]))
    assert list(row)[2:] == ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
    assert (row["Username"], row["Sums"], row["Feedback Format"]) == ("sa", "85", "HTML")
    assert row["Feedback to Learner"].startswith("<p>Grade: 85 of 100.</p>")
    assert "the &lt;s&gt; bug" in row["Feedback to Learner"]


NAMES = 'id,name\n101,"One, Ann"\n102,Bob Two\n103,"Three, Cy"\n'
GROUPS = "id,group\n101,Red\n102,Red\n103,\n"
PRIVATE = {"overrides.csv": "id,week,adjust,reason\n101,1,-30,A private reason."}
WORKSHEET = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments\n"


def canvas_grades(export, ending=".csv"):
    return {row[1]: row[-1] for row in list(csv.reader(io.StringIO(export.files[ending])))[2:]}


def test_canvas_files_with_one_attachment_are_one_group(tmp_path):
    names = ["oneann_101_9001_calc.py", "twobob_102_9001_calc.py", "threecy_103_9003_calc.py"]
    export = exported(tmp_path, "canvas", names, {"roster.csv": NAMES})
    assert list(unzipped(export.files["-feedback.zip"])) == [names[0], names[2]]
    assert canvas_grades(export) == {"101": "80", "102": "80", "103": "80"}
    export = exported(tmp_path, "canvas", names, PRIVATE)
    assert list(unzipped(export.files["-feedback.zip"])) == [names[2]]
    assert canvas_grades(export) == {"103": "80"}
    assert canvas_grades(export, "-individual.csv") == {"101": "50", "102": "80"}
    assert "101 (50), 102 (80)" in " ".join(export.remarks) and (export.count, export.apart) == (3, 2)


def test_an_excused_member_does_not_split_a_canvas_group(tmp_path):
    files = {"roster.csv": GROUPS, "overrides.csv": "id,week,score,reason\n102,1,excused,Ill."}
    export = exported(tmp_path, "canvas", ["red_101_9001_calc.py"], files)
    assert list(canvas_grades(export).values()) == ["80", "EX"] and "-individual.csv" not in export.files
    assert not unzipped(export.files["-feedback.zip"])


@pytest.mark.parametrize("named_in", ["roster", "template"])
def test_no_zero_and_no_override_reaches_a_canvas_group_whose_members_are_unknown(tmp_path, named_in):
    roster, template = NAMES, None
    if named_in == "template":
        rows = "".join(
            f"{name},{number},A,\n"
            for number, name in (line.split(",", 1) for line in NAMES.splitlines()[1:])
        )
        roster, template = "id\n101\n102\n103", f"Student,ID,Section,Sums (7)\nPoints Possible,,,100\n{rows}"
    names = ["red_101_9001_calc.py", "threecy_103_9003_calc.py"]
    files = {"roster.csv": roster, "policy.yaml": "missing: zero"}
    assert canvas_grades(exported(tmp_path, "canvas", names, files, template)) == {"101": "80", "103": "80"}
    export = exported(tmp_path, "canvas", names, PRIVATE, template)
    assert (
        canvas_grades(export) == {"103": "80"} and list(unzipped(export.files["-feedback.zip"])) == names[1:]
    )
    assert len(export.left_out) == 2 and all("group" in why for why in export.left_out.values())


def test_with_no_names_a_canvas_upload_may_be_a_groups(tmp_path):
    export = exported(tmp_path, "canvas", ["red_101_9001_calc.py"], PRIVATE)
    assert not unzipped(export.files["-feedback.zip"])
    assert "the grades of 101 to their whole groups" in " ".join(export.remarks)


def test_moodle_gets_no_zero_and_no_comments(tmp_path):
    rows = "".join(
        f"Participant {n},Sample {n},,,{old},100,-,-,Typed\n"
        for n, old in enumerate(["85.00", "", "0.00", "3"], 1)
    )
    files = {
        "roster.csv": WORKSHEET + rows,
        "policy.yaml": "missing: zero",
        "overrides.csv": "id,week,score,reason\n1,1,0,Copied.",
    }
    names = [f"Sample {n}_{n}_assignsubmission_file/calc.py" for n in (1, 4)]
    export = exported(tmp_path, "moodle", names, files, WORKSHEET + rows)
    assert export.files[".csv"].splitlines() == [
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)",
        "Participant 3,Sample 3,0,100,-,-",
        "Participant 4,Sample 4,80,100,-,-",
    ]
    assert (export.count, export.changed, export.replaced) == (2, 1, 1)
    assert list(export.left_out) == ["1 (Sample 1)", "2 (Sample 2)"]
    assert "It would keep 85.00. Enter 0 by hand" in export.left_out["1 (Sample 1)"]
    assert len(unzipped(export.files["-feedback.zip"])) == 4


@pytest.mark.parametrize("override", ["adjust,reason\n1,1,-30,Private.", "score,reason\n2,1,excused,Ill."])
def test_a_moodle_team_gets_only_what_all_its_members_may_read(tmp_path, override):
    teams = enumerate(["Red", "Red", "Blue", "Blue", "Green"], 1)
    sheet = WORKSHEET + "".join(f"Participant {n},Sample {n},,{team},,100,-,-,\n" for n, team in teams)
    files = {"roster.csv": sheet, "policy.yaml": "missing: zero", "overrides.csv": f"id,week,{override}"}
    # Blue's number is also that of a participant in Green, whose page must not go under it.
    names = ["Red_88_assignsubmission_file/calc.py", "Blue_5_assignsubmission_file/calc.py"]
    export = exported(tmp_path, "moodle", names, files, sheet)
    assert unzipped(export.files["-feedback.zip"]) == {
        "Blue_5_assignsubmission_file_feedback.html": b'<p class="own">For 3</p>'
    }
    assert "Send it yourself to 5." in export.remarks[-1]


def test_a_brightspace_group_gets_no_page_while_one_member_has_no_grade(tmp_path):
    files = {
        "roster.csv": "id,name,group\n1,Sample One,Red\n2,Sample Two,Red",
        "overrides.csv": "id,week,score,reason\n2,1,excused,Ill.\n",
    }
    export = exported(tmp_path, "brightspace", ["11-9 - Sample One - Mar 2, 2026 914 PM/calc.py"], files)
    assert export.count == 1 and "-feedback.zip" not in export.files


@pytest.mark.parametrize("columns, typed", [("", "70"), (",Grading Notes,Feedback to Learner", ",,Typed")])
def test_blackboards_comments_are_not_replaced(tmp_path, columns, typed):
    template = f"Username,Sums [Total Pts: 100 Score] |7{columns}\nsa,{typed}\nsb,\n"
    names = [f"HW_{user}_attempt_2026-03-02-21-14-05_calc.py" for user in ("sa", "sb")]
    export = exported(tmp_path, "blackboard", names, template=template)
    assert [row["Username"] for row in csv.DictReader(io.StringIO(export.files["-feedback.csv"]))] == ["sb"]
    assert export.count == 2 and "Send it yourself to sa." in export.remarks[-1]


def test_with_a_folder_for_each_member_moodle_gets_each_members_own_page(tmp_path):
    sheet = WORKSHEET + "".join(f"Participant {n},Sample {n},,Red,,100,-,-,\n" for n in (1, 2))
    files = {"roster.csv": sheet, "overrides.csv": "id,week,score,reason\n2,1,10,Private.\n"}
    names = [f"Red-Sample {n}_{n}_assignsubmission_file_/calc.py" for n in (1, 2)]
    assert unzipped(exported(tmp_path, "moodle", names, files, sheet).files["-feedback.zip"]) == {
        f"Sample {n}_{n}_assignsubmission_file_feedback.html": f'<p class="own">For {n}</p>'.encode()
        for n in (1, 2)
    }
