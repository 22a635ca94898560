"""Marks and overrides."""

import pytest
from books import POLICY, QUESTIONS, WRITTEN, book_of, cases_of, concerns, grades_of, work

from autograder.staff.gradebook.term import totals


@pytest.mark.parametrize(
    "rows, grade",
    [
        (["55,,"], 55),
        ([",+5,"], 77),
        ([",'+5,", ",-2,"], 75),
        ([",-100,"], 0),
        (["50,,evens"], 90),
        ([",+30,evens"], 90),
        (["0,,add", ",5,add", ",1,"], 32.5),
        (["55,,", ",5,"], 60),
        (["Excused,,"], None),
    ],
)
def test_an_exercise_is_changed_before_the_penalty_and_the_grade_after_it(tmp_path, rows, grade):
    overrides = "id,week,score,adjust,exercise,reason\n" + "".join(f"a,1,{row},Because.\n" for row in rows)
    late = work("a", submitted="2026-03-28T12:00")
    (row,) = book_of(tmp_path, {"policy.yaml": POLICY, "overrides.csv": overrides}, late).rows
    assert row.grade.score == grade and " ".join(row.notes).count("Because.") == len(rows)


def test_only_a_score_gives_a_grade_to_someone_who_has_none(tmp_path):
    overrides = "id,week,score,adjust,exercise,reason\na,1,55,,,x\nb,1,,5,,x\nc,1,5,,add,x\n"
    files = {"roster.csv": "id\na\nb\nc\n", "overrides.csv": overrides}
    assert grades_of(tmp_path, files) == {"a": 55, "b": None, "c": None}


@pytest.mark.parametrize("questions", [QUESTIONS, {}], ids=["in the lab", "only in the marks"])
def test_there_is_no_grade_until_every_question_is_marked_in_some_file(tmp_path, questions):
    files = {
        "policy.yaml": WRITTEN,
        "a.csv": "id,question,points\na,q1,3\nb,q1,3\n",
        "b.csv": "id,question,points\na,2,5\n",
    }
    given = {"questions": questions, "marks": ["a.csv", "b.csv"]}
    assert grades_of(tmp_path, files, work("a"), work("b"), **given) == {"a": 88, "b": None}
    book = book_of(tmp_path, {"b.csv": "id,question,points\na,2,5\na,1,4\n"}, work("a"), work("b"), **given)
    assert book.rows[0].grade.score is None and "a.csv, line 2 and" in concerns(book)["a"]


def test_a_group_shares_marks_question_by_question(tmp_path):
    marks = "id,week,question,points\na,1,why,1\nb,1,zero,2\nc,1,zero,2\n"
    files = {"policy.yaml": WRITTEN, "roster.csv": "id,group\na,R\nb,R\nc,R\n", "marks.csv": marks}
    assert grades_of(tmp_path, files, work("a"), questions=QUESTIONS) == {"a": 83, "b": 83, "c": 83}


@pytest.mark.parametrize(
    "columns, cells", [("", ""), (",answer", ",'=It  is\n")], ids=["typed", "with its text"]
)
def test_a_mark_belongs_to_the_text_that_was_marked(tmp_path, columns, cells):
    files = {"policy.yaml": WRITTEN, "marks.csv": f"id,week,question,points{columns}\na,1,why,3{cells}"}
    first = book_of(tmp_path, files, work("a", answers={"why": "=It is"}))
    assert first.rows[0].grade.score == 83
    facts = cases_of(tmp_path, {}, work("a", answers={"why": "=It is"})).new_facts("week", "folder")
    marked = {fact.row: fact.answer for fact in facts}
    later = book_of(tmp_path, {}, work("a", answers={"why": "It is not"}), marked=marked)
    assert later.rows[0].grade.score is None and "changed since it was marked" in concerns(later)["a"]


def test_questions_that_are_not_counted_are_mentioned(tmp_path):
    assert "worth 10 points" in book_of(tmp_path, {}, questions=QUESTIONS).remarks[0]
    assert book_of(tmp_path, {"policy.yaml": WRITTEN.replace("10", "0")}, questions=QUESTIONS).remarks == []


def test_an_excused_week_is_left_out_of_the_total(tmp_path):
    one = book_of(tmp_path / "a", {"overrides.csv": "id,week,score,reason\na,1,excused,Ill."}, work("a"))
    two = book_of(tmp_path / "b", {}, work("A", score=70))
    two.about.name = "week02_x"
    assert totals([one, two]).files[".csv"].splitlines()[1] == "a,,excused,70,70,100,70"
