"""`collect` with the real git, on repositories that the tests make."""

import http.server
import os
import socket
import threading
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from support import RIGHT, commit, git, make_course, rows_of, run, snapshot, with_add, write

import autograder
from autograder.errors import InputError
from autograder.staff.collecting import git as fetching

WORK, HALF = "week01_sums/calc.py", with_add("return 0.5")
NO_HIDDEN_TESTS = {"solutions/week01_sums/tests/test_add.py": None}


def fork(folder, files):
    git(write(folder, files), "init")
    commit(folder)
    return folder


def collect(folder, repositories=None, **options):
    if repositories:
        roster = "id,repo\n" + "".join(f"{name},{address}\n" for name, address in repositories.items())
        make_course(folder, {"roster.csv": roster} | NO_HIDDEN_TESTS)
    done = autograder.collect(1, out=folder / "work", course=folder / "course", **options)
    return {each.student: f"{each.state} {' '.join(each.remarks)}".strip() for each in done.students}


def set_due(folder, time):
    policy = f"timezone: UTC\nlate_percent_per_day: 10\nweeks: {{1: {{due: '{time:%Y-%m-%d %H:%M}'}}}}"
    write(folder / "course", {"policy.yaml": policy})


def graded(folder):
    autograder.grade(1, folder / "work", out=folder / "out", course=folder / "course", jobs=1)
    return {row["student"]: row for row in rows_of(folder / "out/grades.csv")}


@pytest.mark.parametrize("address", [str, lambda path: path.as_uri()], ids=["path", "file"])
def test_a_bad_repository_affects_its_student_alone(tmp_path, monkeypatch, address):
    monkeypatch.setattr(fetching, "MAX_MB", 1)
    fork(tmp_path / "good", {WORK: RIGHT})
    fork(tmp_path / "huge", {WORK: RIGHT, "data.bin": os.urandom(7 * 2**20)})
    fork(tmp_path / "packed", {WORK: RIGHT, "data.bin": bytes(2 * 2**20)})
    git(tmp_path, "init", "empty")
    names = ("good", "huge", "packed", "empty", "gone")
    states = collect(tmp_path, {name: address(tmp_path / name) for name in names})
    assert states["good"] == "new" and states["empty"] == "empty The repository is empty."
    assert "limit of 1 MB" in states["huge"] and "limit of 1 MB" in states["packed"]
    assert "No repository was found" in states["gone"]
    assert snapshot(tmp_path / "work/good") == {WORK: RIGHT.encode()}
    listed = {row["id"]: row["commit"] for row in rows_of(tmp_path / "work/collected.csv")}
    assert listed == dict.fromkeys(names, "") | {"good": git(tmp_path / "good", "rev-parse", "HEAD").strip()}
    assert {name: (row["status"], row["score"]) for name, row in graded(tmp_path).items()} == {
        "good": ("graded", "100"),
        "empty": ("missing", ""),
    } | dict.fromkeys(("huge", "packed", "gone"), ("error", ""))


def test_hooks_filters_submodules_and_links_have_no_effect(tmp_path, monkeypatch):
    other, sign = fork(tmp_path / "other", {"private.txt": "x"}), tmp_path / "ran"
    own = fork(tmp_path / "a", {WORK: RIGHT, ".gitattributes": "*.py filter=mine eol=crlf"})
    (own / "link.txt").symlink_to(other / "private.txt")
    git(own, "-c", "protocol.file.allow=always", "submodule", "add", other, "inner")
    commit(own)
    for hook in ("post-checkout", "reference-transaction", "post-merge"):
        write(own / ".git/hooks", {hook: f"#!/bin/sh\ntouch {sign}\n"}).joinpath(hook).chmod(0o755)
    for key in ("uploadpack.packObjectsHook", "core.fsmonitor", "filter.mine.smudge"):
        git(own, "config", key, f"touch {sign}")
    settings = f'[filter "mine"]\nsmudge = touch {sign}\n[core]\nhooksPath = {own}/.git/hooks\n'
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(write(tmp_path, {"settings": settings}) / "settings"))
    remark = "Links, submodules and paths that cannot be stored are left out: inner, link.txt."
    assert collect(tmp_path, {"a": own}) == {"a": f"new {remark}"}
    assert snapshot(tmp_path / "work/a") == {WORK: RIGHT.encode()} and not sign.exists()


def test_a_cell_is_never_an_option_or_a_command(tmp_path):
    touch = f"touch {tmp_path / 'ran'}"
    states = collect(tmp_path, {"a": f"--upload-pack={touch}", "b": f"ext::{touch}", "c": f"$({touch})"})
    assert "not the address" in states["a"] and "not the address" in states["b"]
    assert states["c"].startswith("failed") and not (tmp_path / "ran").exists()


