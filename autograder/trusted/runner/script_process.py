"""What a test gets in the place of a `subprocess.Popen` when it starts the student's script."""

import io
import os
import subprocess
import sys
from pathlib import Path
from typing import IO, Any, NoReturn, Self

from autograder.display import show
from autograder.sandbox.protocol.faults import Unsupported
from autograder.trusted.host.programs import Program, ProgramRun, run_program
from autograder.trusted.host.remote import Remote

_ALL_AT_ONCE = "Give it all its input at once, as `subprocess.run(..., input=...)` does."


class _Input(io.BytesIO):
    data = b""

    def close(self) -> None:
        if not self.closed:
            self.data = self.getvalue()
        super().close()


class ScriptProcess:
    """The script runs from its start to its end when the test first waits for it, or reads its output."""

    def __init__(
        self, remote: Remote, args: Any, program: Program, folder: Path, options: dict[str, Any]
    ) -> None:
        self._remote = remote
        self.args = args
        self._program = program
        self._folder = folder
        self._options = options
        self._environment = dict(os.environ if options.get("env") is None else options["env"])
        self._is_text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
        self._input = _Input()
        self.stdin = self._wrapped(self._input) if options.get("stdin") == subprocess.PIPE else None
        self.returncode: int | None = None
        self._pipes: dict[str, IO[Any]] = {}
        self._has_run = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.wait()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in ("stdout", "stderr"):
            self._refuse(f"uses `{name}` of the process that runs the student's script")
        if self._options.get(name) != subprocess.PIPE:
            return None
        self.poll()
        return self._pipes.get(name)

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if self.stdin and input:
            self.stdin.write(input)
        self.wait(timeout)
        output = self._pipes["stdout"].read() if "stdout" in self._pipes else None
        errors = self._pipes["stderr"].read() if "stderr" in self._pipes else None
        return output, errors

    def poll(self) -> int | None:
        if self.stdin and not self.stdin.closed:
            self._refuse("looks at the student's script while it may still be waiting for input")
        return self.wait()

    def wait(self, timeout: float | None = None) -> int | None:
        if self.stdin:
            self.stdin.close()
        if not self._has_run:
            self._has_run = True
            self._run(timeout)
        return self.returncode

    def kill(self) -> None:
        if not self._has_run:
            self._refuse("stops the student's script while it runs")

    terminate = kill

    def _refuse(self, what: str) -> NoReturn:
        self._has_run = True
        self._remote.fail(Unsupported(what, _ALL_AT_ONCE))

    def _wrapped(self, stream: io.BytesIO) -> IO[Any]:
        if not self._is_text:
            return stream
        encoding = self._options.get("encoding") or "utf-8"
        return io.TextIOWrapper(stream, encoding, self._options.get("errors"), write_through=True)

    def _descriptor(self, name: str) -> int | None:
        """Of a file that the test gave as one of the streams."""
        stream = self._options.get(name)
        if stream is None:
            return None
        number: int = stream if isinstance(stream, int) else stream.fileno()
        return number if number >= 0 else None  # `subprocess.PIPE` and the like are negative

    def _run(self, timeout: float | None) -> None:
        data = self._input.data
        descriptor = self._descriptor("stdin")
        if descriptor is not None:
            with open(descriptor, "rb", closefd=False) as file:
                data = file.read()
        if self._folder.is_relative_to(self._remote.session.launcher.scratch):
            self._folder.mkdir(parents=True, exist_ok=True)
        merges = self._options.get("stderr") == subprocess.STDOUT
        run = ProgramRun(
            self._program, data, str(self._folder), self._environment, merges, timeout, self._source(data)
        )
        self.returncode, output, errors = run_program(self._remote, run)
        self._deliver("stdout", output)
        self._deliver("stderr", errors)

    def _deliver(self, name: str, data: bytes) -> None:
        if self._options.get(name) == subprocess.PIPE:
            self._pipes[name] = self._wrapped(io.BytesIO(data))
        elif (descriptor := self._descriptor(name)) is not None:
            with open(descriptor, "wb", closefd=False) as file:
                file.write(data)
        elif self._options.get(name) is None:
            getattr(sys, name).write(data.decode("utf-8", "replace"))

    def _source(self, data: bytes) -> str:
        kind, target, arguments = self._program
        command = ["python", "-m", target] if kind == "module" else ["python", target]
        command += map(self._remote.paths.shortened, arguments)
        options = f", input={show(data.decode('utf-8', 'replace'))}, text=True" if data else ""
        return f"subprocess.run({show(command)}{options})"
