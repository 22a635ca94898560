"""Fetching with the real git, from folders and from servers on the loopback address."""

import http.server
import os
import socket
import subprocess
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from support import git, write

from autograder.staff.collecting import git as fetching
from autograder.staff.collecting.causes import Temporary, failure
from autograder.staff.collecting.git import Stopped, fetch
from autograder.trusted.intake.tree import Unreadable

WORK = "week1/work.py"


@pytest.fixture(autouse=True)
def plain_settings(monkeypatch):
    monkeypatch.setattr(fetching, "PAUSES", (0, 0, 0))
    for name, value in {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)


def day(number):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)


def week1(paths):
    if "solutions" in paths:
        raise Unreadable("it has the solutions")
    return [path for path in paths if not path.startswith("week2/")]


class Fork:
    def __init__(self, folder, *options):
        self.folder = folder
        git(folder.parent, "init", *options, folder)

    def git(self, *arguments):
        return git(self.folder, *arguments).strip()

    def on(self, number, *arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GIT_COMMITTER_DATE", f"{day(number).timestamp():.0f} +0530")
            self.git(*arguments)
        return self.git("rev-parse", "HEAD")

    def commit(self, number, files):
        git(write(self.folder, files), "add", "-A")
        return self.on(number, "commit", "-m", "Work")

    def side(self, start, number, files):
        self.git("switch", "--detach", start)
        made = self.commit(number, files)
        self.git("switch", "main")
        return made

    def merge(self, number, other, *options):
        return self.on(number, "merge", "--no-ff", "-m", "Merge", *options, other)

    def fetch(self, **options):
        return fetch(str(self.folder), week1, **options)

    def earlier(self, since, known=""):
        return [each.id for each in self.fetch(since=day(since), known=known).earlier]


@pytest.fixture
def fork(tmp_path):
    return Fork(tmp_path / "fork")


@contextmanager
def serving(folder, answers=(), smart=False):
    """A git server whose first answers are the given ones. It yields its address and the paths asked for."""
    asked, answers = [], list(answers)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if answers:
                if status := answers.pop(0):  # None closes the connection without an answer
                    self.send_error(status)
            elif smart:
                self.upload_pack("advertisement", b"", "--advertise-refs")
            else:
                super().do_GET()

        def do_POST(self):
            self.upload_pack("result", self.rfile.read(int(self.headers["Content-Length"])))

        def upload_pack(self, kind, given, *options):
            command = ["git", "upload-pack", "--stateless-rpc", *options, folder]
            environment = os.environ | {"GIT_PROTOCOL": self.headers["Git-Protocol"]}
            self.send_response(200)
            self.send_header("Content-Type", f"application/x-git-upload-pack-{kind}")
            self.end_headers()
            self.wfile.write(subprocess.check_output(command, input=given, env=environment))

    with http.server.HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder / ".git")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://sample:ses%40me@127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()


def test_an_empty_repository_gives_none(fork):
    assert fork.fetch() is None


def test_the_date_is_that_of_the_last_change_to_the_wanted_files(fork):
    ids = [fork.commit(1, {WORK: "a"}), fork.commit(2, {WORK: "b"})]
    (fork.folder / WORK).chmod(0o755)
    ids.append(fork.commit(3, {"week2/work.py": "c"}))
    assert fork.fetch() == ((ids[2], day(2), {WORK: b"b"}, []), [], frozenset(ids), (), ())
    assert fork.fetch(known=ids[2], since=day(0)) == fork.fetch()


def test_a_merge_of_the_next_release_does_not_move_the_date(fork):
    start = fork.commit(1, {WORK: "stub"})
    fork.commit(2, {WORK: "done"})
    fork.merge(9, fork.side(start, 8, {"week2/work.py": "stub"}))
    assert fork.fetch().head.date == day(2) and fork.earlier(5) == [start]


def test_work_that_a_merge_brings_in_keeps_its_date(fork):
    start = fork.commit(1, {WORK: "stub"})
    fork.commit(8, {"week2/work.py": "begun"})
    fork.merge(9, fork.side(start, 2, {WORK: "done"}))
    assert fork.fetch().head.date == day(2)


def test_of_two_commits_with_the_same_work_the_earlier_gives_the_date(fork):
    start = fork.commit(1, {WORK: "stub"})
    fork.commit(8, {WORK: "done"})
    fork.merge(9, fork.side(start, 2, {WORK: "done"}))
    assert fork.fetch().head.date == day(2)


def test_either_side_of_a_pull_may_have_been_the_tip(fork):
    start = fork.commit(1, {WORK: "stub"})
    mine, theirs = fork.commit(3, {"week1/notes": "mine"}), fork.side(start, 2, {WORK: "done"})
    fork.merge(9, theirs)
    assert fork.fetch().head.date == day(9)
    assert fork.earlier(5) == [start, theirs, mine] and fork.earlier(5, known=start) == [theirs, mine]
    assert fork.earlier(5, known=theirs) == []


