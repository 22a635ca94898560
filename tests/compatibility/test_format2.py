"""The middle of a term, as version 0.2 wrote it, opens whole and goes on. `format2` holds it, for a made-up class.

Week 1 was collected from the repositories in `bundles` and marked in the desk. Week 2 came from Blackboard.

    ann       Week 1: 70 on time, then 100 a day late. Week 2: three days late, with one slip day left.
    bob       Week 1: one commit, a comment on a line and an adjustment. Week 2: one day late.
    cyd       Week 1: the repository could not be fetched. Week 2: excused.
    dee       Week 1: fetched with `--on-time`, and marked in marks.csv. Week 2: repaired in `downloads/week2`.
    eve       Week 1: fetched late, with a time in the roster and an undone adjustment. Week 2: inside the grace.
    fay, gus  Week 1: a group with an extension. Week 2: gus has an override.
"""

import shutil
from pathlib import Path

import pytest
from support import RIGHT, append, commit, git, rows_of, run, snapshot, write

from autograder.staff.web.app import make_app
from autograder.staff.workflows.desk import Desk

GRADES = {
    1: {
        "ann": "103.5",
        "bob": "74.5",
        "cyd": "",
        "dee": "102",
        "eve": "81.5",
        "fay": "102.5",
        "gus": "102.5",
    },
    2: {"ann": "80", "bob": "100", "cyd": "", "dee": "100", "eve": "100", "fay": "100", "gus": "65"},
}
FOR_CANVAS = {
    1: {student: grade for student, grade in GRADES[1].items() if student != "cyd"},
    2: GRADES[2] | {"cyd": "EX"},
}
TOTALS = {
    "ann": ("183.5", "89.75"),
    "bob": ("174.5", "85.81"),
    "cyd": ("", ""),
    "dee": ("202", "99.03"),
    "eve": ("181.5", "89.18"),
    "fay": ("202.5", "99.27"),
    "gus": ("167.5", "81.77"),
}
NOTES = {
    "ann": ["The second version is much clearer.", "It names commutativity.", "It gives an example."],
    "bob": ["calc.py, line 9", "This keeps the odd numbers.", "Add an example.", "The handout was unclear."],
    "dee": ["Half of the reason."],
    "gus": ["It names commutativity."],
}
UNDONE = "Meant for another student."
RESULTS = ("../results/1", "../results/2")


@pytest.fixture
def term(tmp_path):
    """A copy in another place than the one where the term was written."""
    term = shutil.copytree(Path(__file__).with_name("format2"), tmp_path / "term")
    for student in ("bob", "dee", "eve", "fay", "gus"):  # `collect` made these, but git keeps no empty folder
        (term / "work/1/.earlier" / student).mkdir(exist_ok=True)
    return term


def in_course(term, *arguments, expect=0):
    return run(*arguments, cwd=term / "course", expect=expect)


def column(term, week, name):
    return {row["student"]: row[name] for row in rows_of(term / f"results/{week}/grades.csv")}


def exported(term, week):
    rows = rows_of(term / f"results/{week}/canvas.csv")[1:]
    return {row["SIS Login ID"]: row[{1: "Sums", 2: "Words"}[week]] for row in rows}


def totals(term):
    in_course(term, "export", "totals", *RESULTS)
    return {row["student"]: (row["total"], row["percent"]) for row in rows_of(term / "course/totals.csv")}


def delete_grades_and_feedback(term):
    """The stored files are right already, so they would hide a command that writes nothing."""
    for path in (*term.glob("results/*/grades.csv"), *term.glob("results/*/feedback/*.html")):
        path.unlink()


def assert_grades_and_notes_are_as_before(term):
    assert {week: column(term, week, "score") for week in GRADES} == GRADES
    assert column(term, 1, "status")["cyd"] == "error"
    assert column(term, 2, "status")["cyd"] == "excused"
    notes = column(term, 1, "notes")
    for student, texts in NOTES.items():
        page = (term / f"results/1/feedback/{student}.html").read_text(encoding="utf-8")
        for text in texts:
            assert text in notes[student]
            assert text in page
    assert UNDONE not in notes["eve"]
    assert "Found a mistake in the handout." in column(term, 2, "notes")["gus"]
    assert totals(term) == TOTALS


def test_both_weeks_export_with_the_same_grades_notes_and_totals(term):
    delete_grades_and_feedback(term)
    for week in GRADES:
        in_course(term, "export", "canvas", f"../results/{week}")
        assert exported(term, week) == FOR_CANVAS[week]
    assert_grades_and_notes_are_as_before(term)


def test_grading_again_gives_the_same_grades_notes_and_totals(term):
    delete_grades_and_feedback(term)
    in_course(term, "grade", "1", "../work/1", "--out", "../results/1", expect=None)
    in_course(term, "grade", "2", "../downloads/week2", "--out", "../results/2")
    assert_grades_and_notes_are_as_before(term)


def test_the_report_has_the_same_totals(term):
    in_course(term, "report", *RESULTS)
    page = (term / "course/term.html").read_text(encoding="utf-8")
    for percent in ("89.75", "85.81", "99.03", "89.18", "99.27", "81.77"):
        assert percent in page


