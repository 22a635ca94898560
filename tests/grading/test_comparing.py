"""Known mistakes are matched on the calls that a submission fails, and contrasts are confirmed by varied calls."""

import copy
from functools import partial

import pytest
from support import write

from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.calls import Form, alone, answer_text, signatures
from autograder.staff.grading.contrasts import Claim, JudgedCall, confirmed
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.matching import AskedCall, named, recurs, shared, undisputed
from autograder.trusted.course import find_course
from autograder.trusted.feedback.diagnosis import KnownMistake
from autograder.trusted.intake.submission import Submission
from autograder.trusted.results import evidence
from autograder.trusted.results.scripts import Answer, Made, Step

QUESTIONS = [AskedCall("double", f"double({n})", str(2 * n)) for n in range(30)]


def answers(wrong):
    return [wrong.get(n, question.expected) for n, question in enumerate(QUESTIONS)]


def squares(numbers):
    return {n: f"square of {n}" for n in numbers}


def test_every_wrong_answer_of_a_mistake_must_recur():
    mistake = answers(squares(range(12)))
    assert recurs(QUESTIONS, mistake, answers(squares(range(12)) | {20: "another slip"}))
    assert not recurs(QUESTIONS, mistake, answers(squares(range(11))))
    assert not recurs(QUESTIONS, mistake, answers(squares(range(12)) | {3: "something else"}))


def test_an_answer_that_the_code_gives_to_everything_proves_nothing():
    sometimes = answers(dict.fromkeys(range(12), "[]"))
    assert shared(QUESTIONS, sometimes, sometimes) == set(range(12))
    assert shared(QUESTIONS, sometimes, answers(dict.fromkeys(range(25), "[]"))) == set()


@pytest.mark.parametrize(
    "fitting, names",
    [
        ({"a": range(10)}, ["a"]),
        ({"a": range(9)}, []),
        ({"a": range(10), "wider": range(15)}, ["wider"]),
        ({"a": range(10), "b": range(10, 20)}, ["a", "b"]),
        ({"a": range(12), "b": range(1, 13)}, []),
    ],
)
def test_a_name_needs_ten_calls_of_its_own(fitting, names):
    assert list(named(QUESTIONS, {name: set(calls) for name, calls in fitting.items()})) == names


def test_a_repeated_call_counts_once():
    assert not named(QUESTIONS[:1] * 20, {"a": set(range(20))})


@pytest.mark.parametrize("hints, count", [(("Same.", "Same."), 2), (("One.", "Another."), 0)])
def test_mistakes_that_fit_equally_must_have_one_hint(hints, count):
    tests = (evidence.TestKey(False, "test_a.py::test_a"),)
    known = [
        KnownMistake(name, "e", hint, frozenset(), frozenset())
        for name, hint in zip("ab", hints, strict=True)
    ]
    assert len(undisputed([evidence.MatchedMistake("e", name, tests) for name in "ab"], known)) == count


def contrast(is_right, *, tested=(1, 2, 3), accepts=lambda n: True):
    def attempt(varied):
        return [
            JudgedCall(each, is_right(**each), str(each) if accepts(each["n"]) else None) for each in varied
        ]

    seen = attempt([{"n": n, "text": "ab" * size} for n in tested for size in range(1, 9)])
    return confirmed(next(trial.arguments for trial in seen if not trial.right), seen, {}, attempt)


def test_a_contrast_is_no_wider_than_the_varied_calls_show():
    assert contrast(lambda n, text: n != 1) == Claim("n", "not-equal", 1)
    assert contrast(lambda n, text: n > 1) == Claim("n", "at-least", 2)
    assert contrast(lambda n, text: n > 1, accepts=lambda n: n > 0) == Claim("n", "not-equal", 1)


def test_a_pattern_in_the_tests_calls_is_not_enough():
    assert contrast(lambda n, text: n not in (1, 2), tested=(1, 5, 6)) is None
    assert contrast(lambda n, text: (n, text) != (1, "ab")) is None
    assert contrast(lambda n, text: n != 1, accepts=lambda n: n != 1) is None


def test_a_method_is_varied_with_the_arguments_of_its_class():
    source = (
        b"class Cutter:\n def __init__(self, specials=(), *, lower=False): ...\n def cut(self, text): ..."
    )
    script = (Step("m", "other", ()), Step("m", "Cutter", ()), Step(Made(1), "cut", (), {"text": "a"}))
    call = alone(script, 2)
    form = Form(call, signatures({"m.py": source}))
    assert form.arguments(call) == {"1.text": "a"}
    assert form.defaults == {"0.specials": (), "0.lower": False}
    varied = form.call({"0.specials": ["<s>"], "0.lower": True, "1.text": "a"})
    assert varied == (Step("m", "Cutter", (["<s>"],), {"lower": True}), Step(Made(0), "cut", ("a",)))


def test_rounding_and_the_order_of_keys_do_not_change_an_answer():
    assert answer_text(Answer({"a": 0.1 + 0.2, "b": 1})) == answer_text(Answer({"b": 1.0, "a": 0.3}))
    assert answer_text(Answer([1, 2])) != answer_text(Answer([2, 1]))


