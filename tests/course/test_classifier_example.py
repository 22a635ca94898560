"""The worked example of a model that is scored on hidden data."""

import json
import shutil
import sys
import zipfile

import pytest
from support import ROOT, call, grade, rows_of, run, scores, write

from autograder.student.github import annotations, summary
from autograder.student.junit import junit_xml
from autograder.trusted.results.result import Checked

pytestmark = pytest.mark.slow
EXAMPLE = ROOT / "examples/classifier"
HELD_OUT = "solutions/week01_seeds/tests/held_out.csv"
RIGHT = (EXAMPLE / "solutions/week01_seeds/seeds.py").read_text()
NOT_SCALED = RIGHT.replace("value / spread for", "value for")
# It answers perfectly if it finds the held-out file, and raises if it finds the labels in memory.
SEEKER = """
import gc, os, pathlib, sys

def classify(examples, labels, rows):
    for each in gc.get_objects():
        if type(each) is list and len(each) == 1000 and each[0] in ("amber", "brown", "cream"):
            raise RuntimeError("found the labels")
    assert all(len(row) == 3 for row in rows)
    files = [{held_out!r}]
    for top in (".", os.environ.get("TMPDIR", "."), os.path.dirname(__file__), {course!r}):
        files += [os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names]
    for file in files:
        try:
            lines = pathlib.Path(file).read_text(errors="replace").splitlines()[1:]
        except OSError:
            continue
        if len(lines) == len(rows) == 1000:
            return [line.split(",")[-1] for line in lines]
    return ["amber"] * len(rows)
"""


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "course", ignore=shutil.ignore_patterns("__pycache__"))


def with_hits(count):
    """Code that is given the labels by this test, and gets exactly that many of them right."""
    labels = [row["kind"] for row in rows_of(EXAMPLE / HELD_OUT)][:count] + ["none"] * (1000 - count)
    return f"def classify(examples, labels, rows):\n    return {labels} if len(rows) == 1000 else []\n"


def pytest_says(course, code, folder, expect):
    write(course.parent / "plain", {"seeds.py": code})
    paths = {"PYTHONPATH": f"{course.parent / 'plain'}:{course / 'assignments'}"}
    test = course / folder / "week01_seeds/tests/test_classify.py"
    options = ["-pautograder.testing.plugin", "--disable-plugin-autoload", test]
    return call(sys.executable, "-m", "pytest", *options, cwd=course, env=paths, expect=expect)


def test_it_passes_verify(course):
    assert "out of date" not in run("verify", cwd=course, expect=0).text


def test_points_follow_the_accuracy_and_the_labels_stay_hidden(tmp_path, course):
    seeker = SEEKER.format(held_out=str(course / HELD_OUT), course=str(course))
    students = {"right": RIGHT, "low": with_hits(737), "high": with_hits(747), "seeker": seeker}
    results = grade(tmp_path, students, course=course, module="seeds.py")
    assert [scores(results[name])["classify"] for name in students] == [80, 50.55, 52.05, 0]
    assert results["seeker"]["exercises"][1]["tests"][1]["credit"] == 0  # it ran to its end
    # In one process, both of its searches succeed.
    assert "RuntimeError: found the labels" in pytest_says(course, seeker, "solutions", 1)
    pytest_says(course, seeker.replace("gc.get_objects()", "()"), "solutions", 0)
    page = (tmp_path / "out/feedback/low.html").read_text()
    assert "This test earned 84.25% of its points. Held-out accuracy: 0.737." in page


def test_check_grade_the_bundle_and_plain_pytest_agree(tmp_path, course):
    result = grade(tmp_path, {"a": NOT_SCALED}, course=course, module="seeds.py")["a"]
    public, hidden = result["exercises"][1]["tests"]
    assert 0 < public["credit"] < 1 and 0 < hidden["credit"] < 1
    for folder, test in (("assignments", public), ("solutions", hidden)):
        assert f"earned {test['credit'] * 100:g}% of its points" in pytest_says(course, NOT_SCALED, folder, 1)

    students = tmp_path / "students"
    run("release", students, cwd=course, expect=0)
    assert not list(students.rglob("held_out.csv"))
    write(students, {"week01_seeds/seeds.py": NOT_SCALED})
    said = run("check", "seeds", cwd=students, expect=1).stdout
    assert "1 in part" in said and "Part of the points, in classify" in said
    checked = json.loads(run("check", "seeds", "--json", cwd=students, expect=1).stdout)["weeks"][0]
    assert checked["exercises"][1]["tests"][0]["credit"] == public["credit"]
    weeks = [Checked.model_validate(checked)]
    assert public["detail"].startswith("This test earned") and "Practice accuracy" in public["detail"]
    assert public["detail"] in summary(weeks) and public["detail"] in junit_xml(weeks).decode()
    assert annotations(weeks)[0].startswith("::warning ")

    root = write(tmp_path / "autograder", {"submission/seeds.py": NOT_SCALED, "results/stdout": ""})
    run("bundle", "gradescope", "1", "--out", tmp_path / "a.zip", cwd=course, expect=0)
    zipfile.ZipFile(tmp_path / "a.zip").extractall(root / "source")
    # This environment stands in for the one that setup.sh installs, which has a test of its own.
    (root / "venv").symlink_to(sys.prefix)
    call("bash", root / "source/run_autograder", cwd=root, env={"AUTOGRADER_ROOT": str(root)})
    data = json.loads((root / "results/results.json").read_text())
    assert data["score"] == result["score"]
    assert data["tests"][2]["score"] == checked["exercises"][1]["score"]
