"""Run the tests in a fork of the job, and notice if that fork dies or hangs."""

import os
import pickle
import select
import signal
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

from autograder.errors import GraderError
from autograder.staff.confinement import guards
from autograder.trusted.host.meter import Meter
from autograder.trusted.results.evidence import Record, TestKey
from autograder.trusted.runner.end_time import is_past

_TICK_MS = 50
_REFERENCE_TIMES = 20
Report = Callable[[TestKey | Record], None]


@dataclass(frozen=True)
class Patience:
    """How long the fork may work without reporting anything."""

    seconds: float
    of_reference: Mapping[TestKey, float]  # a test gets more in proportion to the reference's time
    end_time: float | None  # when the whole run must be over

    def during(self, event: object) -> float:
        reference = self.of_reference.get(event, 0) if isinstance(event, TestKey) else 0
        return self.seconds + _REFERENCE_TIMES * reference


@dataclass(frozen=True)
class Interrupted:
    """What a fork had done when it died or was stopped."""

    records: list[Record]
    running: TestKey | None
    time_is_up: bool


def in_fork(task: Callable[[Report], object], read: Callable[[bytes], Any], patience: Patience) -> Any:
    """Gives what the task gives, or `Interrupted`. `read` unpickles what the fork sends."""
    incoming, outgoing = Pipe(duplex=False)
    parent, pid = os.getpid(), os.fork()
    if not pid:
        _do_task(parent, task, outgoing)
    outgoing.close()
    messages: list[bytes] = []
    try:
        answer = _wait_for_answer(incoming, messages, read, Meter(pid), patience)
    finally:
        incoming.close()
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    if isinstance(answer, GraderError):
        raise answer
    if answer is not None:
        return answer
    events = list(map(read, messages))
    running = events[-1] if events and isinstance(events[-1], TestKey) else None
    records = [event for event in events if isinstance(event, Record)]
    return Interrupted(records, running, is_past(patience.end_time))


def _wait_for_answer(
    incoming: Connection,
    messages: list[bytes],
    read: Callable[[bytes], Any],
    meter: Meter,
    patience: Patience,
) -> Any:
    """Only the latest message is unpickled, because the answer holds all the records again."""
    # Waking for each message would cost more than the message, so only the fork's end cuts a wait short.
    ending = select.poll()
    ending.register(incoming, select.POLLHUP)
    latest: object = None
    has_ended = False
    while meter.used() < patience.during(latest):
        ending.poll(_TICK_MS)
        count = len(messages)
        try:
            while select.select([incoming], [], [], 0)[0]:
                messages.append(incoming.recv_bytes())
        except (EOFError, OSError):  # the second means that the fork died in the middle of a message
            has_ended = True
        if len(messages) > count:
            meter.restart()
            latest = read(messages[-1])
            if not isinstance(latest, TestKey | Record):
                return latest
        if has_ended or is_past(patience.end_time):
            break
    return None


def _do_task(parent: int, task: Callable[[Report], object], outgoing: Connection) -> NoReturn:
    def report(event: object) -> None:
        outgoing.send_bytes(pickle.dumps(event))

    try:
        guards.die_with_parent(parent)
        report(task(report))
    except GraderError as error:
        report(error)
    except BaseException:
        report(GraderError(traceback.format_exc(limit=-3)))
    finally:
        os._exit(0)
