"""The course server's app, with no network and no grading process."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from served import ROSTER, WEEK, due_in, policy, served_course, upload
from support import COURSE, RIGHT, make_course, rows_of, run, with_add, zipped

import autograder
from autograder.errors import InputError
from autograder.staff.record.facts import Release
from autograder.staff.record.uploads import Upload, UploadCheck
from autograder.staff.web.access import roles_of
from autograder.staff.web.course_app import make_course_app
from autograder.staff.workflows.desk import short_id
from autograder.staff.workflows.graders import GraderOptions
from autograder.staff.workflows.grading import grade_class
from autograder.staff.workflows.server.queue import UploadQueue
from autograder.staff.workflows.server.server import CourseServer, checked_address
from autograder.staff.workflows.status import status
from autograder.student.checking import as_checked
from autograder.student.server import Login
from autograder.student.submitting import _hand_in
from autograder.student.terminal import Screen
from autograder.trusted.course import find_course
from autograder.trusted.results.result import Result

WRONG = with_add("return a - b")
PEOPLE = {"visitor": None, "student": "ada", "assistant": "tam", "lecturer": "lee"}


@pytest.fixture
def site(tmp_path):
    return served_course(tmp_path)


def requests_of(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<[^>]+>", "1", rule.rule.replace("<week>", WEEK))
        yield from ((rule, method, path) for method in sorted(rule.methods - {"OPTIONS"}))


def test_every_route_admits_the_roles_that_it_names_and_no_others(site):
    reached, views = [], site.app.view_functions
    for endpoint in views:
        roles = roles_of(site.app, endpoint)
        assert roles, f"{endpoint} has no rule"
        views[endpoint] = lambda **values: reached.append(True) or ""
        views[endpoint].roles = roles
    for role, who in PEOPLE.items():
        client = site.browser()
        secret = site.links[who].rpartition("/")[2] if who else ""
        client.set_cookie(f"__Host-tokengrade-{site.server.term_id}", secret)
        for rule, method, path in requests_of(site.app):
            reached.clear()
            answer = client.open(path, method=method, headers={"Origin": site.address})
            is_allowed = role in roles_of(site.app, rule.endpoint)
            expected = (True, 200) if is_allowed else (False, 403 if who else 401)
            assert (bool(reached), answer.status_code) == expected, (role, method, path)


def test_the_rules_keep_visitors_out_and_students_off_the_desk(site):
    rules = {rule.rule: set(roles_of(site.app, rule.endpoint)) for rule in site.app.url_map.iter_rules()}
    open_to_all = {path for path, roles in rules.items() if "visitor" in roles}
    assert open_to_all == {"/static/<path:filename>", "/theme.css", "/signin/<secret>"}
    assert not [path for path, roles in rules.items() if path.startswith("/desk") and "student" in roles]


def test_a_route_with_no_rule_is_refused_to_everyone(site):
    site.app.get("/new")(lambda: "secret")
    assert [site.browser(who).get("/new").status_code for who in PEOPLE.values()] == [401, 403, 403, 403]


def test_a_link_works_until_it_is_withdrawn_and_that_ends_its_sessions(site):
    path = site.links["ada"].removeprefix(site.address)
    cookie = site.browser().get(path).headers["Set-Cookie"]
    assert all(word in cookie for word in ("__Host-", "Secure", "HttpOnly", "SameSite=Lax"))
    ada = site.browser("ada")
    assert "Sample Ada" in ada.get("/").text
    site.server.accounts.new_link("ada")
    assert ada.get("/").status_code == ada.get(path).status_code == 401


def test_a_form_from_another_site_changes_nothing(site):
    ada = site.browser("ada")
    for origin in ("https://other.example.org", "null", ""):
        ada.environ_base["HTTP_ORIGIN"] = origin
        assert upload(ada, RIGHT).status_code == 403
    assert not site.record.facts(Upload)


def test_a_receipt_is_for_the_sender_and_their_group(site):
    before = datetime.now(UTC)
    receipt = upload(site.browser("ada"), {"page.html": "<script>alert(1)</script>"}).location
    (stored,) = site.record.facts(Upload)
    assert before <= stored.recorded <= datetime.now(UTC)
    bob, cy = site.browser("bob"), site.browser("cy")
    assert f"{stored.recorded:%Y-%m-%d %H:%M:%S} UTC" in bob.get(receipt).text
    download = bob.get(f"{receipt}/files")
    assert download.data == b"<script>alert(1)</script>" and download.mimetype == "application/octet-stream"
    assert download.headers["Content-Disposition"].startswith("attachment")
    assert cy.get(receipt).status_code == cy.get(f"{receipt}/files").status_code == 404
    assert stored.code not in cy.get(f"/week/{WEEK}").text


def test_the_same_files_again_get_the_same_receipt_unless_others_came_between(site):
    ada = site.browser("ada")
    receipts = [upload(ada, code).location for code in (RIGHT, RIGHT, WRONG, RIGHT)]
    assert receipts[0] == receipts[1] and len(set(receipts)) == len(site.record.facts(Upload)) == 3


def test_hand_ins_that_come_at_once_are_each_saved_once(site):
    browsers = [site.browser(who) for who in ("ada", "bob", "ada", "cy", "cy", "cy")]
    with ThreadPoolExecutor(len(browsers)) as threads:
        receipts = list(threads.map(lambda browser: upload(browser, RIGHT).location, browsers))
    assert len(set(receipts[:3])) == len(set(receipts[3:])) == 1
    assert len(set(receipts)) == len(site.record.facts(Upload)) == 2


@pytest.mark.parametrize(
    "files, code, words",
    [
        ({}, 400, "Choose your files"),
        ({"calc.py": ""}, 400, "Choose your files"),
        ({"../calc.py": RIGHT}, 400, "leads outside"),
        ({"data.bin": bytes(10 * 2**20 + 1)}, 413, "up to 10 MB"),
        ({"data.bin": bytes(12 * 2**20)}, 413, "up to 10 MB"),
        ({f"{number}.py": "x" for number in range(1100)}, 413, "500 files"),
    ],
)
def test_an_upload_that_cannot_be_taken_is_told_why(site, files, code, words):
    answer = upload(site.browser("ada"), files)
    assert answer.status_code == code and words in re.search(r'role="alert">([^<]+)', answer.text)[1]
    assert not site.record.facts(Upload)


def test_the_rate_is_limited_for_each_student(site):
    ada = site.browser("ada")
    assert [upload(ada, f"x = {number}").status_code for number in range(6)] == [303] * 5 + [429]
    assert upload(site.browser("cy"), RIGHT).status_code == 303


def test_a_late_hand_in_is_taken_once_its_cost_is_agreed(site):
    site.edit({"policy.yaml": policy(-50, "slip_days: 1")})
    ada, cost = site.browser("ada"), "3 days late. If it counts, it costs 1 slip day and 20% of the points"
    assert cost in ada.get(f"/week/{WEEK}").text
    for agreed in ({}, {"days_late": 2}):
        answer = upload(ada, RIGHT, **agreed)
        assert answer.status_code == 409 and cost in answer.text
    assert "It is 3 days late." in ada.get(upload(ada, RIGHT, days_late=3).location).text


@pytest.mark.slow
def test_slip_days_follow_the_hand_ins_of_earlier_weeks(tmp_path):
    second = {path.replace(WEEK, "week02_more"): text for path, text in COURSE.items()}
    both = policy(-30, "slip_days: 3") + f"  week02_more: {{due: {due_in(5)}}}\n"
    site = served_course(tmp_path, changes=second | {"policy.yaml": both}, released=(WEEK, "week02_more"))
    cy = site.browser("cy")
    assert "leave you 3 of your 3 slip days" in cy.get("/week/week02_more").text
    upload(cy, RIGHT, days_late=2)
    assert "leave you 1 of your 3 slip days" in cy.get("/week/week02_more").text
    autograder.grade(1, course=site.course)
    assert "leave you 1 of your 3 slip days" in cy.get("/week/week02_more").text


def test_a_closed_week_takes_nothing_until_an_extension_opens_it(site):
    site.edit({"policy.yaml": policy(-50, "close_after_days: 1")})
    cy = site.browser("cy")
    assert upload(cy, RIGHT, days_late=10**6).status_code == 403
    site.edit({"roster.csv": "id,extension 1\nada,\ncy,3 days\n"})
    assert "It is on time." in cy.get(upload(cy, RIGHT).location).text
    assert upload(site.browser("ada"), RIGHT).status_code == 403


def test_an_unreleased_week_does_not_show(tmp_path):
    ada = served_course(tmp_path, released=()).browser("ada")
    assert upload(ada, RIGHT).status_code == 404 and "Sums" not in ada.get("/").text


def test_a_new_week_and_a_new_student_need_no_restart(site):
    ada = site.browser("ada")
    second = {path.replace(WEEK, "week02_more"): text for path, text in COURSE.items()}
    both = policy(5) + f"  week02_more: {{due: {due_in(9)}}}\n"
    site.edit(second | {"policy.yaml": both, "roster.csv": ROSTER + "dee,Sample Dee,\n"})
    term = site.server.term
    site.record.add(Release(path=site.course, weeks=(term.ids["week02_more"],)))
    site.links["dee"] = site.server.accounts.new_link("dee")
    for client in (ada, site.browser("dee")):
        assert upload(client, RIGHT, "week02_more").status_code == 303


def test_a_slip_in_the_staffs_files_locks_nobody_out(site):
    ada = site.browser("ada")
    page = ada.get(f"/week/{WEEK}").text
    site.edit({"policy.yaml": "timezone: [", "roster.csv": ROSTER + "ada,Twice,\n"})
    assert ada.get(f"/week/{WEEK}").text == page and upload(ada, RIGHT).status_code == 303
    assert "policy.yaml" in site.reported[0]


@pytest.mark.slow
def test_hand_ins_reach_the_grades_the_desk_and_the_next_term(site, tmp_path):
    lee, cy, course = site.browser("lee"), site.browser("cy"), site.course
    assert "Nothing has been handed in" in lee.get("/", follow_redirects=True).text
    upload(site.browser("ada"), RIGHT)
    upload(site.browser("bob"), {"work.zip": zipped({"calc.py": WRONG})})
    upload(cy, WRONG)
    (week,) = status(course=course)
    assert (week.handed_in, week.next) == (3, "autograder grade 1")

    def scores():
        autograder.grade(1, course=course)
        return {
            row["student"]: float(row["score"]) for row in rows_of(course / "results" / WEEK / "grades.csv")
        }

    assert scores() == {"ada": 50, "bob": 50, "cy": 50}
    site.edit({"policy.yaml": policy(-1)})
    upload(cy, {"week/calc.py": RIGHT}, days_late=1)
    assert "1 hand-in that the desk does not show" in lee.get("/desk/").text
    assert status(course=course)[0].next == "autograder grade 1"
    with pytest.raises(InputError, match="lacks 1 hand-in"):
        autograder.export("totals", course=course, out=tmp_path / "totals.csv")
    assert scores()["cy"] == 90
    form = {"once": "a1", "points": "2", "reason": "Neat.", "who": "Someone Else"}
    assert lee.post(f"/desk/{WEEK}/student/{short_id(WEEK, 'cy')}", data=form).status_code == 303
    assert [event.who for event in site.server.desk.log(WEEK).since()] == ["lee (Sample Lee)"]
    autograder.new_term("old", first_due="2099-01-01", course=course)
    assert status(course=course)[0].handed_in == 0 and cy.get("/").status_code != 200
    autograder.grade(1, course=course / "terms/old")
    rows = rows_of(course / "terms/old/results" / WEEK / "grades.csv")
    assert [float(row["score"]) for row in rows if row["student"] == "cy"] == [92]


@pytest.mark.slow
def test_the_demos_links_open_its_server(tmp_path):
    course = make_course(tmp_path)
    said = run("demo", "--jobs", 1, cwd=course, expect=0).stdout
    folder, address = re.search(r"serve (\S+) --address (\S+)", said).groups()
    app = make_course_app(CourseServer(address, results=course / folder))
    student, lecturer = (
        app.test_client().get(path, follow_redirects=True).text for path in re.findall(r"/signin/\w+", said)
    )
    assert f'"/week/{WEEK}"' in student and f'"/desk/{WEEK}/"' in lecturer


def test_the_queue_serves_those_who_have_used_least_and_one_run_of_each():
    queue = UploadQueue(processors=2)
    first, second, third, other = (
        Upload(id=number, student=name, code="", data="") for number, name in enumerate("aaab", 1)
    )
    for each in (first, second):
        queue.add("quick", each)
    queue.add("full", third)
    assert queue.take("quick", 0) is first
    assert queue.take("quick", 0) is queue.take("full", 0) is None
    queue.add("quick", other)
    queue.finish("quick", first, 3)
    assert [queue.take("quick", 0), queue.take("quick", 0), queue.take("full", 0)] == [other, second, None]
    queue.finish("quick", other, 0)
    assert queue.take("full", 0) is third


def test_an_address_is_encrypted_or_stays_on_this_machine():
    assert checked_address("HTTPS://Course.example.org:443/") == "https://course.example.org"
    assert checked_address("http://127.0.0.1:8700") == "http://127.0.0.1:8700"
    for address in ("http://course.example.org", "course.example.org", "https://example.org/course"):
        with pytest.raises(InputError):
            checked_address(address)
        with pytest.raises(InputError):
            Login.from_link(f"{address}/signin/abc")


def test_status_asks_for_an_export_until_the_current_grades_have_one(site):
    course = site.course
    site.edit({"policy.yaml": "timezone: UTC\n"})
    upload(site.browser("ada"), RIGHT)
    autograder.grade(1, course=course, jobs=1)
    autograder.publish(1, course=course)
    assert status(course=course)[0].next == "autograder export FORMAT 1"
    autograder.export("totals", out=course / "totals.csv", course=course)
    assert status(course=course)[0].next == ""
    upload(site.browser("cy"), RIGHT)
    autograder.grade(1, course=course, jobs=1)
    autograder.publish(1, course=course)
    assert status(course=course)[0].next == "autograder export FORMAT 1"


def test_a_receipt_counts_tests_and_points_as_check_does(site):
    """A checkpoint is not counted, and the public tests' small share of the points is not shown."""
    ada = site.browser("ada")
    page = upload(ada, WRONG).location
    tests = [
        {"id": "test_add.py::test_step", "hidden": False, "outcome": "passed", "weight": 0},
        {"id": "test_add.py::test_one", "hidden": False, "outcome": "passed"},
        {"id": "test_add.py::test_two", "hidden": False, "outcome": "failed"},
    ]
    points = {"score": 1.3, "max_score": 2.6}
    exercises = [{"id": name, "tests": tests, **points} for name in ("add", "evens", "tally")]
    result = Result(assignment=WEEK, student="", status="graded", exercises=exercises, **points)
    checked = as_checked(site.server.term.course.week(WEEK), result)
    (sent,) = site.record.facts(Upload)
    stored = site.record.keep(checked.model_dump_json().encode())
    site.record.add(UploadCheck(week=sent.week, upload=sent.id, result=stored))
    receipt = ada.get(page).text
    assert "1 of 2 tests pass" in receipt and "worth 50 points" in receipt and "of 2.6" not in receipt
    for text in (receipt, ada.get(f"/week/{WEEK}").text):
        assert "Public tests: 3 of 6 pass. Your grade also depends on hidden tests" in text


