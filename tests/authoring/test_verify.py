"""Each check of `verify` rejects a course that deserves it."""

import pytest
from support import COURSE, MANIFEST, REFERENCE, RIGHT, make_course, run, with_add

from autograder.errors import InputError
from autograder.staff.authoring.stubs import stub_of

PUBLIC, PRIVATE = "assignments/week01_sums", "solutions/week01_sums"


def extra_test(body):
    return {f"{PRIVATE}/tests/test_evens.py": f"import calc, pytest\n{body}\n"}


def test_a_sound_course_passes(tmp_path):
    assert "ok" in run("verify", cwd=make_course(tmp_path), expect=0).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes, phrases",
    [
        (
            {
                f"{PUBLIC}/calc.py": COURSE[f"{PUBLIC}/calc.py"] + "# edited\n",
                f"{PRIVATE}/tests/__init__.py": "",
                f"{PRIVATE}/conftest.py": "",
                f"{PRIVATE}/tests/test_stray.py": "def test_stray(): pass",
                f"{PUBLIC}/assignment.yaml": MANIFEST + "  - {id: twice, points: 1, tests: '*counts'}\n"
                "  - {id: idle, points: 1, tests: test_none.py}\n",
            },
            [
                "stubs are out of date",
                "tests/__init__.py must be removed",
                "week01_sums/conftest.py is not read wherever tests run",
                "test_stray must be in exactly one exercise, and is in none",
                "test_counts must be in exactly one exercise, and is in tally and twice",
                "exercise idle has no test",
            ],
        ),
        (
            {
                f"{PRIVATE}/calc.py": None,
                f"{PRIVATE}/calc/__init__.py": "from calc.core import *\n",
                f"{PRIVATE}/calc/core.py": REFERENCE.replace("a + b", "a - b"),
                f"{PRIVATE}/tests/oracle.py": "",
                f"{PUBLIC}/tests/test_more.py": "import oracle\ndef test_a(): pass\ndef test_a(): pass",
            },
            [
                "use a relative import",
                "the reference fails public test_add.py",
                "students do not have",
                "test_a twice",
            ],
        ),
        (
            extra_test(
                "def test_free(): assert calc.Tally().total == 0\n@pytest.mark.skip\ndef test_later(): pass"
            )
            | {
                f"{PRIVATE}/variants/bad/calc.py": with_add("return 4"),
                f"{PRIVATE}/lazy/diligent/calc.py": RIGHT,
            },
            [
                "the untouched stub passes hidden test_evens.py::test_free",
                "test_later is skipped",
                "the variant bad fails hidden test_add.py",
                "the lazy answer diligent earns 100",
            ],
        ),
        (
            extra_test("def test_source(): assert calc.add.__code__\nNEVER = undefined_name"),
            ["test_source\n    This test reads __code__", "undefined_name"],
        ),
        ({f"{PRIVATE}/tests/test_evens.py": "def test_broken(:"}, ["test_evens.py", "SyntaxError"]),
        ({f"{PRIVATE}/calc.py": None}, ["has no reference solution"]),
    ],
    ids=["layout", "reference", "samples", "boundary", "unreadable", "no-reference"],
)
def test_an_unsound_course_fails_with_the_reasons(tmp_path, changes, phrases):
    text = run("verify", "1", "--quick", cwd=make_course(tmp_path, changes), expect=1).stdout
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def test_fix_writes_the_stubs(tmp_path):
    course = make_course(tmp_path, {f"{PUBLIC}/calc.py": None})
    run("verify", "--fix", "--quick", cwd=course, expect=0)
    assert (course / PUBLIC / "calc.py").read_text() == COURSE[f"{PUBLIC}/calc.py"]


def test_helpers_outside_functions_vanish_from_a_stub():
    source = "import re\n\n### BEGIN SOLUTION\nX = 1\n### END SOLUTION\n\n\nclass A:\n"
    source += "    # BEGIN SOLUTION\n    def _help(self):\n        return 1\n    # END SOLUTION\n"
    assert stub_of("a.py", source) == "import re\n\n\nclass A:\n    pass\n"


@pytest.mark.parametrize("source", ["### BEGIN SOLUTION\nx = 1\n", "x = 1\n### END SOLUTION\n"])
def test_an_unpaired_marker_is_an_error_and_never_a_leak(source):
    with pytest.raises(InputError, match=r"a\.py, line \d"):
        stub_of("a.py", source)


@pytest.mark.slow
def test_new_adds_a_week_that_verifies_and_never_overwrites(tmp_path):
    course = make_course(tmp_path)
    run("new", "week02_runs", cwd=course, expect=0)
    assert "2/2" in run("verify", "runs", cwd=course, expect=0).stdout
    assert "exists already" in run("new", "week02_runs", cwd=course, expect=2).stderr


def test_new_leaves_the_installed_course_alone(tmp_path):
    assert "autograder init" in run("new", "week09_x", cwd=tmp_path, expect=2).stderr


def test_init_copies_the_course_with_a_seed_of_its_own(tmp_path):
    for name in "ab":
        run("init", tmp_path / name, expect=0)
    assert (tmp_path / "a/solutions/week03_bpe/mistakes.yaml").exists()
    assert (tmp_path / "a/solutions/grading.yaml").read_text() != (
        tmp_path / "b/solutions/grading.yaml"
    ).read_text()
    assert "not empty" in run("init", tmp_path / "a", expect=2).stderr
