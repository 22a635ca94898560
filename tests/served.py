"""A course with a server, three students and two members of staff."""

import io
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from support import make_course, write

from autograder.staff.record.facts import Release
from autograder.staff.web.course_app import make_course_app
from autograder.staff.workflows.server import CourseServer

WEEK = "week01_sums"
ROSTER = "id,name,group\nada,Sample Ada,Red\nbob,Sample Bob,Red\ncy,Sample Cy,\n"
STAFF = "id,name,email,role\ntam,Sample Tam,,assistant\nlee,Sample Lee,,lecturer\n"


def due_in(hours):
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M}"


def policy(hours, more=""):
    return f"timezone: UTC\nlate_percent_per_day: 10\n{more}\nweeks:\n  {WEEK}: {{due: {due_in(hours)}}}\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def served_course(folder, address="https://course.example.org", changes=None, released=(WEEK,)):
    files = {"roster.csv": ROSTER, "staff.csv": STAFF, "policy.yaml": policy(5)}
    course, reported = make_course(folder, files | (changes or {})), []
    server = CourseServer(address, course, report=reported.append)
    term, app = server.term, make_course_app(server)
    term.record.add(Release(path=folder, weeks=tuple(term.ids[name] for name in released)))
    server.accounts.remember_address(address)
    links = {each.id: server.accounts.new_link(each.id) for each in server.accounts.everyone()}

    def browser(who=None):
        client = app.test_client()
        client.environ_base["HTTP_ORIGIN"] = address
        if who:
            assert client.get(links[who].removeprefix(address)).status_code == 303
        return client

    return SimpleNamespace(
        course=course,
        server=server,
        record=term.record,
        app=app,
        address=address,
        links=links,
        browser=browser,
        reported=reported,
        edit=lambda files: write(course, files),
    )


def upload(client, files, week=WEEK, **fields):
    files = files if isinstance(files, dict) else {"calc.py": files}
    parts = [(io.BytesIO(d if isinstance(d, bytes) else d.encode()), name) for name, d in files.items()]
    return client.post(f"/week/{week}", data={"files": parts, **fields})


@contextmanager
def running(site, *options):
    command = [sys.executable, "-m", "autograder", "serve", "--address", site.address, *map(str, options)]
    with subprocess.Popen(command, cwd=site.course, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "The course server is at" in process.stdout.readline()
            yield process
        finally:
            process.terminate()


def eventually(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("It did not happen in two minutes.")
