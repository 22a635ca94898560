"""A suite of plain functions runs without pytest, and gives the records that pytest gives."""

from dataclasses import replace

import pytest
from support import RIGHT, make_course, with_add

from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import find_course
from autograder.trusted.runner.plan import Selection

PUBLIC, HIDDEN = "assignments/week01_sums/tests", "solutions/week01_sums/tests"
TALLY = """
    from calc import Tally

    SHARED = Tally()

    def test_counts():
        assert SHARED.count(3) == 3

    def test_goes_on():
        assert SHARED.count(1) == 4
    """
AWKWARD = '''
    import sys, warnings
    import pytest
    import calc
    from calc import add

    warnings.filterwarnings("error", "old")  # this ends with the import, as it does in plain pytest

    if add(0, 0) == "skip":
        pytest.skip("no", allow_module_level=True)
    if add(0, 0) == "mark":
        pytestmark = pytest.mark.xfail

    @pytest.mark.weight(2)
    @pytest.mark.parametrize("a", calc.SMALL)
    @pytest.mark.parametrize("b, nothing", [(1, []), (2, {})], ids=["one", "two"])
    def test_pairs(a, b, nothing):
        """Pairs add up."""
        assert add(a, b) == a + b

    def test_a_warning_is_an_error():
        warnings.simplefilter("error")
        add(5, 5)

    def test_a_warning_is_no_error_any_more():
        add(5, 5)

    def test_returns():
        return add(6, 6)

    def test_skips():
        if add(7, 7) != 14:
            pytest.skip("no")

    def test_raises():
        with pytest.raises(TypeError):
            add(1, None)

    def test_says_who_called_it():
        assert add(8, 8) == 16, sys._getframe(1).f_globals["__name__"]
    '''
SMALL = "\nSMALL = [1, 2]\n"


def on(number, statement):
    return with_add(f"if a == {number}:\n    {statement}\nreturn a + b") + SMALL


CLASS = {
    "right": RIGHT + SMALL,
    "wrong": with_add("return a - b if a != 8 else 16") + SMALL,
    "other cases": RIGHT + "\nSMALL = [1, 3, 4]\n",
    "cases that are no data": RIGHT + "\nSMALL = [add]\n",
    "cases that are no list": RIGHT + "\nSMALL = 3\n",
    "no cases": RIGHT,
    "no add": RIGHT.replace("def add", "def plus") + SMALL,
    "syntax error": with_add("return a +") + SMALL,
    "file skipped": on(0, "return 'skip'"),
    "file marked": on(0, "return 'mark'"),
    "dies in the import of a test": on(0, "import os; os._exit(1)"),
    "dies in a test": on(5, "import os; os._exit(1)"),
    "warns": on(5, "import warnings; warnings.warn('old')"),
    "exits": on(6, "raise SystemExit"),
    "gives a coroutine": on(6, "return later()") + "async def later(): pass\n",
    "test skipped": on(7, "return 0"),
    "skips as unittest does": on(7, "import unittest; raise unittest.SkipTest"),
    "keeps state from the public tests": with_add("SEEN.append(a)\nreturn a + b + (len(SEEN) == 6)")
    + "SEEN = []\nSMALL = [2, 1]\n",
}


def week_with(folder, changes):
    plain = {f"{PUBLIC}/test_tally.py": TALLY, "solutions/week01_sums/calc.py": RIGHT + SMALL}
    return find_course(make_course(folder, plain | changes)).week("1")


@pytest.fixture(scope="module", params=[PUBLIC, HIDDEN])
def run(request, tmp_path_factory):
    week = week_with(tmp_path_factory.mktemp("plain"), {f"{request.param}/test_add.py": AWKWARD})
    with Pool(week, 1) as pool:
        plan = sound_plan(pool)
        assert plan.plain_files

        def records(code, *, shortcuts=True):
            selection = Selection(shortcuts=shortcuts, scripts=True)
            evidence = pool.run(plan, {"calc.py": code.encode()}, selection)
            return [replace(record, seconds=0) for record in evidence.records]

        yield records


@pytest.mark.parametrize("name", CLASS)
def test_the_records_are_those_of_pytest(run, name):
    records = run(CLASS[name])
    assert records == run(CLASS[name], shortcuts=False)
    if name not in ("file marked", "dies in the import of a test"):  # these fail only in a property
        assert all(record.outcome == "passed" for record in records) == (name in ("right", "other cases"))


def test_pytest_is_used_only_if_a_file_differs_from_the_references(run):
    def caller(code):
        (failed,) = [record for record in run(code) if record.failure]
        return repr(failed.failure)

    assert "runner.plain" in caller(on(8, "return 0"))
    assert "_pytest.python" in caller(on(8, "return 0") + "SMALL = [2]\n")


@pytest.mark.parametrize(
    "more",
    [
        "def test_it(tmp_path): assert add(1, 1) == 2",
        "@pytest.fixture(autouse=True)\ndef always(): pass",
        "def setup_function(): pass",
        "class TestIt:\n    def test_it(self): assert add(1, 1) == 2",
        "@pytest.mark.filterwarnings('error')\ndef test_it(): assert add(1, 1) == 2",
        "pytestmark = pytest.mark.weight(2)",
        "async def test_it(): assert add(1, 1) == 2",
        "@pytest.mark.parametrize('a', [pytest.param(1, marks=pytest.mark.weight(2))])\ndef test_it(a): add(a, a)",
        "import os\ndef test_it(): assert os.environ['PYTEST_CURRENT_TEST']",
    ],
)
def test_a_suite_that_needs_pytest_gets_it(tmp_path, more):
    tests = f"import pytest\nfrom calc import add\ndef test_one(): assert add(1, 0) == 1\n{more}\n"
    with Pool(week_with(tmp_path, {f"{HIDDEN}/test_add.py": tests}), 1) as pool:
        assert not sound_plan(pool).plain_files