def test_explain_shows_the_same_marks_slip_days_and_total(term):
    said = " ".join(in_course(term, "explain", "ann", *RESULTS).stdout.split())
    first, _, second = said.partition("week02_words: 80 of 100")
    for text in ("week01_sums: 103.5 of 104", *NOTES["ann"], "Slip days left after this week: 1 of 2."):
        assert text in first
    for text in ("3 days late", "Slip days cover 1 day.", "That costs 20%", "= 89.75%"):
        assert text in second


def test_week_two_opened_alone_knows_the_slip_days_that_week_one_used(term):
    (term / "results/2/grades.csv").unlink()
    run("export", "canvas", "results/2", cwd=term, expect=0)
    assert exported(term, 2) == FOR_CANVAS[2]
    notes = column(term, 2, "notes")
    for student, left in {"ann": 0, "bob": 1, "dee": 2, "eve": 2, "fay": 2, "gus": 2}.items():
        assert f"Slip days left after this week: {left} of 2." in notes[student]


def test_the_desk_shows_the_rubric_and_the_history(term):
    client = make_app(Desk([term / "results/1"]), "token").test_client()
    rubric = client.get("/week01_sums/rubric/why?token=token").text
    for text in ('value="2.5"', "It names commutativity.", "It gives an example."):
        assert text in rubric
    assert "It names the rule." not in rubric  # the words in answers.md, which the marker changed
    history = client.get("/week01_sums/history?token=token").text
    for text in ("Sample Marker", "2026-03-11", "Undo of change", UNDONE, NOTES["ann"][0], *NOTES["bob"]):
        assert text in history


def test_similar_compares_the_stored_code_of_the_versions_that_count(term):
    shutil.rmtree(term / "work")
    in_course(term, "similar", "../results/1")
    pairs = {(row["a"], row["b"]): row["similarity"] for row in rows_of(term / "results/1/similar.csv")}
    pairs = {names: value for names, value in pairs.items() if "(reference solution)" not in names}
    assert len(pairs) == 10
    assert {pair for pair in pairs if pairs[pair] == "1.000"} == {
        ("ann", "dee"),
        ("ann", "fay"),
        ("dee", "fay"),
    }


def test_grading_the_unrepaired_download_again_keeps_the_repair(term):
    delete_grades_and_feedback(term)
    in_course(term, "grade", "2", "../downloads/week2.zip", "--out", "../results/2")
    assert column(term, 2, "score") == GRADES[2]  # dee's own file gets 40


def push_the_right_code_and_grade(term, student):
    for bundle in (term / "bundles").iterdir():
        git(term, "clone", bundle, f"repos/{bundle.stem}")
    commit(write(term / "repos" / student, {"week01_sums/calc.py": RIGHT}))
    in_course(term, "collect", "1", "--out", "../work/1", expect=None)  # cyd's repository still fails
    assert (term / "work/1" / student / "week01_sums/calc.py").read_text() == RIGHT
    delete_grades_and_feedback(term)
    in_course(term, "grade", "1", "../work/1", "--out", "../results/1", expect=None)


def test_a_new_push_inside_an_extension_counts_and_keeps_its_mark_and_adjustment(term):
    roster = term / "course/roster.csv"
    roster.write_text(roster.read_text().replace("../repos/bob,,,", "../repos/bob,,2099-01-01 12:00,"))
    push_the_right_code_and_grade(term, "bob")
    assert column(term, 1, "score") == GRADES[1] | {"bob": "104.5"}


def test_a_typed_time_stays_with_the_version_that_it_was_typed_for(term):
    push_the_right_code_and_grade(term, "eve")
    assert column(term, 1, "score") == GRADES[1]  # at the typed time, eve's new version would get 101.5


def test_a_new_override_changes_only_its_own_grade(term):
    append(term / "course/overrides.csv", "cyd,1,,52,,Oral exam.\n")
    assert totals(term) == TOTALS | {"cyd": ("52", "50")}


def test_a_week_can_be_exported_by_its_number(term):
    in_course(term, "export", "canvas", "1")
    assert exported(term, 1) == FOR_CANVAS[1]


def test_status_shows_both_weeks_and_the_student_with_no_grade(term):
    said = in_course(term, "status").stdout
    for text in ("week01_sums", "week02_words", "cyd"):
        assert text in said


def test_slip_days_wait_for_a_week_whose_original_folder_is_not_known(term):
    (term / "results/1").rename(term / "results/one")
    backup = shutil.copytree(term / "results/one", term / "results/backup")
    before = snapshot(backup)
    assert "slip days are not known" in in_course(term, "export", "canvas", "2", expect=2).stderr
    in_course(term, "report", "../results/one")
    in_course(term, "export", "canvas", "2")
    assert exported(term, 2) == FOR_CANVAS[2] and snapshot(backup) == before


def test_git_ignores_the_old_marks_and_the_record(term):
    course = write(term / "course", {".gitignore": "__pycache__/\n.hypothesis/\n"})  # as `init` wrote it
    git(course, "init")
    in_course(term, "status")
    assert "sqlite" not in git(course, "status", "--porcelain")
