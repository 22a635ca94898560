"""Exercises in which students write examples, and earn points for the known mistakes that these catch."""

import json
from dataclasses import replace

import pytest
from support import write

from autograder.errors import InputError
from autograder.staff.authoring import stubs
from autograder.staff.authoring.release.kit import brief
from autograder.staff.authoring.verify.examples import examples_problems
from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import course_of_one_week, week_digest
from autograder.staff.reports.gradescope import results_json
from autograder.student.checking import check
from autograder.student.standing import status, total
from autograder.trusted.course import find_course
from autograder.trusted.feedback.levels import while_open
from autograder.trusted.feedback.waivers import waived
from autograder.trusted.intake.examples import read_examples
from autograder.trusted.intake.submission import Submission
from autograder.trusted.intake.target import Target
from autograder.trusted.results.scripts import Answer
from autograder.trusted.runner.examples import agrees, on_own_code

REFERENCE = """\
class Ruler:
    def __init__(self, step):
        ### BEGIN SOLUTION
        if step < 1:
            raise ValueError(step)
        self._step = step
        ### END SOLUTION

    def marks(self, end):
        ### BEGIN SOLUTION
        return [mark for mark in range(0, end + 1, self._step)]
        ### END SOLUTION


def my_examples():
    \"\"\"Such as this one:

    assert Ruler(2).marks(3) == [0, 2]
    \"\"\"
    ### BEGIN SOLUTION
    assert Ruler(2).marks(4) == [0, 2, 4]
    assert Ruler(1).marks(0) == [0]
    with raises(ValueError):
        Ruler(0).marks(0)
    ### END SOLUTION
"""
RIGHT = REFERENCE.partition("def my_examples")[0]
MANIFEST = """\
title: Rulers
package: ruler
allowed_imports: []
memory_mb: 128
exercises:
  - {id: ruler, points: 10, tests: test_ruler.py, writes: Ruler}
  - {id: examples, points: 6, bonus: true, examples_of: ruler, writes: my_examples, most_examples: 6}
"""
MISTAKES = """\
- {id: no-end, exercise: ruler, to_catch: true, hint: a, edits: [{old: end + 1, new: end}]}
- {id: one-refused, exercise: ruler, to_catch: true, hint: b, edits: [{old: step < 1, new: step < 2}]}
- {id: zero-allowed, exercise: ruler, to_catch: true, hint: c, edits: [{old: raise ValueError(step), new: step = 1}]}
- {id: no-start, exercise: ruler, hint: d, edits: [{old: "(0, end", new: "(1, end"}]}
"""
COURSE = {
    "assignments/course.yaml": "title: Rulers",
    "assignments/w1/assignment.yaml": MANIFEST,
    "assignments/w1/tests/test_ruler.py": "from ruler import Ruler\ndef test_it(): assert Ruler(3).marks(4) == [0, 3]",
    "solutions/w1/ruler.py": REFERENCE,
    "solutions/w1/mistakes.yaml": MISTAKES,
    # The rules leave a negative end open.
    "solutions/w1/variants/other/ruler.py": RIGHT.replace("end + 1", "max(end, 0) + 1"),
}


def week_in(folder, changes=None):
    write(folder, COURSE | (changes or {}))
    write(folder / "assignments/w1", stubs.generate(find_course(folder).week("w1")))
    return find_course(folder).week("w1")


