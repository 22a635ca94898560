"""Any one exercise of the course can be skipped. `verify` runs the tests on the bodies in `supplied.py`."""

import ast
import dataclasses
import re
import sys

import pytest
from support import ROOT, call, write

from autograder.errors import InputError
from autograder.staff.authoring import skipping, stubs
from autograder.staff.authoring.handouts import rewriting
from autograder.staff.authoring.notebooks.week_notebook import flattened
from autograder.staff.authoring.release.leaks import find_leaks
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.models import in_force


def without(week, name):
    listed = tuple(each.model_copy(update={"skip": each.id == name}) for each in week.listed)
    return dataclasses.replace(week, listed=listed, exercises=in_force(listed))


@pytest.fixture(scope="module")
def cases():
    """Each week without each of its exercises, with its stubs."""
    weeks = [without(week, each.id) for week in find_course(ROOT).weeks() for each in week.listed]
    return {f"{week.name}-{week.skipped[0].id}": (week, stubs.generate(week)) for week in weeks}


def unwritten(files):
    """The functions and methods that a stub leaves to the student."""
    for tree in (ast.parse(data) for path, data in files.items() if path.endswith(".py")):
        for top in tree.body:
            for node in top.body if isinstance(top, ast.ClassDef) else [top]:
                if isinstance(node, ast.FunctionDef) and ast.unparse(node.body[-1]) == stubs.UNWRITTEN:
                    yield node.name if node is top else f"{top.name}.{node.name}"


def test_only_the_skipped_task_leaves_the_stubs_and_the_handout(cases):
    whole = {week.name: set(unwritten(stubs.generate(week))) for week in find_course(ROOT).weeks()}
    for case, (week, stub) in cases.items():
        (exercise, *examples), done = week.skipped, skipping.without_skipped(week, reference_files(week))
        left = set(unwritten(stub))
        assert not [remark for remark in done.remarks if "supplied.py" in remark], case
        assert bool(done.remarks) == (not done.supplied and left == whole[week.name]), case
        graded = {name for each in week.exercises for name in each.definitions}
        gone = {name for each in week.skipped for name in each.definitions}
        assert all(each.examples_of == exercise.id for each in examples), case
        has_examples = any(each.examples_of for each in week.exercises)
        assert (f"{week.package}/my_examples.py" in stub) == has_examples, case
        for name in whole[week.name]:
            names = {name, name.partition(".")[0]}
            assert name in left or names & gone, (case, name)
            assert name not in left or names & graded or not names & gone, (case, name)
        text = rewriting.for_students((week.public / "README.md").read_text(), week, done.still_to_write)
        assert not re.search(rf"autograder \w+ {week.package} {exercise.id}\b", text), case
        for pattern in exercise.tests[:1]:
            assert f"/tests/{pattern.partition('::')[0]}" not in text, case


def test_supplied_code_uses_only_names_that_the_stub_has(cases, tmp_path):
    for case, (_, stub) in cases.items():
        notebook = "\n".join(flattened(stub).values())
        assert not re.search(r"(?m)^ *from \.", notebook), case
        write(tmp_path / case, stub | {"notebook.py": notebook})
    call(sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select=F82", cwd=tmp_path)


def test_supplied_code_gives_away_no_graded_solution(cases):
    course, origins = find_course(ROOT), {}
    for case, (_, stub) in cases.items():
        for path, data in stub.items():
            origins.setdefault(data, f"{case}/{path}")
    leaks = list(find_leaks(course, {path: data for data, path in origins.items()}))
    assert leaks  # the course skips nothing, so a supplied reference counts as a leak here
    for leak in leaks:
        week, _ = cases[leak.partition("/")[0]]
        assert f"solutions/{week.name}/" in leak
        if named := re.search(r"the solution of (\w+)", leak):
            graded = {name for each in week.exercises for name in each.definitions}
            assert named[1] not in graded - {name.split(".")[-1] for name in week.skipped[0].definitions}, (
                leak
            )


def test_a_reference_that_shares_a_helper_is_not_supplied(tmp_path):
    week = without(find_course(ROOT).week("ngram"), "mle")
    with pytest.raises(InputError, match=r"a helper of .*/supplied\.py"):
        skipping.without_skipped(dataclasses.replace(week, private=tmp_path), reference_files(week))
