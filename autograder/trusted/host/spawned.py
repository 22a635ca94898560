"""Start workers as plain child processes. This works on any system, but is unconfined and only for one's own code."""

import contextlib
import os
import queue
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from autograder.sandbox.protocol.messages import Restrictions

from .installed import USUAL_LIBRARIES
from .launch import Process, WorkerRules, command, environment, tail
from .meter import Meter
from .readable import readable


class Spawner:
    def __init__(self, rules: WorkerRules, code: Path, scratch: Path) -> None:
        self.rules = rules
        self.code = code
        self.scratch = scratch
        self._traces = tempfile.gettempdir()
        self._installed = rules.installed()
        self.allowed = self._installed.modules
        self.libraries = rules.libraries(self._installed)
        self._spare: Process | None = None

    def start(self, hash_seed: int) -> Process:
        if self._spare and hash_seed == 0:
            spare, self._spare = self._spare, None
            return spare
        if sys.platform == "emscripten":  # a browser has no processes
            from .web_worker import WebWorker

            return WebWorker(self, hash_seed)
        return _Child(hash_seed, self.scratch, self._traces)

    def start_ahead(self) -> None:
        """Start the first worker now. It reads none of the student's code until it is used."""
        self._spare = self.start(0)

    def close(self) -> None:
        if self._spare:
            self.start(0).stop()

    def restrictions(self) -> Restrictions:
        source = b"".join(file.read_bytes() for file in self.code.rglob("*.py"))
        preload = [
            name for name in self.libraries.named if name not in USUAL_LIBRARIES or name.encode() in source
        ]
        return Restrictions([*readable(self._installed), str(self.code)], self.rules.memory_mb, preload)

    def share_scratch(self) -> None:
        """Nothing to do: the worker runs as the same user."""


class _Child:
    def __init__(self, hash_seed: int, scratch: Path, traces: str) -> None:
        self._trace, self._trace_path = tempfile.mkstemp(prefix="tokengrade-trace-", dir=traces)
        self._process = subprocess.Popen(
            command("worker", self._trace_path),
            env=environment(hash_seed),
            cwd=scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.meter = Meter(self._process.pid)
        # On Windows only a thread can wait for a pipe with a time limit.
        self._arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream, contextlib.suppress(OSError):
            while data := stream.read(2**16):
                self._arrived.put(data)
        self._arrived.put(b"")

    def write(self, data: memoryview) -> int:
        assert self._process.stdin
        return self._process.stdin.write(data)

    def read(self, seconds: float) -> bytes | None:
        try:
            return self._arrived.get(timeout=seconds)
        except queue.Empty:
            return None

    def stop(self) -> tuple[int, str]:
        assert self._process.stdin
        self._process.kill()
        status = self._process.wait()
        trace = tail(self._trace)
        self._process.stdin.close()
        os.close(self._trace)
        with contextlib.suppress(OSError):
            os.unlink(self._trace_path)
        return status, trace
