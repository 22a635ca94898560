"""`check`, `hint` and `submit`, run from a release's own copy of the framework."""

import compileall
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import RIGHT, make_course, run, with_add, write

CALC = "week01_sums/calc.py"
# What a student on Windows does not have.
NOT_UNIX = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["resource", "pwd", "grp"]))
for name in ("fork", "killpg", "setsid", "geteuid"):
    delattr(os, name)
del signal.alarm, signal.setitimer, signal.SIGALRM
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    run("release", folder / "students", cwd=make_course(folder), expect=0)
    compileall.compile_dir(folder / "students/.tokengrade", quiet=1)  # or each copy would compile it again
    return write(folder / "students", {".tokengrade/sitecustomize.py": NOT_UNIX})


@pytest.fixture
def repository(released, tmp_path):
    return Path(shutil.copytree(released, tmp_path / "é s"))


def settings(repository, **more):
    return {"PYTHONPATH": str(repository / ".tokengrade"), "COLUMNS": "80"} | more


def student(repository, *arguments, expect, code=None, inside="", **more):
    if code:
        write(repository, {CALC: code})
    return run(*arguments, cwd=repository / inside, env=settings(repository, **more), expect=expect)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, code, status",
    [
        ("untouched", None, 1),
        ("right", RIGHT, 0),
        ("wrong", with_add("return str(a + b) + '\\u200b'"), 1),
        ("broken", with_add("return a +"), 1),
        ("noisy", with_add("print(a)\nreturn a + b") + "input()\n", 0),
        ("looping", with_add("while a:\n    b += 1"), 1),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_golden_output(repository, name, code, status):
    output, golden = (
        student(repository, "check", expect=status, code=code).stdout,
        Path(__file__).with_name("golden") / f"{name}.txt",
    )
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(output)
    assert output == golden.read_text()


def test_the_public_score_is_the_part_of_the_grade_that_public_tests_give(repository):
    (week,) = json.loads(student(repository, "check", "--json", expect=0, code=RIGHT).stdout)["weeks"]
    assert (week["score"], week["max_score"], week["hidden_points"]) == (66.66, 66.66, 33.34)


@pytest.mark.parametrize("arguments, inside", [(["calc", "evens"], ""), (["evens"], "week01_sums/tests")])
def test_one_exercise_decides_the_exit_status_alone(repository, arguments, inside):
    output = student(
        repository, "check", *arguments, expect=0, code=with_add("return 0"), inside=inside
    ).stdout
    assert "evens" in output and "add" not in output


def test_bad_usage_names_the_choices(repository, tmp_path):
    assert "It has: add, evens, tally" in student(repository, "check", "1", "ad", expect=2).stderr
    assert "not in a course repository" in run("check", "3", cwd=tmp_path, expect=2).stderr
    (repository / CALC).unlink()
    assert "git restore" in student(repository, "check", "1", expect=2).stderr


@pytest.mark.parametrize(
    "console",
    [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}],
    ids=["cp1252", "C"],
)
def test_a_poor_narrow_console_and_windows_files(repository, console):
    code = with_add("print('你')\nreturn '你'").replace("\n", "\r\n").encode("utf-8-sig")
    output = student(repository, "check", expect=1, code=code, **console, COLUMNS="36").stdout
    assert output.isascii() and "\\u4f60" in output and "X  add" in output
    assert max(map(len, output.partition("First failure")[0].splitlines())) <= 36


@pytest.mark.parametrize("environment, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_unless_refused(repository, environment, coloured):
    ours, theirs = os.openpty()
    env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | settings(
        repository, TERM="xterm", **environment
    )
    subprocess.run(
        [sys.executable, "-m", "autograder", "hint", "1", "add"],
        cwd=repository,
        env=env,
        stdout=theirs,
        check=True,
    )
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


def test_the_graders_import_rules_apply(repository):
    assert (
        "yaml is not an allowed import"
        in student(repository, "check", expect=1, code=with_add("import yaml")).stdout
    )


def test_watch_checks_again_on_save(repository):
    command = [sys.executable, "-m", "autograder", "check", "1", "add", "--watch", "--json"]
    with subprocess.Popen(
        command, cwd=repository, env=os.environ | settings(repository), stdout=subprocess.PIPE
    ) as watcher:
        try:
            assert not json.loads(watcher.stdout.readline())["passed"]
            write(repository, {CALC: RIGHT})
            assert any(json.loads(watcher.stdout.readline())["passed"] for _ in range(2))
            test = repository / "week01_sums/tests/test_add.py"
            test.write_text(test.read_text().replace("== 4", "== 5"))
            assert not all(json.loads(watcher.stdout.readline())["passed"] for _ in range(3))
        finally:
            watcher.kill()


def test_the_debugger_stops_in_the_students_own_code(repository):
    write(repository, {CALC: with_add("breakpoint()\nreturn a // 0")})
    command = [sys.executable, "-m", "pytest", "-k", "small_numbers", "--pdb"]
    done = subprocess.run(
        command,
        cwd=repository / "week01_sums",
        input="p a * 111\nc\np b * 333\nc\n",
        capture_output=True,
        text=True,
    )
    assert "222" in done.stdout and "666" in done.stdout


def test_hints_come_one_step_a_call(repository):
    first, second, third = (student(repository, "hint", expect=0).stdout for _ in range(3))
    assert "number line" in first and "plus sign" not in first
    assert "hint 2 of 2" in second and "number line" not in second
    assert "every hint" in third and "number line" in third and "plus sign" in third


def test_submit_packs_the_code_alone_and_warns_of_what_is_unwritten(repository):
    stub = (repository / CALC).read_text()
    code = "from helper import plus\n" + stub.replace("raise NotImplementedError", "return plus(a, b)", 1)
    write(repository / "week01_sums", {"helper.py": "plus = int.__add__", "scratch.py": "", "notes.txt": ""})
    output = student(repository, "submit", "1", expect=0, code=code).stdout
    assert re.findall(r"(\S+) \(calc.py", output) == ["evens", "Tally.count"]
    assert zipfile.ZipFile(repository / "week01_sums.zip").namelist() == ["calc.py", "helper.py"]


def test_student_text_is_no_workflow_command_and_no_markup(repository):
    text = "\\n::error::forged\\n ##[warning]forged\\n```\\n# Big\\x00\\x1b[0K</failure>"
    code = with_add(f"print('{text}', flush=True)\nraise ValueError('{text}')")
    summary = repository / "summary.md"
    output = student(
        repository, "check", "--ci", "--junit", "j.xml", expect=1, code=code, GITHUB_STEP_SUMMARY=str(summary)
    ).stdout
    token = re.match(r"::stop-commands::(\w{32})\n", output)[1]
    (annotation,) = output.partition(f"\n::{token}::\n")[2].splitlines()
    assert (
        annotation.startswith("::error file=week01_sums/calc.py,line=6,title=add::")
        and "##[" not in annotation
    )
    from markdown_it import MarkdownIt

    page = MarkdownIt().enable("table").render(summary.read_text())
    assert "<table>" in page and "# Big" in page and "<h1>" not in page
    assert "forged" in ElementTree.parse(repository / "j.xml").find(".//failure").text
