"""Start the command and its grading jobs as forks of an interpreter that has already imported their modules.

Importing is most of what a small command or job costs. Each one still gets a process of its own, with its own
arguments, folder, environment and exit status. A file with the marker `new_interpreters` gets ordinary starts.
"""

import atexit
import contextlib
import fcntl
import gc
import itertools
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import types
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

COMMAND, JOB = "autograder", "autograder.staff.grading.job"
# Commands take turns between two hash seeds, so that output which depends on the order of a set is still noticed.
SERVERS = {"first": (COMMAND, "1"), "second": (COMMAND, "2"), "jobs": (JOB, "0")}
LOADED_AHEAD = (  # with all of the staff's commands and workflows
    "autograder.cli",
    "autograder.staff.grading.probe",
    "autograder.student.checking",
    "autograder.student.terminal",
    "autograder.trusted.runner.run",
    "nbformat",
    "rich.progress",
    "rich.table",
)


def _read_at_start(environment):
    """The settings that an interpreter reads only as it starts."""
    return {
        name: value
        for name, value in environment.items()
        if name.startswith(("PYTHON", "LANG", "LC_", "LD_"))
    }


class Fork:
    """The part of `subprocess.Popen` that a pool of jobs uses."""

    def __init__(self, address, request, descriptors):
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(address)
            socket.send_fds(link, [b"."], descriptors)
            self._connection = Connection(link.detach())
        self._lock, self.returncode = threading.Lock(), None
        self._connection.send(request)
        self.pid = self._connection.recv()

    def poll(self):
        return self.wait() if self._connection.poll() else None

    def wait(self):
        with self._lock:
            if self.returncode is None:
                self.returncode = self._connection.recv()
        return self.returncode

    def kill(self):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)


class Servers:
    """The interpreters to fork from. Each listens on a socket in `folder`."""

    def __init__(self):
        self.folder, self.in_use = None, False
        self._settings, self._turns = {}, itertools.cycle(["first", "second"])

    @contextlib.contextmanager
    def running(self):
        with tempfile.TemporaryDirectory(prefix="forks-") as folder, contextlib.ExitStack() as stack:
            for name, (module, seed) in SERVERS.items():
                with socket.socket(socket.AF_UNIX) as listener:
                    listener.bind(f"{folder}/{name}")
                    listener.listen()
                    server = subprocess.Popen(
                        [sys.executable, "-P", __file__, module, str(listener.fileno())],
                        env=os.environ | {"PYTHONHASHSEED": seed},
                        pass_fds=[listener.fileno()],
                        stdin=subprocess.PIPE,  # it ends when this is closed
                        stdout=subprocess.DEVNULL,
                    )
                stack.enter_context(server)
            self.attach(folder)
            yield

    def attach(self, folder):
        """From now on, this process starts its jobs as forks too."""
        from autograder.staff.grading import pool

        self.folder, self.in_use = folder, True
        self._settings = _read_at_start(os.environ)
        pool.subprocess = types.SimpleNamespace(**vars(pool.subprocess) | {"Popen": self._start_job})

    def _start_job(self, command, *, env, pass_fds, **options):
        if not self.in_use or _read_at_start(env) != self._settings | {"PYTHONHASHSEED": "0"}:
            return subprocess.Popen(command, env=env, pass_fds=pass_fds, **options)
        request = _request(command[command.index(JOB) + 1 :], ".", env, [1, 2, *pass_fds])
        return Fork(f"{self.folder}/jobs", request, [1, 2, *pass_fds])

    def run(self, arguments, cwd, env):
        """Run the `autograder` command, as `subprocess.run` would."""
        command = [sys.executable, "-P", "-m", COMMAND, *arguments]
        if not self.in_use or _read_at_start(env) != self._settings:
            return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
        with (
            tempfile.TemporaryFile("a+", encoding="utf-8") as output,
            tempfile.TemporaryFile("a+", encoding="utf-8") as errors,
        ):
            request = _request(arguments, cwd or ".", env, [1, 2])
            fork = Fork(f"{self.folder}/{next(self._turns)}", request, [output.fileno(), errors.fileno()])
            status = fork.wait()
            output.seek(0)
            errors.seek(0)
            return subprocess.CompletedProcess(command, status, output.read(), errors.read())


def _request(arguments, cwd, env, numbers):
    """`numbers` are those that the descriptors which are sent along must have in the fork."""
    return {
        "arguments": arguments,
        "cwd": os.path.abspath(cwd),
        "env": dict(env),
        "numbers": numbers,
        "parent": os.getpid(),
    }


servers = Servers()


# All that follows runs in the servers.


def _load(module):
    if module == JOB:
        import_module(JOB)
        del sys.modules[JOB]  # each fork runs it as `__main__`
        return
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    sys.modules["rfc3987_syntax"] = None  # `cli.main` makes these two settings before it imports anything
    for name in LOADED_AHEAD:
        import_module(name)
    for name in ("staff.commands", "staff.workflows"):
        package = import_module(f"autograder.{name}")
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(found.name)
    templates = import_module("autograder.staff.reports.pages").templates()
    for name in templates.list_templates(["html"]):
        templates.get_template(name)


def _accept(listener, module):
    """Gives a connection, in a fork that is made for it. The server itself ends here."""
    loaded = False
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        if not loaded:  # only now, since many runs of a few tests need no server
            gc.disable()
            _load(module)
            gc.freeze()
            gc.enable()
            loaded = True
        link, _ = listener.accept()
        if not os.fork():
            listener.close()
            return link
        link.close()
        # Only children that are waited for count in a measure of CPU time.
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def _watch(child, connection):
    """Report the child's number and its exit status. Kill it if the process that asked for it has gone."""

    def kill_when_alone():
        connection.poll(None)
        with contextlib.suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)

    with contextlib.suppress(OSError):
        connection.send(child)
    threading.Thread(target=kill_when_alone).start()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with contextlib.suppress(OSError):
        connection.send(status)
    os._exit(0)


def _become(request, descriptors):
    """Give this process what a new one would have inherited."""
    aside = [fcntl.fcntl(each, fcntl.F_DUPFD, max(request["numbers"]) + 1) for each in descriptors]
    for each in descriptors:
        os.close(each)
    for each, number in zip(aside, request["numbers"], strict=True):
        os.dup2(each, number)
        os.close(each)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.setsid()
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    time.tzset()
    tempfile.tempdir = None
    sys.argv[1:] = request["arguments"]


def _end_early(statuses):
    """Taking the interpreter apart would copy all the memory that the fork shares with its server."""
    if statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])


def _serve(module, descriptor):
    statuses = []
    atexit.register(_end_early, statuses)  # it is registered first, so it runs after all others
    listener = socket.socket(fileno=int(descriptor))
    folder = str(Path(listener.getsockname()).parent)
    link = _accept(listener, module)
    _, descriptors, _, _ = socket.recv_fds(link, 1, 10)
    connection = Connection(link.detach())
    request = connection.recv()
    if child := os.fork():
        for each in descriptors:
            os.close(each)
        _watch(child, connection)
    connection.close()
    _become(request, descriptors)
    if module == JOB:  # it is told who its parent is
        sys.argv[sys.argv.index(str(request["parent"]), 2)] = str(os.getppid())
    else:
        servers.attach(folder)
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        if isinstance(stop.code, int):
            statuses.append(stop.code)
        raise


if __name__ == "__main__":
    _serve(*sys.argv[1:])
