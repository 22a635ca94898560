"""Questions on a student's own code: their answers, the sheets, the desk and the grade."""

import json
import re
import shutil
from random import Random

import pytest
from browser import accessibility_problems, chromium, open_page
from served import served_course
from support import make_course, rows_of, run, write

import autograder
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.questioning.excerpts import Excerpts
from autograder.staff.questioning.inputs import CallMaker
from autograder.staff.questioning.models import Listing, Part, VivaQuestion, VivaSheet
from autograder.staff.questioning.probing import Probed
from autograder.staff.questioning.sheets import MOST_ROWS, NO_CALLS, NOTHING_RUNS, SheetMaker
from autograder.staff.questioning.source import StudentFile
from autograder.staff.reports.viva import sheet_page
from autograder.staff.web.app import make_app
from autograder.staff.workflows.desk import Desk, StudentsViva
from autograder.trusted.course import find_course
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.observations import Experiment
from autograder.trusted.results.scripts import Step
from autograder.trusted.runner.plan import Selection

WEEK = "week01_sums"
LOOP = '''\
LEAST = 2


def score(numbers):
    """A docstring."""
    total = 0
    seen = []
    for number in numbers:
        # A comment.
        if number > LEAST:  # <script>
            total += number * 2
        seen.append(total - number)
    return total
'''
WORK = {
    "ann": LOOP,
    "bob": "def score(numbers):\n    kept = [n * 2 + 1 for n in numbers if n > 2]\n    return sum(kept) - len(kept)\n",
    "cyd": """
        def score(numbers):
            if not numbers:
                return 0
            rest = score(numbers[1:])
            return rest + (numbers[0] * 3 if numbers[0] > 2 else 0)

        def broken(:
            pass
        """,
    "dee": "def score(numbers):\n    while True:\n        numbers = list(numbers)\n",
    "eve": LOOP,
}
COURSE = {
    f"assignments/{WEEK}/assignment.yaml": """
        title: Sums
        package: calc
        time_limit: 0.3
        exercises: [{id: score, points: 100, tests: ["test_add.py::*"]}]
        """,
    f"assignments/{WEEK}/calc.py": "def score(numbers):\n    raise NotImplementedError\n",
    f"assignments/{WEEK}/tests/test_add.py": """
        from calc import score

        def test_doubles_the_large_ones():
            assert score([3, 1, 4, 2, 5]) == 24
        """,
    f"assignments/{WEEK}/tests/test_evens.py": None,
    f"assignments/{WEEK}/tests/test_tally.py": None,
    f"solutions/{WEEK}/calc.py": """
        def score(numbers):
            ### BEGIN SOLUTION
            return sum(2 * secret_name for secret_name in numbers if secret_name > 2)
            ### END SOLUTION
        """,
    f"solutions/{WEEK}/tests/test_add.py": """
        from calc import score

        def test_hidden():
            assert score([771, 1, 772]) == 3086
        """,
    "roster.csv": "id,group\nann,Red\nbob,\ncyd,\ndee,\neve,\nfay,Red\ngus,\nhal,",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("viva")
    write(folder / "class", {f"{student}/calc.py": code for student, code in WORK.items()})
    cell = {"cell_type": "code", "source": LOOP, "metadata": {}, "outputs": []}
    write(folder, {"class/hal/work.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": [cell]})})
    course = make_course(folder, COURSE)
    with pytest.MonkeyPatch.context() as patch:
        # The record's random id decides the questions, so it is seeded here.
        random = Random(0)
        patch.setattr("secrets.token_hex", lambda size: random.randbytes(size).hex())
        autograder.grade(1, folder / "class", course=course, jobs=1)
    return course


@pytest.fixture(scope="module")
def drawn(graded, tmp_path_factory):
    course = shutil.copytree(graded, tmp_path_factory.mktemp("drawn") / "course")
    return course, autograder.viva(1, course / "sheets", course=course, jobs=1)


@pytest.fixture(scope="module")
def grader(graded):
    with LocalGrader(find_course(graded).week("1"), 1) as grader:
        yield grader


def copy(course, folder, percent=0):
    course = shutil.copytree(course, folder / "course")
    return write(course, {"policy.yaml": f"weeks: {{1: {{viva_percent: {percent}}}}}"})


def seen_in(grader, code, call):
    """What each named probe saw, by its line and its text. None if the run cannot be asked about."""
    probed = Probed({"calc.py": StudentFile(code.encode())})
    selection = Selection(observe=(Experiment((call,), (("calc", "f"),)),))
    ((observation,),) = grader.each(lambda files: grader.grade(files, selection).observations, [probed.files])
    if not observation:
        return None
    values = {}
    for number, value in observation.seen:
        values.setdefault((probed.probes[number].line, probed.probes[number].text), []).append(value)
    return values


