"""The real scikit-learn, pandas, SciPy and PyTorch give plain pytest's verdicts, confined and under `check`."""

import io
import json
import re
import sysconfig
import zipfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import ROOT, in_one_process, unavailable, verdicts_of, write

from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.faults import Unsupported
from autograder.sandbox.protocol.wire import Exchange
from autograder.staff.authoring.bundles import gradescope
from autograder.staff.grading import probe
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.workflows.authoring import make_briefing
from autograder.student.checking import check
from autograder.trusted.course import find_course
from autograder.trusted.host.callbacks import Callbacks
from autograder.trusted.host.session import Session
from autograder.trusted.runner.plan import Selection

# PyTorch reads the source files on the stack, and a forked job would have a file of these tests there.
pytestmark = [pytest.mark.slow, pytest.mark.new_interpreters]
IMPORTS = "import numpy as np, pandas as pd, scipy.sparse, sklearn, torch\n"
_, *PARTS = re.split(r"\n=== (.*)\n", Path(__file__).with_name("libraries.txt").read_text())
CASES = {
    re.sub(r"\W+", "_", name): text.split("\n---\n")
    for name, text in zip(PARTS[::2], PARTS[1::2], strict=True)
}
TESTS = f"{IMPORTS}import pytest, work\nfrom autograder.testing import expect\n" + "\n".join(
    test.replace("def test(", f"def test_{name}(") for name, (_, test) in CASES.items()
)
MANIFEST = """
title: Work
package: work
allowed_imports: [sklearn, pandas, torch]
time_limit: 2
memory_mb: 256
exercises: [{id: all, points: 10, tests: ['*']}]
"""
# This goes before the right solution, so no test passes if it can do one of these.
PROBES = """
import importlib.util, os, socket
def is_refused(attempt):
    try:
        attempt()
    except OSError:
        return True
attempts = [lambda path=path: os.listdir(path) if os.path.isdir(path) else open(path) for path in {paths!r}]
assert all(map(is_refused, [*attempts, socket.socket, lambda: os.fork() or os._exit(0)]))
assert not any(map(importlib.util.find_spec, ["pytest", "autograder", "yaml"]))
assert os.cpu_count() == torch.get_num_threads() == 1
"""


@pytest.fixture(scope="module", autouse=True)
def libraries():
    if not all(map(find_spec, ("sklearn", "pandas", "torch"))):
        unavailable("the extra `test-libraries` is not installed: `make test-slow` installs it")


def solution(which):
    source = "\n".join(code for code, _ in CASES.values())
    return IMPORTS + re.sub(r"«(.*?)\|(.*?)»", lambda found: found[which], source)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    files = {
        "assignments/course.yaml": "title: Work",
        "assignments/w1/assignment.yaml": MANIFEST,
        "assignments/w1/tests/test_all.py": TESTS,
        "solutions/w1/work.py": solution(1),
    }
    return find_course(write(tmp_path_factory.mktemp("libraries"), files)).week("1")


def failed(grader, source):
    records = grader.grade({"work.py": source.encode()}, Selection()).records
    assert len(records) == len(CASES)
    return {str(record.key): record.failure for record in records if record.outcome != "passed"}


def probing(week):
    site = Path(sysconfig.get_path("purelib"))
    paths = [
        site / "yaml",
        site / "pytest/__init__.py",
        ROOT / "autograder/__init__.py",
        week.private / "work.py",
    ]
    assert all(path.exists() for path in paths)
    probes = PROBES.format(paths=list(map(str, paths)))
    return (
        f"{solution(1)}\ndef noise(usual=noise):\n    exec({probes!r}, dict(globals()))\n    return usual()\n"
    )


@pytest.mark.parametrize("which", [1, 2])
def test_the_verdicts_of_plain_pytest(tmp_path, which):
    alone = in_one_process(tmp_path, {"tests/test_all.py": TESTS, "work.py": solution(which)})
    assert alone == {f"test_all.py::test_{name}": which == 1 for name in CASES}


@pytest.mark.parametrize("hiding", ["landlock", "jail"])
def test_confined_code_gets_the_same_verdicts_and_reaches_nothing_else(week, hiding):
    if hiding not in probe.available() and not (hiding == "jail" and probe._may_change_root()):
        pytest.skip(f"this machine has no {hiding}")
    with LocalGrader(week, 1, probe.available() - {"landlock", "jail"} | {hiding}) as grader:
        assert failed(grader, probing(week)) == {}
        assert len(failed(grader, solution(2))) == len(CASES)


def test_check_gives_the_same_verdicts_and_shows_the_values(week):
    briefing = make_briefing(week)
    for source, right in ((probing(week), True), (solution(2), False)):
        write(week.public, {"work.py": source})
        result = json.loads(check(week, briefing).model_dump_json())
        assert list(verdicts_of(result).values()) == [right] * len(CASES), result
    (week.public / "work.py").unlink()
    assert "torch.tensor([0, 1, 2], dtype=torch.int64)" in json.dumps(result)


def test_the_bundle_pins_the_libraries_and_their_dependencies(week):
    bundle = gradescope.bundle(find_course(week.public.parents[1]), week, 10, unconfined=False)
    lines = zipfile.ZipFile(io.BytesIO(bundle)).read("requirements.txt").decode().splitlines()
    wanted = {f"{name}=={version(name).partition('+')[0]}" for name in ("scikit-learn", "scipy", "torch")}
    assert wanted <= set(lines)


