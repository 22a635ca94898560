"""The interface for starting a worker, and what its two implementations share."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from autograder.sandbox.protocol.messages import Libraries, Restrictions

from .installed import USUAL_LIBRARIES, Installed, installed
from .meter import Meter

_TAIL_BYTES = 2**16


@dataclass(frozen=True)
class WorkerRules:
    """What a week lets its students' code do."""

    package: str
    allowed_imports: tuple[str, ...] = USUAL_LIBRARIES
    memory_mb: int = 1024
    python: tuple[int, ...] | None = None  # the version whose syntax the code must keep to

    def installed(self) -> Installed:
        return installed(name for name in self.allowed_imports if name != self.package)

    def libraries(self, found: Installed) -> Libraries:
        return Libraries([name for name in self.allowed_imports if name in found.modules], found.metadata)


class Process(Protocol):
    meter: Meter

    def write(self, data: memoryview) -> int:
        """Send as much as can be sent without waiting long. Gives the number of bytes."""

    def read(self, seconds: float) -> bytes | None:
        """What has arrived: None if nothing did in time, empty at the end."""

    def stop(self) -> tuple[int, str]:
        """Kill it. Gives its exit status and the end of its trace file."""


class Launcher(Protocol):
    rules: WorkerRules
    allowed: dict[str, str]
    libraries: Libraries
    code: Path
    scratch: Path

    def start(self, hash_seed: int) -> Process: ...

    def restrictions(self) -> Restrictions | None:
        """What a worker needs in order to restrict itself, if the kernel does not."""

    def share_scratch(self) -> None:
        """Let workers use what the tests have put in the scratch folder."""


def command(role: str, argument: object) -> list[str]:
    boot = Path(__file__).parents[2] / "sandbox/worker/boot.py"
    options = ["-S", "-s", "-P", "-X", "utf8"]
    if sys.dont_write_bytecode:
        options.append("-B")
    return [sys.executable, *options, str(boot), role, str(argument)]


def environment(hash_seed: int) -> dict[str, str]:
    needed = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return needed | {"PYTHONHASHSEED": str(hash_seed)}


def tail(descriptor: int) -> str:
    size = os.lseek(descriptor, 0, os.SEEK_END)
    os.lseek(descriptor, max(0, size - _TAIL_BYTES), os.SEEK_SET)
    return os.read(descriptor, _TAIL_BYTES).decode("utf-8", "replace")
