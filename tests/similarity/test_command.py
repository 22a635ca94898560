"""`autograder similar`, on a class that was really graded."""

import json
import shutil

import pytest
from browser import LAPTOP, PHONE, accessibility_problems, chromium, open_page, scrolls_sideways
from support import RIGHT, ROOT, grade, make_course, rows_of, run, snapshot, write

import autograder
from autograder.staff.similarity.models import REFERENCE
from autograder.staff.workflows.similarity import compare, stored_pairs

EVENS = "return [number for number in range(limit) if number % 2 == 0]"
OWN = RIGHT.replace(
    EVENS,
    """found = []  # <script>alert(1)</script>
    step = 0
    while step < limit:
        found.append(step + step // 4)
        step += 2
    return found""",
)
COPY = OWN.replace("found", "out").replace("step", "k").replace("k = 0", "k = 0\n    spare = 7")
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": COPY}]})
OTHER = RIGHT.replace(EVENS, "return list(range(0, limit, 2))").replace("a + b", "sum([a, b])")
CLASS = {"ann": OWN, "bob": {"calc.ipynb": NOTEBOOK}, "cat": OTHER, "dan": OTHER, "=eve": RIGHT}
ROSTER = "student,name,group\nann,Ann <b>,\nbob,Bob,\ncat,Cat,blue\ndan,Dan,blue\n=eve,Eve,\nfay,Fay,\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("similar")
    grade(folder, CLASS, "-j1", course=make_course(folder, {"roster.csv": ROSTER}))
    return folder


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded / "out", tmp_path / "out")


@pytest.fixture
def old(tmp_path):
    """Two weeks' results from version 0.2, which kept the code in the results folder."""
    return shutil.copytree(ROOT / "tests/compatibility/format2/results", tmp_path / "old")


def test_the_command_ranks_the_copy_first_and_changes_nothing_else(out):
    before = snapshot(out)
    said = run("similar", out, expect=0).stdout
    assert "Compared 4 submissions" in said and "1.000  too short to be evidence" in said
    assert "In every pair, the shared code is too short" in said
    assert "· too short to be evidence" in (out / "similar.html").read_text()
    rows = [row for row in rows_of(out / "similar.csv") if row["b"] != REFERENCE]
    assert rows[0] == {"a": "ann", "b": "bob", "similarity": "1.000", "note": "too short to be evidence"}
    assert len(rows) == 6 and all(float(row["similarity"]) < 0.6 for row in rows[1:])
    assert {name for row in rows for name in (row["a"], row["b"])} == {"ann", "bob", "cat", "'=eve"}
    assert before.items() <= snapshot(out).items()
    assert (out / "similar.html").stat().st_mode & 0o777 == 0o600


def test_the_functions_give_the_pairs_and_the_matching_lines(out):
    assert stored_pairs(out) is None
    before = compare(out, "ann", "bob")
    pairs = autograder.similar(out)
    assert stored_pairs(out) == pairs and compare(out, "ann", "bob") == before
    assert pairs[0].wrong_answers == ["test_evens.py::test_stops_before_the_limit"]
    lines = before.a.files["calc.py"].split("\n")
    assert "        step += 2" in [line for m in before.matches for line in lines[m.a.first - 1 : m.a.last]]
    assert compare(out, "dan", "ann").a.files == {"calc.py": OTHER}
    with pytest.raises(autograder.InputError, match="no code from 'fay'"):
        compare(out, "ann", "fay")


def test_earlier_terms_are_compared_with_this_one_and_not_with_each_other(out, tmp_path):
    terms = [shutil.copytree(out, tmp_path / year / "week1") for year in ("2024", "2025")]
    pairs = autograder.similar(out, earlier=terms)
    assert {pair.a for pair in pairs} == {"ann", "bob", "cat", "=eve"}
    identical = {pair.b for pair in pairs if pair.a == "ann" and pair.identical}
    assert identical == {"2024/week1/ann", "2025/week1/ann"}
    assert compare(out, "bob", "2024/week1/ann").b.files == {"calc.py": OWN}


def test_bad_folders_are_refused_with_the_cause(out, old, tmp_path):
    def refusal(*arguments):
        with pytest.raises(autograder.InputError) as caught:
            autograder.similar(*arguments)
        return str(caught.value)

    assert "has no about.json" in refusal(tmp_path / "nowhere") and not (tmp_path / "nowhere").exists()
    assert "holds no results" in refusal(out, [tmp_path])
    assert "is being checked" in refusal(out, [out])
    assert "another assignment" in refusal(out, [old / "2"])
    write(out, {"similar.csv": "my notes"})
    assert "is not Tokengrade's" in refusal(out)
    (out / "similar.csv").unlink()
    shutil.rmtree(old / "1/.tokengrade/sources")
    assert "Run the same `grade` once more" in refusal(out, [old / "1"])


def test_a_student_whose_code_is_lost_is_named(out, old):
    digest = json.loads((old / "1/results/bob.json").read_bytes())["produced_by"]["submission"]
    (old / f"1/.tokengrade/sources/{digest}.json").unlink()
    said = run("similar", out, "--earlier", old / "1", expect=0).stdout
    assert ": 1/bob. Grade their work again." in said


@pytest.mark.slow
def test_the_page_shows_code_as_text_and_links_the_matches(out):
    autograder.similar(out)
    with chromium() as browser:
        for viewport in (LAPTOP, PHONE):
            with open_page(browser, viewport) as page:
                page.goto((out / "similar.html").as_uri())
                first = page.locator("details").first
                assert "Ann <b>" in first.inner_text() and "<script>alert(1)</script>" in first.inner_text()
                first.locator("[data-match] button").first.click()
                assert page.locator(".chosen").count() == 2
                assert not scrolls_sideways(page) and accessibility_problems(page) == []
