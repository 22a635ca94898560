"""Work that is not where it should be, files that are not work, and code that only looks like work."""

import csv
import json
import shutil

import pytest
from support import (
    COURSE,
    REFERENCE,
    RIGHT,
    append,
    commit,
    git,
    make_course,
    rows_of,
    with_add,
    write,
    zipped,
)

import autograder
from autograder.sandbox.repair import CONFLICT, HOOK, repair
from autograder.trusted.course import find_course
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.notebook import answers
from autograder.trusted.intake.target import Target

WORK, STUB = "week01_sums/calc.py", COURSE["assignments/week01_sums/calc.py"]
RAISE = "raise NotImplementedError"
ONLY_ADD = STUB.replace(RAISE, "return a + b", 1)
CONFLICTED = RIGHT.replace(
    "    return a + b\n", f"<<<<<<< HEAD\n    return a + b\n=======\n    {RAISE}\n>>>>>>> course/main\n"
)
QUICK = {"solutions/week01_sums/tests/test_add.py": None}


def opened(tmp_path, files, course=None):
    target = Target.of(find_course(course or make_course(tmp_path)).week("1"))
    work = open_entry(entry_at(write(tmp_path / "ada", files), "calc"), target)
    shutil.rmtree(tmp_path / "ada")
    return work, " ".join(map(note_text, work.notes))


def repository(folder, files, **branches):
    git(write(folder, files), "init")
    commit(folder)
    for name, own in branches.items():
        git(folder, "switch", "-c", name)
        commit(write(folder, own))
        git(folder, "switch", "-")
    return folder


@pytest.mark.slow
def test_work_that_is_not_graded_is_named_and_never_gets_zero(tmp_path):
    repository(tmp_path / "stub", {WORK: STUB}, mine={WORK: RIGHT})
    repository(tmp_path / "older", {WORK: ONLY_ADD}, mine={WORK: RIGHT})
    repository(tmp_path / "idle", {WORK: STUB, "C:\\Users\\me\\out.txt": "x"}, mine={"notes.txt": "x"})
    repository(tmp_path / "stray", {WORK: RIGHT, "C:\\Users\\me\\out.txt": "x"})
    repository(tmp_path / "conflict", {WORK: CONFLICTED})
    repository(tmp_path / "nested/week01_sums", {"calc.py": RIGHT})
    repository(tmp_path / "nested", {"README.md": "x"})
    squashed = repository(tmp_path / "squashed", {WORK: STUB}, mine={WORK: ONLY_ADD})
    for text in (ONLY_ADD, RIGHT):
        commit(write(squashed, {WORK: text, "notes.txt": "x"}))
    names = ("stub", "older", "idle", "stray", "conflict", "nested", "squashed")
    roster = "id,repo\n" + "".join(f"{name},{tmp_path / name}\n" for name in names)
    course = make_course(tmp_path, QUICK | {"roster.csv": roster, "policy.yaml": "missing: zero\n"})

    def graded():
        autograder.collect(1, course=course)
        autograder.grade(1, out=tmp_path / "out", course=course, jobs=1)
        return {row["student"]: row for row in rows_of(tmp_path / "out/grades.csv")}

    rows = graded()
    assert [rows[name]["score"] for name in names] == ["", "50", "0", "100", "", "", "100"]
    said = {"stub": "branch mine", "older": "branch mine", "conflict": "conflict markers", "nested": "nested"}
    for name, words in said.items():
        page = (tmp_path / f"out/feedback/{name}.html").read_text()
        assert words in rows[name]["concerns"] and words in page and rows[name]["status"] != "missing"
        assert "not written" not in page.lower() and "untouched" not in page
    assert "out.txt" in rows["stray"]["notes"] and not rows["squashed"]["concerns"]
    git(tmp_path / "stub", "merge", "mine")
    assert [graded()["stub"][column] for column in ("score", "concerns")] == ["100", ""]