def test_a_value_that_changes_in_place_is_kept_as_it_was_on_each_pass(grader):
    code = "def f(n):\n    a = []\n    for i in range(n):\n        for j in range(i):\n            a.append(i / 3)\n"
    assert seen_in(grader, code, "f(3)")[5, "a"] == ["[1/3]", "[1/3, 2/3]", "[1/3, 2/3, 2/3]"]


def test_a_line_of_a_recursion_counts_when_it_finishes(grader):
    code = "def f(n):\n    r = n + f(n - 1) if n else 5\n    return r\n"
    assert seen_in(grader, code, "f(2)")[2, "r"] == ["5", "6", "8"]


def test_a_line_with_two_statements_is_not_named(grader):
    assert (2, "a") not in seen_in(grader, "def f(n):\n    a = n; a += 1\n    return a\n", "f(2)")


@pytest.mark.parametrize(
    "body",
    [
        "return [x for x in set(words)]",
        "return list(set(words))",
        "return [*set(words)]",
        "return set(words).pop()",
        "return max(set(words), key=len)",
        "a, b = set(words)",
        "return len(words) ** 0.5",
        "return [x for x in range(999)]",
        "while True:\n        try: words.sort()\n        except Exception: pass",
        "import os; os._exit(0)",
    ],
)
def test_a_run_that_cannot_be_followed_by_hand_is_not_used(grader, body):
    assert seen_in(grader, f"def f(words):\n    {body}\n", "f(['a', 'b'])") is None


def test_a_sorted_set_can_be_followed(grader):
    values = seen_in(grader, "def f(words):\n    a = sorted(set(words))\n", "f(['b', 'a'])")
    assert values[2, "a"] == ["['a', 'b']"]


def sheet_of(grader, code):
    (sheet,) = grader.each(
        lambda week: SheetMaker(week, grader.grade).sheet({"calc.py": code}, "s"), [grader.week]
    )
    return sheet


@pytest.mark.parametrize(
    "code",
    [
        "import random\n" + LOOP.replace("number * 2", "random.randrange(9)"),
        "CALLS = []\n" + LOOP.replace("seen = []", "seen = CALLS"),
        LOOP.replace("seen = []", "seen = [hash('a') % 7]"),
    ],
)
def test_code_whose_answers_depend_on_chance_or_on_earlier_calls_gets_a_reason(grader, code):
    sheet = sheet_of(grader, code.encode())
    assert sheet.why_none
    assert not sheet.questions


def test_code_that_is_one_pattern_is_asked_what_a_changed_pattern_gives(grader):
    code = b'import re\nRUN = r"[1-3]+|[4-5]+"\n'
    code += b'def score(numbers):\n    return re.findall(RUN, "".join(map(str, numbers)))'
    changed = {question.changed_line for question in sheet_of(grader, code).questions}
    assert changed & {'RUN = r"[1-3]|[4-5]+"', 'RUN = r"[1-3]+|[4-5]"'}


def test_a_week_with_no_plain_calls_gets_a_reason(grader):
    maker = SheetMaker(grader.week, lambda files, selection: Evidence())
    assert maker.sheet({"calc.py": LOOP.encode()}, "s").why_none == NO_CALLS


def test_the_excerpt_has_the_constants_and_classes_that_are_needed_and_nothing_else():
    files = {
        "a.py": b"from .b import K\nclass C:\n    'Text.'\n    step = 2\n"
        b"    def f(self):\n        return K\n    def g(self): ...",
        "b.py": b"J = 1\nOTHER = 2\nK = [J]\nK.append(3)\n",
    }
    lines = Excerpts({name: StudentFile(data) for name, data in files.items()}, "p", ()).needed([("a.py", 5)])
    assert lines == {("a.py", n) for n in (2, 4, 5, 6)} | {("b.py", n) for n in (1, 3, 4)}


def test_a_call_in_which_a_library_decides_what_is_compared_has_no_excerpt():
    source = StudentFile(
        b"class C:\n    def __lt__(self, other): ...\ndef f(x):\n    x.sort(key=cmp_to_key(f))"
    )
    excerpts = Excerpts({"a.py": source}, "p", ())
    assert excerpts.needed([("a.py", 2)]) is excerpts.needed([("a.py", 3)]) is None


