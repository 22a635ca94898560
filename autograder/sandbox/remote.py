"""The trusted end of the connection to one worker: it enforces the limits, and believes nothing."""

import sys
import time
import warnings
from collections.abc import Iterator
from typing import Any, Literal, NoReturn, cast

from .atoms import WireError
from .faults import Fault, Frame, Unsupported
from .framing import frame, unframe
from .meter import Meter
from .output import CAP
from .peer import Peer
from .scratch import size
from .session import Call, Session
from .standins import StandIns, place_of
from .trace import as_frames, last_stack, stuck_at
from .wire import Exchange

MAX_SCRATCH_MB = 64
MAX_TRAFFIC_MB = 128  # for each test
MAX_SKIPPED = 10
_TICK = 0.02
_CRASHES = (-4, -6, -7, -8, -11)  # SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV
_TAMPERED = "Your code wrote to the grader's connection, a file that it did not open."


class Remote(Peer):
    def __init__(self, session: Session, hash_seed: int = 0) -> None:
        launcher = session.launcher
        self.session = session
        self.death: Fault | None = None
        self.current_call: Call | None = None
        self.stand_ins = StandIns(self.ask, self)
        self._process = launcher.start(hash_seed)
        self._meter = Meter(self._process.pid)
        self._buffer = bytearray()
        self._beginning = False
        self._statement: tuple[str, int] | None = None
        self._asking: list[tuple[str, tuple[Any, ...]]] = []
        self.requests = self._callbacks = self._traffic = self._printed = 0
        self._limit = session.import_limit
        self._next_check = self._spent = 0.0
        session.hash_seeds.add(hash_seed)
        setup = {
            "folder": str(launcher.code),
            "package": launcher.rules.package,
            "allowed": launcher.allowed,
            "seed": hash_seed,
            "skipped": [[*place, why] for place, why in session.skipped.items()],
        }
        self.send(frame(["setup", setup]))

    def begin(self, limit: float) -> None:
        """Start a test, or anything else that has a time limit of its own."""
        self._limit, self._traffic, self._printed = limit, 0, 0
        self._meter.restart()
        self._beginning = True

    def end(self) -> float:
        """The time used since `begin`. Raises if a limit was passed on the way."""
        if not self.death:
            self._check()
        return self._spent

    def close(self) -> tuple[int, str]:
        if self.death:
            return 0, ""
        self.death = Fault("crashed", "The process that held your code has ended.")
        return self._process.stop()

    def exchange(self) -> Exchange:
        return Exchange(self.stand_ins.write, self.stand_ins.read)

    def ask(self, operation: str, *arguments: Any, log: bool = False) -> Any:
        if self.death:
            self._fail(self.death)
        exchange = self.exchange()
        try:
            nodes = exchange.write_all(arguments)
            request = frame(["ask", operation, nodes])
        except WireError as error:
            self._fail(Unsupported(f"passes a value that {error}"))
        if self._beginning:  # the worker hears of it with the first request, and so is woken once
            request, self._beginning = frame(["begin", self.stand_ins.in_use()]) + request, False
        call = Call(operation, nodes, exchange.others)
        if not self._asking:
            self.current_call = call
            if log:
                self.session.calls.append(call)
        # The worker counts alike, except for requests that it serves while it waits on a callback.
        self.requests += self._callbacks == 0
        self._asking.append((operation, arguments))
        try:
            raised, call.result = self.converse(exchange, request)
        except WireError as error:
            self._kill("failed", f"The result {error}, so it cannot be checked.")
        except Fault as fault:
            # A conversation that is broken off inside a callback cannot be taken up again.
            if len(self._asking) > 1:
                self.close()
            self._fail(fault)
        finally:
            self._asking.pop()
        if raised:
            raise call.result
        return call.result

    def ask_each(self, target: Any, name: str | None, cases: tuple[Any, ...]) -> Iterator[Any]:
        """Several calls in one request. Each is logged as the test takes its result."""
        if self._asking:  # within a callback, where nothing is logged
            function = target if name is None else getattr(target, name)
            return iter([function(*case) for case in cases])
        answer = self.ask("each", target, name, cases, log=True)
        results, error = answer if type(answer) is tuple and len(answer) == 2 else (None, None)
        failed = issubclass(type(error), BaseException)
        if type(results) is not list or not (
            len(results) < len(cases) if failed else len(results) == len(cases)
        ):
            self._kill("crashed", _TAMPERED)
        calls = self.session.calls
        whole = calls.pop()

        def logged(case: int, result: Any) -> Any:
            calls.append(whole.part(case, result))
            return result

        if failed:
            calls.extend(whole.part(*numbered) for numbered in enumerate([*results, error]))
            raise cast(BaseException, error)
        return map(logged, range(len(cases)), results)

    def perform(self, operation: str, arguments: list[Any]) -> Any:
        return self.stand_ins.loans.use(operation, *arguments)

    def answer(self, request: list[Any]) -> bytes:
        self._callbacks += 1
        try:
            return super().answer(request)
        finally:
            self._callbacks -= 1

    def caught(self, error: BaseException) -> BaseException:
        if isinstance(error, Fault | KeyboardInterrupt):
            self.close()
            raise error
        return error

    def send(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            try:
                written = self._process.write(view)
            except OSError:
                self._gone()
            view = view[written:]
            if not written:
                self._meter.waited += _TICK
                self._meter.silent_for(_TICK)
                self._check()

    def receive(self) -> list[Any]:
        while True:
            try:
                message = unframe(self._buffer) if self._buffer else None
                if message is None:
                    self._wait()
                elif message[0] in ("ask", "ok", "raise"):
                    return message
                else:
                    self._hear(*message)
            except (WireError, TypeError, ValueError, LookupError):
                self._kill("crashed", _TAMPERED)

    def _wait(self) -> None:
        start = time.monotonic()
        try:
            data = self._process.read(_TICK)
        except OSError:
            data = b""
        now = time.monotonic()
        self._meter.waited += now - start
        if data is None:
            self._meter.silent_for(_TICK)
        elif not data:
            self._gone()
        else:
            self._buffer += data
            self._traffic += len(data)
        if now > self._next_check:
            self._next_check = now + _TICK
            self._check()

    def _hear(self, kind: str, *details: Any) -> None:
        """Take in a message that is neither a request nor an answer."""
        if kind == "at":
            self._statement = None if details[0] is None else (str(details[0])[:200], int(details[1]) % 10**7)
        elif kind == "note":
            self.session.note(str(details[0])[:600])
        elif kind == "output":
            for number, text in details[0]:
                self.session.printed = True
                self._printed += len(text)
                if self._printed <= CAP:
                    (sys.stderr if number == 2 else sys.stdout).write(text)
            for warning in self.exchange().read_all(details[1][:100]):
                warnings.warn(warning, stacklevel=1)
        elif kind == "fault" and details[0] == "memory":
            self._out_of_memory(as_frames(details[2]))
        elif kind == "fault":
            outcome: Literal["failed", "crashed"] = "crashed" if details[0] == "crashed" else "failed"
            raise Fault(outcome, str(details[1])[:600], as_frames(details[2]) or self._entry())
        else:
            raise WireError("is not a message")

    def _check(self) -> None:
        self._spent = self._meter.used()
        launcher = self.session.launcher
        if self._spent > self._limit or self._meter.waited > 10 + 30 * self._limit:
            self._kill("timeout", self._too_slow())
        if self._traffic > MAX_TRAFFIC_MB * 2**20:
            self._kill("failed", f"The results are too large: over {MAX_TRAFFIC_MB} MB in one test.")
        if self._spent > _TICK and self._meter.memory_mb() > launcher.rules.memory_mb + 200:
            self._out_of_memory(())
        if size(launcher.scratch, MAX_SCRATCH_MB * 2**20) > MAX_SCRATCH_MB * 2**20:
            self._kill("crashed", f"Your code wrote more than {MAX_SCRATCH_MB} MB of files.")

    def _too_slow(self) -> str:
        if self._statement:
            return "it does not finish."
        return "Your code did not finish in time. Look for a loop or a generator that never ends, or a wait."

    def _out_of_memory(self, frames: tuple[Frame, ...]) -> NoReturn:
        megabytes = self.session.launcher.rules.memory_mb
        problem = (
            f"Your code needed more than {megabytes} MB of memory. Look for something that grows without end."
        )
        self._kill("crashed", problem, frames)

    def _gone(self) -> NoReturn:
        self._kill("crashed", "")

    def _entry(self) -> tuple[Frame, ...]:
        """The function that the test called."""
        return place_of(*self._asking[0]) if self._asking else ()

    def _kill(
        self, outcome: Literal["failed", "timeout", "crashed"], problem: str, frames: tuple[Frame, ...] = ()
    ) -> NoReturn:
        code = self.session.launcher.code
        status, trace = self.close()
        stack = last_stack(trace, self.requests - 1, code)
        if not problem:
            crashed = status in _CRASHES or "most recent call first" in trace
            problem = (
                "Your code crashed Python itself. Very deep recursion can do that, and so can ctypes."
                if crashed
                else "Your code ended the whole process, as os._exit does. Return a value or raise an exception."
            )
        else:
            stack = stuck_at(stack, code) if outcome == "timeout" else ()
        if self._statement and len(self.session.skipped) < MAX_SKIPPED:
            self.session.skipped[self._statement] = (
                problem if outcome == "timeout" else f"it stops Python. {problem}"
            )
        self.death = Fault(outcome, problem, frames or stack or self._entry())
        self._fail(self.death)

    def _fail(self, fault: Fault) -> NoReturn:
        self.session.fault = self.session.fault or fault
        raise fault from None
