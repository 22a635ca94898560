"""The marking desk, as the real command serves it: over HTTP, and in a browser."""

import html
import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import requests
from browser import LAPTOP, PHONE, accessibility_problems, chromium, open_page, scrolls_sideways
from support import RIGHT, make_course, rows_of, run, with_add, write

import autograder
from autograder.staff.web.app import make_app
from autograder.staff.workflows.desk import Desk, short_id

WEEK = "week01_sums"
ATTACK = "<script>document.title = 'run'</script>"
ANNS = "It commutes. Ann Sample"
RICH = """| a | b |
|---|---|
| 1 | 2 |

So $a + b = \\frac{2(a + b)}{2}$, and ![a plot](attachment:plot.png)
![far](http://127.0.0.1:1/far.png) [go](javascript:x)

שלום, עולם
"""
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
ANSWERS = """
## `why` (4 points)

Because the order does not matter.

### Rubric

- 3: It names the rule.
- 1: It gives an example.
"""
COURSE = {
    f"assignments/{WEEK}/lab.py": "# %% [question] why 4\n# Why is a + b the same as b + a?\n",
    f"solutions/{WEEK}/answers.md": ANSWERS,
    "policy.yaml": "weeks: {1: {written_points: 4}}",
    "roster.csv": "id,name,section\n"
    "ann,Ann Sample,A\nbob,Bob Sample,A\ncyd,Cyd Sample,B\ndee,Dee Sample,B\neve,Eve Sample,B",
}
WRONG = with_add(f"return a * b  # {ATTACK}")


def lab(text):
    images = {"plot.png": {"image/png": PIXEL}}
    return json.dumps(
        {"cells": [{"cell_type": "markdown", "id": "answer-why", "source": text, "attachments": images}]}
    )


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    make_course(folder, COURSE)
    work = {
        "ann": (RIGHT, ANNS),
        "bob": (WRONG, ATTACK),
        "cyd": (WRONG, RICH),
        "dee": (RIGHT, ""),
    }
    for student, (code, answer) in work.items():
        write(folder / "class" / student, {"calc.py": code, "lab.ipynb": lab(answer)})
    write(folder, {"class/cyd/report.pdf": b"%PDF-1.4 made up"})
    run("grade", "1", "class", "--out", "out", "--course", "course", cwd=folder, expect=0)
    return folder


@pytest.fixture
def term(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "term")


@contextmanager
def serving(folder):
    command = [sys.executable, "-P", "-m", "autograder", "serve", "out"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
            yield SimpleNamespace(address=address, root=address.partition("/?")[0], process=process)
        finally:
            process.kill()


class Assistant:
    def __init__(self, desk, name):
        self.root, self.name, self.session = desk.root, name, requests.Session()
        self.session.trust_env = False
        assert self.session.get(desk.address).ok

    def get(self, path):
        return self.session.get(f"{self.root}/{WEEK}/{path}")

    def form(self, path, start='<form method="post"'):
        """The hidden fields of the last form on the page that starts so."""
        text = self.get(path).text.rpartition(start)[2].partition("</form>")[0]
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', text)
        return {name: html.unescape(value) for name, value in hidden} | {"who": self.name}

    def post(self, path, fields, **options):
        return self.session.post(f"{self.root}/{WEEK}/{path}", fields, **options)

    def mark_form(self, student):
        return self.form(answer_of(student), 'id="mark"')

    def mark(self, student, **fields):
        return self.post(answer_of(student), self.mark_form(student) | fields)

    def undo_latest(self):
        action = re.search(r'name="action" value="(\d+)"', self.get("history").text)[1]
        return self.post("history", self.form("history") | {"action": action})


def answer_of(student):
    return f"question/why/{short_id(WEEK, student)}"


def page_of(student):
    return f"student/{short_id(WEEK, student)}"


def exported(folder):
    autograder.export("blackboard", folder / "out")
    return {row["Username"]: float(row["Sums"]) for row in rows_of(folder / "out/blackboard.csv")}


def test_every_route_needs_the_token_and_every_form_must_be_the_desks_own(term):
    rules = make_app(Desk([term / "out"]), "x").url_map.iter_rules()
    values = {"week": WEEK, "key": short_id(WEEK, "ann"), "question": "why", "filename": "desk.css"}
    with serving(term) as desk:
        assistant, stranger = Assistant(desk, "One"), requests.Session()
        stranger.trust_env = False
        assert urlsplit(desk.address).hostname == "127.0.0.1"
        for rule in rules:
            url = desk.root + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: values.get(found[1], "0"), rule.rule)
            for method in rule.methods:
                assert stranger.request(method, url, params={"token": "wrong"}).status_code == 403
            if "POST" in rule.methods:
                assert assistant.session.post(url, {"who": "One"}).status_code == 403
        fields = assistant.mark_form("ann") | {"extra": "1"}
        assert (
            assistant.post(answer_of("ann"), fields, headers={"Origin": "http://127.0.0.1:1"}).status_code
            == 403
        )
        assert exported(term) == {}