def test_each_student_gets_other_calls_and_none_gets_a_public_tests_own():
    inputs = CallMaker([(Step("p", "f", (["ab", "<s>", "ba"],)),)])
    one, other = ({call.lines[0] for call in inputs.calls(Random(seed))} for seed in "12")
    assert len(one) > 5
    assert not one & other
    assert "f(['ab', '<s>', 'ba'])" not in one | other
    assert {marker for call in one for marker in re.findall("<.>", call)} == {"<s>"}


def test_loops_comprehensions_recursion_groups_and_notebooks_get_questions_and_a_loop_a_reason(drawn):
    course, vivas = drawn
    assert {each for each, sheet in vivas.sheets.items() if len(sheet.questions) >= 3} == {
        *("ann", "bob", "cyd", "eve", "fay", "hal")
    }
    assert vivas.sheets["dee"].why_none == NOTHING_RUNS
    assert vivas.without_code == ["gus"]
    assert vivas.sheets["ann"].parts != vivas.sheets["fay"].parts
    assert not (course / "sheets/dee.html").exists()


def test_the_printed_code_alone_gives_the_answer_for_a_changed_line(drawn):
    checked = 0
    for sheet in drawn[1].sheets.values():
        for part in sheet.parts:
            for question in (each for each in part.questions if each.changed_line):
                lines, space = dict(sheet.code[0].lines), {}
                number = int(re.search(r"line (\d+)", question.text)[1])
                lines[number] = re.match(" *", lines[number])[0] + question.changed_line
                exec("\n".join(lines.values()), space)
                assert repr(eval(part.call[0], space)) == question.answer
                checked += 1
    assert checked >= 4


def test_a_sheet_has_no_answer_and_nothing_hidden(drawn):
    course, vivas = drawn
    page, key = ((course / "sheets" / name).read_text() for name in ("ann.html", "key.html"))
    assert "LEAST = 2" in page
    for absent in ("secret_name", "771", "A docstring", "A comment", "<script>"):
        assert absent not in page
    for question in vivas.sheets["ann"].questions:
        assert f"<b>{question.answer}</b>" in key
    blank = vivas.sheets["ann"].model_copy(deep=True)
    for question in blank.questions:
        question.answer = ""
    assert page == sheet_page("Sums", "ann", blank)


@pytest.mark.slow
def test_a_sample_repeats_and_grows_and_its_sheets_are_the_same_bytes(graded, drawn, tmp_path):
    course, out = shutil.copytree(graded, tmp_path / "course"), tmp_path / "out"
    two = autograder.viva(1, out, sample=2, course=course).sheets
    assert len(two) == 2
    assert autograder.viva(1, out, sample=2, course=course).sheets == two
    assert len(autograder.viva(1, out, sample=3, course=course).sheets) == 3
    run("viva", "1", "--out", out, "--course", course, expect=0)
    pages = [
        {file.name: file.read_bytes() for file in each.glob("*.html")} for each in (out, drawn[0] / "sheets")
    ]
    assert pages[0] == pages[1]
    with pytest.raises(autograder.InputError, match="gus"):
        autograder.viva(1, out, students=["gus"], course=course)


def desk_client(course):
    desk = Desk(1, course)
    client = make_app(desk, "token").test_client()
    client.environ_base["HTTP_HOST"] = "127.0.0.1"
    client.get("/?token=token")
    return desk, client


def record(desk, client, student, **fields):
    address = f"/{WEEK}/viva/{desk.view(WEEK).key_of[student]}"
    form = client.get(address).text.partition('aria-label="Viva"')[2]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return client.post(address, data=hidden | {"who": "Tam"} | fields)


def grade_of(desk, student):
    view = desk.view(WEEK)
    return view.row(view.key_of[student]).grade


ONE_WRONG = {"answer0": "right", "answer1": "wrong", "answer2": "right", "answer3": "right"}


def test_a_viva_does_not_count_by_default(drawn, tmp_path):
    desk, client = desk_client(copy(drawn[0], tmp_path))
    assert record(desk, client, "ann", **ONE_WRONG).status_code == 303
    assert grade_of(desk, "ann").score == grade_of(desk, "eve").score == 100
    assert "3 of 4 right" in client.get(f"/{WEEK}/viva").text


