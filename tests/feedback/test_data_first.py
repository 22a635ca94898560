"""English is made last: no score, diagnosis or stored run depends on it."""

import re
import shutil

import pytest
from support import MANIFEST, ROOT, failures, make_course, results_in, run, with_add, write

from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.problems import WORDING, Kind, read_problem
from autograder.trusted.feedback.wording import NOTES
from autograder.trusted.results.notes import NoteKind

MISTAKE = '- {id: x, exercise: add, hint: You multiply., edits: [{old: "a + b", new: "a * b"}]}'
CACHE = "solutions/week01_sums/fingerprints.json"


def graded(folder, *options, **how):
    said = run(
        "grade", "1", "../class", "--out", "../out", *options, cwd=folder / "course", expect=0, **how
    ).stdout
    return said, results_in(folder / "out")


@pytest.fixture
def folder(tmp_path):
    make_course(tmp_path, {"solutions/week01_sums/mistakes.yaml": MISTAKE})
    return write(tmp_path, {"class/ann/calc.py": with_add("return b * a")})


def test_every_kind_has_its_english():
    assert set(WORDING) == set(Kind) and set(NOTES) == set(NoteKind)


@pytest.mark.parametrize(
    "node", [None, [], ["nothing", {}], ["raised", {"error": "E"}], ["raised", []], [[], {}]]
)
def test_a_worker_cannot_send_a_problem_that_has_no_english(node):
    with pytest.raises(WireError):
        read_problem(node)


def test_rewording_the_messages_leaves_the_fingerprints_as_they_are(folder):
    run("verify", "--fix", cwd=folder / "course", expect=0)
    copy = shutil.copytree(
        ROOT / "autograder", folder / "copy/autograder", ignore=shutil.ignore_patterns("*.pyc")
    )
    problems, display = copy / "sandbox/protocol/problems.py", copy / "display.py"
    problems.write_text(re.sub(r'(Kind\.\w+: \(?\s*")', r"\1Reworded. ", problems.read_text()))
    display.write_text(display.read_text().replace("expected  ", "wanted    "))
    (exercise, *_) = graded(folder, env={"PYTHONPATH": str(copy.parent)})[1]["ann"]["exercises"]
    assert exercise["diagnosis"] == "You multiply." and "Reworded.\nwanted" in exercise["tests"][1]["message"]
    assert not (folder / "out/.tokengrade/fingerprints.json").exists()  # the course's own were still good


@pytest.mark.slow
@pytest.mark.parametrize(
    "cache",
    [
        None,
        "damaged",
        '{"format": 1, "mistakes": {"x": ["", "0a"]}}',
        '{"format": 2, "mistakes": {"x": ["old", "", "0a"]}}',
    ],
    ids=["absent", "damaged", "format 1", "stale"],
)
def test_fingerprints_are_made_again_when_they_are_of_no_use(folder, cache):
    write(folder / "course", {CACHE: cache})
    assert graded(folder)[1]["ann"]["exercises"][0]["diagnosis"] == "You multiply."


def test_a_change_of_feedback_hints_or_points_runs_no_test(folder):
    write(folder, {"class/bob/calc.py": with_add("return 0")})
    full = graded(folder)[1]
    shutil.move(folder / "class/bob", folder / "bob")
    write(folder / "course", {"assignments/course.yaml": "title: Arithmetic\nfeedback: rule"})
    said, results = graded(folder)
    assert "1 had not changed" in said
    assert all("-7001" not in str(results[name]) and "-7001" in str(full[name]) for name in ("ann", "bob"))
    assert [
        path for path in (folder / "out").rglob("*.*") if path.is_file() and b"-7001" in path.read_bytes()
    ] == []
    manifest = MANIFEST.replace("30", "130").replace("a number line", "your fingers") + "feedback: full"
    write(folder / "course", {"assignments/week01_sums/assignment.yaml": manifest})
    said, results = graded(folder)
    assert "1 had not changed" in said and failures(results["ann"]) == failures(full["ann"])
    assert results["ann"]["score"] == full["ann"]["score"] + 100
    assert results["ann"]["exercises"][0]["hint"] == "Think of your fingers."
