"""The limit on the results that a test holds. What has crossed and been dropped again does not count."""

import gc
import os
from collections import deque

from .meter import Meter
from .session import Call

_STEP = 16 * 2**20  # bytes that arrive between two measurements
_KEPT_CALLS = 2


class Holding:
    """Measures how much this process has grown in one test. Most tests move too little for it ever to be measured."""

    def __init__(self, calls: deque[Call], most_mb: int) -> None:
        self._calls = calls
        self._most_mb = most_mb
        self.arrived = 0  # bytes, since the last measurement
        self._start_mb: float | None = None

    def restart(self) -> None:
        self.arrived = 0
        self._start_mb = None

    def is_too_much(self) -> bool:
        if self.arrived < _STEP:
            return False
        self.arrived = 0
        meter = Meter(os.getpid())
        if self._start_mb is None:
            self._start_mb = meter.memory_mb()
        if meter.memory_mb() - self._start_mb > self._most_mb / 2:
            # The log of calls holds results too, which the test may have dropped long ago.
            while len(self._calls) > _KEPT_CALLS:
                self._calls.popleft()
            gc.collect()
        return meter.memory_mb() - self._start_mb > self._most_mb
