"""Each kind of download is recognised, zipped or unpacked."""

import pytest
from support import make_course, write, zipped

from autograder.errors import InputError
from autograder.staff.record.stored import submission_of
from autograder.staff.workflows.opening import open_term
from autograder.staff.workflows.receiving import folder_to_grade_into, receive
from autograder.trusted.course import find_course

A, B, OLD = (f"def add(a, b): return {name!r}\n".encode() for name in ("a", "b", "old"))
RECEIPT = "Name: Sample A (s_a)\nFiles:\n\tOriginal filename: calc.py\n\tFilename: HW_1_s_a_attempt_2026-03-02-21-14-05_x1.py\n"
METADATA = """---
submission_1:
  :submitters:
  - {":name": Sample A, ":sid": 0042, ":email": a@example.org}
  - {":name": !binary "U2FtcGxl", ":email": c@example.org}
  :created_at: 2026-03-03 05:14:05.120000000 Z
...
submission_2:
  :submitters: []
submission_3:
  :submitters:
  - {":sid": '0042'}
  :created_at: 2026-03-02 23:00:00.000000000 -05:00
"""
# the download; then each student's code, and fields of the LMS's record
DOWNLOADS = {
    "folders": ({"a/calc.py": A, "b.tar.py": B, "README.md": b""}, {"a": (A, {}), "b.tar": (B, {})}),
    "canvas": (
        {
            "samplea_4821_990017_calc-1.py": A, "samplea_LATE_4822_990001_calc.py": OLD, "samplea_LATE_4822_990019_calc.py": B,
            "team_3_4823_990020_2024_calc.py": A, "LATE_anon_k7Qx2_990021_calc.py": B, "sampleé_4824_text.html": b"",
            "sample--b-late_4825_990022_hw.zip": zipped({"calc.py": B}),
        },
        {
            "4821": (A, {"late": False, "name": "samplea"}), "4822": (B, {"late": True}), "4823": (A, {"name": "team_3"}),
            "k7Qx2": (B, {"late": True}), "4824": (None, {}), "4825": (B, {"late": True}),
        },
    ),
    "moodle": (
        {
            "Sample A_5012_assignsubmission_file/calc.py": A, "Sample A_5012_assignsubmission_onlinetext/onlinetext.html": b"",
            "Sample A_5013_assignsubmission_file_/calc.py": B, "Participant_5014_assignsubmission_file_calc.py": A,
            "Default group_assignsubmission_file/calc.py": B,
        },
        {"5012": (A, {"name": "Sample A"}), "5013": (B, {}), "5014": (A, {}), "Default group": (B, {})},
    ),
    "blackboard": (
        {
            "HW_1_s_a_attempt_2026-03-02-21-14-05.txt": RECEIPT.encode(), "HW_1_s_a_attempt_2026-03-02-21-14-05_x1.py": A,
            "HW_1_s_a_attempt_2026-03-01-09-00-00_calc.py": OLD, "HW_1_s_b_attempt_2026-03-01-09-00-00_calc.py": B,
        },
        {"s_a": (A, {"name": "Sample A", "submitted": "2026-03-02T21:14:05"}), "s_b": (B, {})},
    ),
    "brightspace": (
        {
            "20417-6203 - Sample A - Mar 2, 2026 914 PM/calc.py": A, "20417-6203 - Sample A - Mar 2, 2026 1014 AM/calc.py": OLD,
            "20418-6203 - 0042 - Sample B - Feb 28, 2026 12:05 AM - calc.py": B, "index.html": b"",
            "20419-6203 - Sample C - 2 mars 2026 21h14/calc.py": A, "20419-6203 - Sample C - 10 mars 2026 09h00/calc.py": B,
            "20420-6203 - Sample D- Mar 2, 2026 914 PM/calc.py": OLD, "20420-6203 - Sample D- 20. März 2026 2114/calc.py": A,
            "20421-6203 - Sample E - 03-04-2026 2114/calc.py": A, "20421-6203 - Sample E - 04-03-2026 2114/calc.py": B,
            "20422-6203 - Same Again - Mar 2, 2026 914 PM/calc.py": A, "20422-6203 - Same Again - Mar 9, 2026 914 PM/calc.py": A,
            "20423-6203 - Only Notes - Mar 2, 2026 914 PM/calc.py": A, "20423-6203 - Only Notes - Mar 9, 2026 914 PM/notes.txt": b"",
        },
        {"20417": (A, {"submitted": "2026-03-02T21:14:00"}), "20418": (B, {"name": "Sample B"}), "20419": (B, {"submitted": "2026-03-10T09:00:00"}),
            "20420": (A, {"name": "Sample D", "submitted": "2026-03-20T21:14:00"}), "20421": (None, {}),
            "20422": (A, {"submitted": "2026-03-09T21:14:00"}), "20423": (A, {"submitted": "2026-03-02T21:14:00"})},
    ),
    "gradescope": (
        {
            f"assignment_7_export/{name}": data for name, data in
            {"submission_metadata.yml": METADATA.encode(), "submission_1/calc.py": A, "submission_2/calc.py": B, "submission_3/calc.py": OLD}.items()
        },
        {"0042": (A, {"submitted": "2026-03-03T05:14:05.120000+00:00"}), "c@example.org": (A, {}), "submission_2": (B, {})},
    ),
    "nbgrader": (
        {
            "submitted/a/ps1/calc.py": A, "submitted/a/ps1/timestamp.txt": b"2026-03-02 14:58:23.948203 America/Los_Angeles",
            "submitted/a/ps2/other.py": b"", "submitted/b/week01_sums/calc.py": B, "submitted/b/week00/calc.py": OLD,
        },
        {"a": (A, {"submitted": "2026-03-02 14:58:23.948203 America/Los_Angeles"}), "b": (B, {})},
    ),
    "dated-names": ({"a_2026_03_02.py": A, "b_2026_03_02.py": B}, {"a_2026_03_02": (A, {}), "b_2026_03_02": (B, {})}),
    "only-junk": ({"a/calc.py": A, "b/.DS_Store": b"", "__MACOSX/c/x": b""}, {"a": (A, {}), "b": (None, {})}),
    "one-name-twice": ({"a/calc.py": A, "a.zip": zipped({"calc.py": B}), "b/calc.py": B}, {"a": (None, {}), "b": (B, {})}),
}  # fmt: skip


