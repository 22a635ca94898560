"""A graded course with a server's app, and real mail servers on the loopback address."""

import asyncio
import email
import email.policy
import json
import shutil
import threading
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from aiosmtpd.smtp import SMTP
from support import RIGHT, make_course, with_add, write

import autograder
from autograder.staff.record.facts import Release
from autograder.staff.web.course_app import make_course_app
from autograder.staff.workflows.server import CourseServer

WEEK = "week01_sums"
ADDRESS = "http://localhost"
DUE = datetime(2020, 3, 2, 12, tzinfo=UTC)
WRONG = with_add("return abs(a) + abs(b)")
FILES = {
    f"assignments/{WEEK}/lab.py": "# %% [question] why 4\n# Why is a + b the same as b + a?\n",
    f"solutions/{WEEK}/answers.md": "## `why` (4 points)\n\nOrder.\n\n### Rubric\n\n- 3: Rule.\n- 1: Example.\n",
    "assignments/week02_one/assignment.yaml": """
        title: One
        package: one
        exercises: [{id: one, points: 100, tests: ["test_one.py::*"]}]
        """,
    "assignments/week02_one/one.py": "def one():\n    raise NotImplementedError\n",
    "assignments/week02_one/tests/test_one.py": "from one import one\ndef test_one():\n    assert one() == 1\n",
    "solutions/week02_one/one.py": "def one():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\n",
    "policy.yaml": """
        timezone: UTC
        late_percent_per_day: 10
        late_percent_most: 50
        close_after_days: 3
        slip_days: 2
        weeks: {1: {due: 2020-03-02 12:00, written_points: 4}, 2: {due: 2020-03-09 12:00}}
        """,
    "roster.csv": """
        id,name,email,group
        ann,Ann Sample,ann@example.org,
        bob,Bob Sample,bob@example.org,Red
        cyd,Cyd Sample,cyd@example.org,Red
        dee,Dee Sample,dee@example.org,
        eve,Eve Sample,,
        """,
    "staff.csv": """
        id,name,email,role
        lee,Lee Sample,lee@example.org,lecturer
        tam,Tam Sample,tam@example.org,assistant
        """,
}


class Site:
    """The course server's app, without its grading process."""

    def __init__(self, course, address=ADDRESS):
        self.course, self.server = course, CourseServer(address, course)
        self.server.accounts.remember_address(address)
        self.app = make_course_app(self.server)
        self.app.testing = True

    def client(self, person):
        client = self.app.test_client()
        client.environ_base["HTTP_ORIGIN"] = ADDRESS
        assert client.get(self.server.accounts.new_link(person)).status_code == 303
        return client

    def hand_in(self, student, code, days_late=0, week=WEEK):
        lab = {"cells": [{"cell_type": "markdown", "id": "answer-why", "source": f"As {student} says."}]}
        files, due = {"calc.py": code, "lab.ipynb": json.dumps(lab)}, DUE
        if week != WEEK:
            files, due = {"one.py": code}, DUE + timedelta(days=7)
        own = self.server.week_of(student, week, due + timedelta(days=days_late, hours=-1))
        own.hand_in([(name, text.encode()) for name, text in files.items()], days_late)

    def mark(self, student, items):
        self.server.desk.follow(self.server.term)
        view, marking = self.server.desk.view(WEEK), self.server.desk.marking(WEEK, "Marker")
        marking.rubric("why")
        key = view.key_of[student]
        marking.mark(key, "why", 0, view.row(key).work.answer_id("why"), items, "", "")


@pytest.fixture(scope="session")
def graded_for_publishing(tmp_path_factory):
    """In week 1 dee's answer is not marked, and eve has handed in nothing. In week 2 ann is a day late."""
    site = Site(make_course(tmp_path_factory.mktemp("publishing"), FILES))
    term = site.server.term
    term.record.add(Release(path=site.course.parent / "students", weeks=tuple(term.ids.values())))
    for student, code in (("ann", WRONG), ("bob", WRONG), ("dee", RIGHT)):
        site.hand_in(student, code)
    site.hand_in("ann", "def one():\n    return 1\n", 1, "week02_one")
    for week in (1, 2):
        autograder.grade(week, course=site.course, jobs=1)
    site.mark("ann", ["item1"])
    site.mark("bob", ["item1"])
    return site.course


@pytest.fixture
def course(graded_for_publishing, tmp_path):
    return shutil.copytree(graded_for_publishing, tmp_path / "course")


@pytest.fixture
def make_site(course):
    return lambda address=ADDRESS: Site(course, address)


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture
def edit(course):
    def replace(name, old, new):
        text = (course / name).read_text()
        assert old in text
        write(course, {name: text.replace(old, new)})

    return replace


class Inbox:
    """`refusals` has the answers for some recipients, and `on_message` may answer in place of 250."""

    def __init__(self):
        self.messages, self.refusals, self.on_message = [], {}, lambda session, to: None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if answer := self.on_message(server, envelope.rcpt_tos[0]):
            return answer
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.messages.append(SimpleNamespace(to=envelope.rcpt_tos, mail=message))
        return "250 OK"

    @property
    def people(self):
        return [address.partition("@")[0] for each in self.messages for address in each.to]


@pytest.fixture
def mail_server(monkeypatch):
    loop, servers = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def start(prefix="smtp://", ssl=None, **options):
        inbox = Inbox()
        starting = loop.create_server(
            lambda: SMTP(inbox, hostname="localhost", loop=loop, **options), "127.0.0.1", 0, ssl=ssl
        )
        servers.append(asyncio.run_coroutine_threadsafe(starting, loop).result())
        monkeypatch.setenv("TOKENGRADE_SMTP", f"{prefix}127.0.0.1:{servers[-1].sockets[0].getsockname()[1]}")
        monkeypatch.setenv("TOKENGRADE_MAIL_FROM", "The course <course@example.org>")
        return inbox

    async def stop():
        for server in servers:
            server.close()
        if sessions := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(sessions, timeout=5)

    yield start
    asyncio.run_coroutine_threadsafe(stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
