import fcntl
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
def real_site(shared_folder, sharing_plans):
    """This course's site and its warnings. It runs nine references, so xdist's processes share one build."""
    folder, said = shared_folder / "real-site", shared_folder / "real-site.txt"
    with open(shared_folder / "real-site.lock", "w") as lock, pytest.MonkeyPatch.context() as patch:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not said.exists():
            patch.setenv("TOKENGRADE_DATA", str(corpora()))
            with sharing_plans():
                said.write_text("\n".join(autograder.site(folder, everything=True, course=ROOT).warnings))
    warnings = said.read_text().splitlines()
    # The download cache of a fresh machine is empty. Only the work pages need it.
    assert [
        line for line in warnings if not line.startswith(("The site lacks", "Work pages that need"))
    ] == []
    return SimpleNamespace(folder=folder, warnings=warnings)