@pytest.mark.parametrize(
    "source",
    [
        "<<<<<<< HEAD\ndef f():\n    return 1\n=======\ndef f():\n    return 2\n>>>>>>> main\n",
        "def f():\n<<<<<<< HEAD\n    return 1\n||||||| base\n    pass\n=======\n    return 2\n>>>>>>> main\n",
        "def f():\n    return 1\n=======\ndef f():\n    return 2\n>>>>>>> main\n",
        "class A:\n<<<<<<< a\n    def f():\n        return 1\n=======\n>>>>>>> b\n    def h(): ...\nf = A.f\n",
    ],
)
def test_neither_side_of_a_conflict_runs(source):
    text, damages = repair(f"{source}def g():\n    return 3\n")
    reached = []
    exec(text, names := {HOOK: reached.append})
    assert names["f"]() is None and names["g"]() == 3 and damages[reached[0]].problem == CONFLICT


@pytest.mark.parametrize(
    "copy", ["backup/calc.py", "old/week01_sums/calc.py", "calc.py", "week01_sums/calc copy.py"]
)
def test_the_proper_file_wins_over_a_copy(tmp_path, copy):
    work, notes = opened(tmp_path, {WORK: RIGHT, copy: ONLY_ADD})
    assert work.files == {"calc.py": RIGHT.encode()} and f"not {copy}" in notes


@pytest.mark.parametrize("stray", ["C:\\Users\\me\\out.txt", "../out.txt", "x" * 300, "a/" * 60 + "b"])
def test_a_stray_file_is_left_out(tmp_path, stray):
    work, notes = opened(tmp_path, {"hw.zip": zipped({WORK: RIGHT, stray: "x"})})
    assert work.files == {"calc.py": RIGHT.encode()} and stray[:50] in notes


def test_a_link_and_an_empty_submodule_are_named(tmp_path):
    (write(tmp_path / "ada", {WORK: RIGHT}) / "data").symlink_to(write(tmp_path / "other", {"a.txt": "x"}))
    work, notes = opened(tmp_path, {".gitmodules": '[submodule "mine"]\n\tpath = mine\n'})
    assert work.files == {"calc.py": RIGHT.encode()} and ": data." in notes and "mine is a nested" in notes


def test_another_weeks_package_is_not_this_weeks_work(tmp_path):
    other = {
        "assignments/week02_more/assignment.yaml": "package: more\n",
        "assignments/week02_more/more.py": STUB,
    }
    course = make_course(tmp_path, other)
    work, notes = opened(tmp_path, {"more.py": RIGHT}, course)
    assert work.status == "missing" and "belongs to week02_more" in notes
    write(course, {"assignments/week02_more/more.py": "def add(): ...\n"})
    work, notes = opened(tmp_path, {"more.py": RIGHT}, course)
    assert work.status == "graded" and "a name from week02_more" in notes


@pytest.mark.parametrize("body", ["pass", "...", '"""Later."""'])
def test_empty_bodies_are_untouched(tmp_path, body):
    assert opened(tmp_path, {WORK: STUB.replace(RAISE, body)})[0].untouched
    assert not opened(tmp_path, {WORK: ONLY_ADD.replace(RAISE, body)})[0].untouched


def test_empty_bodies_earn_no_waived_points(tmp_path):
    policy = "weeks: {1: {waive: [test_evens.py, test_tally.py]}}\n"
    course = make_course(tmp_path, QUICK | {"policy.yaml": policy})
    write(tmp_path / "in", {"ada/calc.py": ONLY_ADD.replace(RAISE, "pass")})
    autograder.grade(1, tmp_path / "in", out=tmp_path / "out", course=course, jobs=1)
    assert rows_of(tmp_path / "out/grades.csv")[0]["score"] == "50"


@pytest.mark.slow
def test_released_stubs_stay_stubs_and_a_published_solution_does_not(tmp_path):
    course, students = make_course(tmp_path, QUICK), tmp_path / "students"
    autograder.release(students, course=course, through="1")
    git(students, "init")
    stubs = [STUB.replace("total = 0", f"total = {zero}") for zero in ("1 - 1", "2 - 2", "0")]
    for text in (stubs[0], with_add("return a + b"), stubs[1], stubs[2]):
        commit(write(students, {WORK: text}))
    write(course, {"solutions/week01_sums/calc.py": REFERENCE.replace("total = 0", "total = int()")})
    autograder.verify(1, course=course, fix=True)
    autograder.release(students, course=course)
    assert all(opened(tmp_path, {WORK: stub}, course)[0].untouched for stub in stubs)
    assert not opened(tmp_path, {WORK: ONLY_ADD}, course)[0].untouched


