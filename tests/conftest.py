import fcntl
import gc
import os
import pickle
from contextlib import contextmanager

import pytest
from preloaded import servers

from autograder.staff.grading.materials import week_digest
from autograder.staff.grading.reference import make_plan

# These take longest, so they start first and do not leave one core working alone at the end.
FIRST = (
    "test_shortcuts",
    "test_no_work_lost",
    "test_installation",
    "test_nbgrader",
    "test_confinement",
    "test_faults",
)


def pytest_addoption(parser):
    parser.addoption(
        "--every-mistake",
        action="store_true",
        help="compare the shortcuts with the plain way on every known mistake",
    )


def pytest_configure():
    # The tests start hundreds of interpreters, and each would otherwise compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # A site gets Pyodide only from the cache, which `.ci/tools` fills.
    os.environ["TOKENGRADE_OFFLINE"] = "1"
    # The references build millions of tuples on WikiText.
    gc.set_threshold(100_000)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in FIRST)


@pytest.fixture(scope="session", autouse=True)
def preloaded_interpreters():
    with servers.running():
        yield


@pytest.fixture(scope="module", autouse=True)
def how_processes_start(request, preloaded_interpreters):
    servers.in_use = not request.node.get_closest_marker("new_interpreters")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A temporary folder that all of xdist's processes share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def sharing_plans(shared_folder):
    """Inside `with sharing_plans():`, the API runs a week's reference only if no test has done so yet.

    That run takes seconds for a week of the real course, and it gives the same plan wherever the course lies.
    """

    def stored_plan(pool):
        path = shared_folder / f"plan-{week_digest(pool.week)}"
        with open(path.with_suffix(".lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                path.write_bytes(pickle.dumps(make_plan(pool)))
        return pickle.loads(path.read_bytes())

    @contextmanager
    def sharing():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("autograder.staff.grading.reference.make_plan", stored_plan)
            patch.setattr("autograder.staff.authoring.release.kit.make_plan", stored_plan)
            yield

    return sharing


@pytest.fixture
def shared_plans(sharing_plans):
    with sharing_plans():
        yield
