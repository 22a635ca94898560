"""Start confined workers by forking a server that has loaded the libraries. `grade` uses these."""

import contextlib
import json
import os
import select
import socket
import subprocess
import tempfile
from pathlib import Path

from autograder.errors import GraderError
from autograder.sandbox.protocol.messages import ServerSetup
from autograder.staff.confinement import guards as confine
from autograder.trusted.host.launch import WorkerRules, command, environment, tail
from autograder.trusted.host.meter import Meter
from autograder.trusted.host.readable import build_jail, readable
from autograder.trusted.host.scratch import empty
from autograder.trusted.host.worker_limits import TICK


class Forker:
    """Starts workers for one submission at a time, which `clear` and `code` put in place. Owns `home`."""

    def __init__(self, rules: WorkerRules, guards: frozenset[str], home: Path) -> None:
        self.rules = rules
        self.guards = guards
        self.home = home.resolve()
        installed = rules.installed()
        self.allowed = installed.modules
        self.libraries = rules.libraries(installed)
        self.code = self.home / "code"
        self.scratch = self.home / "scratch"
        self._servers: dict[int, tuple[subprocess.Popen[bytes], socket.socket]] = {}
        self.readable = readable(installed)
        self.clear()
        if "jail" in guards:
            build_jail(self.home, self.readable)

    def clear(self) -> None:
        for folder in (self.code, self.scratch):
            empty(folder)

    def restrictions(self) -> None:
        """There are none, because the kernel confines these workers."""

    def share_scratch(self) -> None:
        if "jail" in self.guards:
            for path in (self.scratch, *self.scratch.rglob("*"), self.code, *self.code.rglob("*")):
                if path.is_relative_to(self.scratch):
                    os.chown(path, confine.NOBODY, confine.NOBODY, follow_symlinks=False)
                else:
                    path.chmod(0o755)

    def warm(self, hash_seed: int) -> socket.socket:
        """Start the server for this hash seed, unless it is running."""
        if hash_seed not in self._servers:
            ours, theirs = socket.socketpair()
            with theirs:
                server = subprocess.Popen(
                    command("server", theirs.fileno()),
                    env=environment(hash_seed),
                    cwd="/",
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    process_group=0,  # in the job's session, so that it has the job's priority
                )
            setup = ServerSetup(
                parent=os.getpid(),
                confinement=str(Path(confine.__file__).parent),
                guards=sorted(self.guards),
                allowed=self.allowed,
                libraries=self.libraries,
                memory_mb=self.rules.memory_mb,
                readable=[*self.readable, str(self.code)],
                scratch=str(self.scratch),
                jail=str(self.home),
            )
            text = json.dumps(setup).encode()
            ours.sendall(b"%10d%s" % (len(text), text))
            self._servers[hash_seed] = server, ours
        return self._servers[hash_seed][1]

    def wait_for(self, hash_seed: int) -> None:
        """Wait until that server has loaded the libraries, so that no test's time includes that."""
        server = self.warm(hash_seed)
        with contextlib.suppress(OSError):  # starting a worker reports that it has gone
            server.sendall(b"ready")
            server.recv(32)

    def start(self, hash_seed: int) -> "_Forked":
        self.share_scratch()
        return _Forked(self.warm(hash_seed), self.home)

    def close(self) -> None:
        """End the servers, and with them every worker. They start again when needed."""
        for server, connection in self._servers.values():
            connection.close()
            server.kill()
            server.wait()
        self._servers.clear()


class _Forked:
    def __init__(self, server: socket.socket, home: Path) -> None:
        self._server = server
        self._trace = tempfile.TemporaryFile("a+b", dir=home)  # noqa: SIM115
        # Pipes, because a trip through a socket costs half as much again.
        inward, self._out = os.pipe()
        self._in, outward = os.pipe()
        socket.send_fds(server, [b"fork"], [inward, outward, self._trace.fileno()])
        os.close(inward)
        os.close(outward)
        self.pid = self._answer()
        self.meter = Meter(self.pid)
        if hasattr(os, "sched_setaffinity"):
            with contextlib.suppress(OSError):  # it has died already
                os.sched_setaffinity(self.pid, os.sched_getaffinity(0))
        for end in (self._in, self._out):  # a worker could reopen its pipe, and take back what it has written
            os.set_blocking(end, False)
        self._poll = select.poll()
        self._poll.register(self._in, select.POLLIN)

    def _answer(self) -> int:
        if not (answer := self._server.recv(32)):
            raise GraderError("the server that starts workers has gone")
        return int(answer)

    def write(self, data: memoryview) -> int:
        try:
            return os.write(self._out, data)
        except BlockingIOError:
            select.select([], [self._out], [], TICK)
            return 0

    def read(self, seconds: float) -> bytes | None:
        return os.read(self._in, 2**16) if self._poll.poll(seconds * 1000) else None

    def stop(self) -> tuple[int, str]:
        try:
            self._server.sendall(b"%d" % self.pid)
            return self._answer(), tail(self._trace.fileno())
        finally:
            self._trace.close()
            os.close(self._in)
            os.close(self._out)
