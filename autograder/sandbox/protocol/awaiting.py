"""Await what lives in the other process.

Each process has its own event loop. To await something of the other side is to ask for a task there. The two loops take
turns, and with each turn they pass on which tasks to start, which to cancel, and which have finished.

`asyncio` is slow to import and most weeks have no use for it, so it is imported only where it is needed.
"""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import asyncio

Event = tuple[str, int, Any]
Outcome = tuple[bool, Any]  # whether the value is an exception to raise, and the value


async def outcome_of(awaitable: Any) -> Outcome:
    """A task would let `SystemExit` end its loop, so every exception becomes a value."""
    try:
        return False, await awaitable
    except GeneratorExit:
        raise
    except BaseException as error:
        return True, error


class Awaiting:
    """One side's state for one loop. `run` gives the coroutine of a task, and `wake` is told of each new event."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        run: Callable[[Any], Coroutine[Any, Any, Outcome]],
        wake: Callable[[], None],
    ) -> None:
        self.loop = loop
        self._run = run
        self._wake = wake
        self._numbers = count()
        self._events: list[Event] = []
        self._waiting: dict[int, asyncio.Event] = {}
        self._outcomes: dict[int, Outcome] = {}
        self._tasks: dict[int, asyncio.Task[Outcome]] = {}

    async def wait(self, awaitable: Any) -> Outcome:
        """A cancelled wait goes on until the other side's task has ended, since that may clean up or refuse."""
        import asyncio

        number = next(self._numbers)
        finished = asyncio.Event()
        self._waiting[number] = finished
        self._post("start", number, awaitable)
        while not finished.is_set():
            try:
                await finished.wait()
            except asyncio.CancelledError:
                if finished.is_set():
                    raise
                self._post("cancel", number, None)
        return self._outcomes.pop(number)

    def take_events(self) -> tuple[Event, ...]:
        events, self._events = self._events, []
        return tuple(events)

    def receive(self, events: tuple[Event, ...]) -> None:
        for kind, number, value in events:
            if kind == "start":
                self._tasks[number] = self.loop.create_task(self._run(value))
                self._tasks[number].add_done_callback(partial(self._report, number))
            elif kind == "finish":
                raised, result = value
                self._finish(number, (bool(raised), result))
            elif number in self._tasks:
                self._tasks[number].cancel()

    def fail_all(self, error: BaseException) -> None:
        for number in list(self._waiting):
            self._finish(number, (True, error))

    def _finish(self, number: int, outcome: Outcome) -> None:
        self._outcomes[number] = outcome
        self._waiting.pop(number).set()

    def _report(self, number: int, task: asyncio.Task[Outcome]) -> None:
        import asyncio

        self._tasks.pop(number, None)
        self._post("finish", number, (True, asyncio.CancelledError()) if task.cancelled() else task.result())

    def _post(self, kind: str, number: int, value: Any) -> None:
        self._events.append((kind, number, value))
        self._wake()
