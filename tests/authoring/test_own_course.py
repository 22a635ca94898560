"""A lecturer makes a course of five weeks from the real one, updates it, releases it and grades it."""

import re
import shutil

import pytest
import yaml
from support import ROOT, grade, run, snapshot, write

from autograder.files import read_package
from autograder.staff.authoring import upstream
from autograder.staff.authoring.verify.layout import TO_DO
from autograder.staff.workflows.adapting import update
from autograder.trusted.course import find_course

ORDER = {
    "week03_bpe": "week01_bpe",
    "week08_stemming": "week02_stemming",
    "week01_regex": "week03_regex",
    "week04_wordpiece": "week04_wordpiece",
    "week02_vocab": "week05_vocab",
}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def assert_numbers_are_true(folder, course):
    manifest = yaml.safe_load((course / "assignments" / folder.name / "assignment.yaml").read_bytes())
    counted = [each for each in manifest["exercises"] if not each.get("skip") and not each.get("bonus")]
    points = {each["id"]: str(each["points"]) for each in counted}
    handout = (folder / "README.md").read_text()
    assert dict(re.findall(r"(?m)^#+ `(\w+)`.*\((\d+) points\)$", handout)) == points
    table = handout.split("| Exercise | Task |")[1].split("**Total**")[0]
    assert dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (\d+) \|$", table)) == points
    assert f"| **Total** | | **{sum(map(int, points.values()))}** |" in handout
    assert len(re.findall(r"\d points\b", handout)) == len(points)
    assert handout.startswith(f"# Week {int(folder.name[4:6])}:")
    for path in (path for path in folder.rglob("*") if path.suffix in (".md", ".py", ".ipynb", ".yaml")):
        text = path.read_text()
        assert set(re.findall(r"week\d\d_[a-z_]+", text)) <= set(ORDER.values()), path
        for number, link in re.findall(r"(?i)\b(?:week|lab) (\d+)(?:\]\(\.\./(week\d\d))?", text):
            assert int(number) == int((link or folder.name)[4:6]), path


@pytest.mark.slow
def test_five_weeks_in_another_order(tmp_path, monkeypatch):
    run("init", own := tmp_path / "course", expect=0)
    for name in find_course(own).week_names():
        if name in ORDER:
            (own / "assignments" / name).rename(own / "assignments" / ORDER[name])
            mistakes = (
                own / "solutions" / name / "mistakes.yaml"
            )  # all their fingerprints take minutes to make
            chosen = [each for each in yaml.safe_load(mistakes.read_bytes()) if each.get("to_catch")]
            mistakes.write_text(yaml.safe_dump(chosen))
        else:
            shutil.rmtree(own / "assignments" / name)
            shutil.rmtree(own / "solutions" / name)
    manifest = own / "assignments/week05_vocab/assignment.yaml"
    edit(manifest, "- id: pad\n", "- id: pad\n    skip: true\n")
    edit(manifest, "points: 22", "points: 31")
    run("verify", "vocab", "--fix", "--quick", "-j1", cwd=own, expect=0)
    run("add", "vocab", "total", "--points", "9", cwd=own, expect=0)
    for name, data in snapshot(own).items():
        if TO_DO.encode() in data and not name.startswith("assignments/week05_vocab/vocab/"):
            (own / name).write_bytes(data.replace(f"{TO_DO} ".encode(), b""))

    newer = write(tmp_path / "a/b/newer", upstream.course_tree(ROOT))
    edit(newer / "assignments/week02_vocab/README.md", "## The idea\n", "## The idea\n\nA new sentence.\n")
    edit(newer / "assignments/week03_bpe/assignment.yaml", "points: 30", "points: 35")
    edit(newer / "assignments/week05_ngram/README.md", "## The idea\n", "## The idea\n\nA new sentence.\n")
    monkeypatch.setattr(upstream, "bundled_root", lambda: newer)
    assert update(course=own).conflicts == []
    assert [week.max_score for week in find_course(own).weeks()] == [105, 100, 100, 100, 104]

    run("release", students := tmp_path / "students", "--all", cwd=own, expect=0)
    assert sorted(path.name for path in students.glob("week*")) == list(ORDER.values())
    readme = (students / "README.md").read_text()
    assert set(re.findall(r"week\d\d_[a-z_]+", readme)) == set(ORDER.values())
    for name in ORDER.values():
        assert_numbers_are_true(students / name, own)
    assert "A new sentence." in (students / "week05_vocab/README.md").read_text()
    assert not (students / "week05_vocab/tests/test_pad.py").exists()
    notebook = (students / "notebooks/week05_vocab.ipynb").read_text()
    assert "%check total" in notebook and "%check pad" not in notebook

    right = read_package(own / "solutions/week05_vocab/vocab")
    result = grade(tmp_path, {"ann": right}, "-j1", course=own, week="5")["ann"]
    assert (result["score"], result["max_score"]) == (109, 104)  # with the bonus