def work(*lines, code=RIGHT):
    return {"ruler.py": (code + "def my_examples():\n" + "".join(f"    {line}\n" for line in lines)).encode()}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return week_in(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def grader(week):
    with LocalGrader(week, 1) as grader:
        yield grader


def graded(grader, files):
    (done,) = Batch(grader, [], unconfined=True).grade([Task(lambda: Submission("ann", files, [], "graded"))])
    assert done.result.status == "graded", done.result.notes
    return done.result


@pytest.mark.parametrize(
    "line, words",
    [
        ("assert Ruler(2).marks(4) == [0, 2", "Python cannot read"),
        ("assert Ruler(2).marks(4) = [0]", "Python cannot read"),
        ("assert Ruler(2).marks(4)", "not an example"),
        ("assert Ruler(2).marks(10**9) == []", "not plain data"),
        ("assert Ruler(2).marks(4) == Ruler(2).marks(5)", "not plain data"),
        ("assert Ruler(2).marks(open('x')) == []", "not plain data"),
        ("assert Ruler(2).marks(**{'end': 1}) == []", "without `**`"),
        ("assert Ruler(2)._step == 2", "calls something else"),
        ("assert my_examples() == 2", "calls something else"),
        (f"assert Ruler(2).marks({'1' * 600}) == []", "at most 600"),
        ("assert Ruler(1).marks(0) == [1]", "same call"),
    ],
)
def test_a_slip_names_its_line_and_spoils_no_other_example(week, line, words):
    files = work(
        "assert Ruler(1).marks(0) == [0]", line, "assert [0] == Ruler(", "    step=3", ").marks(1)", code=""
    )
    first, slip, last = read_examples(week, week.exercises[1], files)
    assert (first.slip, last.slip, last.value, last.script[0].kwargs) == ("", "", [0], {"step": 3})
    assert words in slip.slip and slip.place.line == 3


def test_only_valid_examples_earn_and_the_review_waits_until_the_week_closes(grader):
    result = graded(
        grader,
        work(
            "assert Ruler(1).marks(99999999999) == []",
            "assert Ruler(1).marks(-1) == []",
            "assert Ruler(7001).marks(7002) == [0]",
            "with raises(TypeError): Ruler(1).marks('a')",
            "assert Ruler(2).marks(2) == (0, 2)",
            "assert Ruler(0).marks(0) == [0]",
            "assert Ruler(1).marks(0) == [0]",
        ),
    )
    exercise = result.exercises[1]
    assert (exercise.score, result.score, result.max_score) == (2, 12, 10)
    wanted = ["limits", "do not settle", "[0, 7001]", "do not settle", "catches no-end.", "raises ValueError"]
    for line, words in zip(exercise.review, [*wanted, "Only the first 6", "1 of 3"], strict=True):
        assert words in line
    visible = [part for part in json.loads(results_json(result))["tests"] if part["visibility"] == "visible"]
    for early in (while_open(result).model_dump_json(), json.dumps(visible)):
        assert "no-end" not in early and "settle" not in early and "not valid" not in early
    assert waived(result, ["examples::*"]).exercises[1].score == 6


@pytest.mark.parametrize("counts", [False, True])
def test_a_count_of_zero_is_as_good_as_none_only_where_the_manifest_says_so(week, counts):
    exercise = week.exercises[1].model_copy(update={"counts": counts})
    (example,) = read_examples(week, exercise, work("assert Ruler(1).marks(0) == {'a': 1}"))
    assert agrees(exercise, example, Answer({"a": 1, "b": 0})) == counts
    assert not agrees(exercise, example, Answer({"a": 1, "b": 1}))


def test_a_huge_input_does_not_stop_the_next_example_from_fitting_the_students_code(week, grader):
    files = work("assert Ruler(1).marks(99999999999) == []", "assert Ruler(1).marks(0) == [0]")
    (records,) = grader.each(lambda own: on_own_code(week, grader.grade, own), [files])
    assert [record.outcome for record in records] == ["failed", "passed"]


def test_the_points_do_not_depend_on_the_students_own_code(grader):
    files = {"ruler.py": REFERENCE.replace("end + 1", "end +").encode()}
    assert [each.score for each in graded(grader, files).exercises] == [0, 6]


def test_no_examples_cost_nothing_and_examples_alone_are_work(week, grader, monkeypatch):
    selections, grade = [], grader.grade
    monkeypatch.setattr(
        grader, "grade", lambda files, chosen: selections.append(chosen) or grade(files, chosen)
    )
    for files in ({"ruler.py": RIGHT.encode()}, work("raise NotImplementedError")):
        result = graded(grader, files)
        assert (result.score, result.findings, result.notes) == (10, [], [])
        assert waived(result, ["examples::*"]).score == 10
    assert len(selections) == 2
    target = Target.of(week)
    code = target.stub["ruler.py"].decode().partition("def my_examples")[0]
    assert target.is_untouched(target.stub) and target.is_untouched({"ruler.py": code.encode()})
    assert not target.is_untouched(work("assert Ruler(1).marks(0) == [0]", code=code))


def test_verify_proves_the_model_set_and_that_copying_and_many_tries_earn_little(tmp_path, week, grader):
    def problems(changes):
        changed = week_in(tmp_path, {"assignments/w1/README.md": ""} | changes)
        return " ".join(examples_problems(changed, changed.exercises[1], grader.grade))

    assert problems({}) == ""
    other = {"assignments/w2/assignment.yaml": MANIFEST, "assignments/w2/other.py": "def my_examples(): ..."}
    assert "w2 has a my_examples too" in problems(other)
    assert "catch no-end" in problems({"assignments/w1/README.md": "Try `Ruler(5).marks(5)`."})
    assert "catch no-start" in problems(
        {"solutions/w1/mistakes.yaml": MISTAKES.replace("hint: d", "to_catch: true, hint: d")}
    )
    assert "at most 6" in problems(
        {"assignments/w1/assignment.yaml": MANIFEST.replace("examples: 6", "examples: 7")}
    )
    assert "catches zero-allowed" in problems(
        {"solutions/w1/ruler.py": REFERENCE.replace("Ruler(0)", "Ruler('')")}
    )


def test_a_change_of_a_variant_or_a_chosen_mistake_grades_again_and_bundles_have_the_variants(tmp_path):
    variant, mistakes = "solutions/w1/variants/other/ruler.py", "solutions/w1/mistakes.yaml"
    changes = [{}, {variant: RIGHT}, {mistakes: MISTAKES.replace("< 2", "< 3")}]
    digests = [week_digest(week_in(tmp_path, each)) for each in changes]
    assert len(set(digests)) == 3
    week = week_in(tmp_path, {mistakes: MISTAKES.replace("hint: a", "hint: z")})
    assert week_digest(week) == digests[0]
    assert variant in course_of_one_week(find_course(tmp_path), week, ())


def test_the_stub_has_no_model_set_and_skipping_removes_the_function(tmp_path, week):
    assert b"marks(4)" not in Target.of(week).stub["ruler.py"]
    manifest = MANIFEST.replace("bonus: true", "skip: true")
    skipped = week_in(tmp_path, {"assignments/w1/assignment.yaml": manifest})
    assert b"my_examples" not in Target.of(skipped).stub["ruler.py"]


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("examples_of: ruler", "examples_of: examples", "no exercise 'examples' with tests"),
        ("examples_of: ruler, ", "", "either `tests` or `examples_of`"),
        ("tests: test_ruler.py", "tests: '*'", "would match examples too"),
    ],
)
def test_a_wrong_manifest_is_explained(tmp_path, old, new, words):
    with pytest.raises(InputError, match=words):
        week_in(tmp_path, {"assignments/w1/assignment.yaml": MANIFEST.replace(old, new)})


@pytest.mark.slow
def test_check_tries_the_examples_on_the_students_own_code_alone(tmp_path):
    week = week_in(tmp_path)
    briefing = brief(week)
    assert "no-end" not in briefing.model_dump_json()
    lines = ["assert Ruler(2).marks(4) == [0, 2]", "assert Ruler(2).marks(6) == [0, 2, 4, 6]"]
    write(week.public, work(*lines, code=RIGHT.replace("end + 1", "end")))
    checked = check(replace(week, private=None), briefing)
    exercise = checked.exercises[1]
    assert (status(exercise), exercise.hidden_points, exercise.review) == ("1 of 2 fit your code", 6, [])
    assert "ruler.py, line 17: Your code gives another answer" in checked.findings[0].message
    assert "Public tests: 1 of 1 pass" in total(checked)
    assert "mistakes that your examples catch" in total(checked.model_copy(update={"exercises": [exercise]}))
