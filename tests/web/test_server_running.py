"""The real course server: its grading process, a browser, the students' kit, and Caddy with TLS in front."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from browser import PHONE, accessibility_problems, chromium, open_page, scrolls_sideways
from served import WEEK, eventually, free_port, policy, running, served_course, upload
from support import RIGHT, ROOT, call, program, run, with_add, write

import autograder
from autograder.staff.record.facts import Run
from autograder.staff.record.uploads import Upload, UploadCheck, UploadRun

pytestmark = pytest.mark.slow


def wait_for(site, kind, count):
    eventually(lambda: len(site.record.facts(kind)) >= count)


def test_each_hand_in_is_graded_once_across_a_kill_and_grade_uses_those_runs(tmp_path):
    site = served_course(tmp_path, f"http://127.0.0.1:{free_port()}")
    ada, cy = site.browser("ada"), site.browser("cy")
    looping = upload(cy, with_add("while True: pass")).location
    hidden_fault = upload(ada, with_add("return abs(a) + b")).location
    with running(site, "--jobs", 1) as server:
        assert "already running" in run("serve", "--address", site.address, cwd=site.course, expect=2).text
        wait_for(site, UploadCheck, 1)
        server.kill()
    uploads = site.record.facts(Upload)
    assert site.record.facts(UploadCheck)[0].upload == uploads[1].id  # the loop came first, and had to wait
    nothing = upload(site.browser("bob"), {"notes.txt": "Later."}).location
    with running(site, "--jobs", 1):
        wait_for(site, UploadRun, 2)
        wait_for(site, UploadCheck, 3)
        assert len(site.record.facts(UploadCheck)) == 3
        assert sorted(each.upload for each in site.record.facts(UploadRun)) == [each.id for each in uploads]
        page = ada.get(hidden_fault).text
        passed, tests = re.search(r"Public tests: (\d+) of (\d+) pass", page).groups()
        assert passed == tests and "7001" not in page and "Negative" not in page
        assert "time" in cy.get(looping).text and "No calc package" in ada.get(nothing).text
        autograder.grade(1, course=site.course)
        on_the_server = {each.evidence for each in site.record.facts(UploadRun)}
        assert {each.evidence for each in site.record.facts(Run) if each.evidence} == on_the_server
        test = site.course / "assignments" / WEEK / "tests/test_add.py"
        test.write_text(test.read_text().replace("add(2, 2) == 4", "add(-2, 2) == 0"))
        changed = upload(ada, with_add("return abs(a) + b + 0")).location
        wait_for(site, UploadCheck, 4)
        assert "add(-2, 2)" in ada.get(changed).text


def test_a_notebook_is_tested_and_graded_like_other_files(tmp_path):
    site = served_course(tmp_path, f"http://127.0.0.1:{free_port()}")
    cell = {"cell_type": "code", "id": "work", "metadata": {}, "execution_count": 1, "outputs": []}
    cells = [cell | {"source": f"%%writefile calc.py\n{RIGHT}"}]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells})
    ada, cy = site.browser("ada"), site.browser("cy")
    whole = upload(ada, {"lab.ipynb": notebook}).location
    cut_off = upload(cy, {"lab.ipynb": notebook[:100]}).location
    with running(site, "--jobs", 1):
        wait_for(site, UploadCheck, 2)
        passed, tests = re.search(r"Public tests: (\d+) of (\d+) pass", ada.get(whole).text).groups()
        assert passed == tests and "No code that can be graded" in cy.get(cut_off).text
        wait_for(site, UploadRun, 1)
    assert json.loads(site.record.blob(site.record.facts(UploadRun)[0].result))["score"] == 100
    assert ada.get(f"{whole}/files").text == notebook


def test_the_server_grades_on_a_cluster(tmp_path):
    from distributed import LocalCluster

    site = served_course(tmp_path, f"http://127.0.0.1:{free_port()}")
    upload(site.browser("ada"), RIGHT)
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        running(site, "--jobs", 1, "--scheduler", cluster.scheduler_address),
    ):
        wait_for(site, UploadRun, 1)
        assert cluster.scheduler.n_tasks >= 2
    assert json.loads(site.record.blob(site.record.facts(UploadRun)[0].result))["score"] == 100


@contextmanager
def proxy(folder, port, behind):
    """Caddy with the configuration in the docs. For `localhost` it signs its own certificate; this gives the root."""
    printed = re.search(
        r"```caddyfile\n(.*?)```", (ROOT / "docs/reference/server.md").read_text(), re.DOTALL
    )[1]
    own = printed.replace("course.example.org", f"localhost:{port}").replace("8700", str(behind))
    stay_here = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"
    write(folder, {"Caddyfile": stay_here + own})
    places = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return any(folder.rglob("localhost.crt"))

    with subprocess.Popen([program("caddy"), "run"], cwd=folder, env=os.environ | places) as caddy:
        try:
            eventually(listens)
            yield next(folder.rglob("root.crt"))
        finally:
            caddy.terminate()


def look_at(page, path):
    assert accessibility_problems(page) == [] and not scrolls_sideways(page)
    page.screenshot(path=path, full_page=True)


def test_students_hand_in_through_the_proxy_with_a_browser_and_with_the_kit(tmp_path):
    port, behind = free_port(), free_port()
    site, students = served_course(tmp_path, f"https://localhost:{port}", released=()), tmp_path / "students"
    autograder.release(students, course=site.course)
    with proxy(tmp_path / "caddy", port, behind) as root, running(site, "--port", behind, "--jobs", 1):
        with chromium() as browser, open_page(browser, PHONE, ignore_https_errors=True) as page:
            page.goto(site.links["ada"])
            assert page.url == f"{site.address}/"
            look_at(page, tmp_path / "home.png")
            site.edit({"policy.yaml": policy(-30, "slip_days: 1")})
            page.get_by_role("link", name="Sums").press("Enter")
            work = {"calc.py": with_add("return a - b"), ".venv/large": bytes(11 * 2**20)}
            page.get_by_label("whole folder").set_input_files(write(tmp_path / "work", work))
            page.get_by_label("2 days late").press("Space")
            look_at(page, tmp_path / "week.png")
            page.get_by_role("button", name="Hand in", exact=True).press("Enter")
            page.get_by_role("heading", name="Public tests").wait_for(timeout=120_000)
            assert "add(2, 2)" in page.inner_text("main") and "2 days late" in page.inner_text("main")
            look_at(page, tmp_path / "receipt.png")
            page.get_by_role("button", name="Sign out").click()
            page.get_by_role("heading", name="Sign in").wait_for()
            autograder.grade(1, course=site.course)
            page.goto(site.links["tam"])
            page.get_by_role("link", name="Sums").click()
            page.get_by_role("button", name="Hide students' names").click()
            page.get_by_role("button", name="Show students' names").wait_for()
            look_at(page, tmp_path / "desk.png")

        settings = {
            "XDG_CONFIG_HOME": str(tmp_path / "settings"),
            "PYTHONPATH": str(students / ".tokengrade"),
        }

        def student(*arguments, expect=0, trusts=True):
            env = settings | ({"SSL_CERT_FILE": str(root)} if trusts else {})
            output = call(
                sys.executable, "-m", "autograder", *arguments, cwd=students, env=env, expect=expect
            )
            return " ".join(output.split())

        write(students, {f"{WEEK}/calc.py": RIGHT})
        student("login", site.links["cy"], expect=2, trusts=False)
        assert "Sample Cy" in student("login", site.links["cy"])
        assert "1 slip day and 10%" in student("submit", "1", expect=2)
        assert len(site.record.facts(Upload)) == 1
        said = student("submit", "1", "--late")
        assert site.record.facts(Upload)[1].code in said and "The server found calc.py" in said
        standing = re.search(r"add \d of .*? other inputs\.", student("check", "1"))
        assert standing and standing[0] in said
    secret = site.links["cy"].rpartition("/")[2].encode()
    assert not any(secret in path.read_bytes() for path in students.rglob("*") if path.is_file())
    assert (tmp_path / "settings/tokengrade/logins.json").stat().st_mode & 0o077 == 0
