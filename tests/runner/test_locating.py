"""A line is shown only where a small edit confirms it, and looking for it changes nothing else."""

import ast
import copy
import json

import pytest
from support import write

from autograder.errors import GraderError
from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.record.stored import _evidence
from autograder.student.briefing import Briefing
from autograder.student.checking import check
from autograder.trusted.course import find_course
from autograder.trusted.feedback.score import score
from autograder.trusted.intake.submission import Submission
from autograder.trusted.runner.locating import confirmed_lines
from autograder.trusted.runner.plan import Selection
from autograder.trusted.runner.student_code import StudentCode

FILE = "runs/__init__.py"
RIGHT = """\
def _is_long(word):
    return len(word) >= 3  # é

def long_words(words):
    found = []
    index = 0
    while index < len(words):
        if _is_long(words[index]):
            found.append(words[index])
        index += 1
    return found

class Base:
    def total(self, words):
        return len(long_words(words))

class Best(Base):
    def score(self, words):
        count = super().total(words)
        return max(count, 1)
"""
COURSE = {
    "assignments/course.yaml": "title: Runs",
    "assignments/w1/assignment.yaml": """
        title: Runs
        package: runs
        allowed_imports: []
        time_limit: 0.3
        exercises:
          - {id: long_words, points: 60, tests: [test_words.py]}
          - {id: best, points: 40, tests: [test_best.py], functions: Best}
        """,
    f"assignments/w1/{FILE}": "def long_words(words): raise NotImplementedError",
    "assignments/w1/tests/test_words.py": """
        from runs import long_words
        def test_three_letters(): assert long_words(["abc", "de"]) == ["abc"]
        def test_short(): assert long_words(["a", "bc"]) == []
        def test_long(): assert long_words(["a", "abcd", "efghi"]) == ["abcd", "efghi"]
        """,
    "assignments/w1/tests/test_best.py": """
        from runs import Best
        def test_at_least_one(): assert Best().score([]) == 1
        def test_many(): assert Best().score(["abcd"] * 3) == 3
        def test_one(): assert Best().score(["abcd", "a"]) == 1
        """,
    "solutions/w1/tests/test_words.py": """
        from hypothesis import given, settings, strategies as st
        from runs import long_words
        @settings(max_examples=10)
        @given(st.lists(st.text("ab", max_size=5), max_size=4))
        def test_any(words): assert long_words(words) == [word for word in words if len(word) > 2]
        """,
    f"solutions/w1/{FILE}": RIGHT,
}


def slip(old, new):
    assert RIGHT.count(old) == 1
    return {FILE: RIGHT.replace(old, new).encode()}


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    week = find_course(write(tmp_path_factory.mktemp("runs"), COURSE)).week("w1")
    with LocalGrader(week, 1) as grader:
        yield grader


def lines_of(grader, files, run=None, **how):
    evidence = grader.grade(files, Selection())
    before = copy.deepcopy(evidence)
    lines = confirmed_lines(grader.week, run or grader.grade, files, evidence, **how)
    assert evidence == before
    return [(each.function, each.line, each.exact) for each in lines]


@pytest.mark.parametrize(
    ("old", "new", "function", "line"),
    [
        (">= 3", "> 3", "_is_long", 2),
        ("max(", "min(", "score", 20),
        ("    return found\n", "", "long_words", 7),
        # This loop never ends.
        pytest.param(
            "        index += 1", "            index += 1", "long_words", 10, marks=pytest.mark.slow
        ),
    ],
)
def test_the_faulty_line_is_found(grader, old, new, function, line):
    assert (function, line, True) in lines_of(grader, slip(old, new))


def test_lines_that_do_equally_well_give_only_their_function(grader):
    files = slip("return len(word) >= 3", "least = 4\n    return len(word) >= least")
    assert lines_of(grader, files) == [("_is_long", 1, False)]
    evidence = grader.grade(files, Selection())
    evidence.lines = confirmed_lines(grader.week, grader.grade, files, evidence)
    (finding,) = score(grader.week, evidence).findings
    assert (finding.function, finding.exact) == ("_is_long", False)
    assert "A change in this function" in finding.message


def test_functions_that_do_equally_well_give_nothing(grader):
    files = slip("return len(word) >= 3", "return len(word) >= _least()\ndef _least():\n    return 4")
    assert lines_of(grader, files) == []


def test_an_edit_that_breaks_another_exercise_is_refused(grader):
    # `Best` depends on the slip, so that curing `long_words` would break it.
    files = slip(">= 3", "> 3")
    files[FILE] = files[FILE].replace(b"max(count, 1)", b"max(count, 1) + _is_long('abc')")
    assert lines_of(grader, files) == []


def test_an_edit_that_kills_the_worker_does_not_end_the_search(grader):
    files = slip(
        "return len(word) >= 3", "if word == 'z': __import__('os')._exit(1)\n    return len(word) > 3"
    )
    assert lines_of(grader, files, work=3_000_000) == [("_is_long", 3, True)]


def test_the_search_stops_at_its_count(grader):
    assert lines_of(grader, slip(">= 3", "> 3"), work=1) == []


def test_right_or_unwritten_code_is_not_run_again(grader):
    for code in (
        RIGHT,
        "def long_words(words): raise NotImplementedError\ndef Best(): raise NotImplementedError",
    ):
        assert lines_of(grader, {FILE: code.encode()}, lambda *given: pytest.fail("it ran")) == []


def test_a_fault_in_the_search_is_no_fault_of_the_grading(grader):
    def run(files, selection):
        raise GraderError("the process was killed")

    assert lines_of(grader, slip(">= 3", "> 3"), run) == []


def test_grade_marks_the_finding_and_keeps_neither_the_edit_nor_the_calls(grader):
    files = slip(">= 3", "> 3")
    (graded,) = Batch(grader, [], unconfined=True).grade(
        [Task(lambda: Submission("ada", files, [], "graded"))]
    )
    (finding,) = graded.result.findings
    assert (finding.line, finding.exact) == (2, True)
    assert graded.result.score == score(grader.week, grader.grade(files, Selection())).score < 100
    stored = _evidence().dump_json(graded.evidence)
    assert not {"cures", "answers"} & json.loads(stored).keys() and b"scripts" not in stored


def test_check_finds_the_line_with_the_public_tests(grader, tmp_path):
    week = find_course(write(tmp_path, COURSE)).week("w1")
    (week.public / FILE).write_bytes(slip(">= 3", "> 3")[FILE])
    (finding,) = check(week, Briefing.of(week, grader.plan(), [], {})).findings
    assert (finding.function, finding.line, finding.exact) == ("_is_long", 2, True)
    assert "makes 1 failing test pass" in finding.message


def test_a_failing_tests_calls_can_be_replayed_against_other_code(grader):
    files = slip("max(", "min(")
    records = grader.grade(files, Selection(scripts=True)).records
    scripts = tuple(script for record in records for script in record.scripts)

    def last_answers(code):
        return [own[-1].value for own in grader.grade(code, Selection(replay=scripts)).answers]

    assert last_answers(files) == [0, 1]
    assert last_answers({FILE: RIGHT.encode()}) == [1, 3]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_edit_is_python(ending):
    files = {FILE: RIGHT.replace("\n", ending).encode()}
    candidates = list(StudentCode(files).candidates({(FILE, line) for line in range(30)}))
    assert len(candidates) > 50
    for each in candidates:
        ast.parse(each.edit.applied(files)[FILE])
