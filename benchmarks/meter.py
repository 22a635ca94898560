"""What a command costs, with all the processes that it starts. Linux only."""

import contextlib
import ctypes
import os
import resource
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import psutil

PR_SET_CHILD_SUBREAPER = 36


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_mb: float

    def further(self, fewer: "Cost", count: int) -> "Cost":
        """The cost of each of the `count` submissions that this run had beyond that one."""
        return Cost((self.cpu - fewer.cpu) / count, (self.wall - fewer.wall) / count, self.peak_mb)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory_mb() -> float:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss  # pages that forks share are counted once
    return total / 2**20


def measure(*command: object, cwd: Path, env: dict[str, str] | None = None, expect: int = 0) -> Cost:
    # This process adopts orphans, so that their CPU time is counted too.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    cpu = _children_cpu()
    start = time.monotonic()
    peak = 0.0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            list(map(str, command)), cwd=cwd, env=os.environ | path | (env or {}), stdout=log, stderr=log
        )
        ending = os.pidfd_open(process.pid)  # `wait` with a time limit polls, and would be up to 50 ms late
        while not select.select([ending], [], [], 0.1 if time.monotonic() < start + 3 else 0.5)[0]:
            peak = max(peak, _memory_mb())
        wall = time.monotonic() - start
        os.close(ending)
        process.wait()
        log.seek(0)
        if process.returncode != expect:
            sys.exit(f"{command} gave {process.returncode}:\n{log.read().decode()[-2000:]}")
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return Cost(_children_cpu() - cpu, wall, peak)


def mean(costs: list[Cost]) -> Cost:
    cpu, wall, peak = zip(*costs, strict=True)
    return Cost(fmean(cpu), fmean(wall), max(peak))
