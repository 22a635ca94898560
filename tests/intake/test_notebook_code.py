"""Notebooks and file names as students really hand them in."""

import gzip
import io
import json
import tarfile

import pytest
from support import RIGHT, grade, make_course, with_add, write

from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target

ADD, REST = RIGHT[RIGHT.index("def add") : RIGHT.index("def evens")], RIGHT[RIGHT.index("def evens") :]
STUB, WRONG = "def add(a, b):\n    raise NotImplementedError", "def add(a, b):\n    return 0"


def notebook(*cells):
    cells = [cell if isinstance(cell, dict) else {"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": cells})


def work(*cells):
    return {"work.ipynb": notebook(REST, *cells)}


def tarred(name, text):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text.encode()))
    return gzip.compress(stream.getvalue())


RIGHT_WORK = {
    "writes a helper": work("%%writefile tools.py\ndef plus(a, b): return a + b", "from tools import plus\ndef add(a, b): return plus(a, b)"),
    "writes the module": work(STUB, f"%%writefile calc.py\n{ADD}", "from calc import add"),
    "writes a draft": work(ADD, f"%%writefile draft.py\n{WRONG}", "%%writefile notes.txt\nadd = 'it is (not code"),
    "timeit": work(ADD, "%%timeit -n 1\nadd = None\nwhile True: pass"),
    "time": work(f"# Timed.\n%%capture\n%%time\n{ADD}"),
    "display": work("def add(a, b):\n    from IPython.display import display\n    display(a)\n    return a + b"),
    "main guard": work("if __name__ == '__main__':\n    ZERO = 0", "def add(a, b): return a + b + ZERO"),
    "signs in strings": work('TEXT = """\n%d\n!a\nwhy?\n"""\n!ls\ndef add(a, b): return (a + b\n% (2**999) if a + b >= 0 and b >= 0 else a + b) + len(TEXT) - 12'),
    "our cell as text": work({"cell_type": "markdown", "id": "code-calc", "source": ADD}),
    "a cell as text": work({"cell_type": "raw", "source": ADD}, STUB),
    "a draft as text": work(ADD, {"cell_type": "markdown", "source": WRONG}),
    "a name used again": work(ADD, "add = add(1, 2)", "print(add)"),
    "a damaged notebook": work(ADD) | {"Untitled.ipynb": '{"cells": ['},
    "another week": work(ADD) | {"week2.ipynb": notebook(WRONG, "def join(): 1", "def split(): 2")},
    "a numbered tar": {"hw.tar-1.gz": tarred("calc.py", RIGHT)},
}  # fmt: skip


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    other = {
        "assignments/week02/assignment.yaml": "title: Two\npackage: two\nexercises: [{id: a, points: 1, tests: '*'}]"
    }
    other["assignments/week02/two.py"] = "def add(): ...\ndef join(): ...\ndef split(): ..."
    return grade(folder, RIGHT_WORK, course=make_course(folder, other))


@pytest.mark.parametrize("name", RIGHT_WORK)
def test_right_work_gets_full_marks(results, name):
    assert results[name]["score"] == 100, results[name]["notes"]


def test_a_name_that_is_used_again_is_pointed_out_with_its_cell(results):
    assert "(code cell 3) gives the name add to something else" in results["a name used again"]["notes"][1]


def opened(folder, files, package, stub):
    return open_entry(entry_at(write(folder / "ada", files), package), Target(package, stub)).files


def test_nbgitpullers_renamed_copy_holds_the_work(tmp_path):
    stub = {"calc/__init__.py": b"from .core import *", "calc/core.py": STUB.encode()}
    files = opened(tmp_path, stub | {"calc/core__20260302101500.py": ADD}, "calc", stub)
    assert files == stub | {"calc/core.py": ADD.encode()}


@pytest.mark.parametrize("name", ["lab_1.py", "lab_1-2.py", "Lab_1 (1).py"])
def test_a_module_may_really_end_in_a_number(tmp_path, name):
    files = {name: RIGHT, "lab_2.py": with_add("return 0")}
    assert opened(tmp_path, files, "lab_1", {"lab_1.py": STUB.encode()}) == {"lab_1.py": RIGHT.encode()}