def test_marks_comments_and_adjustments_survive_a_kill_and_reach_feedback_and_exports(term):
    with serving(term) as desk:
        one = Assistant(desk, "One")
        assert (
            one.mark("ann", item=["item1", "item2"]).ok
            and one.mark("bob", item="item1", comment="Add an example.").ok
        )
        assert one.mark("cyd", extra="0,5").ok and one.post("question/why", one.form("history")).ok
        rubric = one.form("rubric/why", 'aria-label="Item 1"')
        assert one.post("rubric/why", rubric | {"points": "2", "text": "It names commutativity."}).ok
        comment = one.form(page_of("bob"), 'id="comment"') | {
            "file": "calc.py",
            "line": 5,
            "text": "Not a product.",
        }
        assert one.post(page_of("bob"), comment).ok
        finding = re.search(r'<code>add</code> <a href="/\w+/([^"]+)"', one.get("").text)[1]
        shared = one.form(finding) | {"points": "+2", "reason": "The handout was unclear."}
        assert one.post(finding, shared).ok
        assert "saved already" in one.post(finding, shared).text
    tests = float(next(row for row in rows_of(term / "out/grades.csv") if row["student"] == "bob")["tests"])
    assert exported(term) == pytest.approx({"ann": 103, "bob": tests + 4, "cyd": tests + 2.5, "dee": 100})
    feedback = (term / "out/feedback/bob.html").read_text()
    for text in (
        "It names commutativity.",
        "Add an example.",
        "line 5:</p>\n<pre>return a * b",
        "Not a product.",
        "was unclear",
    ):
        assert text in feedback
    assert "<script>" not in feedback and (term / "course/term.sqlite").stat().st_mode & 0o077 == 0
    with serving(term) as desk:
        assert Assistant(desk, "Two").undo_latest().ok
        desk.process.terminate()
        assert desk.process.wait() == 0
    assert float(rows_of(term / "out/grades.csv")[1]["score"]) == pytest.approx(tests + 2)


def test_of_assistants_who_mark_one_answer_at_once_one_is_saved_and_the_others_are_told(term):
    with serving(term) as desk, serving(term) as second, ThreadPoolExecutor(4) as threads:
        assistants = [Assistant((desk, second)[number % 2], f"Marker {number}") for number in range(4)]
        forms = [
            each.mark_form("ann") | {"extra": n, "comment": f"Mine {n}."} for n, each in enumerate(assistants)
        ]
        replies = list(threads.map(lambda each, form: each.post(answer_of("ann"), form), assistants, forms))
    (winner,) = [number for number, reply in enumerate(replies) if reply.ok]
    for number, reply in enumerate(replies):
        assert reply.ok or (f"Marker {winner} changed this" in reply.text and f"Mine {number}." in reply.text)
    assert exported(term) == {"ann": 100 + winner}