def test_the_stub_that_the_course_was_made_from_counts(tmp_path):
    old = f"{STUB}\nLIMIT = 3\n"
    course = make_course(tmp_path, {".tokengrade/base.zip": zipped({f"assignments/{WORK}": old})})
    assert opened(tmp_path, {WORK: old}, course)[0].untouched


def cell(source, ident="", kind="markdown", **more):
    return {"cell_type": kind, "source": source, **({"id": ident} if ident else {}), **more}


def notebook(*cells):
    return json.dumps({"cells": cells}).encode()


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_an_answer_runs_to_the_next_cell_of_ours(keeps_ids):
    lab = [
        cell("### Question `why` (1 point)\n\nWhy?", "question-why"),
        cell("## Next part", "cell-0000000a"),
        cell("x = 1", "cell-0000000b", "code"),
    ]
    own = [
        cell("Above.", "n1"),
        cell("Before.\n**Answer to `why`:**\nFirst.", "answer-why"),
        cell("### Part 1", "n2"),
        cell("print(2)", "n3", "code", outputs=[{"output_type": "stream", "text": ["2\n"]}]),
        cell("Last.", "n4"),
    ]
    cells = [each if keeps_ids else each | {"id": ""} for each in (lab[0], *own, *lab[1:], cell("Scratch."))]
    parts = ["Above.", "Before.", "First.", "### Part 1", "```python\nprint(2)\n```", "```\n2\n```", "Last."]
    assert answers("lab.ipynb", notebook(*cells), lab) == {"why": "\n\n".join(parts)}


def test_every_notebook_is_read(tmp_path):
    course = make_course(
        tmp_path, {"assignments/week01_sums/lab.ipynb": notebook(cell("**Answer to `why`:**"))}
    )
    texts = {"week01_sums/lab": "One. Two.", "week01_sums/old": "One.", "more": "![Three](attachment:a.png)"}
    files = {f"{path}.ipynb": notebook(cell(text, "answer-why")) for path, text in texts.items()}
    work, notes = opened(tmp_path, files | {WORK: RIGHT, "week01_sums/z.ipynb": b"{\n<<<<<<< HEAD\n"}, course)
    assert [work.answers["why"].count(word) for word in ("One.", "Two.", "Three")] == [1, 1, 1]
    assert "conflict markers" in notes


PACKAGE = {"calc/__init__.py": b"from .sums import add, evens, Tally\n", "calc/sums.py": STUB.encode()}


def opened_package(tmp_path, files):
    return open_entry(entry_at(write(tmp_path / "ada", PACKAGE | files), "calc"), Target("calc", PACKAGE))


@pytest.mark.parametrize(
    "files",
    [
        {"calc/scratch.py": 'print("hi")'},
        {"calc/scratch.py": "from .sums import add\nx = add(1, 2)\ndef mine(): return 1"},
        {"calc/scratch.py": "not Python at all"},
        {"calc/sums.py": f'{STUB}print("hi")\n'},
        {"calc/sums.py.bak": STUB},
    ],
)
def test_a_stray_beside_the_stubs_is_not_work(tmp_path, files):
    work = opened_package(tmp_path, files)
    assert work.untouched and work.status == "graded"


def test_a_new_module_that_the_package_imports_is_work(tmp_path):
    work = opened_package(tmp_path, {"calc/__init__.py": "from .mine import *\n", "calc/mine.py": RIGHT})
    assert (work.status, work.untouched, work.notes) == ("graded", False, [])


