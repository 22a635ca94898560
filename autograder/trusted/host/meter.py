"""How much time and memory another process has used, measured from outside it."""

import os
import sys
import time
from pathlib import Path

_LINUX = sys.platform == "linux"
_LEAST_SLEEP = 0.099  # seconds
_IDLE_FACTOR = 20  # a process is idle if the time that has passed is this many times its CPU time
# These describe the fields of /proc/PID/stat that follow the process's name.
_WAITING_STATES = (["S"], ["T"], ["t"])
_RESIDENT_PAGES = 21


class Meter:
    """Counts CPU time and time asleep, but not time spent waiting for a busy machine.

    Only Linux tells these apart. Elsewhere half of the time spent waiting for answers is counted.
    """

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._clock = (~pid << 3) | 2  # as clock_getcpuclockid gives it
        self._start = 0.0  # the CPU time at the last restart
        self._seen = 0.0  # the CPU time at the last look
        self._asleep = 0.0
        self._dozing = 0.0  # a sleep that is still too short to count
        self.waited = 0.0

    def _cpu(self) -> float:
        try:
            return time.clock_gettime(self._clock) if _LINUX else self.waited / 2
        except OSError:
            return self._seen

    def _status(self) -> list[str]:
        try:
            return Path(f"/proc/{self._pid}/stat").read_text(errors="replace").rpartition(")")[2].split()
        except OSError:
            return []

    def restart(self) -> None:
        self._asleep = 0.0
        self._dozing = 0.0
        self.waited = 0.0
        self._start = self._cpu()
        self._seen = self._start

    def silent_for(self, seconds: float) -> None:
        """Note that the process has said nothing for this long."""
        before = self._seen
        self._seen = self._cpu()
        if _LINUX and self._seen - before < seconds / _IDLE_FACTOR and self._status()[:1] in _WAITING_STATES:
            self._dozing += seconds
            # On a busy machine a thread may wait a moment for another, which does not count as sleep.
            if self._dozing >= _LEAST_SLEEP:
                self._asleep += self._dozing
                self._dozing = 0.0
        else:
            self._dozing = 0.0

    def add(self, seconds: float) -> None:
        self._asleep += seconds

    def used(self) -> float:
        return self._cpu() - self._start + self._asleep

    def has_ended(self) -> bool:
        """Whether the process, which has closed its connection, ends by itself within a moment."""
        for _ in range(20):
            if self._status()[:1] == ["Z"]:
                return True
            time.sleep(0.01)
        return False

    def memory_mb(self) -> float:
        status = self._status()
        if len(status) <= _RESIDENT_PAGES:
            return 0.0
        return int(status[_RESIDENT_PAGES]) * os.sysconf("SC_PAGE_SIZE") / 2**20
