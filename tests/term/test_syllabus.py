"""What syllabuses promise, on weeks that were really graded."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from books import POLICY, book_of, work
from support import rows_of

import autograder
from autograder.errors import InputError
from autograder.trusted.feedback.waivers import names_test


def test_slip_days_are_spent_in_the_order_of_the_due_times_and_feedback_shows_the_arithmetic(term):
    term.rules("slip_days: 3", late={"a": (30, 50, 1)})
    assert term.scores("a") == [100, 80, 90]
    assert "Slip days left after this week: 1 of 3." in term.feedback("a", 1)
    for text in ("3 days late", "Slip days cover 1 day.", "20% of 100 points, which leaves 80", "0 of 3"):
        assert text in term.feedback("a", 2)
    assert "Slip days left after this week: 3 of 3." in term.feedback("b", 3)
    policy = term.course / "policy.yaml"
    policy.write_text(policy.read_text().replace(term.time(1), term.time(4)))
    roster = term.course / "roster.csv"
    roster.write_text(roster.read_text().replace(term.time(1, 30), term.time(4, 30)))
    assert term.scores("a") == [80, 100, 90]


@pytest.mark.parametrize(
    "change",
    [
        {"overrides": "a,1,excused,,Ill."},
        {"overrides": "a,1,90,,Agreed."},
        {"columns": {"extension 1": "2000"}},
    ],
    ids=["excuse", "score", "extension"],
)
def test_a_week_that_the_instructor_has_settled_uses_no_slip_days(term, change):
    assert term.rules("slip_days: 2", late={"a": (30, 30, 0)}, **change).scores("a")[1] == 100


def test_late_work_has_no_grade_until_the_earlier_weeks_are_graded(term):
    term.start_again()
    term.rules("slip_days: 2", late={"a": (1, 30, 0)}).grade(2)
    totals = term.totals(term.results[1:2])
    assert [totals[name].rows["week02_sums"].grade.score for name in "ab"] == [None, 70]
    assert "slip days were used in week01_sums" in rows_of(term.results[1] / "grades.csv")[0]["concerns"]
    term.grade(1)
    assert rows_of(term.results[1] / "grades.csv")[0]["score"] == "90"


def test_the_slip_days_of_a_week_stay_spent_when_its_results_folder_is_deleted(term):
    shutil.rmtree(term.results[0])
    term.rules("slip_days: 2", late={"a": (1, 30, 0)})
    assert term.totals(term.results[1:])["a"].rows["week02_sums"].grade.score == 90


@pytest.mark.parametrize(
    "rules, most, end",
    [
        ("slip_days: 3", 25, None),
        ("slip_days: 3", 100, "2026-04-09 00:14"),  # three free days, and nine that leave some points
        ("close_after_days: 2", 25, "2026-03-30 00:14"),
    ],
)
def test_points_can_be_earned_until_the_week_closes_or_the_penalty_takes_all(tmp_path, rules, most, end):
    policy = rules + POLICY.replace("most: 25", f"most: {most}")
    closes = book_of(tmp_path, {"policy.yaml": policy}, work("a")).closes
    assert (closes and f"{closes:%Y-%m-%d %H:%M}") == end


def versions(tmp_path, early, late, marks=""):
    """The row of a student with one commit that is on time, and one that is four days late."""
    policy = f"slip_days: 3{POLICY}".replace("23:59", f"23:59, written_points: {10 * bool(marks)}")
    times = [datetime(2026, 3, 27, 12, tzinfo=UTC) + timedelta(days=days) for days in (0, 4)]
    works = [
        work("a", "git", submitted=time.isoformat(), commit=commit, content=commit, **details)
        for commit, time, details in zip(("c0", "c1"), times, (early, late), strict=True)
    ]
    files = {"policy.yaml": policy, "roster.csv": "id\na", "marks.csv": f"id,week,question,points\n{marks}"}
    (row,) = book_of(tmp_path, files, *works, questions={"why": 10}).rows
    return row.grade.score, " ".join(row.notes)


@pytest.mark.parametrize(
    "score, grade, left, text",
    [
        (80, 80, 3, "best grade counts"),
        (100, 90, 0, "cover 3 days"),
        (81, 80, 3, "best grade counts"),
    ],
)
def test_a_late_commit_uses_slip_days_only_if_it_does_better(tmp_path, score, grade, left, text):
    found, notes = versions(tmp_path, {"score": 80}, {"score": score})
    assert found == grade and text in notes and f"week: {left} of 3" in notes


def test_late_written_answers_use_slip_days_too(tmp_path):
    early, late = ({"score": 40, "answers": {"why": text}} for text in ("", "Because."))
    grade, notes = versions(tmp_path, early, late, marks="a,1,why,10")
    assert grade == 45 and "week: 0 of 3" in notes


def test_the_lowest_week_is_dropped_and_may_be_one_that_was_missed(term):
    assert term.rules().totals()["c"].percent is None
    term.rules("drop_lowest: 1", overrides="d,1,excused,,Ill.")
    autograder.export("totals", term.results, out=term.folder)
    rows = rows_of(term.folder / "totals.csv")[1:]
    assert [(row["percent"], row["dropped"]) for row in rows] == [
        ("85", "week01_sums"),
        ("60", "week02_sums"),
        ("50", "week03_sums"),
    ]


def test_with_weights_the_week_is_dropped_that_gives_the_best_total(term):
    total = term.rules("drop_lowest: 1", weeks={2: "weight: 10"}).totals()["b"]
    assert (total.dropped, total.percent) == (["week02_sums"], 75)


def test_groups_change_by_week_and_members_use_their_own_slip_days(term):
    groups = {"group 2": ["Red", "", "Red", ""], "group 3": ["", "Blue", "", "Blue"]}
    term.rules("slip_days: 1", late={"a": (0, 1, 0), "c": (1, 0, 0), "d": (0, 0, -1)}, columns=groups)
    assert [term.scores(name) for name in "acd"] == [[100, 100, 100], [70, 90, 50], [50, 50, 100]]
    assert "One grade for the group Red." in term.feedback("c", 2)


def test_a_section_has_its_own_due_time_and_an_extension_starts_there(term):
    columns = {"section": ["evening", "Morning", "Evening", ""], "extension 1": ["", "", "1", ""]}
    late = {"a": (20, 20, 0), "b": (20, 0, 0), "c": (40, 0, 0)}
    term.rules(weeks={1: f"sections: {{Evening: '{term.time(1, 24)}'}}"}, late=late, columns=columns)
    assert [term.scores(name)[:2] for name in "abc"] == [[100, 90], [45, 70], [70, None]]
    term.rules(weeks={1: f"sections: {{Night: '{term.time(1, 24)}'}}"}, columns=columns)
    with pytest.raises(InputError, match="'Night'.*Evening, Morning"):
        term.totals()


def test_a_waived_test_counts_as_passed_unless_the_code_is_unwritten(term):
    stored = (term.results[0] / "results/b.json").read_bytes()
    term.rules(
        weeks={1: "waive: ['test_add.py::test_small*', 'test_evens.py::test_stops_before_the_limit[4-*']"}
    )
    assert [term.scores(name)[0] for name in "abcd"] == [100, 100, 80, 50]
    assert "waived 1 test that this work failed. That adds 50 points to add." in term.feedback("b", 1)
    assert "Two and two make four" not in term.feedback("b", 1)
    assert json.loads(stored) == json.loads((term.results[0] / "results/b.json").read_bytes())
    assert term.rules().scores("b")[0] == 50


def test_a_waiver_that_names_no_test_stops_the_run(term):
    with pytest.raises(InputError, match="no test of week01_sums has that name"):
        term.rules(weeks={1: "waive: [test_add.py::test_large_numbers]"}).totals()


@pytest.mark.parametrize(
    "pattern, names",
    [("a.py", True), ("a.py::test_x", True), ("a.py::test_x[1-b]", True), ("*::test_?", True)]
    + [("a.py::test", False), ("a.py::test_x[1]", False), ("b.py::*", False)],
)
def test_a_pattern_names_a_file_a_function_or_a_case(pattern, names):
    assert names_test(pattern, "a.py::test_x[1-b]") == names