@pytest.mark.parametrize("copy", ["calc/sums_old.py", "calc/sums.py.bak", "calc/sums.txt", "sums.py~"])
def test_a_solved_copy_beside_the_stubs_is_named(tmp_path, copy):
    work = opened_package(tmp_path, {copy: RIGHT})
    assert work.status == "error" and copy in note_text(work.notes[-1])


@pytest.mark.slow
def test_a_solved_copy_holds_a_grade_of_zero_only(tmp_path):
    policy = "missing: zero\ntimezone: UTC\nclose_after_days: 1\nweeks: {1: {due: 2020-03-02 23:59}}\n"
    hollow = STUB.replace(RAISE, "return None")
    work = {
        "stub": {WORK: STUB, f"{WORK}.bak": RIGHT},
        "lone": {f"{WORK}.bak": RIGHT},
        "hollow": {WORK: hollow, "week01_sums (1)/calc.py": RIGHT},
        "right": {WORK: RIGHT, f"{WORK}.bak": ONLY_ADD},
        "idle": {WORK: STUB},
    }
    roster = "id,submitted 1\n" + "".join(f"{name},2020-03-01 10:00\n" for name in work)
    course = make_course(tmp_path, QUICK | {"policy.yaml": policy, "roster.csv": roster})
    for name, files in work.items():
        write(tmp_path / "in" / name, files)
    autograder.grade(1, tmp_path / "in", out=tmp_path / "out", course=course, jobs=1)
    rows = {row["student"]: row for row in rows_of(tmp_path / "out/grades.csv")}
    assert [rows[name]["score"] for name in work] == ["", "", "", "100", "0"]
    for name in ("stub", "lone", "hollow"):
        copy = list(work[name])[-1]
        assert copy in rows[name]["concerns"] and copy in (tmp_path / f"out/feedback/{name}.html").read_text()


def lab_with(course, *questions):
    text = "".join(f"# %% [question] {name} 2\n# Explain.\n" for name in questions)
    write(course, {"assignments/week01_sums/lab.py": text})
    autograder.verify(1, course=course, fix=True)


@pytest.mark.slow
def test_only_an_answer_that_is_surely_empty_gets_zero_in_advance(tmp_path):
    course = make_course(tmp_path, QUICK | {"policy.yaml": "weeks: {1: {written_points: 4}}\n"})
    lab_with(course, "old", "how")
    autograder.release(tmp_path / "students", course=course)
    lab_with(course, "why", "how")
    said = " ".join(autograder.release(tmp_path / "students", course=course).warnings)
    assert "`why` is graded" in said and "`how`" not in said
    changes = autograder.release(tmp_path / "students", course=course, update_stubs=True)
    assert "is graded" not in " ".join(changes.warnings)
    how = cell("Like this.", "answer-how")
    labs = {
        "renamed": notebook(cell("Because.", "answer-old"), how),
        "added": notebook(how),
        "conflict": b"{\n<<<<<<< HEAD\n",
        "empty": notebook(cell("", "answer-why"), how),
    }
    for name, lab in labs.items():
        write(tmp_path / "in" / name, {WORK: RIGHT, "week01_sums/lab.ipynb": lab})
    write(tmp_path / "in/stub", {WORK: STUB, "week01_sums/lab.ipynb": labs["conflict"]})
    autograder.grade(1, tmp_path / "in", course=course, jobs=1)
    autograder.export("answers", 1, out=tmp_path / "answers.csv", course=course)
    with (tmp_path / "answers.csv").open(encoding="utf-8-sig") as file:
        rows = {row["id"]: row for row in csv.DictReader(file) if row["question"] == "why"}
    assert [rows[name]["points"] for name in (*labs, "stub")] == ["", "", "", "0", ""]
    assert "Because." in rows["renamed"]["answer"]


def test_feedback_is_out_of_date_once_the_tests_change(tmp_path):
    course = make_course(tmp_path, QUICK)
    autograder.grade(1, write(tmp_path / "in", {"ada/calc.py": RIGHT}), course=course, jobs=1)
    assert autograder.status(course=course)[0].published
    append(course / "assignments/week01_sums/tests/test_add.py", "LIMIT = 1\n")
    assert autograder.status(course=course)[0].published is False
