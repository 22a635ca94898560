"""A small course about arithmetic, and ways to run the real command on it."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from textwrap import dedent

import pytest
from preloaded import servers

ROOT = Path(__file__).parents[1]

REFERENCE = '''\
"""Arithmetic."""


def add(a, b):
    ### BEGIN SOLUTION
    return a + b
    ### END SOLUTION


def evens(limit):
    ### BEGIN SOLUTION
    return [number for number in range(limit) if number % 2 == 0]
    ### END SOLUTION


class Tally:
    def __init__(self):
        self.total = 0

    def count(self, amount):
        ### BEGIN SOLUTION
        self.total += amount
        return self.total
        ### END SOLUTION
'''
RIGHT = "".join(line for line in REFERENCE.splitlines(keepends=True) if "SOLUTION" not in line)

MANIFEST = """\
title: Sums
package: calc
time_limit: 1
memory_mb: 256
allowed_imports: []
exercises:
  - {id: add, points: 50, tests: ["test_add.py::*"], hints: [Think of a number line., Use the plus sign.]}
  - {id: evens, points: 30, tests: ["test_evens.py::*"]}
  - {id: tally, points: 20, tests: ["test_tally.py::*"]}
"""

COURSE = {
    "assignments/course.yaml": "title: Arithmetic\n",
    "assignments/week01_sums/assignment.yaml": MANIFEST,
    "assignments/week01_sums/calc.py": "".join(
        line[: line.index("#")] + "raise NotImplementedError\n" if "BEGIN" in line else line
        for line in REFERENCE.splitlines(keepends=True)
        if not any(part in line for part in ("return", "+=", "END"))
    ),
    "assignments/week01_sums/tests/test_add.py": '''
        from calc import add

        def test_small_numbers():
            """Two and two make four."""
            assert add(2, 2) == 4
        ''',
    "assignments/week01_sums/tests/test_evens.py": """
        import pytest
        from calc import add, evens

        @pytest.mark.parametrize("limit, expected", [(1, [0]), (4, [0, 2]), (5, [0, 2, 4])])
        def test_stops_before_the_limit(limit, expected):
            assert list(evens(limit)) == expected
        """,
    "assignments/week01_sums/tests/test_tally.py": """
        import pytest
        from calc import Tally

        SHARED = Tally()

        @pytest.fixture(scope="session")
        def tally():
            return Tally()

        def test_counts(tally):
            assert tally.count(2) == 2

        def test_counts_on_a_module_level_object():
            assert SHARED.count(3) == 3
        """,
    "solutions/grading.yaml": "seed: 424242424\n",
    "solutions/week01_sums/calc.py": REFERENCE,
    "solutions/week01_sums/tests/test_add.py": '''
        from calc import add
        from hypothesis import given, strategies as st

        def test_small_numbers():
            """Negative numbers add up too."""
            assert add(-7001, 3) == -6998  # a secret of the source

        @given(st.integers(), st.integers())
        def test_any_numbers(a, b):
            """Any two numbers add up."""
            assert add(a, b) == a + b
        ''',
}


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        if content is None:
            path.unlink(missing_ok=True)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
    return folder


def make_course(folder, changes=None):
    return write(folder / "course", COURSE | (changes or {}))


def copy_of_real_course(folder):
    """`grade` keeps its record in the course, so a test must not grade in the checkout."""
    for name in ("assignments", "solutions"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def run(*arguments, cwd=None, env=None, expect=None):
    """Run the `autograder` command in a process of its own."""
    done = servers.run(list(map(str, arguments)), cwd, os.environ | (env or {}))
    done.text = done.stdout + done.stderr
    assert "Traceback (most recent" not in done.text, done.text
    assert expect is None or done.returncode == expect, done.text
    return done


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def results_in(out):
    return {file.stem: json.loads(file.read_bytes()) for file in (out / "results").glob("*.json")}


def grade(folder, submissions, *options, course=None, week="1", module="calc.py", **how):
    """Grade {student: the module's source, or {path: content}} with the real command."""
    for student, files in submissions.items():
        write(folder / "class" / student, files if isinstance(files, dict) else {module: files})
    course = course or make_course(folder)
    run(
        "grade",
        week,
        folder / "class",
        "--out",
        folder / "out",
        "--course",
        course,
        "--jobs=1",  # a second job would cost more than it saves here; `options` may still ask for one
        *options,
        expect=0,
        **how,
    )
    return results_in(folder / "out")


def scores(result):
    return {exercise["id"]: exercise["score"] for exercise in result["exercises"]}


def failures(result):
    return [
        test for exercise in result["exercises"] for test in exercise["tests"] if test["outcome"] != "passed"
    ]


def with_add(body):
    """The right solution, with this as the body of `add`. The body starts on line 5."""
    return RIGHT.replace("return a + b", dedent(body).strip("\n").replace("\n", "\n    "))


def unavailable(reason):
    if os.environ.get("TOKENGRADE_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these that runs, in `.cache/tools` (see `.ci/tools`) or on the PATH."""
    for folder in (ROOT / ".cache/tools/bin", *os.get_exec_path()):
        for path in (Path(folder, name) for name in names):
            if (
                os.access(path, os.X_OK)
                and subprocess.run([path, "--version"], capture_output=True).returncode == 0
            ):
                return str(path)
    return unavailable(f"{names[0]} is not installed: `.ci/tools` installs it")


def git(folder, *arguments):
    settings = [
        "-c",
        "user.name=Sample",
        "-c",
        "user.email=sample@example.org",
        "-c",
        "init.defaultBranch=main",
    ]
    return subprocess.run(
        ["git", *settings, *map(str, arguments)], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Work")


def call(*command, cwd, env=None, expect=0):
    """Run another program, without this one's Python settings."""
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "PYTEST", "GITHUB"))
    }
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=clean | (env or {}), capture_output=True, text=True
    )
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def rows_of(path, **dialect):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def filled(notebook, code=None, **answers):
    """A released notebook with `code` in its code cell, and answers to its questions."""
    data = json.loads(notebook.read_bytes())
    for cell in data["cells"]:
        kind, _, name = cell["id"].partition("-")
        if kind == "code" and code:
            cell["source"] = code
        elif kind == "answer" and name in answers:
            cell["source"] = f"{''.join(cell['source']).partition('*Write')[0]}{answers[name]}"
    return data


RECORDER = """
import os
import shutil
def pytest_runtest_logreport(report):
    with open(os.environ["VERDICTS"], "a") as file:
        print(report.nodeid.removeprefix("tests/"), report.outcome, sep="\\t", file=file)
"""


def in_one_process(folder, files):
    """Whether each test passes under plain pytest."""
    write(folder, files | {"recorder.py": RECORDER, "pytest.ini": ""})
    options = ["-precorder", "-pautograder.testing.plugin", "--tb=no", "--disable-plugin-autoload", "tests"]
    environment = os.environ | {"VERDICTS": str(folder / "verdicts")}
    subprocess.run(
        [sys.executable, "-m", "pytest", *options], cwd=folder, env=environment, capture_output=True
    )
    verdicts = {}
    for name, outcome in (line.split("\t") for line in (folder / "verdicts").read_text().splitlines()):
        verdicts[name] = verdicts.get(name, True) and outcome == "passed"
    return verdicts


def verdicts_of(result):
    return {test["id"]: test["outcome"] == "passed" for each in result["exercises"] for test in each["tests"]}
