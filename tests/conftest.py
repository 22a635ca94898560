import gc
import os

import pytest
from preloaded import servers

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