def test_the_help_of_grade_names_the_servers_hand_ins():
    assert "course server" in " ".join(run("grade", "--help", expect=0).stdout.replace("│", " ").split())


def test_submit_never_tells_a_late_student_that_nothing_was_handed_in(site, capsys, monkeypatch):
    ada = site.browser("ada")
    upload(ada, WRONG)
    site.edit({"policy.yaml": policy(-1)})
    page = upload(ada, RIGHT).text
    assert "This hand-in is not saved yet." in page and "Nothing" not in page

    class Connection:
        def __init__(self, *arguments, **options): ...
        def close(self): ...

        def request(self, method, path, body, headers):
            self.answer = site.app.test_client().open(path, method=method, data=body, headers=headers)

        def getresponse(self):
            return SimpleNamespace(status=self.answer.status_code, read=self.answer.get_data)

    monkeypatch.setattr("http.client.HTTPSConnection", Connection)
    monkeypatch.setattr(Login, "checked", lambda self, receipt: receipt)
    login, data = Login.from_link(site.links["ada"]), zipped({"calc.py": RIGHT})
    with pytest.raises(InputError, match="This hand-in was not saved"):
        _hand_in(Screen(), login, WEEK, data, late=False)
    capsys.readouterr()
    _hand_in(Screen(), login, WEEK, data, late=True)
    said = " ".join(capsys.readouterr().out.split())
    assert said.startswith("A hand-in now is 1 day late.") and f"Handed in {WEEK}" in said


def test_grade_says_that_work_arrived_while_it_ran(site):
    upload(site.browser("ada"), RIGHT)

    def remarks(progress):
        options = GraderOptions(1, False, None, False)
        graded = grade_class(find_course(site.course), 1, None, None, {}, options, progress=progress)
        return " ".join(graded.written.book.remarks)

    cy = site.browser("cy")
    said = remarks(lambda *counts: upload(cy, RIGHT))
    assert "lack 1 hand-in" in said and f"autograder grade {WEEK}" in said
    assert "hand-in" not in remarks(lambda *counts: None)
