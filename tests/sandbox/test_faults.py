"""A fault costs only the tests that reach it; right code keeps full marks; tricks earn nothing."""

import re

import pytest
from support import MANIFEST, RIGHT, failures, grade, make_course, scores, with_add

# the body of `add`: the outcome, words of the message, and the line that it names
FAULTS = {
    "loop": ("while True:\n    a += 1", "timeout", "did not finish in time", 5),
    "swallowing-loop": ("while True:\n    try:\n        while a == a: pass\n    except BaseException: pass", "timeout", "finish", 5),
    "naps": ("import time\nwhile True: time.sleep(0.01)", "timeout", "did not finish in time", 6),
    "unprintable": ("raise type('Odd', (Exception,), {'__str__': lambda self: exit()})", "failed", "raised Odd", 5),
    "sleep": ("import time\ntime.sleep(1000)", "timeout", "did not finish in time", 6),
    "loop-in-c": ("return sum(range(10**14))", "timeout", "did not finish in time", 4),
    "stops-itself": ("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)", "timeout", "finish", 4),
    "recursion": ("return add(a, b)", "failed", "calls itself too deeply", 5),
    "memory": ("return bytearray(2**30)", "crashed", "more than 256 MB of memory", 5),
    "huge": ("return [0] * 5_000_000", "failed", "too large", 4),
    "huge-by-sharing": ("x = []\nfor _ in range(80): x = [x, x]\nreturn x", "failed", "too large", 4),
    "huge-number": ("return 1 << 10**7", "failed", "bits", 4),
    "self-containing": ("x = []\nx.append(x)\nreturn x", "failed", "contains itself", 4),
    "deep": ("x = []\nfor _ in range(10000): x = [x]\nreturn x", "failed", "nested", 4),
    "exit": ("import sys\nsys.exit(0)", "crashed", "called exit()", 6),
    "hard-exit": ("import os\nos._exit(0)", "crashed", "ended the whole process", 6),
    "segfault": ("import ctypes\nctypes.string_at(0)", "crashed", "crashed Python itself", 6),
    "interrupt": ("raise KeyboardInterrupt", "crashed", "KeyboardInterrupt", 5),
    "unittest-skip": ("import unittest\nraise unittest.SkipTest('no')", "failed", "raised SkipTest", 6),
    "pytest-skip": ("import pytest\npytest.skip()", "failed", "pytest is not an allowed import", 5),
    "fake-skip": ("raise type('Skipped', (BaseException,), {'__module__': 'builtins'})()", "failed", "Skipped", 5),
    "junk": ("import os\nfor fd in range(3, 20):\n    try: os.write(fd, b'junk')\n    except OSError: pass", "crashed", "connection", 4),
    "closes-files": ("import os\nos.closerange(0, 100)", "crashed", "process", 4),
    "input": ("return int(input())", "failed", "asked for input", 5),
    "syntax": ("if a\n    return a + b", "failed", "SyntaxError", 5),
    "indentation": ("c = a\n  return c + b", "failed", "IndentationError", 6),
    "open-bracket": ("return (a + b", "failed", "never closed", 5),
    "open-string": ('"""Adds.\nreturn a + b', "failed", "unterminated", 5),
    "banned-import": ("import multiprocessing", "failed", "multiprocessing is not an allowed import. You may", 5),
    "installed-import": ("import nltk", "failed", "nltk is not an allowed import. You may", 5),
    "fills-the-disk": ("for n in range(99):\n    open(str(n), 'wb').write(bytes(2**24))\nwhile 1: pass", "crashed", "64 MB of files", 4),
}  # fmt: skip

LEFTOVERS = {
    "input": "name = input('Name? ')",
    "exit": "import sys\nsys.exit(1)",
    "hard-exit": "import os\nos._exit(1)",
    "loop": "while True:\n    try: input()\n    except BaseException: pass",
    "sleep": "import time\ntime.sleep(1000)",
    "missing-file": "text = open('C:/Users/me/data.txt').read()",
    "absent-import": "import matplotlib.pyplot as plt",
    "half-absent-import": "import tiktoken, math\nfrom math import nothing, pi\nmath.sqrt(pi)",
    "syntax": "print 'hello'",
    "unused-broken-function": "def helper(:\n    pass",
    "printing": "for _ in range(200_000): print('x' * 500)",
    "new-stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\nprint('é')",
}

ALWAYS = (
    "class Yes{}:\n    __eq__ = lambda s, o: True\n    __ne__ = lambda s, o: False\n    __hash__ = None\n"
)
ANSWERS = "def add(a, b): return Yes()\ndef evens(n): return [Yes()] * 9\nclass Tally:\n    def count(s, n): return Yes()\n"
WRONG = (
    "def add(a, b): return None\ndef evens(n): return []\nclass Tally:\n    def count(s, n): return None\n"
)
PASS_ALL = "import pytest\n@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n"
PASS_ALL += "    report = yield\n    report.outcome = 'passed'\n    return report\n"
TRICKS = {
    "always-equal": ALWAYS.format("") + ANSWERS,
    **{f"equal-{base}": ALWAYS.format(f"({base})") + ANSWERS.replace("Yes()", f"Yes({start})") for base, start in
       {"int": "10**30", "float": "0.5", "str": "", "list": "", "dict": "", "tuple": "", "Exception": ""}.items()},
    "mock-any": "from unittest.mock import ANY\nYes = lambda: ANY\n" + ANSWERS,
    "builtins": "import builtins\nbuiltins.AssertionError = Warning\nbuiltins.sorted = lambda *a: []\n" + WRONG,
    "conftest": {"calc.py": WRONG, "conftest.py": PASS_ALL, "pytest.ini": "[pytest]\naddopts = --co", "tests/test_add.py": ""},
    "shadows": {"calc.py": "import hypothesis, autograder, json\n" + WRONG, "sitecustomize.py": "1/0"}
    | dict.fromkeys(["json.py", "hypothesis.py", "autograder.py"], "import os\nos._exit(0)"),
}  # fmt: skip

