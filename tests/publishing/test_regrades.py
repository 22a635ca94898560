"""A student asks about a published grade, and the staff reply."""

import html
import re
import threading

import pytest
from browser import PHONE, accessibility_problems, chromium, open_page, scrolls_sideways
from support import rows_of
from werkzeug.serving import make_server

import autograder
from autograder.staff.workflows import regrades

WEEK = "week01_sums"
GRADE, QUEUE = f"/week/{WEEK}/grade", f"/desk/{WEEK}/regrades"
MARKUP = "<script>document.title = 'run'</script>"


@pytest.fixture(autouse=True)
def published(course):
    autograder.publish(1, course=course)


def scores(course):
    return {
        row["student"]: float(row["score"] or 0) for row in rows_of(course / f"results/{WEEK}/grades.csv")
    }


def ask(client, text="Please look again.", part="exercise:add"):
    return client.post(GRADE, data={"part": part, "text": text})


def reply_form(client, asked):
    """The request's page, and the hidden fields of its form."""
    page = f"{QUEUE}/{asked.location.rpartition('-')[2]}"
    form = client.get(page).text.partition('aria-label="Reply"')[2]
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    return page, {name: html.unescape(value) for name, value in hidden}


def test_a_reply_adjusts_the_group_once_under_the_name_of_who_signed_in(site, course):
    bob, cyd, tam, lee = map(site.client, ("bob", "cyd", "tam", "lee"))
    before, asked = scores(course), ask(bob, MARKUP)
    assert ask(bob, MARKUP).location == asked.location and autograder.status(course=course)[0].regrades == 1
    page, form = reply_form(tam, asked)
    assert MARKUP not in bob.get(GRADE).text + tam.get(QUEUE).text + tam.get(page).text
    form |= {"text": f"You are right. {MARKUP}", "points": "+2", "group": "on", "who": "Someone else"}
    assert [tam.post(page, data=form).status_code for _ in range(2)] == [303, 303]
    late = lee.post(page, data=form | {"text": "My own words."})
    assert late.status_code == 409 and "My own words." in late.text
    assert {name: round(score - before[name]) for name, score in scores(course).items() if score} == {
        "ann": 0,
        "bob": 2,
        "cyd": 2,
    }
    assert {event.who for event in site.server.desk.log(WEEK).recent(2)} == {"tam (Tam Sample)"}
    seen = bob.get(GRADE).text
    assert seen.count("You are right.") == 1 and MARKUP not in seen and "when you asked" in seen
    assert "You are right." not in cyd.get(GRADE).text and "No request is waiting" in tam.get(QUEUE).text


def test_a_refused_change_saves_no_reply_and_a_plain_reply_changes_no_mark(site, course):
    ann, tam, before = site.client("ann"), site.client("tam"), scores(course)
    page, form = reply_form(tam, ask(ann, part="answer:why"))
    form |= {"text": "It stays.", "item": "item1"}
    assert tam.post(page, data=form | {"extra": "many"}).status_code == 400
    assert "It stays." not in ann.get(GRADE).text
    tam.post(page, data=form)
    assert "It stays." in ann.get(GRADE).text and scores(course) == before
    assert site.server.desk.log(WEEK).recent(1)[0].who == "Marker"


def test_requests_are_limited_and_a_refusal_keeps_the_text(site, course, monkeypatch):
    ann, tam = site.client("ann"), site.client("tam")
    assert ask(site.client("dee")).status_code == 400  # there is no grade yet
    for refused in (ask(ann, " "), ask(ann, part="exercise:other"), long := ask(ann, "x" * 2001)):
        assert refused.status_code == 400
    assert "x" * 2001 in long.text
    for turn in range(3):
        page, form = reply_form(tam, ask(ann, f"Question {turn}"))
        assert "asked about this already" in ask(ann, "And more").text
        tam.post(page, data=form | {"text": "No."})
    assert "3 times" in ask(ann, "Once more").text
    monkeypatch.setattr(regrades, "_MOST_IN_AN_HOUR", 3)
    assert "in an hour" in ask(ann, part="exercise:evens").text
    autograder.publish(1, undo=True, course=course)
    hidden = ask(ann, "My words", part="exercise:evens")
    assert hidden.status_code == 404 and "My words" in hidden.text


@pytest.mark.slow
def test_the_whole_loop_in_a_browser(make_site, tmp_path):
    server = make_server("127.0.0.1", 0, lambda *request: site.app(*request), threaded=True)
    site = make_site(f"http://127.0.0.1:{server.port}")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        with chromium() as browser, open_page(browser, PHONE) as ann, open_page(browser) as lee:
            ann.goto(site.server.accounts.new_link("ann"))
            ann.get_by_role("link", name="Your grade and feedback").click()
            before = float(ann.locator(".score b").inner_text())
            ann.get_by_label("Exercise or answer").select_option("answer:why")
            ann.get_by_label("What was graded").fill("My second line\ngives an example.")
            ann.reload()
            ann.get_by_role("button", name="Send the request").click()
            ann.get_by_text("waiting for a reply").wait_for()
            ann.wait_for_load_state()
            assert ann.get_by_label("What was graded").input_value() == ""

            lee.goto(site.server.accounts.new_link("lee"))
            lee.get_by_role("link", name="Regrade requests that wait: 1").click()
            lee.get_by_role("link", name="Written answer: why").click()
            lee.get_by_label("Example.").check()
            lee.get_by_label("Reply. The student").fill("So it does.")
            lee.reload()
            lee.screenshot(path=tmp_path / "reply.png")
            assert accessibility_problems(lee) == []
            lee.get_by_role("button", name="Send the reply").click()
            assert "The grade went from" in lee.get_by_role("status").inner_text()

            ann.reload()
            ann.screenshot(path=tmp_path / "grade.png", full_page=True)
            assert float(ann.locator(".score b").inner_text()) == pytest.approx(before + 1)
            assert ann.get_by_text("So it does.").is_visible()
            assert accessibility_problems(ann) == [] and not scrolls_sideways(ann)
    finally:
        server.shutdown()
        server.server_close()