def read(tmp_path, source):
    """Each student's work that counts, what the LMS says of it, and what the student is told. No test is run."""
    course = find_course(make_course(tmp_path))
    term, week, found = open_term(course), course.week("1"), {}
    results = receive(term, week, folder_to_grade_into(term, week, None), source, {}, one=False).results
    for row in term.grades([results]).book(results).rows:
        (version,) = (each for each in results.submissions[row.work.id].versions if each.work is row.work)
        work = submission_of(term.record, version.graded, row.work.id)
        found[row.work.id] = work, row.work.record, " ".join(row.notes)
    return found


@pytest.mark.parametrize("form", ["zip", "folder"])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_every_student_gets_their_own_latest_work(tmp_path, kind, form):
    files, expected = DOWNLOADS[kind]
    source = (
        write(tmp_path / "class", files)
        if form == "folder"
        else write(tmp_path, {"x.zip": zipped(files)}) / "x.zip"
    )
    found = read(tmp_path, source)
    assert {name: work.files.get("calc.py") for name, (work, *_) in found.items()} == {
        k: v[0] for k, v in expected.items()
    }
    for name, (_, fields) in expected.items():
        assert {key: getattr(found[name][1], key) for key in fields} == fields
    said = any("the latest that holds work counts" in notes for *_, notes in found.values())
    assert said == (kind in ("canvas", "blackboard", "brightspace", "gradescope"))


def test_an_empty_folder_in_a_zip_is_still_a_student(tmp_path):
    write(tmp_path, {"x.zip": zipped({"class/": b"", "class/a/calc.py": A, "class/b/": b""})})
    assert {name: work.status for name, (work, *_) in read(tmp_path, tmp_path / "x.zip").items()} == {
        "a": "graded",
        "b": "missing",
    }


def test_a_path_that_escapes_spoils_one_student_alone(tmp_path):
    write(tmp_path, {"x.zip": zipped({"a/../../calc.py": A, "b/calc.py": B})})
    assert {name: work.status for name, (work, *_) in read(tmp_path, tmp_path / "x.zip").items()} == {
        "a": "error",
        "b": "graded",
    }


@pytest.mark.parametrize(
    "name, data, words",
    [
        ("x.zip", b"PK junk", "corrupt"),
        ("x.zip", zipped({"calc.py": A}), "--one"),
        ("x.zip", zipped({"submission_metadata.yml": "", "submission_1/calc.py": A}), "lists no submissions"),
    ],
    ids=["corrupt", "single", "no-metadata"],
)
def test_a_source_that_is_no_class_is_refused(tmp_path, name, data, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, write(tmp_path, {name: data}) / name)
