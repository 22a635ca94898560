"""The limits on one worker's time, memory and files, which are measured from outside it."""

from typing import Literal, NamedTuple

from autograder.sandbox.protocol.problems import Kind, Problem, problem

from .holding import Holding
from .meter import Meter
from .scratch import MAX_SCRATCH_MB, size
from .session import Session

TICK = 0.02  # seconds between two checks
_LEAST_TICK = 0.003  # when the time limit is near
_SPARE_MB = 200  # for Python itself
# A worker that seems to use no time is still stopped after this much time on the clock.
_CLOCK_SECONDS = 10
_CLOCK_FACTOR = 30  # times the limit, in addition

Outcome = Literal["failed", "timeout", "crashed"]


class Breach(NamedTuple):
    outcome: Outcome
    cause: Problem


class WorkerLimits:
    def __init__(self, session: Session, meter: Meter) -> None:
        self._session = session
        self._meter = meter
        self._memory_mb = session.launcher.rules.memory_mb
        self._libraries_mb = float("inf")  # until they are loaded
        self.holding = Holding(session.calls, self._memory_mb)
        self.seconds = session.import_limit
        self.spent = 0.0  # seconds, at the last check
        self.tick = TICK  # how long to wait for the worker before the next check
        self._charged = 0.0  # the seconds since the last restart that the session has counted

    def exempt_libraries(self) -> None:
        """The memory that the worker has used so far does not count as the student's."""
        self._libraries_mb = self._meter.memory_mb()

    def restart(self, seconds: float) -> None:
        self.seconds = seconds
        self.tick = TICK
        self._charged = 0.0
        self.holding.restart()
        self._meter.restart()

    def time_left(self) -> float:
        return self.seconds - self._meter.used()

    def out_of_memory(self) -> Breach:
        return Breach("crashed", problem(Kind.MEMORY, megabytes=self._memory_mb))

    def breach(self, *, importing: bool) -> Breach | None:
        """The limit that the worker has passed, if any. `importing` says that it is running a module's statement."""
        meter = self._meter
        self.spent = meter.used()
        self._session.spend(self.spent - self._charged)
        self._charged = self.spent
        self.tick = min(TICK, max(self.seconds - self.spent, _LEAST_TICK))
        has_waited_too_long = meter.waited > _CLOCK_SECONDS + _CLOCK_FACTOR * self.seconds
        if self.spent > self.seconds or self._session.is_over_budget or has_waited_too_long:
            return Breach("timeout", problem(Kind.IT_DOES_NOT_FINISH if importing else Kind.TIMEOUT))
        if self.holding.is_too_much():
            return Breach("failed", problem(Kind.LARGE_RESULTS, megabytes=self._memory_mb))
        if self.spent > TICK and meter.memory_mb() - self._libraries_mb > self._memory_mb + _SPARE_MB:
            return self.out_of_memory()
        most_bytes = MAX_SCRATCH_MB * 2**20 + self._session.scratch_allowance
        if size(self._session.launcher.scratch, most_bytes) > most_bytes:
            return Breach("crashed", problem(Kind.LARGE_FILES, megabytes=MAX_SCRATCH_MB))
        return None
