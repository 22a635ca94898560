"""A lone copy of the reference is seen, and the reference goes nowhere but to the staff."""

import ast

import pytest
from support import RIGHT, grade, make_course, rows_of

import autograder
from autograder.staff.similarity.models import REFERENCE
from autograder.staff.web.app import make_app
from autograder.staff.workflows.desk import Desk
from autograder.staff.workflows.similarity import compare

WEEK = "week01_sums"
LONG = """carry, digits = 0, []
    if a < 0 or b < 0 or not isinstance(a + b, int):
        return a + b
    left, right = [int(c) for c in str(a)[::-1]], [int(c) for c in str(b)[::-1]]
    while len(left) < len(right):
        left.append(0)
    right.extend([0] * (len(left) - len(right)))
    for place in range(len(left)):
        column = left[place] + right[place] + carry  # only the reference says this
        digits.insert(0, column % 10)
        carry = column // 10
    if carry > 0:
        digits = [carry, *digits]
    answer = 0
    for digit in digits:
        answer = answer * 10 + digit
    return answer"""
COPY = ast.unparse(ast.parse(RIGHT.replace("return a + b", LONG).replace("carry", "k").replace("left", "xs")))


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    course = make_course(folder)
    reference = course / "solutions" / WEEK / "calc.py"
    reference.write_text(reference.read_text().replace("return a + b", LONG))
    grade(folder, {"ann": RIGHT, "bob": RIGHT, "cat": COPY}, "-j1", course=course)
    return course, folder / "out", autograder.similar(folder / "out")


def test_a_renamed_and_reformatted_copy_comes_before_two_equal_short_answers(checked):
    _, out, pairs = checked
    assert rows_of(out / "similar.csv")[0] == {"a": "cat", "b": REFERENCE, "similarity": "1.000", "note": ""}
    assert all(pair.note for pair in pairs[1:])
    assert compare(out, "cat", REFERENCE).matches


def test_only_the_private_page_holds_the_reference(checked):
    _, out, _ = checked
    holders = [
        path for path in out.rglob("*") if path.is_file() and b"only the reference" in path.read_bytes()
    ]
    assert holders == [out / "similar.html"]
    assert "Do not give it to students" in holders[0].read_text()


@pytest.mark.parametrize("names", ["shown", "hidden"])
def test_the_desk_names_the_reference_and_shows_the_notes(checked, names):
    course, out, _ = checked
    client = make_app(Desk([out], course), "token").test_client()
    client.set_cookie("desk-names", names)
    listing, first, second = (
        client.get(f"/{WEEK}/similar{path}?token=token", follow_redirects=True).text
        for path in ("", "/0", "/1")
    )
    assert "The reference solution" in listing and "(too short to be evidence)" in listing
    assert "<h2>The reference solution</h2>" in first and "only the reference says this" in first
    assert "to be evidence" not in first and "The shared code is too short to be evidence." in second
