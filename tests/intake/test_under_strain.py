"""No submission makes the code that reads it crash, hang or take much memory."""

import ast
import gzip
import io
import json
import resource
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import RIGHT, write

from autograder.sandbox.repair import repair
from autograder.trusted.intake.entry import Entry, open_entry
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import TreeFile

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
TARGET = Target("calc", {"calc.py": b"def add(a, b):\n    raise NotImplementedError\n"})
READER = """
import sys
from pathlib import Path
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target
from autograder.sandbox.repair import repair
for path in sorted(Path(sys.argv[1]).iterdir()):
    work = open_entry(entry_at(path, "calc"), Target("calc", {"calc.py": b"def add(): pass"}))
    [repair(data.decode()) for data in work.files.values()]
    print(path.name, work.status, *map(note_text, work.notes[-1:]), flush=True)
"""


def zip_of(data, method, claimed=None):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        with archive.open("calc.py", "w") as member:
            for chunk in data:
                member.write(chunk)
        if claimed:
            archive.infolist()[0].file_size = claimed
    return stream.getvalue()


def long_name_tar():
    header = tarfile.TarInfo("././@LongLink")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 2**33 - 1
    return gzip.compress(header.tobuf(tarfile.GNU_FORMAT) + b"a" * 2**20)


def notebook(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]})


@pytest.mark.slow
def test_limits_apply_while_reading(tmp_path):
    """The caps are far above what is needed. They turn an explosion into a failure, and measure nothing."""
    files = {
        "bzip2.zip": (zip_of([bytes(2**24)] * 24, zipfile.ZIP_BZIP2, claimed=100), "error"),
        "lzma-honest.zip": (zip_of([RIGHT.encode()], zipfile.ZIP_LZMA), "graded"),
        "bzip2-honest.zip": (zip_of([RIGHT.encode()], zipfile.ZIP_BZIP2), "graded"),
        "header.tar.gz": (long_name_tar(), "error"),
        "magics.ipynb": (notebook(RIGHT, "a = 1\n" * 20_000 + "!ls\n" * 20_000), "graded"),
        "code.ipynb": (notebook(RIGHT, "a = 1\n" * 10**6), "error"),
        "lists.ipynb": ('{"cells": [], "a": [' + "[]," * 10**7 + "[]]}", "error"),
        "comments.ipynb": (notebook(RIGHT, "#\n" * 200_000, "'" * 200_001, "%%time\n" * 20_000), "graded"),
        "brackets.py": (RIGHT + "a(\n" * 5000, "graded"),
    }
    write(tmp_path, {name: data for name, (data, _) in files.items()})

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (350 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = subprocess.run(
        [sys.executable, "-c", READER, tmp_path], preexec_fn=cap, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert dict(line.split()[:2] for line in done.stdout.splitlines()) == {
        n: s for n, (_, s) in files.items()
    }


def opened(name, data):
    return open_entry(Entry("ada", lambda: {name: TreeFile(len(data), lambda: data)}), TARGET)


PIECES = [
    *RIGHT.splitlines(keepends=True),
    *["def ", "class A:", "@d\n", "(", ")", "'" * 3, '"', "\\", "\n", "    ", "\t", "\0", "\x0c", "\r", "#", ":", "é", "f'{"],
    *["%%time\n", "%%writefile a.py\n", "%%writefile\n", "%%timeit\n", "!ls\n", "%time ", "a?", "else:", "return", "nonlocal a"],
    "from __future__ import annotations\n",
]  # fmt: skip
SOURCES = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
JSON = st.recursive(
    st.none() | st.integers() | SOURCES | st.sampled_from(["code", "markdown", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["cells", "source", "cell_type", "id", "worksheets"]), inner, max_size=4
        )
    ),
    max_leaves=8,
)
CELLS = st.lists(
    st.fixed_dictionaries({"source": SOURCES}, optional={"cell_type": JSON, "id": JSON}), max_size=4
)


@SEEDED
@given(SOURCES)
def test_any_source_is_repaired_into_python_with_its_lines_in_place(source):
    source = source.replace("\r", "\n")  # as it is when a file is read
    repaired, _ = repair(source)
    ast.parse(repaired)
    assert repaired.count("\n") == source.count("\n")


@SEEDED
@given(JSON | CELLS.map(lambda cells: {"cells": cells}))
def test_any_notebook_gets_a_status(document):
    assert opened("a.ipynb", json.dumps(document).encode()).status in ("graded", "missing", "error")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@SEEDED
@given(place=st.integers(min_value=0), junk=st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_gives_the_work_unchanged_or_no_grade(method, place, junk):
    data = zip_of([RIGHT.encode()], method)
    place %= len(data)
    work = opened("a.zip", data[:place] + junk + data[place + len(junk) :])
    assert work.status != "graded" or list(work.files.values()) == [RIGHT.encode()]
