"""`grade`, end to end, on a course that has nothing to do with tokenizers."""

import csv

import pytest
from support import (
    COURSE,
    MANIFEST,
    RIGHT,
    failures,
    grade,
    make_course,
    results_in,
    run,
    scores,
    with_add,
    write,
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grade")
    write(folder / "class", {"single.file.py": RIGHT})
    submissions = {
        "right": RIGHT,
        "untouched": COURSE["assignments/week01_sums/calc.py"],
        "multiplies": with_add("return a * b"),
        "inclusive": RIGHT.replace("range(limit)", "range(limit + 1)"),
        "absent": {"essay.txt": "No code."},
        "=1+1": with_add("return '<script>alert(1)</script>'"),
    }
    return folder / "out", grade(folder, submissions)


def test_right_code_gets_full_marks(graded):
    result = graded[1]["right"]
    assert (result["format"], result["assignment"], result["status"]) == (1, "week01_sums", "graded")
    assert (result["score"], result["max_score"], result["notes"]) == (100, 100, [])


def test_a_student_is_named_by_the_entry_without_its_extension(graded):
    assert graded[1]["single.file"]["score"] == 100


def test_the_stub_scores_nothing_and_is_called_unwritten(graded):
    assert graded[1]["untouched"]["score"] == 0
    assert {test["outcome"] for test in failures(graded[1]["untouched"])} == {"unwritten"}


def test_functions_share_an_exercise_and_scores_round_down(graded):
    assert scores(graded[1]["multiplies"]) == {"add": 16.66, "evens": 30, "tally": 20}


def test_cases_share_their_function(graded):
    assert scores(graded[1]["inclusive"]) == {"add": 50, "evens": 20, "tally": 20}


def test_public_and_hidden_files_of_one_name_both_run(graded):
    tests = graded[1]["multiplies"]["exercises"][0]["tests"]
    same_name = [(test["hidden"], test["outcome"]) for test in tests if test["id"].endswith("small_numbers")]
    assert same_name == [(False, "passed"), (True, "failed")]


def test_missing_work_has_no_score(graded):
    out, results = graded
    assert (results["absent"]["status"], results["absent"]["score"]) == ("missing", None)
    rows = {row["student"]: row for row in csv.DictReader((out / "grades.csv").read_text().splitlines())}
    assert (rows["absent"]["score"], rows["multiplies"]["score"], rows["multiplies"]["add"]) == (
        "",
        "66.66",
        "16.66",
    )
    assert "'=1+1" in rows


def test_a_result_says_what_produced_it(graded):
    made = graded[1]["right"]["produced_by"]
    assert made["submission"] == graded[1]["single.file"]["produced_by"]["submission"]
    assert made["submission"] != graded[1]["multiplies"]["produced_by"]["submission"]
    assert made["seed"] == 424242424 and made["confined"] and "hypothesis" in made["versions"]


def test_pages_show_student_text_as_text_and_no_hidden_source(graded):
    page = (graded[0] / "feedback" / "=1+1.html").read_text()
    assert "&lt;script&gt;alert(1)" in page and "<script>alert" not in page
    assert "add(-7001, 3)" in page and "a secret of the source" not in page and "424242424" not in page
    assert 'href="feedback/%3D1%2B1.html"' in (graded[0] / "report.html").read_text()


def test_one_takes_the_source_as_a_submission(tmp_path):
    write(tmp_path, {"mine/calc.py": RIGHT})
    run("grade", "calc", "../mine", "--out", "../out", "--one", cwd=make_course(tmp_path), expect=0)
    assert results_in(tmp_path / "out")["mine"]["score"] == 100


@pytest.mark.parametrize(
    "week, source, words",
    [
        ("7", "class", "The weeks are: week01_sums"),
        ("1", "nowhere", "does not exist"),
        ("1", "empty", "no submissions"),
    ],
)
def test_bad_usage_gets_one_message(tmp_path, week, source, words):
    write(tmp_path, {"class/a/calc.py": RIGHT, "empty/.keep": ""})
    done = run(
        "grade", week, source, "--out", "out", "--course", make_course(tmp_path), cwd=tmp_path, expect=2
    )
    assert words in done.stderr


def test_a_week_that_its_reference_fails_is_not_graded(tmp_path):
    course = make_course(tmp_path, {"solutions/week01_sums/calc.py": with_add("return a * b")})
    write(tmp_path, {"class/a/calc.py": RIGHT})
    done = run("grade", "1", "class", "--out", "out", "--course", course, cwd=tmp_path, expect=2)
    assert "the reference fails hidden test_add.py::test_small_numbers" in done.stderr
    assert not results_in(tmp_path / "out")


def test_an_exercise_may_have_its_own_time_limit(tmp_path):
    manifest = MANIFEST.replace("time_limit: 1", "time_limit: 0.5").replace(
        "id: evens,", "id: evens, time_limit: 60,"
    )
    course = make_course(tmp_path, {"assignments/week01_sums/assignment.yaml": manifest})
    sleepy = "from time import sleep\n" + with_add("sleep(1.5 * (a == b == 2))\nreturn a + b")
    sleepy = sleepy.replace("    return [n", "    sleep(1.5 * (limit == 1))\n    return [n")
    assert scores(grade(tmp_path, {"a": sleepy}, course=course)["a"]) == {
        "add": 33.33,
        "evens": 30,
        "tally": 20,
    }


def test_a_speed_test_is_limited_to_a_multiple_of_the_reference(tmp_path):
    speed = """
        import pytest
        from calc import add

        @pytest.mark.speed(times=5)
        def test_quick():
            assert add(123456, 1) == 123457
        """
    manifest = (
        MANIFEST.replace("time_limit: 1", "time_limit: 60")
        + "  - {id: speed, points: 5, tests: test_speed.py}\n"
    )
    changes = {
        "solutions/week01_sums/tests/test_speed.py": speed,
        "assignments/week01_sums/assignment.yaml": manifest,
    }
    slow = with_add("if a == 123456:\n    sum(range(10**8))\nreturn a + b")
    results = grade(tmp_path, {"right": RIGHT, "slow": slow}, course=make_course(tmp_path, changes))
    assert (results["right"]["score"], results["slow"]["score"]) == (105, 100)
    assert "5 times as long" in failures(results["slow"])[0]["message"]
