"""While a test runs an event loop, give the worker's loop its turns."""

import asyncio
import time
import types
from collections.abc import Generator
from typing import Any, Protocol

from autograder.sandbox.protocol.awaiting import Awaiting, Outcome, outcome_of
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem

from .callback_guard import guard
from .session import Call, Session

_LONGEST_PAUSE = 0.02  # seconds; one of the worker's threads may have finished in the meantime


class WorkerConnection(Protocol):
    session: Session

    def ask(self, operation: str, *arguments: Any, log: bool = False) -> Any: ...

    def ask_aside(self, operation: str, *arguments: Any) -> Any: ...

    def charge(self, seconds: float) -> None: ...

    def was_given(self, value: Any) -> bool: ...


class EventLoop:
    def __init__(self, remote: WorkerConnection) -> None:
        self._remote = remote
        self._awaiting: Awaiting | None = None
        self._is_running = False
        self._next_turn: asyncio.TimerHandle | asyncio.Handle | None = None
        self._pause = 0.0, 0.0  # when the present one began, and its length
        self._fault: Fault | None = None

    def follow(self) -> None:
        """Call this before each request, since any call of the student's code may create a task."""
        loop = asyncio._get_running_loop()
        is_new = loop is not None and not (self._awaiting and self._awaiting.loop is loop)
        if loop is not None and is_new:
            self._awaiting = Awaiting(loop, self._run, self._wake)
            self._next_turn = None
            self._pause = 0.0, 0.0
            self._fault = None
        if is_new or self._is_running != (loop is not None):
            self._is_running = loop is not None
            self._remote.ask_aside("follow_loop", is_new, self._is_running)
        if loop is not None:
            self._wake()

    async def wait(self, awaitable: Any, origin: Call | None = None) -> Any:
        """The result of one of the student's awaitables. It becomes the result of the call that gave the awaitable."""
        self.follow()
        assert self._awaiting
        if self._fault:
            raise self._fault
        if origin:
            origin.awaited = True
        raised, value = await self._awaiting.wait(awaitable)
        if raised and not issubclass(type(value), BaseException):
            raise Fault("crashed", problem(Kind.TAMPERED))
        if origin:
            origin.result = value
        if raised:
            raise value
        return value

    async def _run(self, awaitable: Any) -> Outcome:
        if not self._remote.was_given(awaitable):
            return True, TypeError("the test did not pass that object")
        return await self._guarded(outcome_of(awaitable))

    @types.coroutine
    def _guarded(self, coroutine: Any) -> Generator[Any, None, Outcome]:
        """A test's coroutine that runs for the student's code is guarded as its functions are."""
        guard.install()
        error: BaseException | None = None
        while True:
            guard.scratch = self._remote.session.launcher.scratch
            try:
                future = coroutine.throw(error) if error else coroutine.send(None)
            except StopIteration as stop:
                outcome: Outcome = stop.value
                return outcome
            finally:
                guard.scratch = None
            try:
                error = yield future
            except (Exception, asyncio.CancelledError) as thrown:
                error = thrown

    def _wake(self, pause: float = 0.0) -> None:
        assert self._awaiting
        loop = self._awaiting.loop
        if self._fault or loop.is_closed():
            return
        if isinstance(self._next_turn, asyncio.TimerHandle):
            self._next_turn.cancel()
        elif self._next_turn:
            return
        self._next_turn = loop.call_later(pause, self._turn) if pause else loop.call_soon(self._turn)

    def _turn(self) -> None:
        """Time in which both loops are idle counts as the code's, or a task that never ends would have no limit."""
        assert self._awaiting
        start, length = self._pause
        try:
            self._remote.charge(min(length, time.monotonic() - start))
            answer = self._remote.ask("turn", self._awaiting.take_events())
            self._next_turn = None
            events, pause = answer
            self._awaiting.receive(events)
            pause = _LONGEST_PAUSE if pause is None else max(0.0, min(_LONGEST_PAUSE, float(pause)))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._stop(error)
            return
        self._pause = time.monotonic(), pause
        self._wake(pause)

    def _stop(self, error: BaseException) -> None:
        """End the test, whatever it is waiting for."""
        assert self._awaiting
        if isinstance(error, Fault):
            self._fault = error
        elif isinstance(error, SystemExit):  # in a task that the student's code started
            self._fault = Fault("crashed", problem(Kind.CALLED_EXIT))
        else:
            self._fault = Fault("crashed", problem(Kind.TAMPERED))
        session = self._remote.session
        session.fault = session.fault or self._fault
        self._awaiting.fail_all(self._fault)
        for task in asyncio.all_tasks(self._awaiting.loop):
            task.cancel()
