"""The worker's event loop. It runs one iteration at a time, when the tests' loop gives it a turn."""

from collections.abc import Callable
from typing import Any

from ..protocol.awaiting import Awaiting, Event, outcome_of


class WorkerLoop:
    def __init__(self, caught: Callable[[BaseException], BaseException]) -> None:
        import asyncio  # which is slow, so it waits for a test that needs it

        self._asyncio = asyncio
        self._caught = caught
        self._awaiting: Awaiting | None = None

    def follow(self, is_new: bool, is_running: bool) -> None:
        """Have a running loop exactly when the tests do, so that a plain function can create a task."""
        if is_new:
            if self._awaiting:
                self._close(self._awaiting.loop)
            self._awaiting = Awaiting(self._asyncio.new_event_loop(), outcome_of, lambda: None)
        self._asyncio._set_running_loop(self._awaiting.loop if self._awaiting and is_running else None)

    def turn(self, events: tuple[Event, ...]) -> tuple[tuple[Event, ...], float | None]:
        """Gives the new events, and the seconds until the loop has more to do, if it knows."""
        assert self._awaiting
        loop: Any = self._awaiting.loop
        self._awaiting.receive(events)
        self._iterate(loop)
        events = self._awaiting.take_events()
        for kind, _, outcome in events:
            if kind == "finish" and outcome[0]:
                self._caught(outcome[1])  # it raises those that end the test
        # asyncio has no public way to ask what a loop will do next.
        if loop._ready:
            return events, 0.0
        if loop._scheduled:
            return events, max(0.0, loop._scheduled[0].when() - loop.time())
        return events, None

    async def wait(self, awaitable: Any) -> Any:
        """The result of one of the tests' own awaitables."""
        if not self._awaiting or self._asyncio.get_running_loop() is not self._awaiting.loop:
            raise RuntimeError("a test's coroutine can be awaited only in the event loop that the test runs")
        raised, value = await self._awaiting.wait(awaitable)
        if raised:
            raise value
        return value

    def _iterate(self, loop: Any) -> None:
        running = self._asyncio._get_running_loop()
        self._asyncio._set_running_loop(None)
        try:
            loop.stop()
            loop.run_forever()
        finally:
            self._asyncio._set_running_loop(running)

    def _close(self, loop: Any) -> None:
        for task in self._asyncio.all_tasks(loop):
            task.cancel()
        self._iterate(loop)
        loop.close()
