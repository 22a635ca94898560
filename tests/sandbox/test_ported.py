"""Four assignments in the styles of public courses, which were brought in by following docs/reference/porting.md."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import grade, run, write

pytestmark = pytest.mark.slow
# The week, its module, and an edit that makes the solution wrong.
WEEKS = {
    "week01_trees": ("hw05.py", "*=", "+="),
    "week02_lookup": ("lookup.py", ".strip()", ""),
    "week04_fetcher": ("fetcher.py", "await client", "client"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("ported"), tmp_path_factory.mktemp("ported") / "course")
    run("verify", "--fix", "--quick", cwd=folder, expect=0)
    shutil.rmtree(
        folder / "assignments/week03_sentiment"
    )  # PyTorch is slow to load, and has tests of its own
    shutil.rmtree(folder / "solutions/week03_sentiment")
    run("release", folder.with_name("students"), "--all", cwd=folder, expect=0)
    return folder


def checked(repository, week):
    return json.loads(run("check", week, "--json", cwd=repository).stdout)["weeks"][0]


@pytest.mark.parametrize("week", WEEKS)
def test_check_grade_and_plain_pytest_agree(course, tmp_path, week):
    module, old, new = WEEKS[week]
    right = re.sub(r"(?m)^.*(SOLUTION|PROBLEM).*\n", "", (course / "solutions" / week / module).read_text())
    stub = (course / "assignments" / week / module).read_text()
    sources = {"right": right, "wrong": right.replace(old, new), "stub": stub}
    results = grade(tmp_path, sources, course=course, week=week, module=module)
    assert results["right"]["score"] == 100 > results["wrong"]["score"] and results["stub"]["untouched"]
    repository = shutil.copytree(course.with_name("students"), tmp_path / "repository")
    for name in ("right", "wrong"):
        write(repository / week, {module: sources[name]})
        plain = subprocess.run([sys.executable, "-m", "pytest", week], cwd=repository, capture_output=True)
        assert checked(repository, week)["passed"] == (plain.returncode == 0) == (name == "right"), (
            plain.stdout
        )
    if week == "week04_fetcher":
        assert "only with `await`" in json.dumps(results["wrong"]["findings"])


def test_check_uses_the_courses_copy_of_a_changed_file(course, tmp_path):
    repository = shutil.copytree(course.with_name("students"), tmp_path / "repository")
    shutil.copy(course / "solutions/week02_lookup/lookup.py", repository / "week02_lookup")
    write(repository, {"week02_lookup/scores.csv": "name,score\nZed,1\n"})
    result = checked(repository, "week02_lookup")
    assert result["passed"] and "Your scores.csv differs" in result["notes"][0]


def test_a_stub_with_its_supplied_helper_is_no_work(course, tmp_path):
    week = course / "assignments/week01_trees"
    files = {"hw05.py": (week / "hw05.py").read_text(), "utils/__init__.py": ""}
    files["utils/tree.py"] = (week / "utils/tree.py").read_text() + "\n# See cumulative_mul.\n"
    assert grade(tmp_path, {"a": files}, course=course)["a"]["untouched"]