def test_a_private_repository_asks_for_no_password(tmp_path, monkeypatch):
    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="forks"')
            self.end_headers()

    (asker := write(tmp_path, {"ask": f"#!/bin/sh\ntouch {tmp_path}/asked\n"}) / "ask").chmod(0o755)
    settings = {"GIT_ASKPASS": asker, "SSH_ASKPASS": asker, "no_proxy": "127.0.0.1"}
    for name, value in (settings | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": 1}).items():
        monkeypatch.setenv(name, str(value))
    with http.server.HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        place = f"127.0.0.1:{server.server_port}/a.git"
        states = collect(tmp_path, {"a": f"http://{place}", "b": f"http://b:sesame@{place}"})
        server.shutdown()
    assert "prompts disabled" in states["a"] and "Access was refused" in states["b"]
    assert not (tmp_path / "asked").exists()
    assert not any(b"sesame" in data for data in snapshot(tmp_path / "work").values())


def test_work_that_is_replaced_after_the_due_time_is_kept_and_the_better_grade_counts(tmp_path):
    before = {"better": HALF, "worse": RIGHT, "same": RIGHT, "gone": RIGHT, "begun": None}
    forks = {name: fork(tmp_path / name, {WORK: code, "README.md": "Mine."}) for name, code in before.items()}
    due = datetime.now(UTC) - timedelta(hours=2)
    with time_machine.travel(due - timedelta(hours=1)):
        collect(tmp_path, forks)
    commit(write(tmp_path / "begun", {".editor": "A file that is not stored."}))
    set_due(tmp_path, due)
    with time_machine.travel(due.replace(second=0)):
        collect(tmp_path)
    for name in ("better", "begun"):
        commit(write(tmp_path / name, {WORK: RIGHT}))
    git(write(tmp_path / "worse", {WORK: HALF}), "commit", "--amend", "-am", "A rewritten history")
    commit(write(tmp_path / "same", {"notes.txt": "Not part of the work."}))
    (tmp_path / "gone").rename(tmp_path / "moved")
    assert "fetched earlier is kept" in collect(tmp_path)["gone"]
    kept = [row["folder"] for row in rows_of(tmp_path / "work/collected.csv") if row["id"] == "worse"]
    assert [(tmp_path / "work" / place / WORK).read_text() for place in kept] == [RIGHT, HALF]
    scores = {name: row["score"] for name, row in graded(tmp_path).items()}
    assert scores == {"better": "90", "worse": "100", "same": "100", "gone": "100", "begun": "90"}
    assert "best grade counts" in (tmp_path / "out/feedback/worse.html").read_text()
    autograder.similar(tmp_path / "out")
    assert "@" not in (tmp_path / "out/similar.csv").read_text()


def test_a_first_fetch_after_the_due_time_holds_only_work_that_may_be_on_time(tmp_path, monkeypatch):
    now = datetime.now(UTC)
    for name in "bc":
        fork(tmp_path / name, {WORK: RIGHT})
    monkeypatch.setenv("GIT_COMMITTER_DATE", (now - timedelta(hours=60)).isoformat(timespec="seconds"))
    fork(tmp_path / "a", {WORK: RIGHT})
    roster = f"id,repo,submitted 1\na,../a,\nb,../b,{now - timedelta(hours=40):%Y-%m-%d %H:%M}\nc,../c,"
    make_course(tmp_path, {"roster.csv": roster} | NO_HIDDEN_TESTS)
    set_due(tmp_path, now - timedelta(hours=50))
    assert "--on-time" in run("collect", 1, "--out", "work", "--course", "course", cwd=tmp_path).stdout
    rows = graded(tmp_path)
    assert [row["score"] for row in rows.values()] == ["", "90", "70"]
    assert "first fetched" in rows["a"]["concerns"]
    assert collect(tmp_path, on_time=True) == dict.fromkeys("abc", "unchanged")
    assert [row["score"] for row in graded(tmp_path).values()] == ["100", "90", "70"]


def test_the_instructors_files_are_kept(tmp_path):
    write(tmp_path, {"work/b/mine.txt": "Mine."})
    states = collect(tmp_path, {name: fork(tmp_path / name, {WORK: HALF}) for name in "ab"})
    assert "not written by `collect`" in states["b"] and snapshot(tmp_path / "work/b") == {
        "mine.txt": b"Mine."
    }
    write(tmp_path / "work/a", {WORK: RIGHT})
    assert collect(tmp_path)["a"] == "unchanged" and graded(tmp_path)["a"]["score"] == "100"
    commit(write(tmp_path / "a", {WORK: HALF + "# New\n"}))
    assert "The files that you changed are now in" in collect(tmp_path)["a"]
    assert list(snapshot(tmp_path / "work/.earlier/a").values()) == [RIGHT.encode()]


def test_a_roster_needs_addresses(tmp_path):
    with pytest.raises(InputError, match="column `repo`"):
        collect(tmp_path, {"a": ""})


def test_a_repository_that_does_not_answer_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        states = collect(tmp_path, {"a": f"git://127.0.0.1:{silent.getsockname()[1]}/a.git"})
    assert "did not answer" in states["a"]


def test_a_default_branch_that_was_never_pushed_is_replaced_only_by_the_only_other(tmp_path):
    for name in ("one", "two"):
        git(fork(tmp_path / name, {WORK: RIGHT}), "symbolic-ref", "HEAD", "refs/heads/master")
    git(tmp_path / "two", "branch", "draft", "main")
    states = collect(tmp_path, {"one": "../one", "two": "../two"})
    assert states["one"] == "new" and "several others: draft, main" in states["two"]


def test_the_course_itself_is_not_collected_and_a_shared_repository_is_pointed_out(tmp_path):
    fork(make_course(tmp_path, {"roster.csv": "id,repo\na,.\nb,../b\nc,../b\nd,"}), {})
    fork(tmp_path / "b", {WORK: RIGHT})
    done = autograder.collect(1, out=tmp_path / "work", course=tmp_path / "course")
    assert "a course with its solutions" in done.students[0].remarks[0]
    assert done.remarks == [
        "The roster has no repository for d.",
        "b and c have the same repository, but are not one group.",
    ]