def test_a_model_of_the_test_is_refused_with_advice():
    import torch
    from sklearn.svm import SVC

    callbacks = Callbacks(Session(None, 1))
    for model in (torch.nn.Linear(1, 1), SVC()):
        with pytest.raises(Unsupported, match="Let the student's code build the model"):
            callbacks.write(Exchange(refuse, refuse), model)


def refuse(exchange, value):
    raise WireError("is not plain data")


def crossed(value):
    return Exchange(refuse, refuse).read(json.loads(json.dumps(Exchange(refuse, refuse).write(value))))


def test_values_arrive_as_they_were():
    import pandas as pd
    import scipy.sparse
    import torch

    days = pd.date_range("2020-10-25", periods=2, freq="2h", tz="Europe/Paris", name="day")
    columns = {
        "objects": pd.array([[1], "a"], dtype=object),
        "text": ["a", None],
        "nullable text": pd.array(["a", None], dtype="string"),
        "numbers": pd.array([1, None]),
        "flags": pd.array([True, None]),
        "bins": pd.cut([1, 5], 2),
        "months": pd.period_range("2020-01", periods=2, freq="M"),
        "naive": pd.to_datetime(["2020-01-01", None]),
        ("a", 1): pd.to_timedelta([1, 2], unit="D"),
    }
    frame = pd.DataFrame(columns, index=days)
    for each in (frame, frame[:0], frame[[]], frame[["text", "text"]], frame.set_index(["bins", "months"])):
        pd.testing.assert_frame_equal(crossed(each), each, check_index_type=True, check_column_type=True)
    pd.testing.assert_series_equal(crossed(frame["bins"]), frame["bins"])
    pd.testing.assert_index_equal(crossed(days), days)
    scalars = [days[0], pd.Timedelta(1), pd.Period("2020-01"), pd.Interval(0, 1), pd.NA, pd.NaT]
    assert repr(crossed(scalars)) == repr(scalars)
    for layout in ("csr", "csc", "coo", "bsr", "dia", "dok", "lil"):
        for kind in (scipy.sparse.coo_array, scipy.sparse.coo_matrix):
            new = crossed(matrix := kind([[0, 1.5], [2, 0]]).asformat(layout))
            assert type(new) is type(matrix) and new.toarray().tolist() == [[0, 1.5], [2, 0]]
    for tensor in (
        torch.tensor(True),
        torch.ones(0, 3),
        torch.arange(6).view(2, 3).T,
        torch.ones(2).bfloat16(),
    ):
        torch.testing.assert_close(crossed(tensor), tensor)
    assert crossed([torch.Size([2]), torch.int8]) == [torch.Size([2]), torch.int8]
    for value, words in (
        (torch.eye(2).to_sparse(), "use a dense one"),
        (pd.Series([1], dtype="Sparse"), "astype"),
    ):
        with pytest.raises(WireError, match=words):
            crossed(value)


def ints(*numbers):
    return "<i8", (len(numbers),), b"".join(number.to_bytes(8, "little", signed=True) for number in numbers)


ROWS = ("range", range(2), None)
HOSTILE = {
    "record of pointers": ("dtype", "|O,O"),
    "pointers": ("pandas", ("array", ("numpy", ("|O", (1,), b"A" * 8)))),
    "codes": ("pandas", ("array", ("categorical", ints(9), ROWS, False))),
    "levels": ("pandas", ("index", ("multi", (ROWS,), (ints(9),), (None,)))),
    "short column": ("pandas", ("frame", (("numpy", ints(1)),), ROWS, ("range", range(1), None))),
    "zone file": ("pandas", ("array", ("zoned", ("<M8[ns]", (1,), bytes(8)), "../../../dummy"))),
    "unknown": ("pandas", ("pickle", b"")),
    "index outside": ("scipy", ("csr_array", (1, 2), ints(1), ints(10**6), ints(0, 1))),
    "claims to be empty": ("scipy", ("csr_array", (2, 2), ints(), ints(), ints(0, 10**6, 0))),
    "negative place": ("scipy", ("lil_array", (2, 2), ints(1), ints(-5), ints(0))),
    "many rows": ("scipy", ("lil_array", (10**7, 2), ints(), ints(), ints())),
    "function": ("scipy", ("load_npz", (1, 1), ints(), ints(), ints())),
    "too few bytes": ("torch", ("tensor", ("torch.int64", (100,), bytes(8)), False, None)),
    "empty and huge": ("torch", ("tensor", ("torch.int64", (10**12, 0), b""), False, None)),
    "a size for bytes": ("torch", ("tensor", ("torch.int8", (10**6,), 10**6), False, None)),
    "attribute": ("torch", ("dtype", "torch.load")),
    "leaf": ("torch", ("tensor", ("torch.float64", (1,), bytes(8)), False, None), None, "leaf"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_node_is_refused(name):
    tag, *parts = HOSTILE[name]
    node = [tag, *Exchange(refuse, refuse).write_all(parts)]
    with pytest.raises(WireError):
        Exchange(refuse, refuse).read(node)
