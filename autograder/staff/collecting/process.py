"""Run git on a temporary bare repository, with no prompts and within limits of time and size."""

import os
import shutil
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from autograder.trusted.intake.tree import Unreadable

from .causes import failure

_SETTINGS = (f"core.hooksPath={os.devnull}", "gc.auto=0", "maintenance.auto=false", "fetch.unpackLimit=1")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",  # other transports, such as ext::, are commands
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
# Set when a command runs inside a hook. They would point git at another repository.
_NOT_INHERITED = (
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
)
_POLL_SECONDS = 0.1
_MAX_ERROR_TEXT = 100_000  # characters
_SPARE_MB = 5  # for what git writes besides the files' content


class Stopped(Unreadable):
    """The caller ended the fetch. This says nothing about the repository."""


class Git:
    def __init__(self, folder: Path, megabytes: int, seconds: float, stop: threading.Event) -> None:
        self.megabytes = megabytes
        self._folder = folder
        self._seconds = seconds
        self._stop = stop
        self._repository = folder / "repository"
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self._environment = inherited | _ENVIRONMENT | {"GIT_DIR": str(self._repository)}
        self.restart_clock()

    def restart_clock(self) -> None:
        self._end = time.monotonic() + self._seconds

    def start_empty(self, hash_name: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._repository)
        self._environment["GIT_DEFAULT_HASH"] = hash_name
        self("init", "--quiet", "--bare", "--template=")

    def cut_off(self) -> list[str]:
        """The commits whose parents were not fetched."""
        shallow = self._repository / "shallow"
        return shallow.read_text("ascii").split() if shallow.exists() else []

    def check_time(self) -> None:
        if self._stop.is_set():
            raise Stopped("the fetch was stopped")
        if time.monotonic() > self._end:
            raise Unreadable(f"the repository did not answer within {self._seconds} seconds")

    def __call__(self, *arguments: str, stdin_text: str = "") -> bytes:
        """git has no terminal of its own, so neither it nor ssh can ask for anything."""
        self.check_time()
        command = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments]
        stdin, stdout, stderr = (self._folder / name for name in ("in", "out", "errors"))
        stdin.write_bytes(stdin_text.encode())
        with stdin.open("rb") as input_file, stdout.open("wb") as output, stderr.open("wb") as errors:
            process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=self._environment,
                stdin=input_file,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        try:
            while process.returncode is None:
                self.check_time()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
                self._check_size(stdout, stderr)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if process.returncode:
            with stderr.open(encoding="utf-8", errors="replace") as messages:
                raise failure("".join(messages.readlines(_MAX_ERROR_TEXT)))
        return stdout.read_bytes()

    def _check_size(self, *outputs: Path) -> None:
        stored = 0
        for folder, _, names in os.walk(self._repository):
            for name in names:
                with suppress(FileNotFoundError):  # git renames files while it works
                    stored += Path(folder, name).stat().st_size
        if max(stored, *(path.stat().st_size for path in outputs)) > (self.megabytes + _SPARE_MB) * 2**20:
            raise Unreadable(f"the repository is larger than the limit of {self.megabytes} MB")