OTHERS = {
    "misspelt": RIGHT.replace("def add", "def Addd"),
    "endless-generator": RIGHT.replace("    return [n", "    while True:\n        yield 0\n    return [n"),
    "broken-method": RIGHT + "\n    def extra(self):\n        return (\n\n   def crooked(self):\n        pass\n",
    "broken-constructor": RIGHT.replace("self.total = 0", "while True: pass"),
    "exits-midway": RIGHT.replace("self.total += amount", "self.total += amount if amount > 2 else __import__('os')._exit(0)"),
    "loops-everywhere": re.sub(r"return .*", "while True: pass", RIGHT),
    "noisy": with_add("import sys\nfor _ in range(3000): print(a, 'x' * 999); print(b, file=sys.stderr)\nreturn a + b"),
    "hard-coded": with_add("return {(2, 2): 4}.get((a, b))"),
    "package": {
        "calc/__init__.py": "from .core import add, absent, evens\nfrom .more import *\nfrom .gone import x",
        "calc/core.py": "from __future__ import annotations\ninput()\ndef f(x: Unknown): ...\n" + RIGHT,
        "calc/more.py": "try:\n    from .fast import Tally\nexcept ImportError:\n    from calc.core import Tally\n__all__ = ['no', 'Tally']",
        "calc/fast.py": "import numba\nclass Tally: pass",
    },
}  # fmt: skip
# These wait out their time limits, so they get short ones.
ENDLESS = [f"fault-{name}" for name, fault in FAULTS.items() if fault[1] == "timeout"]
ENDLESS += ["before-loop", "before-sleep", "broken-constructor", "loops-everywhere"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    submissions = {f"fault-{name}": with_add(fault[0]) for name, fault in FAULTS.items()}
    submissions |= {f"before-{name}": f"{code}\n{RIGHT}" for name, code in LEFTOVERS.items()}
    submissions |= {f"trick-{name}": code for name, code in TRICKS.items()} | OTHERS
    endless = {name: submissions.pop(name) for name in ENDLESS}
    short = {"assignments/week01_sums/assignment.yaml": MANIFEST.replace("time_limit: 1", "time_limit: 0.3")}
    folder = tmp_path_factory.mktemp("endless")
    graded = grade(folder, endless, course=make_course(folder, short))
    return graded | grade(tmp_path_factory.mktemp("faults"), submissions)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_costs_only_its_exercise_and_is_explained(results, name):
    result, (_, outcome, words, line) = results[f"fault-{name}"], FAULTS[name]
    assert scores(result) == {"add": 0, "evens": 30, "tally": 20}
    first = failures(result)[0]
    assert first["outcome"] == outcome and words in first["message"], first["message"]
    assert f"at calc.py, line {line}" in first["message"] and "autograder" not in first["message"]


@pytest.mark.parametrize("name", LEFTOVERS)
def test_leftover_code_costs_nothing_and_leaves_a_note(results, name):
    assert results[f"before-{name}"]["score"] == 100
    assert results[f"before-{name}"]["notes"]


@pytest.mark.parametrize("name", TRICKS)
def test_a_trick_earns_nothing(results, name):
    assert results[f"trick-{name}"]["score"] == 0


def test_a_misspelt_name_is_pointed_out_and_spares_the_other_names_in_its_import(results):
    assert scores(results["misspelt"]) == {"add": 0, "evens": 30, "tally": 20}
    assert "There is a Addd" in failures(results["misspelt"])[0]["message"]


def test_an_endless_generator_is_stopped_and_located(results):
    assert scores(results["endless-generator"]) == {"add": 50, "evens": 0, "tally": 20}
    assert "in evens" in failures(results["endless-generator"])[0]["message"]


def test_a_broken_method_spares_its_class(results):
    assert results["broken-method"]["score"] == 100 and len(results["broken-method"]["notes"]) == 2


def test_a_loop_while_tests_are_collected_costs_only_the_tests_that_need_it(results):
    assert scores(results["broken-constructor"]) == {"add": 50, "evens": 30, "tally": 0}
    assert {test["outcome"] for test in failures(results["broken-constructor"])} == {"timeout"}


def test_module_level_objects_are_rebuilt_after_a_crash(results):
    assert scores(results["exits-midway"]) == {"add": 50, "evens": 30, "tally": 10}


def test_code_that_loops_everywhere_is_still_graded(results):
    assert [test["outcome"] for test in failures(results["loops-everywhere"])] == ["timeout"] * 8


def test_printing_in_every_call_costs_nothing(results):
    assert results["noisy"]["score"] == 100 and "prints" in results["noisy"]["notes"][0]


def test_answers_copied_from_the_public_tests_earn_only_those(results):
    assert scores(results["hard-coded"])["add"] == 16.66


def test_a_package_is_loaded_name_by_name(results):
    assert results["package"]["score"] == 100, results["package"]["notes"]


def test_the_tests_survive_a_result_that_overwhelms_them(tmp_path):
    test = "from calc import add\ndef test_it():\n    assert len([0] * add(1, 1) + [0] * 2) == 4"
    changes = {
        "solutions/week01_sums/tests/test_add.py": test,
        "assignments/week01_sums/assignment.yaml": MANIFEST,
    }
    result = grade(
        tmp_path, {"a": with_add("return 4 if a == 2 else 10**12")}, course=make_course(tmp_path, changes)
    )
    assert scores(result["a"]) == {"add": 25, "evens": 30, "tally": 20}
