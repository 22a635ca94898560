"""The real course as a student gets it: cloned, installed alone on Python 3.14, and checked by its own workflow."""

import json
import os
import shutil
from xml.etree import ElementTree

import pytest
import yaml
from support import ROOT, call, commit, copy_of_real_course, git, program, results_in

import autograder
from autograder.files import write_files
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import edited, read_mistakes

pytestmark = pytest.mark.slow

WEEK = find_course(ROOT).week("bpe")


def steps(clone):
    workflow = yaml.safe_load((clone / ".github/workflows/check.yml").read_text())
    return [step["run"] for step in workflow["jobs"]["check"]["steps"] if "run" in step]


def shell(clone, script, expect=0, **settings):
    path = f"{clone.parent / 'env/bin'}{os.pathsep}{os.environ['PATH']}"
    settings |= {"PATH": path, "PIP_CONSTRAINT": (ROOT / "constraints.txt").as_uri(), "PIP_NO_COMPILE": "0"}
    return call("bash", "-e", "-c", script, cwd=clone, env=settings, expect=expect)


@pytest.fixture(scope="module")
def installed(tmp_path_factory, sharing_plans):
    top = tmp_path_factory.mktemp("fork") / "mön cours"
    with sharing_plans():
        autograder.release(top / "course", through=3, course=ROOT)
    git(top / "course", "init")
    commit(top / "course")
    git(top, "clone", "course", "clone")
    call(program("python3.14"), "-m", "venv", top / "env", cwd=top)
    shell(top / "clone", steps(top / "clone")[0])
    return top / "clone"


@pytest.fixture
def clone(installed):
    git(installed, "checkout", ".")
    return installed


def workflow(clone, expect):
    summary = clone.parent / "summary.md"
    summary.write_text("")
    output = shell(clone, steps(clone)[1], expect, GITHUB_STEP_SUMMARY=str(summary))
    return output, summary.read_text(), ElementTree.parse(clone / "junit.xml").getroot()


def test_it_installs_without_the_instructors_tools(clone):
    assert [path.name for path in sorted(clone.glob("week*"))] == [
        "week01_regex",
        "week02_vocab",
        "week03_bpe",
    ]
    packages = shell(clone, "pip list").lower()
    assert "hypothesis" in packages and "nbgrader" not in packages and "jinja" not in packages
    assert "release" not in shell(clone, "autograder --help")
    assert git(clone, "status", "--porcelain") == ""


def test_on_stubs_the_workflow_passes_and_pytest_is_calm(clone):
    _, summary, junit = workflow(clone, 0)
    assert "not started any week" in summary and len(junit) == 0
    output = shell(clone, "pytest", 1)
    assert (
        "Not written yet: count_pairs" in output
        and "passed" not in output
        and "error" not in output.splitlines()[-1]
    )


def test_a_solved_week_passes_everywhere(clone):
    shutil.copytree(WEEK.private / "bpe", clone / "week03_bpe/bpe", dirs_exist_ok=True)
    _, summary, junit = workflow(clone, 0)
    assert "| train |" in summary and [suite.get("name") for suite in junit] == ["week03_bpe"]
    assert "passed" in shell(clone, "pytest week03_bpe && cd week03_bpe && pytest -k train")
    script = yaml.safe_load((clone / ".gitlab-ci.yml").read_text())["check"]["script"]
    assert script == steps(clone)


@pytest.mark.usefixtures("shared_plans")
def test_a_mistake_is_named_with_no_solution_there_and_scored_as_grade_scores_it(clone, tmp_path):
    mistake = next(mistake for mistake in read_mistakes(WEEK) if mistake.id == "ties-option-ignored")
    write_files(edited(reference_files(WEEK), "bpe", mistake.edits), clone / "week03_bpe")
    output, _, junit = workflow(clone, 1)
    assert "::error file=week03_bpe/bpe/training.py,line=" in output and junit[0].get("failures") != "0"
    (checked,) = json.loads(shell(clone, "autograder check --json", 1))["weeks"]
    assert [e["diagnosis"] for e in checked["exercises"] if e["diagnosis"]] == [mistake.hint.strip()]
    shell(clone, "autograder submit 3")
    course, out = copy_of_real_course(tmp_path / "course"), tmp_path / "out"
    autograder.grade(3, clone / "week03_bpe.zip", one=True, out=out, course=course)
    for ours, theirs in zip(checked["exercises"], results_in(out)["week03_bpe"]["exercises"], strict=True):
        public = [(test["id"], test["outcome"]) for test in theirs["tests"] if not test["hidden"]]
        assert [(test["id"], test["outcome"]) for test in ours["tests"]] == public


def test_a_weeks_notebook_holds_no_other_week_and_leaves_room_under_the_limit_for_code(clone):
    sizes = [notebook.stat().st_size for notebook in clone.glob("notebooks/*.ipynb")]
    assert len(sizes) == 3 and max(sizes) < min(1.2 * min(sizes), 2**19)


def test_the_workflows_pass_actionlint():
    files = [*ROOT.glob(".github/workflows/*"), *ROOT.glob("student_template/.github/workflows/*")]
    assert len(files) == 2 and call(program("actionlint"), *files, cwd=ROOT) == ""