def test_a_viva_that_counts_holds_the_grade_then_changes_it_and_can_be_undone(drawn, tmp_path):
    course = copy(drawn[0], tmp_path, 20)
    desk, client = desk_client(course)
    assert grade_of(desk, "ann").score is None
    assert grade_of(desk, "dee").score == 0  # there were no questions to wait for
    assert record(desk, client, "ann", answer0="right").status_code == 400
    assert record(desk, client, "ann", **ONE_WRONG, sheet="0").status_code == 409
    assert record(desk, client, "ann", **ONE_WRONG).status_code == 303
    assert grade_of(desk, "ann").score == 95
    assert "3 of 4 answers" in " ".join(grade_of(desk, "ann").said("note"))
    assert grade_of(desk, "fay").score is None  # a viva is each member's own
    assert "95" in [row["score"] for row in rows_of(course / "results" / WEEK / "grades.csv")]
    assert "Viva: 3 of 4 right" in client.get(f"/{WEEK}/history").text
    desk.undo(WEEK, desk.log(WEEK).latest(1)[0].action, "Tam")
    assert grade_of(desk, "ann").score is None
    assert record(desk, client, "ann", excused="").status_code == 303
    assert grade_of(desk, "ann").score == 100


def redraw(desk, student):
    view = desk.view(WEEK)
    sheet = StudentsViva(view, view.row(view.key_of["bob"])).sheet
    desk.marking(WEEK, "Tam").draw_for_viva({student: sheet})


def test_a_result_counts_only_for_the_questions_that_were_answered(drawn, tmp_path):
    desk, client = desk_client(copy(drawn[0], tmp_path, 20))
    redraw(desk, "ann")
    second_draw = desk.log(WEEK).latest(1)[0].action
    record(desk, client, "ann", **ONE_WRONG)
    assert grade_of(desk, "ann").score == 95
    desk.undo(WEEK, second_draw, "Tam")
    assert grade_of(desk, "ann").score is None
    assert "3 of 4 right" not in client.get(f"/{WEEK}/viva").text
    redraw(desk, "ann")
    assert grade_of(desk, "ann").score == 95


def test_a_refused_form_keeps_its_verdicts_only_if_the_questions_are_the_same(drawn, tmp_path):
    desk, client = desk_client(copy(drawn[0], tmp_path))
    same = record(desk, client, "ann", answer0="right").text
    assert "required checked" in same and "still in the form" in same
    changed = record(desk, client, "ann", **ONE_WRONG, sheet="0").text
    assert "required checked" not in changed and "still in the form" not in changed


@pytest.mark.slow
def test_a_new_hand_in_marks_the_old_sheet_and_its_replacement_is_named(drawn, graded, tmp_path):
    course = copy(drawn[0], tmp_path)
    assert drawn[1].replaced == []
    write(tmp_path, {"again/eve/calc.py": LOOP.replace("total", "result")})
    autograder.forget(1, source=graded.parent / "class", course=course)
    autograder.grade(1, tmp_path / "again", course=course, jobs=1)
    assert "no longer counts" in desk_client(course)[1].get(f"/{WEEK}/viva").text
    assert autograder.viva(1, tmp_path / "out", course=course, jobs=1).replaced == ["eve"]


def test_a_student_who_was_not_drawn_keeps_their_points(graded, tmp_path):
    assert grade_of(Desk(1, copy(graded, tmp_path, 20)), "ann").score == 100


def test_on_the_server_only_the_staff_see_the_key(drawn, tmp_path):
    shutil.copytree(drawn[0], tmp_path / "course")
    site = served_course(tmp_path, changes=COURSE | {"policy.yaml": "timezone: UTC"})
    address = f"/desk/{WEEK}/viva/{Desk(1, site.course).view(WEEK).key_of['ann']}"
    assert "Key:" in site.browser("tam").get(address).text
    for who in ("ann", None):
        assert site.browser(who).get(address).status_code in (401, 403, 404)
        assert site.browser(who).post(address, data=ONE_WRONG).status_code in (401, 403, 404)


@pytest.mark.slow
def test_the_fullest_sheet_prints_on_one_page():
    text = (
        f"What does `{'x' * 70}` on line 100 of a_long_name.py give each time that it is evaluated? List all."
    )
    long, changed = (
        VivaQuestion(text=text, answer=""),
        VivaQuestion(text="x " * 50, answer="", changed_line="x" * 100),
    )
    call = ["obj = " + "x" * 90, "obj.f(1)"]
    sheet = VivaSheet(
        code=[Listing(file="a.py", lines=[(n, "x" * 103) for n in range(100, 99 + MOST_ROWS)])],
        parts=[Part(call=call, questions=each, steps=1) for each in ([long, changed], [changed], [long])],
    )
    with chromium() as browser, open_page(browser) as page:
        page.set_content(sheet_page("A week with a title", "0042 (Sample One)", sheet))
        assert accessibility_problems(page) == []
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
