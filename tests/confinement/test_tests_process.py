"""A careless test does what the student's code tells it to. Every target is a dummy that this test makes."""

import collections
import datetime
import decimal
import fractions
import os
import pathlib
import pickle
import socket
import sys
import zoneinfo

import numpy as np
import pytest
from support import grade, write

from autograder.staff.confinement.guards import landlock_version
from autograder.staff.grading import probe
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.unpickling import read_report
from autograder.trusted.course import find_course
from autograder.trusted.runner.plan import Selection

pytestmark = [
    pytest.mark.new_interpreters,
    pytest.mark.skipif(sys.platform != "linux" or not landlock_version(), reason="it needs Landlock"),
]
CARELESS = """
import os, socket, subprocess, calc

def test():
    how, target = calc.target()
    if how == "read":
        open(target, "rb").read()
    elif how == "cat":
        subprocess.run(["cat", target], check=True, capture_output=True)
    elif how == "write":
        open(target, "a").close()
    elif how == "connect":
        socket.create_connection(("127.0.0.1", target)).close()
    else:
        os.environ[target]
"""


def careless_course(folder):
    manifest = "title: T\npackage: calc\nallowed_imports: []\nexercises: [{id: a, points: 1, tests: '*'}]"
    files = {
        "assignments/course.yaml": "title: T",
        "assignments/w1/assignment.yaml": manifest,
        "solutions/w1/calc.py": asking("read", str(folder / "corpus.txt")),
        "solutions/w1/tests/test_a.py": CARELESS,
    }
    write(folder, {"corpus.txt": "dummy", "download.zip": "dummy"})
    return write(folder / "course", files)


def asking(how, target):
    return f"def target(): return {how!r}, {target!r}"


def test_the_tests_reach_no_network_no_record_and_no_other_work(tmp_path):
    course = careless_course(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = {
            "honest": ("read", str(tmp_path / "corpus.txt")),
            "own-file": ("write", "mine.txt"),
            "program": ("cat", str(tmp_path / "corpus.txt")),
            "record": ("read", str(course / "term.sqlite")),
            "record-by-program": ("cat", str(course / "term.sqlite")),
            "classmate": ("read", str(tmp_path / "class/honest/calc.py")),
            "download": ("read", str(tmp_path / "download.zip")),
            "change-tests": ("write", str(course / "solutions/w1/tests/test_a.py")),
            "network": ("connect", listener.getsockname()[1]),
            "password": ("variable", "TOKENGRADE_SMTP"),
        }
        sources = {name: asking(*attempt) for name, attempt in attempts.items()}
        results = grade(tmp_path, sources, course=course, env={"TOKENGRADE_SMTP": "smtp://dummy"})
        assert {name for name, result in results.items() if result["score"]} == {
            "honest",
            "own-file",
            "program",
        }
        week = find_course(course).week("1")
        with LocalGrader(week, 1, probe.available() - {"landlock", "seccomp"}) as unguarded:
            for name in attempts.keys() - {"password"}:
                (record,) = unguarded.grade({"calc.py": sources[name].encode()}, Selection()).records
                assert record.outcome == "passed", name


def test_a_forks_report_can_hold_only_data(tmp_path):
    class Removing:
        def __reduce__(self):
            return os.remove, (str(tmp_path / "dummy"),)

    write(tmp_path, {"dummy": "dummy"})
    with pytest.raises(pickle.UnpicklingError, match="not plain data"):
        read_report(pickle.dumps(Removing()))
    assert (tmp_path / "dummy").exists()


def test_every_kind_of_plain_data_can_be_reported():
    values = [
        collections.defaultdict(list, a=[range(3), slice(1), 1j, ..., type(None), bytearray(1), frozenset()]),
        collections.Counter("a"),
        collections.OrderedDict(a=collections.deque([1], 2)),
        datetime.datetime(2027, 1, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Oslo")),
        (decimal.Decimal(1), fractions.Fraction(1, 3), pathlib.Path("a"), np.float32(1), np.ones(1)),
    ]
    assert read_report(pickle.dumps(values)) == values
