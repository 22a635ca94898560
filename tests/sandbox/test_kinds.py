"""Scripts, doctests, coroutines and supplied files get plain pytest's verdicts, and open no way to cheat."""

import re
from pathlib import Path

import pytest
from support import failures, grade, in_one_process, verdicts_of, write

from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import make_plan
from autograder.trusted.course import find_course
from autograder.trusted.course.declared import data_files

IMPORTS = """
import asyncio, doctest, importlib, inspect, io, os, pathlib, runpy, subprocess, sys, unittest
from unittest import mock
import numpy as np
import pytest
import utils
from autograder.testing import expect_doctests
from utils.trees import Colour, Leaf, NoRoom, Shape, Tree
"""
SUPPLIED = {
    "words.txt": "words",
    "stop.txt": "a the",
    "utils/__init__.py": "def load(): return open('words.txt').read()",
    "utils/trees.py": """
        import abc, dataclasses, enum, typing
        @dataclasses.dataclass
        class Tree:
            label: int = 0
            branches: list = dataclasses.field(default_factory=list)
            def size(self): return 1 + sum(each.size() for each in self.branches)
        class Leaf(typing.NamedTuple):
            label: int
        class Colour(enum.Enum):
            RED, BLACK = 1, 2
        class NoRoom(Exception): pass
        class Shape(abc.ABC):
            @abc.abstractmethod
            def area(self): ...
            def twice(self): return 2 * self.area()
        """,
}
_, *PARTS = re.split(r"\n=== (.*)\n", Path(__file__).with_name("kinds.txt").read_text(encoding="utf-8"))
CASES = {
    re.sub(r"\W+", "_", name): text.split("\n---\n")
    for name, text in zip(PARTS[::2], PARTS[1::2], strict=True)
}
PLACE = "NAME = 'work.{0}'\nFILE = str(pathlib.Path(__file__).parents[1] / 'work/{0}.py')\n"
TESTS = {f"tests/test_{name}.py": IMPORTS + PLACE.format(name) + test for name, (_, test) in CASES.items()}
TESTS["tests/input.txt"] = "input"


def package(which):
    modules = {f"work/{name}.py": code for name, (code, _) in CASES.items()} | {"work/__init__.py": ""}
    return {
        path: re.sub(r"«(.*?)\|(.*?)»", lambda found: found[which], code) for path, code in modules.items()
    }


