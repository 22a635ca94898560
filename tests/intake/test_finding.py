"""One student's files, as they really come."""

import io
import json
import tarfile

import pytest
from support import write, zipped

from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target

INIT, CORE = b"from .core import add\n", "def add(a, b):  # é\n    return a + b\n".encode()
STUB = {"calc/__init__.py": INIT, "calc/core.py": b"def add(a, b):\n    raise NotImplementedError\n"}
PACKAGE, MODULE = {"calc/__init__.py": INIT, "calc/core.py": CORE}, {"calc.py": CORE}
OTHER = CORE.replace(b"+", b"-")


def under(prefix, files):
    return {prefix + name: data for name, data in files.items()}


def tarred(files, link=None):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
        if link:
            member = tarfile.TarInfo(link)
            member.type, member.linkname = tarfile.SYMTYPE, "../dummy"
            archive.addfile(member)
    return stream.getvalue()


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}).encode()


def encrypted():
    data = bytearray(zipped(MODULE))
    data[6] |= 1
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def last_note(submission):
    return note_text(submission.notes[-1])


def opened(tmp_path, files):
    (tmp_path / "ada").mkdir(exist_ok=True)
    return open_entry(entry_at(write(tmp_path / "ada", files), "calc"), Target("calc", STUB))


JUNK = under("__MACOSX/", {"calc/._core.py": b"\0"}) | {
    ".git/calc.py": OTHER,
    "env/pyvenv.cfg": b"",
    "env/lib/calc.py": OTHER,
}
FOUND = {
    "plain": (PACKAGE, PACKAGE, False),
    "wrapped": (under("Übung 3/final/", PACKAGE) | JUNK, PACKAGE, False),
    "wrapped-in-its-own-name": (under("calc/", PACKAGE), PACKAGE, False),
    "zip-with-junk": ({"hw.zip": zipped(PACKAGE | JUNK)}, PACKAGE, False),
    "zip-in-zip": ({"a.zip": zipped({"b.zip": zipped(PACKAGE)})}, PACKAGE, True),
    "tar": ({"hw.tar.gz": tarred(under("./", PACKAGE) | {"venv/pyvenv.cfg": b""}, link="venv/bin/python")}, PACKAGE, False),
    "backslashes": ({"hw.zip": zipped({"hw\\calc\\__init__.py": INIT, "hw\\calc\\core.py": CORE})}, PACKAGE, False),
    "loose": ({"__init__.py": INIT, "core.py": CORE}, PACKAGE, True),
    "loose-renamed": ({"__init__-1.py": INIT, "core-2.py": CORE}, PACKAGE, True),
    "loose-without-init": ({"core.py": CORE}, {"calc/core.py": CORE, "calc/__init__.py": b"from .core import *\n"}, True),
    "folder-renamed": ({"Calc (1)/__init__.py": INIT, "Calc (1)/core.py": CORE}, PACKAGE, True),
    "module": (MODULE, MODULE, False),
    "module-in-folder": (under("calc/", MODULE), MODULE, False),
    "module-beside-stub": (STUB | MODULE, MODULE, False),
    **{name: ({name: CORE}, MODULE, True) for name in ("calc-2.py", "CALC (1).py", "calc.py.txt", "homework.py")},
    **{code: ({"calc.py": CORE.decode().encode(code)}, MODULE, True) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "crlf": ({"calc.py": CORE.replace(b"\n", b"\r\n")}, MODULE, False),
    "cr": ({"calc.py": CORE.replace(b"\n", b"\r")}, MODULE, True),
    "same-twice": (under("a/", PACKAGE) | under("b/", PACKAGE), PACKAGE, False),
    "beside-the-stub": (under("a/", STUB) | under("b/", PACKAGE), PACKAGE, False),
    "beside-an-old-zip": (PACKAGE | {"old.zip": zipped({"calc.py": OTHER})}, PACKAGE, False),
    "beside-another-week": (under("w1/", PACKAGE) | {"w2/geometry/__init__.py": b"", "w2/geometry/calc.py": OTHER}, PACKAGE, False),
    "beside-a-lab": (PACKAGE | {"lab.ipynb": notebook("from calc import add")}, PACKAGE, False),
    "exact-name-first": (MODULE | {"calc-1.py": OTHER}, MODULE, True),
}  # fmt: skip


@pytest.mark.parametrize("name", FOUND)
def test_the_work_is_found_and_each_repair_noted(tmp_path, name):
    files, expected, repaired = FOUND[name]
    submission = opened(tmp_path, files)
    assert (submission.files, bool(submission.notes)) == (expected, repaired), submission.notes


def test_a_notebook_runs_as_its_cells_would(tmp_path):
    cells = [
        "!pip install x\n%matplotlib inline\nfiles = !ls",
        "%%bash\nrm x",
        "def add(a, b): return 0",
        "add?",
    ]
    cells += [["%%time\n", "def add(a, b):\n", "    !echo hi\n", "    return ((a + b)\n", "%100)\n"]]
    names = {}
    exec(opened(tmp_path, {"Untitled.ipynb": notebook(*cells)}).files["calc.py"], names)
    assert names["add"](101, 2) == 3


REFUSED = {
    "two-versions": (under("a/", MODULE) | {"b/calc.py": OTHER}, "error", "a/calc.py and b/calc.py"),
    "two-copies": ({"calc-1.py": CORE, "calc-2.py": OTHER}, "error", "calc-1.py and calc-2.py"),
    "corrupt": ({"hw.zip": zipped(MODULE)[:40]}, "error", "corrupt"),
    "bad-checksum": ({"hw.zip": zipped(MODULE)[:45] + b"xx" + zipped(MODULE)[47:]}, "error", "corrupt"),
    "encrypted": ({"hw.zip": encrypted()}, "error", "encrypted"),
    "rar": ({"hw.zip": b"Rar!\x1a\x07\x00"}, "error", "RAR"),
    "pdf": ({"report.pdf": b"%PDF-1.4"}, "missing", "report.pdf"),
    "empty": ({}, "missing", "Nothing"),
    "another-week": ({"geometry.py": b"def area(): ...\ndef side(): ..."}, "missing", "geometry.py"),
    "damaged-notebook": ({"calc.ipynb": b"{"}, "error", "damaged"),
    "escape": ({"hw.zip": zipped({"../../calc.py": CORE})}, "error", "leads outside"),
    "absolute": ({"hw.tgz": tarred({"/tmp/calc.py": CORE})}, "error", "leads outside"),
    "link": ({"hw.tgz": tarred({}, link="calc.py")}, "error", "link"),
    "too-deep": ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped(MODULE)})})})}, "error", "3 deep"),
    "too-much-code": ({"calc.py": CORE + b"#" * 2**20}, "error", "1 MB"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_graded_gets_a_status_and_a_cause(tmp_path, name):
    files, status, words = REFUSED[name]
    submission = opened(tmp_path, files)
    assert (submission.status, submission.files) == (status, {}) and words in last_note(submission)


def test_archives_past_the_limits_are_refused(tmp_path):
    assert "200 MB" in last_note(opened(tmp_path, {"hw.zip": zipped(MODULE | {"zeros": bytes(201 * 2**20)})}))
    assert "50,000 files" in last_note(
        opened(tmp_path, {"hw.zip": zipped(dict.fromkeys(map(str, range(50_001)), b""))})
    )


def test_names_and_code_made_to_stall_the_search_do_not(tmp_path):
    files = {"x" + " copy 1" * 30 + ".pyx": b"", "calc.py": b"\n" * 500_000 + CORE}
    assert opened(tmp_path, files).status == "graded"


def test_a_link_on_disk_is_not_followed(tmp_path):
    write(tmp_path, {"dummy.py": CORE, "ada/readme": b""})
    (tmp_path / "ada/calc.py").symlink_to(tmp_path / "dummy.py")
    assert "link" in last_note(opened(tmp_path, {}))


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_never_taken_for_another_encoding(codec):
    from autograder.files import decode

    assert decode('x = "aĠb"\r\n'.encode(codec)) == 'x = "aĠb"\n'
