"""What a finding says: its example, what differs, what was confirmed, and what stays hidden."""

import json
from dataclasses import replace

import pytest
from support import RIGHT, grade, make_course, with_add

from autograder.display import Values
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.staff.gradebook.work import work_of
from autograder.staff.reports.gradescope import results_json
from autograder.trusted.course.find import find_course
from autograder.trusted.feedback.diagnosis import KnownMistake
from autograder.trusted.feedback.examples import difference_text, example_text
from autograder.trusted.feedback.levels import while_open
from autograder.trusted.feedback.score import score
from autograder.trusted.results import evidence as data
from autograder.trusted.runner.differences import difference

PUBLIC, HIDDEN = data.TestKey(False, "test_add.py::test_a"), data.TestKey(True, "test_add.py::test_b")
KNOWN = [KnownMistake("signs", "add", "It looks as if signs are dropped.", frozenset(), frozenset())]
CALLS = """
from autograder.testing import as_list, expect, expect_error
from calc import add, evens

def test_later_calls():
    found = as_list(evens(5))
    for number in range(12):
        add(number, 0)
    expect(found, [0, 2, 4])

def test_worked_out():
    found = evens(5)
    for number in range(12):
        add(number, 0)
    expect([str(each) for each in found], ["0", "2", "4"])

def test_refusal():
    add(1, 1)
    if as_list(evens(2)) == [1]:
        expect_error(ValueError, lambda: add(2, 0))
"""


@pytest.mark.parametrize(
    ("got", "expected", "text"),
    [
        ([1, 3], [1, 2, 3], "Missing at [1]: 2."),
        ([1, 2, 3, 4], [1, 2], "Extra at [2]: 3, 4."),
        (["b", "a"], ["a", "b"], "The items are right, but their order is not."),
        ([("a", "x")], [("a", "b")], "The first difference is at [0][1]: 'x' should be 'b'."),
        ({"a": 3}, {"a": 2}, "The number at ['a'] is 1 too high."),
        (3, 4, "The number is 1 too low."),
        ({}, {("a", "b"): 2}, "The key ('a', 'b') is missing."),
        ({"a": 1, "b": 1}, {"a": 1}, "The key 'b' should not be there."),
        ({1}, {1, 2}, "Missing: 2."),
        ("4", 4, "The type is str, but should be int."),
        ("lower", "low", "Extra at [3]: 'er'."),
        ("cat", "cut", "The first difference is at [1]: 'a' should be 'u'."),
        (7, 4, ""),
        (object(), 4, ""),
    ],
)
def test_what_differs(got, expected, text):
    assert difference_text(difference(got, expected)) == text


def wrong(key, call, got, expected):
    failure = data.Failure(
        problem(Kind.DIFFERS),
        (call,),
        Values(got, expected),
        place=data.Place("calc.py", 4, "add"),
        call=call,
    )
    return data.Record(key, "failed", "Numbers add up.", replace(failure, cause=call))


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return find_course(make_course(tmp_path_factory.mktemp("findings"))).week("1")


@pytest.fixture
def evidence():
    return data.Evidence(
        [data.Record(PUBLIC, "passed"), wrong(HIDDEN, "add(-7001, 3)", "7004", "-6998")],
        lines=[data.ConfirmedLine("add", "calc.py", 9, "helper", (HIDDEN,))],
        contrasts=[data.Contrast("add", "add", "a", "not-equal", (HIDDEN,), "-7001")],
        matched=[data.MatchedMistake("add", "signs", (HIDDEN,))],
    )


def test_a_finding_gives_the_example_the_rule_and_all_that_was_confirmed(week, evidence):
    (finding,) = score(week, evidence, KNOWN).findings
    assert finding.message == (
        "`add(-7001, 3)` gave 7004, but should give -6998. The test checks this rule: Numbers add up. "
        "It looks as if signs are dropped. "
        "`add` gave the right answer when we changed only `a`, so that it is not -7001. "
        "Look at calc.py, line 9, in helper. A change at this line makes 1 failing test pass."
    )
    assert (finding.exact, finding.line, finding.function, finding.mistake) == (True, 9, "helper", "signs")


@pytest.mark.parametrize("level", ["open", "rule", "score"])
def test_no_hidden_input_answer_or_contrast_is_shown(week, evidence, level):
    result = score(replace(week, feedback="full" if level == "open" else level), evidence, KNOWN)
    (loss,) = work_of(result, {}).findings
    result = while_open(result)
    said = result.model_dump_json() + results_json(result) + loss.open_message + loss.topic
    assert not [secret for secret in ("7001", "7004", "6998") if secret in said]
    assert result.findings[0].exact == ("signs" in said) == (level != "score")


def test_a_public_example_is_preferred_and_gradescope_shows_only_that_at_once(week, evidence):
    evidence.records[0] = wrong(PUBLIC, "add(-1000000, 1000000)", "2000000", "0")
    evidence.lines = [replace(evidence.lines[0], tests=(PUBLIC, HIDDEN))]
    result = score(week, evidence)
    assert while_open(result).findings[0].message.startswith("`add(-1000000, 1000000)` gave 2000000")
    public = json.loads(results_json(result))["tests"][0]["output"]
    assert "gave 2000000" in public and "7001" not in public and "line 9" not in public


def test_findings_of_one_rule_have_one_topic_whatever_their_example(week):
    one, other = (
        score(week, data.Evidence([wrong(PUBLIC, "add(2, 2)", got, "4")])).findings[0] for got in "56"
    )
    assert one.topic == other.topic and one.message != other.message and not one.exact


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calls")
    course = make_course(folder, {"assignments/week01_sums/tests/test_evens.py": CALLS})
    submissions = {
        "odd": RIGHT.replace("2 == 0", "2 == 1"),
        "waits": with_add("raise NotImplementedError").replace("range(limit)", "range(add(limit, 0))"),
    }
    return folder, grade(folder, submissions, course=course)


@pytest.mark.slow
def test_a_call_is_said_to_give_a_value_only_if_it_did(graded):
    later, worked_out, refusal = graded[1]["odd"]["exercises"][1]["tests"]
    assert later["example"].startswith("`evens(5)` gave [1, 3], but should give [0, 2, 4].")
    assert "add(" not in later["detail"]
    assert "gave" not in worked_out["example"] and "evens(5)" in worked_out["example"]
    assert "It is not known which one" in worked_out["detail"]
    assert later["function"] == worked_out["function"] == "evens"
    assert refusal["example"].startswith("`add(2, 0)` gave 2. It should raise ValueError")


def test_a_long_example_shows_how_it_starts_and_ends():
    calls = ("box = Box()", "box.add(1)", "box.add(2)", "box.add(3)", "len(box)")
    failure = data.Failure(problem(Kind.QUANTITY, name="The size"), calls, Values("2", "3"))
    assert example_text(failure) == (
        "The test ran `box = Box()` and 2 other calls and `box.add(3)` and `len(box)`. "
        "The size: the test found 2, but expected 3."
    )


@pytest.mark.slow
def test_written_code_that_calls_unwritten_code_is_not_called_unwritten(graded):
    folder, results = graded
    assert {each["message"] for each in results["waits"]["findings"]} == {"add is not written yet."}
    page = (folder / "out/feedback/waits.html").read_text()
    assert page.count("Not written yet.") == page.count("It needs code that is not written yet: add.") == 1
