"""The same files get the same result."""

import subprocess
import sys

import pytest
from support import RIGHT, failures, grade, make_course, with_add

pytestmark = pytest.mark.new_interpreters

CLASS = [
    RIGHT,
    with_add("return a + b if a < 1000 else 0"),
    with_add("import random\nreturn a + b + (random.random() < 0.1)"),
    with_add("return len(list({'x', 'y', 'zz'})[0]) + a + b"),
    with_add("return object()"),
    with_add("while a:\n    a = abs(a) + 1\n    b = evens(50)\nreturn b"),
    with_add("import os\nos._exit(1)"),
    with_add("return open(__file__ + '.data')"),
]


@pytest.mark.slow
def test_jobs_order_and_load_change_nothing(tmp_path):
    def results(folder, order, jobs):
        found = grade(
            tmp_path / folder, {f"s{place}": CLASS[i] for place, i in enumerate(order)}, "--jobs", jobs
        )
        return {order[int(name[1:])]: result | {"student": ""} for name, result in found.items()}

    forward = list(range(len(CLASS)))
    alone = results("alone", forward, 1)
    busy = subprocess.Popen([sys.executable, "-c", "for _ in range(10**10): pass"])
    try:
        assert results("busy", forward[::-1], 2) == alone
    finally:
        busy.kill()
        busy.wait()


# The last test fails on purpose for the students, and so reports what the others drew.
SPYING = """
from calc import add
from hypothesis import given, settings, strategies as st

drawn = []

@settings(max_examples=60)
@given(st.integers(), st.text())
def test_replayed(number, text):
    drawn.append((number, text))

@settings(max_examples=60)
@given(st.data())
def test_live(data):
    drawn.append((data.draw(st.integers()), data.draw(st.text())))

def test_report():
    import zlib
    assert add(1, 1) == 2, f"{len(drawn)} {zlib.crc32(ascii(drawn).encode())}"
"""


@pytest.mark.slow
def test_examples_depend_on_the_seed_and_on_nobodys_literals(tmp_path):
    def examples(folder, changes):
        course = make_course(tmp_path / folder, {"solutions/week01_sums/tests/test_add.py": SPYING} | changes)
        literals = {"a": "X = [31337, 'alpha', 777777]", "b": "X = [271828, 'beta', 'gamma']"}
        students = {name: f"{with_add('return 4')}\n{line}" for name, line in literals.items()}
        results = grade(tmp_path / folder, students, course=course)
        (seen,) = {failures(result)[0]["message"] for result in results.values()}
        return seen

    usual = examples("usual", {})
    assert "120 " in usual
    shared = {
        "assignments/kit.py": "X = [123456789, 'delta']",
        "solutions/week01_sums/tests/conftest.py": "import kit",
    }
    assert examples("literals", shared) == usual
    assert examples("reseeded", {"solutions/grading.yaml": "seed: 5"}) != usual


def test_a_second_hash_seed_exposes_an_answer_that_depends_on_set_order(tmp_path):
    test = """
        from autograder.testing import expect, fresh_import, live, spoil
        from calc import evens

        def test_any_hash_seed():
            for seed in (1, 2):
                with fresh_import("calc", hash_seed=seed) as other:
                    expect(other.evens(3), [0, 2])

        def test_a_result_is_the_callers_own():
            spoil(live(evens, 7))
            expect(evens(7), [0, 2, 4, 6])
        """
    course = make_course(tmp_path, {"solutions/week01_sums/tests/test_evens.py": test})
    seeded = RIGHT.replace("== 0]", "== 0 and __import__('os').environ['PYTHONHASHSEED'] != '2']")
    cached = RIGHT.replace("def evens", "@__import__('functools').cache\ndef evens")
    results = grade(tmp_path, {"seeded": seeded, "cached": cached}, course=course)
    assert [test["id"] for test in failures(results["seeded"])] == ["test_evens.py::test_any_hash_seed"]
    assert [test["id"] for test in failures(results["cached"])] == [
        "test_evens.py::test_a_result_is_the_callers_own"
    ]