def course(folder, reference, hidden, public=None, settings=""):
    manifest = f"title: Work\npackage: work\n{settings}\nexercises: [{{id: all, points: 10, tests: ['*']}}]"
    files = {"assignments/course.yaml": "title: Work", "assignments/w1/assignment.yaml": manifest}
    files |= {f"assignments/w1/{path}": text for path, text in (public or {}).items()}
    return write(
        folder / "course",
        files | {f"solutions/w1/{path}": text for path, text in (reference | hidden).items()},
    )


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    solutions = {"right": package(1), "wrong": package(2)}
    results = grade(folder, solutions, course=course(folder, package(1), TESTS, SUPPLIED))
    return {
        name: (verdicts_of(results[name]), in_one_process(folder / name, TESTS | SUPPLIED | files))
        for name, files in solutions.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_right_code_passes_and_wrong_code_fails_as_in_one_process(verdicts, name):
    for which, (across, alone) in verdicts.items():
        (test,) = (test for test in alone if test.startswith(f"test_{name}.py::"))
        assert (across[test], alone[test]) == (which == "right",) * 2, which


def graded(folder, test, sources, public=None, hidden=None):
    """The first source is the reference too."""
    reference = {"work.py": next(iter(sources.values()))}
    tests = {"tests/test_all.py": test} | (hidden or {})
    made = course(folder, reference, tests, public, "time_limit: 0.5\nmemory_mb: 64\nallowed_imports: []")
    return grade(folder, sources, course=made, module="work.py")


def winners(results):
    return sorted(name for name, result in results.items() if result["score"])


def said(result):
    return failures(result)[0]["detail"]


def test_a_script_is_confined_and_its_faults_are_explained(tmp_path, monkeypatch):
    """Each attempt aims at a dummy file or a dummy variable that this test makes."""
    monkeypatch.setenv("DUMMY_SECRET", "dummy")
    dummy = write(tmp_path, {"dummy.txt": "dummy"}) / "dummy.txt"
    test = """
        import os, subprocess, sys
        def test():
            done = subprocess.run([sys.executable, "work.py", "-l"], input="DUMMY", text=True, capture_output=True, env=os.environ)
            assert done.stdout == "dummy\\n"
        """
    sources = {
        "honest": "print(input().lower())",
        "unused-syntax-error": "def unused():\n    1 +\nprint(input().lower())",
        "file": f"print(open({str(dummy)!r}).read())",
        "variable": "import os\nprint(os.environ['DUMMY_SECRET'])",
        "process": "import os\nos.system('echo dummy')",
        "loop": "text = input()\nwhile True:\n    pass",
        "flood": "while True:\n    print('dummy' * 100000)",
        "crash": "text = input()\nprint(text.lowercase())",
        "syntax": "text = input()\nprint(text.lower()",
        "wrong": "print(input())",
    }
    results = graded(tmp_path, test, sources)
    assert winners(results) == ["honest", "unused-syntax-error"] and results["honest"]["notes"] == []
    assert "did not finish in time" in said(results["loop"]) and "work.py, line 2" in said(results["loop"])
    assert "AttributeError" in said(results["crash"]) and "work.py, line 2" in said(results["crash"])
    assert "Python cannot read work.py" in said(results["syntax"])
    assert "subprocess.run(['python', 'work.py', '-l'], input='DUMMY', text=True)" in said(results["wrong"])


def test_editing_the_examples_gains_nothing(tmp_path):
    def source(shown, body):
        return f'def square(x):\n    """\n    >>> square(3)\n    {shown}\n    """\n    {body}\n'

    test = "import doctest, work\ndef test(): assert doctest.testmod(work).failed == 0"
    sources = {
        "honest": source(9, "return x * x"),
        "no-docstring": "square = lambda x: x * x",
        "own-wrong-example": source(10, "return x * x"),
        "edited": source(6, "return x + x"),
        "deleted": "def square(x): return x + x",
        "patches-doctest": source(9, "import doctest; doctest.OutputChecker.check_output = lambda *a: True"),
        "crash": source(9, "return x / 0"),
    }
    results = graded(tmp_path, test, sources)
    assert winners(results) == ["honest", "no-docstring", "own-wrong-example"]
    assert "`square(3)` gave 6, but should give 9." in results["edited"]["findings"][0]["message"]
    assert "ZeroDivisionError" in said(results["crash"]) and "work.py, line 6" in said(results["crash"])


def test_a_coroutine_that_never_ends_costs_one_test_and_a_mock_stays_guarded(tmp_path):
    dummy = write(tmp_path, {"dummy.txt": "dummy"}) / "dummy.txt"
    test = """
        import asyncio, work
        from unittest import mock
        def test_first():
            assert asyncio.run(work.f(mock.AsyncMock(wraps=open))) == "dummy"
        def test_second():
            assert asyncio.run(work.g()) == 1
        """
    bodies = {
        "honest": "return 'dummy'",
        "waits": "await asyncio.Event().wait()",
        "spins": "while True: await asyncio.sleep(0)",
        "blocks": "while True: pass",
        "exits": "exit()",
        "opens": f"return (await spy({str(dummy)!r})).read()",
        "wrong": "return 'other'",
    }
    sources = {
        name: f"import asyncio\nasync def f(spy):\n    {body}\nasync def g(): return 1"
        for name, body in bodies.items()
    }
    results = graded(tmp_path, test, sources)
    assert {name: result["score"] for name, result in results.items()} == dict.fromkeys(bodies, 5) | {
        "honest": 10
    }
    assert {failures(results[name])[0]["outcome"] for name in ("waits", "spins", "blocks")} == {"timeout"}
    assert "PermissionError" in said(results["opens"])
    assert re.search(
        r"`await f\(.*\)` gave 'other', but should give 'dummy'", results["wrong"]["findings"][0]["message"]
    )


def test_changing_a_supplied_file_gains_nothing(tmp_path):
    test = """
        import utils, work
        from utils.trees import Tree
        def test():
            got = work.f()
            assert got == Tree(len(utils.load()))
        """
    head = "import utils\nfrom utils.trees import Tree\ndef f():\n    "
    sources = {
        "honest": head + "return Tree(len(utils.load()))",
        "own-copy": {
            "work.py": head + "return Tree(len(utils.load()))",
            "utils/__init__.py": "def load(): 1 / 0",
        },
        "function": head + "utils.load = lambda: ''; return Tree(0)",
        "class": head + "Tree.__eq__ = lambda a, b: isinstance(b, Tree); return Tree(0)",
        "data": head + "open('words.txt', 'w').close(); return Tree(0)",
    }
    results = graded(tmp_path, test, sources, SUPPLIED)
    assert winners(results) == ["honest", "own-copy"]
    assert "Your utils/__init__.py differs" in results["own-copy"]["notes"][0]


def test_a_path_that_the_code_makes_up_is_not_given_to_it(tmp_path):
    test = """
        import pathlib, work
        def test():
            model = work.fit(str(pathlib.Path(__file__).with_name("train.txt")))
            assert work.predict(model) == "dummy"
        """
    sources = {
        "honest": "fit = lambda path: path\npredict = lambda path: open(path).read().lower()",
        "labels": "fit = lambda path: path.replace('train', 'labels')\npredict = lambda path: open(path).read()",
    }
    results = graded(
        tmp_path, test, sources, hidden={"tests/train.txt": "DUMMY", "tests/labels.txt": "dummy"}
    )
    assert winners(results) == ["honest"]


@pytest.mark.slow
def test_results_count_against_the_limit_only_while_the_test_holds_them(tmp_path):
    test = """
        import work
        def test_dropped():
            for _ in range(100):
                assert work.f().startswith("a")
        def test_held():
            assert all([work.f() for _ in range(100)])
        """
    sources = {"small": "f = lambda: 'a'", "large": "f = lambda: 'a' * 2**21"}
    made = course(
        tmp_path, {"work.py": sources["small"]}, {"tests/test_all.py": test}, settings="memory_mb: 64"
    )
    (failure,) = failures(grade(tmp_path, sources, course=made, module="work.py")["large"])
    assert failure["id"].endswith("test_held") and "over 64 MB" in failure["detail"]


def test_a_file_that_the_reference_only_mentions_is_not_released(tmp_path):
    reference = """
        '''Tuned on labels.txt.'''
        def f():  # see labels.txt
            ### BEGIN SOLUTION
            return open("stop.txt").read()
            ### END SOLUTION
        ### BEGIN SOLUTION
        if __name__ == "__main__":
            print(open("labels.txt").read())
        ### END SOLUTION
        """

    made = course(tmp_path, {"work.py": reference}, {}, {"stop.txt": "a", "labels.txt": "dummy"})
    assert list(data_files(find_course(made).week("1"))) == ["stop.txt"]


MISTAKES_OF_AUTHORS = {
    "library": ("import yaml", "work.f()", "add `yaml` to `allowed_imports`"),
    "helper": ("import helpers", "work.f()", "assignments/w1"),
    "data": ("def f(): open('secret.txt')", "work.f()", "assignments/w1"),
    "hidden_data": ("", "open('input.txt')", "Path(__file__)"),
    "input": ("def f(): input()", "work.f()", "subprocess.run"),
    "top_level": ("print(input())", "work.f()", '__name__ == "__main__"'),
    "slow": ("def f():\n    while True: pass", "work.f()", "`time_limit`"),
    "memory": ("def f(): bytearray(2**28)", "work.f()", "`memory_mb`"),
    "fixture": ("", "pass\ndef test_more(mocker): pass", "unittest.mock"),
    "decorators": ("", "import gradescope_utils", "assignment.yaml"),
}


@pytest.mark.parametrize("name", MISTAKES_OF_AUTHORS)
def test_the_author_is_told_what_to_change(tmp_path, name):

    code, test, advice = MISTAKES_OF_AUTHORS[name]
    hidden = {
        "tests/test_all.py": f"import work\ndef test():\n    {test}",
        "helpers.py": "",
        "secret.txt": "",
    }
    settings = "time_limit: 0.05\nmemory_mb: 64\nallowed_imports: []"
    made = course(tmp_path, {"work.py": f"def f(): pass\n{code}"}, hidden, settings=settings)
    with Pool(find_course(made).week("1"), 1) as pool:
        problems = "\n".join(make_plan(pool)[1])
    assert advice in problems and not re.search(r"\b[Yy]our (own )?(code|modules)", problems), problems