def test_a_regrade_keeps_a_mark_unless_its_answer_changed(term):
    with serving(term) as desk:
        one = Assistant(desk, "One")
        assert one.mark("ann", extra="4").ok and one.mark("bob", extra="1").ok
        before = one.mark_form("cyd")
        changed = {
            "ann/calc.py": RIGHT + "# Done.\n",
            "bob/lab.ipynb": lab("New."),
            "cyd/lab.ipynb": lab("New."),
        }
        write(term / "class", changed)
        run("grade", "1", "class", "--out", "out", "--course", "course", cwd=term, expect=0)
        assert "has changed since One marked it" in one.get(answer_of("bob")).text
        assert one.post(answer_of("cyd"), before | {"extra": "2"}).status_code == 409
    assert exported(term) == {"ann": 104}


def test_a_mark_has_one_home_and_a_newer_file_is_refused(term):
    with serving(term) as desk:
        one = Assistant(desk, "One")
        assert one.mark("ann", extra="4").ok
        write(term, {"course/marks.csv": "id,week,question,points\nann,1,why,2\nbob,1,why,3"})
        with pytest.raises(
            autograder.InputError, match=r"marks.csv, line 2, and one in the desk, change \d+ by One"
        ):
            exported(term)
        assert "marks.csv, line 2" in one.get("").text
        one.undo_latest()
        assert "marks.csv, line 3" in one.mark("bob", extra="1").text
        for points in ("nan", "99", "a"):
            assert one.mark("cyd", extra=points).status_code == 400
    assert exported(term).keys() == {"ann", "bob"} and exported(term)["ann"] == 102
    with closing(sqlite3.connect(term / "course/term.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(autograder.InputError, match="needs a newer Tokengrade"):
        exported(term)


@pytest.mark.slow
def test_in_a_browser_marking_goes_by_keyboard_and_every_page_is_accessible(term):
    with serving(term) as desk, chromium() as browser, open_page(browser) as page:
        page.goto(desk.address)
        assert "token" not in page.url
        page.get_by_label("Your name").fill("One")
        page.get_by_role("button", name="Hide students' names").click()
        for path in ("students", page_of("ann"), answer_of("ann")):
            page.goto(f"{desk.root}/{WEEK}/{path}")
            text = page.inner_text("body")
            assert (ANNS in text) == (path != "students")  # what she wrote is never changed
            assert not re.search(r"\bann\b", text.replace(ANNS, ""), re.IGNORECASE)
        for key in ("1", "2", "2", "c", "O", "K", "Control+Enter"):
            page.keyboard.press(key)
        page.get_by_text("1 of 4 are marked").wait_for()
        page.get_by_role("button", name="Show students' names").click()
        page.goto(f"{desk.root}/{WEEK}/{page_of('bob')}")
        page.locator('[id="line-calc.py-5"] i').click()
        page.keyboard.type("Not a product.")
        page.get_by_role("button", name="Add the comment").click()
        page.locator(".source .remark").wait_for()
        page.goto(f"{desk.root}/{WEEK}/similar")
        page.get_by_role("button", name="Compare the submissions").click()
        page.get_by_text("Side by side").first.wait_for()
        group = re.search(r"group/\w+", Assistant(desk, "Two").get("").text)[0]
        for path in (
            "",
            "students",
            group,
            page_of("bob"),
            answer_of("bob"),
            answer_of("cyd"),
            "marks/why",
            "rubric/why",
            "history",
            "history/1",
            "similar",
            "similar/0",
        ):
            page.set_viewport_size(LAPTOP)
            assert page.goto(f"{desk.root}/{WEEK}/{path}").ok
            assert (accessibility_problems(page), page.title() == "run") == ([], False), path
            page.set_viewport_size(PHONE)
            assert not scrolls_sideways(page), path
        for name in ("report.html", "feedback/ann.html", "feedback/bob.html", "feedback/cyd.html"):
            page.goto((term / "out" / name).as_uri())
            assert (accessibility_problems(page), scrolls_sideways(page)) == ([], False), name
    assert exported(term) == {"ann": 103}


class Client(Assistant):
    """The same app, with no server."""

    def __init__(self, term, name="One"):
        self.name, self.client = name, make_app(Desk([term / "out"]), "token").test_client()
        self.client.get("/?token=token")

    def get(self, path):
        return self.client.get(f"/{WEEK}/{path}", follow_redirects=True)

    def post(self, path, fields):
        return self.client.post(f"/{WEEK}/{path}", data=fields, follow_redirects=True)

    def adjust(self, student, points, reason="Agreed.", **more):
        form = self.form(page_of(student), 'aria-label="Adjustment"')
        return self.post(page_of(student), form | {"points": points, "reason": reason} | more)

    def agree(self, path, reply):
        hidden = re.findall(
            r'type="hidden" name="(\w+)" value="([^"]*)"', reply.text.rpartition("confirming")[2]
        )
        return self.post(path, {name: html.unescape(value) for name, value in hidden})


def sheet(term):
    return {row["student"]: row["score"] for row in rows_of(term / "out/grades.csv")}


def test_an_adjustment_shows_while_the_grade_waits_and_counts_once(term):
    one = Client(term)
    said = one.adjust("ann", "-2").text
    assert "so far went from 100 to 98 of 104" in said and "-2 points, from One" in said
    assert "saved already" in one.adjust("ann", "-2").text  # after Back the form has a new id
    form = one.mark_form("ann") | {"item": "item1"}
    assert "Saved 3 of 4" in one.post(answer_of("ann"), form).text
    assert "saved already" in one.post(answer_of("ann"), form).text
    assert sheet(term)["ann"] == "101"
    assert (
        one.adjust("eve", "5").status_code == 400 and one.adjust("eve", "", "Write to us.").status_code == 200
    )
    asked = one.adjust("ann", "90", "A slip.")
    assert "to 191 of 104" in asked.text and sheet(term)["ann"] == "101"
    assert one.agree(page_of("ann"), asked).status_code == 200 and sheet(term)["ann"] == "191"


def test_a_comment_is_edited_removed_and_used_again(term):
    one, page = Client(term), term / "out/feedback/bob.html"
    one.adjust("bob", "", "First line\n    indented <unk>")
    assert "First line<br />\n\xa0\xa0\xa0\xa0indented &lt;unk&gt;" in page.read_text()
    assert '<option value="First line' in one.get(page_of("cyd")).text
    one.post(page_of("bob"), one.form(page_of("bob"), 'aria-label="Edit change') | {"text": "Second."})
    assert "Second." in page.read_text() and "First line" not in page.read_text()
    one.post(page_of("bob"), one.form(page_of("bob"), 'aria-label="Edit change') | {"remove": ""})
    assert "Second." not in page.read_text() and "Removed the comment: Second." in one.get("history").text


def test_a_change_to_many_is_counted_first_and_undone_for_one_or_all(term):
    one = Client(term)
    for student, items in (("bob", "item1"), ("cyd", ["item1", "item2"])):
        one.mark(student, item=items)
    before = sheet(term)
    finding = re.search(r'<code>add</code> <a href="/\w+/([^"]+)"', one.get("").text)[1]
    assert "Save for all 2" in one.get(finding).text
    listed = one.post(finding, one.form(finding) | {"points": "2", "reason": "Unclear."}).text
    action, event = (re.search(rf'name="{name}" value="(\d+)"', listed)[1] for name in ("action", "event"))
    assert "Undo all" in one.get("history").text
    one.post("history", one.form("history") | {"action": action, "event": event})
    assert re.search(r"Undo the 1 of 2 not changed since", one.get("history").text)
    assert sorted(float(sheet(term)[name]) - float(before[name]) for name in ("bob", "cyd")) == [0, 2]
    one.post("history", one.form("history") | {"action": action})
    assert sheet(term) == before and '<span class="tag">undone</span>' in one.get("history").text
    asked = one.post("rubric/why", one.form("rubric/why", 'aria-label="Item 1"') | {"remove": ""})
    assert "That changes 2 marks" in asked.text and sheet(term) == before
    one.agree("rubric/why", asked)
    assert sheet(term)["bob"] == "" and float(sheet(term)["cyd"]) == float(before["cyd"]) - 3
    assert re.search("Removed from the rubric of why: [+]3, It names the rule", one.get("history").text)


def test_answers_look_as_in_a_notebook_and_other_files_are_downloads(term):
    one = Client(term)
    page = one.get(answer_of("cyd")).text.partition("As it was typed")[0]
    for part in (
        '<td dir="auto">2</td>',
        "<mfrac>",
        f'<img src="data:image/png;base64,{PIXEL}"',
        '"auto">שלום',
    ):
        assert part in page
    assert 'src="http' not in page and 'href="javascript' not in page
    assert "<script>document" not in one.get(answer_of("bob")).text
    link = re.search(r'href="/\w+/([^"]+)">report.pdf', one.get(page_of("cyd")).text)[1]
    file = one.get(link)
    assert file.data == b"%PDF-1.4 made up" and file.headers["Content-Disposition"].startswith("attachment")


def test_the_report_is_useful_before_marking_and_feedback_shows_the_rubric(term):
    report = (term / "out/report.html").read_text()
    assert "<b>4 of 5</b> tested" in report and "not marked yet" not in report
    Client(term).mark("ann", item="item1", comment="Give an *example*.")
    page = (term / "out/feedback/ann.html").read_text()
    assert (
        "3 of 4 points" in page and "Missed (1): It gives an example." in page and "<em>example</em>" in page
    )


def test_a_desk_that_dies_in_the_middle_of_a_save_leaves_no_file_that_is_out_of_date(term, monkeypatch):
    class Killed(BaseException): ...

    def die(*arguments):
        raise Killed

    one = Client(term)
    one.mark("ann", extra="1")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr("autograder.staff.workflows.desk.files.write_pages", die)
        one.mark("ann", extra="4")
    assert not any(
        (term / "out" / name).exists() for name in ("grades.csv", "report.html", "feedback/ann.html")
    )
    Client(term).get("")
    assert sheet(term)["ann"] == "104"


@pytest.mark.slow
def test_in_a_browser_typed_text_outlasts_links_a_restart_and_a_second_window(term):
    with chromium() as browser, open_page(browser) as page:
        with serving(term) as desk:
            page.goto(desk.address)
            page.get_by_label("Your name").fill("One")
            other = page.context.new_page()
            other.goto(f"{desk.root}/{WEEK}/{answer_of('ann')}")
            other.get_by_label("Your name").first.fill("Two")
            other.get_by_role("button", name="Set name").click()
            page.goto(address := f"{desk.root}/{WEEK}/{answer_of('bob')}")
            for key in ("1", "c", "H", "i", "Escape", "r"):
                page.keyboard.press(key)
            page.get_by_role("link", name="Back to marking").click()
            page.get_by_text("it is not saved yet").wait_for()
            desk.process.send_signal(signal.SIGHUP)
            assert desk.process.wait() == 0
        with serving(term) as desk:
            other.goto(desk.address)
            page.goto(address)
            assert (
                page.locator("textarea").input_value() == "Hi" and page.locator("[value=item1]").is_checked()
            )
            page.keyboard.press("Enter")
            page.get_by_role("status").get_by_text("Saved 3 of 4").wait_for()
            page.go_back()
            page.get_by_text("It has 3 of 4, from One").wait_for()
            assert page.get_by_text("it is not saved yet").count() == 0
    assert "Hi" in (term / "out/feedback/bob.html").read_text()


def test_an_adjustment_is_explained_while_marks_are_still_lacking(term):
    Client(term).adjust("ann", "-2", "The names are unclear.")
    assert "The names are unclear." in (term / "out/feedback/ann.html").read_text()
    assert "The names are unclear." in (term / "out/grades.csv").read_text()
