import fcntl
import os
import threading
from types import SimpleNamespace

import pytest
from browser import chromium
from corpora import folder as corpora
from playwright.sync_api import expect
from support import ROOT

import autograder
from autograder.staff.workflows.site import site_server


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)  # as long as Playwright waits for anything else
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A folder for a site, and its address, which is a sub-path on the loopback address."""
    root = tmp_path_factory.mktemp("host")
    with site_server(root, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield root / "teaching/this term", f"http://127.0.0.1:{server.server_port}/teaching/this%20term/"
        server.shutdown()


@pytest.fixture(scope="session")
def real_site(tmp_path_factory):
    """This course's site and its warnings. It runs nine references, so xdist's processes share one build."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    said = shared / "real-site.txt"
    with open(shared / "real-site.lock", "w") as lock, pytest.MonkeyPatch.context() as patch:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not said.exists():
            patch.setenv("TOKENGRADE_DATA", str(corpora()))
            said.write_text(
                "\n".join(autograder.site(shared / "real-site", everything=True, course=ROOT).warnings)
            )
    warnings = said.read_text().splitlines()
    # The download cache of a fresh machine is empty. Only the work pages need it.
    assert [
        line for line in warnings if not line.startswith(("The site lacks", "Work pages that need"))
    ] == []
    return SimpleNamespace(folder=shared / "real-site", warnings=warnings)