def test_a_late_merge_of_old_work_does_not_hide_the_tip_that_it_replaced(fork):
    start = fork.commit(1, {WORK: "stub"})
    known, on_time = fork.commit(2, {WORK: "begun"}), fork.commit(4, {WORK: "done"})
    fork.merge(9, fork.side(start, 3, {WORK: "other"}), "-Xtheirs")
    assert fork.fetch().head.date == day(3) and fork.earlier(5, known) == [on_time]


def test_earlier_has_the_last_changes_up_to_the_time_and_those_after_it(fork):
    ids = [fork.commit(number, {WORK: str(number), "data": "shared"}) for number in range(5)]
    fork.commit(6, {"week2/work.py": "begun"})
    found = fork.fetch(since=day(1))
    assert [(each.id, each.date, each.files[WORK]) for each in found.earlier] == [
        (ids[number], day(number), b"%d" % number) for number in range(4)
    ]
    assert all(each.files["data"] is found.head.files["data"] for each in found.earlier)
    assert fork.earlier(1, known=ids[2]) == [ids[3]]
    assert fork.earlier(1, known="f" * 40) == fork.earlier(4) == ids[:4]


def test_work_that_was_restored_also_has_its_first_date(fork):
    ids = [fork.commit(number, {WORK: text}) for number, text in enumerate("aba")]
    assert fork.fetch().head.date == day(2) and fork.earlier(0) == ids[:2]


def test_of_many_changes_the_oldest_thirty_are_kept(fork):
    ids = [fork.commit(number, {WORK: str(number)}) for number in range(35)]
    assert fork.earlier(2) == ids[:30]


