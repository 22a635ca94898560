"""What `check` and the feedback page tell a student who has made an ordinary mistake."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import grade, run, write

from autograder.display import compared

WEEK = "week02_piles"
PILES = """\
from .basics import EMPTY


def total(numbers):
    ### BEGIN SOLUTION
    return sum(numbers, EMPTY)
    ### END SOLUTION


class Pile:
    def __init__(self):
        self.items = []

    def put(self, item):
        ### BEGIN SOLUTION
        self.items.append(item)
        return len(self.items)
        ### END SOLUTION

    def peek(self, depth):
        ### BEGIN SOLUTION
        return self.items[-1 - depth]
        ### END SOLUTION
"""
RIGHT = "".join(line for line in PILES.splitlines(keepends=True) if "SOLUTION" not in line)
COURSE = {
    "assignments/course.yaml": "title: Piles",
    f"assignments/{WEEK}/assignment.yaml": """
        title: Piles
        package: piles
        time_limit: 0.3
        allowed_imports: []
        exercises:
          - {id: adding, points: 60, tests: test_adding.py, hints: [Start from zero.]}
          - {id: stacking, title: Keep a pile, points: 40, tests: test_stacking.py}
        """,
    f"assignments/{WEEK}/tests/test_adding.py": '''
        import pytest
        from piles import total

        @pytest.mark.weight(0)
        def test_first_step():
            """Checkpoint 1: nothing adds up to zero."""
            assert total([]) == 0

        @pytest.mark.weight(0)
        def test_second_step():
            """Checkpoint 2: one number is its own total."""
            assert total([123456789]) == 123456789

        def test_two(): assert total([1, 2]) == 3
        def test_three(): assert total([1, 2, 3]) == 6
        @pytest.mark.parametrize("number", [-1, -2, -3])
        def test_negative_numbers(number): assert total([number, 5]) == number + 5
        def test_halves(): assert total([0.5, 1]) == 1.5
        def test_an_iterator(): assert total(iter([4, 5])) == 9
        ''',
    f"assignments/{WEEK}/tests/test_stacking.py": """
        from piles import Pile

        def test_twelve_items():
            pile = Pile()
            for item in range(12):
                pile.put(item)
            for depth in range(12):
                assert pile.peek(depth) == 11 - depth

        def test_very_many_items():
            pile = Pile()
            for item in range(100):
                pile.put(item)
            assert pile.peek(99) == 0
        """,
    f"solutions/{WEEK}/piles/__init__.py": "from .heaps import Pile, total",
    f"solutions/{WEEK}/piles/basics.py": "EMPTY = 0",
    f"solutions/{WEEK}/piles/heaps.py": PILES,
    f"solutions/{WEEK}/mistakes.yaml": """
        - id: signs
          exercise: adding
          hint: It looks as if signs are dropped.
          edits: [{file: heaps.py, old: "sum(numbers,", new: "sum(map(abs, numbers),"}]
        - id: whole
          exercise: adding
          hint: It looks as if two numbers at most are added.
          edits: [{file: heaps.py, old: "sum(numbers,", new: "sum(list(numbers)[:2],"}]
        """,
}


def with_total(*lines):
    return RIGHT.replace("return sum(numbers, EMPTY)", "\n    ".join(lines))


SUBMISSIONS = {
    "length": with_total("return sum(numbers) if len(numbers) else 0"),
    "too-much": with_total("return sum(numbers, 1)"),
    "prints": with_total("print(sum(numbers))"),
    "two-mistakes": with_total("return int(sum(map(abs, numbers)))"),
    "like-a-known-one": with_total("return sum(n for n in numbers if n > 0)"),
    "checkpoint": with_total("return sum(numbers) or None"),
    "shallow": RIGHT.replace("-1 - depth", "-1 - min(depth, 10)"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("piles") / "course", COURSE)
    run("verify", "--fix", "--quick", cwd=folder, expect=0)
    run("release", folder.parent / "students", cwd=folder, expect=0)
    return folder


@pytest.fixture(scope="module")
def results(course):
    others = {
        f"piles/{name}": COURSE[f"solutions/{WEEK}/piles/{name}"] for name in ("__init__.py", "basics.py")
    }
    submissions = {name: others | {"piles/heaps.py": code} for name, code in SUBMISSIONS.items()}
    return grade(course.parent, submissions, "-j1", course=course, week="2")


@pytest.fixture
def repository(course, tmp_path):
    return shutil.copytree(course.parent / "students", tmp_path / "students")


def check(repository, code, *arguments, expect=1):
    write(repository, {f"{WEEK}/piles/heaps.py": code})
    return run("check", *arguments, cwd=repository, env={"COLUMNS": "100"}, expect=expect).stdout


def example(result, number=0):
    finding = result["findings"][number]
    return next(each for each in result["exercises"] if each["id"] == finding["exercise"])["tests"][
        finding["test"]
    ]


@pytest.mark.slow
def test_an_iterator_has_the_name_that_python_gives_it(results):
    assert "object of type 'list_iterator' has no len()" in example(results["length"])["detail"]


@pytest.mark.slow
def test_the_code_to_paste_has_every_call_that_changed_the_object_or_says_that_it_has_not(results, course):
    twelve, many = (test["detail"].splitlines() for test in results["shallow"]["exercises"][1]["tests"])
    *lines, last = [line[4:] for line in twelve if line.startswith("    ") and "^" not in line]
    script = "\n".join([*lines, f"print({last})"])
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=course.parent / "class/shallow") == b"1\n"
    )
    assert "got       1" in twelve and script.count("peek") == 1
    assert "too many to show" in many[0]


def test_a_mistake_that_only_fails_the_same_test_as_a_known_one_is_not_given_its_name(results):
    assert [finding["mistake"] for finding in results["like-a-known-one"]["findings"]] == [None]


def test_a_second_mistake_is_not_filed_under_the_first(results):
    findings = results["two-mistakes"]["findings"]
    assert {each["mistake"]: each["topic"] for each in findings} == {
        "signs": "It looks as if signs are dropped.",
        None: "This rule does not hold: Halves.",
    }


def test_one_bug_that_fails_most_tests_is_one_item_that_leads_with_its_example(results, course):
    (finding,) = results["too-much"]["findings"]
    assert finding["message"].startswith("`total(")
    assert example(results["too-much"])["id"].endswith("test_first_step")
    assert (course.parent / "out/feedback/too-much.html").read_text().count("✗") == 1


def test_the_first_hint_is_kept_for_code_that_is_wrong_as_a_whole(results):
    hinted = [name for name, result in results.items() if result["exercises"][0]["hint"]]
    assert hinted == ["too-much"]


def test_print_in_the_place_of_return_is_named(results):
    assert "use `return`" in results["prints"]["findings"][0]["message"]


def test_a_failed_checkpoint_alone_is_no_finding(results):
    assert (results["checkpoint"]["score"], results["checkpoint"]["findings"]) == (100, [])


def test_check_shows_each_checkpoint_and_explains_the_first_that_fails(repository):
    said = check(repository, with_total("return 0"), "adding")
    assert "0 of 7 tests" in said and "checkpoints: 1 ✓  2 ✗" in said
    assert (
        "First failure, in adding:" in said and "The rule: Checkpoint 2: one number is its own total." in said
    )


@pytest.mark.parametrize("ending", ["return 1", "raise NotImplementedError", "while True: pass"])
def test_check_shows_what_the_failing_call_printed(repository, ending):
    said = check(repository, with_total("print('I have', numbers, '\\x1b[2J')", ending), "adding")
    assert "Your code printed:\n    > I have [] \\x1b[2J\n" in said and said.count("> I have") == 1


def test_characters_that_look_alike_are_named():
    assert compared(["⼀"], ["一"]).lines()[-2:] == [
        "should be U+4E00 CJK UNIFIED IDEOGRAPH-4E00",
        "but is    U+2F00 KANGXI RADICAL ONE",
    ]
    assert "CYRILLIC SMALL LETTER A" in compared("x" * 200 + "\u0430", "x" * 200 + "a").lines()[-1]
    assert "U+" not in str(compared(["a"], ["b"]).lines())


@pytest.mark.parametrize(
    "words, wanted",
    [
        (("week2", None), None),
        (("Week", "2"), None),
        (("2", "2"), "stacking"),
        (("2", "total"), "adding"),
        (("piles", "Pile.peek"), "stacking"),
        (("week02", "keep a pile"), "stacking"),
        (("2", "tests/test_stacking.py"), "stacking"),
        (("Pile", None), "stacking"),
    ],
)
def test_a_week_and_an_exercise_may_be_named_as_a_student_would(course, words, wanted):
    from autograder.errors import InputError
    from autograder.student.choosing import choose
    from autograder.trusted.course import find_course

    found = find_course(course.parent / "students", for_student=True)
    weeks, exercise = choose(found, *words)
    assert ([week.name for week in weeks], exercise) == ([WEEK], wanted)
    for unknown in (("2", "3"), ("2", "range"), ("1", None)):
        with pytest.raises(InputError):
            choose(found, *unknown)


def test_when_all_passes_the_next_step_is_given(repository):
    assert check(repository, RIGHT, "adding", expect=0).endswith("  autograder check piles stacking\n")
    assert "autograder submit piles" in check(repository, RIGHT, expect=0)


def test_check_and_pytest_agree_on_an_import_with_no_dot(repository):
    said = check(repository, RIGHT.replace("from .basics", "from basics"), expect=0)
    assert "from .basics import" in " ".join(said.split())
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=repository, env=environment, capture_output=True
    )
    assert b"11 passed" in done.stdout, done.stdout


def test_installing_the_tools_puts_every_week_on_the_path(repository):
    project = tomllib.loads((repository / ".tokengrade/pyproject.toml").read_text())
    assert project["tool"]["hatch"]["build"]["targets"]["wheel"]["dev-mode-dirs"] == [".", f"../{WEEK}"]