RIGHT = "def scale(numbers, by):\n    return [by * n for n in numbers]\n"
MISTAKES = """
    - {id: sign, exercise: scale, hint: You drop the sign., edits: [{old: by * n, new: by * abs(n)}]}
    - {id: last, exercise: scale, hint: You stop at three., edits: [{old: in numbers, new: "in numbers[:3]"}]}
    """
COURSE = {
    "assignments/course.yaml": "title: Scaling",
    "assignments/w1/assignment.yaml": """
        title: Scaling
        package: scaling
        exercises: [{id: scale, points: 100, tests: ["test_scale.py"]}]
        """,
    "assignments/w1/scaling.py": "def scale(numbers, by): raise NotImplementedError",
    "assignments/w1/tests/test_scale.py": """
        import pytest
        from scaling import scale
        @pytest.mark.parametrize("by", [1, 2, 3])
        @pytest.mark.parametrize("numbers", [[1], [2], [-1], [-2, 5], [-3], [4, -4], [-1, 2, 3, 4]]
            + [[n, 2, 3, 4] for n in range(4, 8)])
        def test_each_number_is_scaled(numbers, by):
            assert scale(numbers, by) == [by * n for n in numbers]
        """,
    "solutions/w1/scaling.py": RIGHT,
    "solutions/w1/mistakes.yaml": MISTAKES,
}
CLASS = {
    "both": "def scale(numbers, by):\n    return [abs(by * n) for n in numbers][:3]\n",
    "and-another": "def scale(numbers, by):\n"
    "    return [by * abs(n) for n in numbers] if min(numbers) < 0 else []\n",
    "only-for-one": "def scale(numbers, by):\n    return [by * n + (by == 1) for n in numbers]\n",
    "right": RIGHT,
}  # fmt: skip


class Counting(LocalGrader):
    def __init__(self, week):
        super().__init__(week, 1)
        self.runs = []

    def grade(self, files, selection):
        self.runs.append(files["scaling.py"].decode())
        return super().grade(files, selection)


def graded(course, students, earlier=None):
    def task(name):
        submission = partial(Submission, name, {"scaling.py": CLASS[name].encode()})
        if not earlier:
            return Task(submission)
        return Task(submission, lambda: earlier[name].result, lambda: earlier[name].evidence)

    with Counting(find_course(course).week("w1")) as grader:
        done = Batch(grader, [], unconfined=True).grade(map(task, students))
        return {each.result.student: each for each in done}, grader.runs


def hints(each):
    return sorted(finding.topic for finding in each.result.findings if finding.mistake)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    course = write(tmp_path_factory.mktemp("scaling"), COURSE)
    return course, *graded(course, CLASS)


@pytest.mark.slow
def test_mistakes_are_named_in_code_that_has_several(first):
    _, done, _ = first
    assert hints(done["both"]) == ["You drop the sign.", "You stop at three."]
    assert hints(done["and-another"]) == ["You drop the sign."]
    assert hints(done["only-for-one"]) == []
    (found,) = done["only-for-one"].evidence.contrasts
    assert (found.function, found.argument, found.right_when, found.value) == (
        "scale",
        "by",
        "not-equal",
        "1",
    )
    assert not done["both"].evidence.contrasts


@pytest.mark.slow
def test_the_order_of_students_changes_nothing_and_right_code_runs_once(first):
    course, done, _ = first
    again, _ = graded(course, reversed(CLASS))
    assert {name: each.result for name, each in again.items()} == {
        name: each.result for name, each in done.items()
    }
    assert len(graded(course, ["right"])[1]) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "old, new, named_now",
    [("You drop the sign.", "Mind the sign.", ["Mind the sign."]), ("abs(n)", "-n", [])],
)
def test_a_changed_catalogue_runs_no_student_code_and_keeps_no_stale_name(
    first, tmp_path, old, new, named_now
):
    course = write(tmp_path, COURSE | {"solutions/w1/mistakes.yaml": MISTAKES.replace(old, new)})
    earlier = copy.deepcopy(first[1]["and-another"])
    earlier.result.produced_by.reads = ""
    again, runs = graded(course, ["and-another"], {"and-another": earlier})
    assert hints(again["and-another"]) == named_now
    assert CLASS["and-another"] not in runs
    assert again["and-another"].result.score == earlier.result.score


@pytest.mark.slow
def test_an_argument_that_pickle_refuses_does_not_stop_the_grading(tmp_path):
    tests = """
        from types import MappingProxyType
        from hypothesis import given, strategies as st
        from scaling import scale
        def test_a_read_only_mapping():
            assert scale(MappingProxyType({-1: 0}), 2) == [-2]
        @given(numbers=st.just({1: 0}).map(MappingProxyType))
        def test_a_drawn_one(numbers):
            assert scale(numbers, 2) == [2]
        """
    course = write(tmp_path, COURSE | {"assignments/w1/tests/test_scale.py": tests})
    done, _ = graded(course, ["both", "right"])
    assert {name: each.result.score for name, each in done.items()} == {"both": 50, "right": 100}