def test_an_old_commit_that_is_refused_or_too_large_is_left_out(fork, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_MB", 1)
    first = fork.commit(1, {WORK: "a"})
    fork.commit(2, {"solutions": "x"})
    fork.commit(3, {"solutions": None, "data": bytes(2 * 2**20)})
    small = fork.commit(4, {"data": None, WORK: "b"})
    fork.commit(5, {WORK: "c"})
    assert fork.earlier(2) == [first, small]


@pytest.mark.parametrize("date", ["soon", "9" * 18])
def test_a_date_that_cannot_be_read_is_none(fork, date):
    fork.commit(1, {WORK: "a"})
    who = f"Sample <sample@example.org> {date} +0000"
    text = f"tree {fork.git('rev-parse', 'HEAD:')}\nauthor {who}\ncommitter {who}\n\nWork\n"
    write(fork.folder, {"text": text})
    made = fork.git("hash-object", "-w", "-t", "commit", "--literally", "text")
    write(fork.folder, {".git/refs/heads/main": made})
    assert fork.fetch().head == (made, None, {WORK: b"a"}, [])


def test_a_history_that_is_too_large_leaves_the_tip_alone(fork, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_MB", 1)
    fork.commit(1, {WORK: "a", "data": os.urandom(7 * 2**20)})
    with pytest.raises(Unreadable, match="limit of 1 MB"):
        fork.fetch()
    tip = fork.commit(2, {"data": None})
    assert fork.fetch(since=day(0)) == ((tip, None, {WORK: b"a"}, []), [], {tip}, (), ())


def test_a_shallow_repository_does_not_date_work_by_its_first_commit(fork, tmp_path):
    fork.commit(1, {WORK: "a"})
    tip = fork.commit(2, {"week2/work.py": "b"})
    git(tmp_path, "clone", "--depth=1", fork.folder.as_uri(), "shallow")
    assert fetch(str(tmp_path / "shallow"), week1).head == (tip, None, {WORK: b"a"}, [])


def test_a_path_that_cannot_be_stored_leaves_out_that_file_alone(fork):
    fork.commit(1, {WORK: "a"})
    long = "/".join(["x" * 200] * 6)
    bad = ["C:\\Users\\me\\out.txt", "..\\up", "x" * 300, long, "week1\\work.py", f"{WORK}\\inner"]
    blob = fork.git("hash-object", "-w", ".git/HEAD")
    for path in bad:
        fork.git("update-index", "--add", "--cacheinfo", f"100644,{blob},{path}")
    fork.on(2, "commit", "-m", "Stray files")
    head = fork.fetch().head
    assert (head.date, head.files, sorted(head.left_out)) == (day(1), {WORK: b"a"}, sorted(bad))


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
@pytest.mark.parametrize("way", ["path", "file", "dumb", "smart"])
def test_every_kind_of_repository_is_fetched(tmp_path, hash_name, way):
    fork = Fork(tmp_path / "fork", f"--object-format={hash_name}")
    first, tip = fork.commit(1, {WORK: "a"}), fork.commit(2, {WORK: "b"})
    fork.git("update-server-info")
    with serving(fork.folder, smart=way == "smart") as (address, _):
        address = {"path": str(fork.folder), "file": fork.folder.as_uri()}.get(way, address)
        found = fetch(address, week1, since=day(1))
    assert found == (
        (tip, day(2), {WORK: b"b"}, []),
        [(first, day(1), {WORK: b"a"}, [])],
        {first, tip},
        (),
        (),
    )


def test_the_size_limit_holds_on_a_dumb_server(fork, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_MB", 1)
    fork.commit(1, {f"week2/{number}": os.urandom(2**20) for number in range(7)})
    fork.git("update-server-info")
    with serving(fork.folder) as (address, _), pytest.raises(Unreadable, match="limit of 1 MB"):
        fetch(address, week1)


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a folder to another user.")
def test_another_users_folder_is_fetched_and_none_of_its_commands_run(fork, tmp_path):
    fork.commit(1, {WORK: "a"})
    blob, sign = fork.git("rev-parse", f"HEAD:{WORK}"), tmp_path / "ran"
    commands = ("uploadpack.packObjectsHook", "core.fsmonitor", "core.alternateRefsCommand")
    for key in (*commands, "remote.origin.uploadpack"):
        fork.git("config", key, f"touch {sign}; false")
    fork.git("config", "remote.origin.url", fork.folder)
    fork.git("config", "remote.origin.promisor", "true")
    subprocess.run(["chown", "-R", "12345", fork.folder], check=True)
    assert fork.fetch().head.files == {WORK: b"a"}
    (fork.folder / ".git/objects" / blob[:2] / blob[2:]).unlink()  # git would ask origin for it
    with pytest.raises(Unreadable, match="is damaged"):
        fork.fetch()
    assert not sign.exists()


def test_a_fetch_succeeds_after_temporary_failures(fork):
    fork.commit(1, {WORK: "a"})
    with serving(fork.folder, [429, 503, None], smart=True) as (address, _):
        assert fetch(address, week1).head.files == {WORK: b"a"}


@pytest.mark.parametrize(
    ("status", "attempts", "cause"),
    [
        (429, 4, "rate limit .*git: .*429"),
        (502, 4, "server had an error .*git: .*502"),
        (408, 4, "timed out"),
        (None, 4, "connection was lost"),
        (401, 1, "access was refused"),
        (403, 1, "access was refused.*git: .*403"),
        (404, 1, "not found"),
        (418, 1, "cannot be fetched .*git: .*418"),
    ],
)
def test_the_cause_is_true_and_only_temporary_failures_are_tried_again(tmp_path, status, attempts, cause):
    with serving(tmp_path, [status] * 9) as (address, asked), pytest.raises(Unreadable, match=cause) as error:
        fetch(f"{address}rate%20limit/corrupt.git", week1)
    assert len(asked) == attempts and "sample" not in str(error.value) and "ses" not in str(error.value)


@pytest.mark.parametrize("scheme", ["http", "git", "ssh"])
def test_a_refused_connection_is_temporary(scheme, monkeypatch):
    monkeypatch.setenv("GIT_SSH_COMMAND", f"ssh -F {os.devnull}")
    with socket.socket() as closed, pytest.raises(Temporary, match="not reachable"):
        closed.bind(("127.0.0.1", 0))
        fetch(f"{scheme}://127.0.0.1:{closed.getsockname()[1]}/a.git", week1)


def test_a_missing_folder_is_not_called_private(tmp_path):
    with pytest.raises(Unreadable, match=r"^no repository was found there \(git: "):
        fetch(str(tmp_path / "gone"), week1)


@pytest.mark.parametrize(
    ("line", "kind", "cause"),
    [
        ("Host key verification failed.", Unreadable, "host key is unknown"),
        ("git@example.org: Permission denied (publickey).", Unreadable, "access was refused"),
        ("ERROR: Repository not found.", Unreadable, "not found"),
        ("ssh: Could not resolve hostname a: Name or service not known", Unreadable, "is not known"),
        ("ssh: Could not resolve hostname a: Temporary failure in name resolution", Temporary, "looked up"),
        ("ssh: connect to host a port 22: Connection timed out", Temporary, "timed out"),
        ("kex_exchange_identification: Connection closed by remote host", Temporary, "was lost"),
    ],
)
def test_the_messages_of_ssh_are_understood(line, kind, cause):
    error = failure(f"{line}\r\nfatal: Could not read from remote repository.\n")
    words, _, quoted = str(error).partition(" (git: ")
    assert type(error) is kind and cause in words and quoted == f"{line})"


def test_a_password_with_an_at_sign_is_removed_whole():
    assert fetching.without_password("https://me:a@b@example.org/x@y") == "https://example.org/x@y"


def test_stop_ends_a_running_git():
    stop, connections = threading.Event(), []
    with socket.create_server(("127.0.0.1", 0)) as silent:

        def stop_once_connected():
            connections.append(silent.accept()[0])
            stop.set()

        threading.Thread(target=stop_once_connected, daemon=True).start()
        with pytest.raises(Stopped):
            fetch(f"git://127.0.0.1:{silent.getsockname()[1]}/a.git", week1, stop=stop)
    with connections[0] as connection, connection.makefile("rb") as sent:
        sent.read()  # this returns only when git has ended


def test_stop_ends_a_pause(tmp_path, monkeypatch):
    class SetInThePause(threading.Event):
        def wait(self, timeout):
            self.set()
            return super().wait(timeout)

    monkeypatch.setattr(fetching, "PAUSES", (3600,))
    with serving(tmp_path, [503] * 9) as (address, asked), pytest.raises(Stopped):
        fetch(address, week1, stop=SetInThePause())
    assert len(asked) == 1
