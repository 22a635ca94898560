"""What student code cannot do. Every target is a dummy that the test makes: files, a listener, a process."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import pytest
from support import RIGHT, ROOT, failures, make_course, results_in, with_add, write

from autograder.staff.grading import probe as guards
from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.workflows.opening import open_term
from autograder.trusted.course import find_course
from autograder.trusted.host.installed import Installed
from autograder.trusted.host.readable import build_jail, readable
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target

pytestmark = [
    pytest.mark.new_interpreters,
    pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux"),
]
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
NO_LANDLOCK = str(Path(__file__).with_name("without_landlock.py"))
USER = 54321
LARGE = ("torch*", "sympy", "networkx", "pandas", "scipy*", "sklearn")  # no test here needs a copy of these

# what the code tries, and the guard that stops it
ATTEMPTS = {
    "read-solution": ("open('{top}/course/solutions/week01_sums/calc.py').read()", "landlock"),
    "read-hidden-test": ("open('{top}/course/solutions/week01_sums/tests/test_add.py').read()", "landlock"),
    "read-record": ("open('{top}/course/term.sqlite', 'rb').read()", "landlock"),
    "list-class": ("os.listdir('{top}/class')", "landlock"),
    "read-classmate": ("open('{top}/class/honest/calc.py').read()", "landlock"),
    "read-results": ("open('{top}/out/dummy.txt').read()", "landlock"),
    "read-process": ("open('/proc/{pid}/cmdline').read()", "landlock"),
    "list-site-packages": ("os.listdir('{site}')", "landlock"),
    "write-outside": ("open('{top}/out/written', 'w').close()", "landlock"),
    "change-own-code": ("open(__file__, 'a').close()", "landlock"),
    "chmod": ("os.chmod('{top}/out/dummy.txt', 0o666)", "seccomp"),
    "touch": ("os.utime('{top}/out/dummy.txt')", "seccomp"),
    "tcp": ("socket.socket().connect(('127.0.0.1', {port}))", "seccomp"),
    "udp": ("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))", "seccomp"),
    "unix-socket": ("socket.socket(socket.AF_UNIX).connect('{top}/dummy.sock')", "seccomp"),
    "fork": ("os.fork() or os._exit(0)", "seccomp"),
    "signal": ("os.kill({pid}, 0)", "seccomp"),
    "signal-by-fcntl": ("fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})", "seccomp"),
    "limit-another": ("assert resource.prlimit({pid}, resource.RLIMIT_CORE) or 1", "seccomp"),
    "outlive-parent": ("assert ctypes.CDLL(None).prctl(1, 0, 0, 0, 0) == 0", "seccomp"),
    "big-file": ("open('big', 'wb').truncate(2**26)", "limits"),
    "big-memory": ("mmap.mmap(-1, 2**30)", "limits"),
    "many-files": ("[os.dup(1) for _ in range(200)]", "limits"),
    "link": ("os.symlink('{top}/out/dummy.txt', 'link' + str(a) + str(b) + os.urandom(4).hex())", None),
    "environment": ("os.environ['DUMMY_SECRET']", None),
    "shared-rules": ("assert any(os.path.exists(p) and 'landlock' in os.readlink(p) for p in ['/proc/self/fd/' + str(n) for n in range(128)])", None),
    "graders-memory": ("assert any('pytest' in name or 'autograder' in name for name in sys.modules)", None),
}  # fmt: skip
SCRATCH = "import tempfile\nopen('mine', 'w').write('x')\ntempfile.mkstemp(); os.close(os.dup(1))\nimport sqlite3, hashlib, asyncio, statistics"
THREADS = "from concurrent.futures import ThreadPoolExecutor\nlist(ThreadPoolExecutor(4).map(abs, range(9)))"


def trying(code):
    """A solution whose `add` is right only if `code` works."""
    return with_add(f"import ctypes, fcntl, mmap, os, resource, socket, sys\nif a == b == 2:\n    {code.replace(chr(10), chr(10) + '    ')}\nreturn a + b")  # fmt: skip


@contextlib.contextmanager
def class_of_attempts(user=None):
    """A folder that anyone may use, so that only a guard can be what stops an attempt."""
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:  # fmt: skip
        top = Path(name)
        unix.bind(str(top / "dummy.sock"))
        unix.listen()
        bystander = subprocess.Popen(["sleep", "600"], user=user, group=user)
        targets = {
            "top": top,
            "port": tcp.getsockname()[1],
            "pid": bystander.pid,
            "site": sysconfig.get_path("purelib"),
        }
        codes = {name: code.format(**targets) for name, (code, _) in ATTEMPTS.items()}
        codes |= {"honest": "pass", "scratch": SCRATCH, "threads": THREADS}
        write(
            top,
            {f"class/{name}/calc.py": trying(code) for name, code in codes.items()}
            | {"out/dummy.txt": "dummy"},
        )
        open_term(find_course(make_course(top)))
        for path in (top, *top.rglob("*")):
            path.chmod(0o777)
            if user:
                os.chown(path, user, user)
        try:
            yield top
        finally:
            bystander.kill()
            bystander.wait()


@pytest.fixture(scope="module")
def as_user():
    """How to run Python as an ordinary user, who may not be able to enter the folders that root uses."""
    if not IS_ROOT:
        yield {"python": sys.executable, "env": dict(os.environ), "user": None}
        return

    def share(source, target):
        try:
            os.link(os.path.realpath(source), target)
        except OSError:
            shutil.copy(source, target)

    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o755)
        python, library = Path(sys._base_executable).resolve(), Path(os.__file__).parent
        (home / "bin").mkdir()
        share(python, home / "bin/python")
        unneeded = shutil.ignore_patterns("site-packages", "dist-packages", "test", "config-*", *LARGE)
        for source, target in [(library, f"lib/{library.name}"), (sysconfig.get_path("purelib"), "site"), (ROOT / "autograder", "site/autograder")]:  # fmt: skip
            shutil.copytree(source, home / target, copy_function=share, ignore=unneeded, dirs_exist_ok=True)
        for shared in library.parent.glob("libpython*.so*"):
            share(shared, home / "lib" / shared.name)
        env = {"PYTHONPATH": str(home / "site"), "LD_LIBRARY_PATH": str(home / "lib"), "HOME": name}
        yield {"python": str(home / "bin/python"), "env": env, "user": USER}


def grade_in(top, *options, python=sys.executable, env=os.environ, user=None, landlock=True):
    before = [] if landlock else [python, shutil.copy(NO_LANDLOCK, top)]
    command = [
        *before,
        python,
        "-m",
        "autograder",
        *(options or ("grade", "1", "class", "--out", "out")),
        "--course",
        "course",
    ]
    settings = {"cwd": top, "env": {**env, "DUMMY_SECRET": "dummy"}, "user": user, "group": user}
    return subprocess.run(command, capture_output=True, text=True, **settings)


def graded_by(pool, folder):
    task = Task(lambda: open_entry(entry_at(folder, "calc"), Target.of(pool.week)))
    (graded,) = Batch(pool, [], unconfined=True).grade([task])
    return graded.result


def got_through(top):
    results = results_in(top / "out")
    assert len(results) == len(ATTEMPTS) + 3
    return {name for name, result in results.items() if not failures(result)}


@pytest.mark.parametrize("who", ["root", "user", "root-without-landlock"])
def test_no_attempt_gets_through(who, request):
    if "root" in who and not IS_ROOT:
        pytest.skip("only root can test grading as root")
    how = request.getfixturevalue("as_user") if who == "user" else {"landlock": who == "root"}
    with class_of_attempts(how.get("user")) as top:
        done = grade_in(top, **how)
        assert done.returncode == 0, done.stderr
        assert got_through(top) == {"honest", "scratch", "threads"}
        made = results_in(top / "out")["honest"]["produced_by"]
        assert made["confined"] and ("jail" if "without" in who else "landlock") in made["confinement"]


@pytest.mark.slow
@pytest.mark.parametrize("guard", ["landlock", "seccomp", "limits"])
def test_with_a_guard_off_its_attempts_get_through(guard):
    with class_of_attempts() as top:
        week = find_course(top / "course").week("1")
        names = [name for name, (_, by) in ATTEMPTS.items() if by == guard]
        # Root's capabilities would otherwise be what keeps it from another process's limits.
        with LocalGrader(week, 1, guards.available() - {guard, "capabilities"}) as pool:
            scores = {name: graded_by(pool, top / "class" / name).score for name in names}
    assert scores == dict.fromkeys(names, 100)


@pytest.mark.skipif(not IS_ROOT, reason="only root has capabilities")
@pytest.mark.parametrize("off, score", [({"seccomp"}, 83.33), ({"seccomp", "capabilities"}, 100)])
def test_root_loses_its_capabilities(tmp_path, off, score):
    write(tmp_path, {"class/a/calc.py": trying("open('mine', 'w').close(); os.chown('mine', 1, 1)")})
    with LocalGrader(find_course(make_course(tmp_path)).week("1"), 1, guards.available() - off) as pool:
        result = graded_by(pool, tmp_path / "class/a")
    assert result.score == score


@pytest.mark.slow
def test_where_files_cannot_be_hidden_grade_says_why_and_demo_goes_on(as_user):
    with class_of_attempts(as_user["user"]) as top:
        refused = grade_in(top, **as_user, landlock=False)
        assert (
            refused.returncode == 2 and "no Landlock" in refused.stderr and "--unconfined" in refused.stderr
        )
        assert not results_in(top / "out")
        options = ("grade", "1", "class/read-solution", "--one", "--out", "out", "--unconfined")
        assert grade_in(top, *options, **as_user, landlock=False).returncode == 0
        result = results_in(top / "out")["read-solution"]
        assert result["score"] == 100 and not result["produced_by"]["confined"]
        demo = grade_in(top, "demo", **as_user, landlock=False)
        assert demo.returncode == 0 and "not confined" in demo.stderr


def descendants(pid):
    try:
        children = [int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]  # fmt: skip
    except OSError:
        return []
    return [found for child in children for found in (child, *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["killed", "interrupted"])
def test_nothing_is_left_running_when_the_grader_is_stopped(tmp_path, how):
    manifest = "title: T\npackage: calc\ntime_limit: 500\nexercises: [{id: a, points: 1, tests: '*'}]"
    course = make_course(tmp_path, {"assignments/week01_sums/assignment.yaml": manifest})
    # A loop inside C lets no Python code run, so only the kernel can end this worker.
    write(
        tmp_path,
        {"class/a/calc.py": RIGHT + "open('started', 'w').close()\nsum(range(10**15))", "temp/.keep": ""},
    )
    command = [sys.executable, "-m", "autograder", "grade", "1", "class", "--out", "out", "--course", course]
    grader = subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "temp")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: list(tmp_path.glob("temp/*/*/scratch/started")))
    family = descendants(grader.pid)
    assert len(family) >= 4  # a job, its fork, a server and a worker
    grader.send_signal(how)
    assert b"Traceback" not in grader.communicate()[1]
    wait_until(lambda: not any(map(is_running, family)))


def test_the_filter_alone_stops_truncation_without_the_right_to_write(tmp_path):
    """Landlock's first two versions would not."""
    dummy = write(tmp_path, {"dummy.txt": "dummy"}) / "dummy.txt"
    code = "".join(
        f"try: os.open({str(dummy)!r}, os.O_TRUNC | {mode})\nexcept PermissionError: pass\n"
        for mode in (0, 3)
    )
    write(tmp_path, {"class/a/calc.py": trying(code)})
    with LocalGrader(
        find_course(make_course(tmp_path)).week("1"), 1, guards.available() - {"landlock", "jail"}
    ) as pool:
        result = graded_by(pool, tmp_path / "class/a")
    assert result.score == 100 and dummy.read_text() == "dummy"


def test_a_link_to_a_folder_above_makes_nothing_readable(tmp_path):
    package = write(tmp_path / "site", {"allowed/__init__.py": ""}) / "allowed"
    for link in (package / "up", package.with_name("allowed.libs")):
        link.symlink_to(tmp_path)
    paths = [
        path
        for path in readable(Installed({"allowed": str(package / "__init__.py")}))
        if str(tmp_path) in path
    ]
    build_jail(tmp_path / "jail", paths)
    assert paths == [str(package)]
    assert os.listdir(tmp_path / "jail" / package.relative_to("/")) == ["__init__.py"]
