"""The trusted end of the connection to one worker: it sends the tests' requests, and checks all that it is told."""

import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NoReturn, cast

from autograder.sandbox.protocol import patches
from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.faults import Fault, Frame, Unsupported
from autograder.sandbox.protocol.framing import frame, unframe
from autograder.sandbox.protocol.messages import (
    MAX_SHOWN,
    At,
    Begin,
    Failed,
    Message,
    Notice,
    Output,
    Reply,
    Request,
    as_list,
    from_list,
)
from autograder.sandbox.protocol.peer import Peer
from autograder.sandbox.protocol.problems import Kind, Problem, problem, read_problem
from autograder.sandbox.protocol.wire import Exchange

from .callback_guard import guard
from .paths import GivenPaths
from .proxies import Proxies, place_of
from .relay import Relay
from .session import Call, Session
from .surroundings import Surroundings
from .trace import as_frames, last_stack, stuck_at, unsent_output
from .worker_limits import TICK, Outcome, WorkerLimits

if TYPE_CHECKING:
    from .event_loop import EventLoop

MAX_SKIPPED = 10  # statements
_MAX_WARNINGS = 100  # in one message
_MAX_FILE_NAME = 200
_MAX_LINE = 10**7
_LOADING_SECONDS = 300
_SUBSTITUTE_SECONDS = 0.001  # the worker's time for asking the reference is not the student's
_CRASHES = (-4, -6, -7, -8, -11)  # SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV
_KILLED = -9  # SIGKILL, which a confined worker cannot send itself
_TAMPERED = problem(Kind.TAMPERED)


class Remote(Peer):
    def __init__(self, session: Session, hash_seed: int = 0) -> None:
        super().__init__()
        self.session = session
        self.death: Fault | None = None
        self.current_call: Call | None = None
        self.requests = 0
        self.programs = 0  # that the current test has run
        self.event_loop: EventLoop | None = None  # for a suite that has coroutines
        self.proxies = Proxies(self.ask, self)
        self._hash_seed = hash_seed
        self._process = session.launcher.start(hash_seed)
        self._meter = self._process.meter
        self._limits = WorkerLimits(session, self._meter)
        self._next_check = 0.0
        self._buffer = bytearray()
        self._beginning = False  # the worker has not yet been told that a test has begun
        self._part = ""
        self._ended_itself = False
        self._statement: tuple[str, int] | None = None  # of a module that the worker is importing
        self._asking: list[tuple[str, tuple[Any, ...]]] = []  # the open requests, the outermost first
        self._callbacks = 0  # that are being answered
        self._surroundings = Surroundings(session, self.ask_aside)
        self.paths = GivenPaths(session)
        self._suspended: list[list[patches.Patch]] = []
        self._relay = Relay(self.paths)
        self._talking = threading.RLock()
        self._thread = threading.get_ident()
        self._other_threads: set[threading.Thread] = set()
        session.hash_seeds.add(hash_seed)
        setup = session.worker_setup(hash_seed)
        self.send(frame(as_list(setup)))
        if setup.restrictions and setup.restrictions.preload:
            self._wait_for_libraries()
        self._limits.exempt_libraries()

    def _wait_for_libraries(self) -> None:
        """A worker that is not forked loads them itself, and that time is not the student's."""
        self._limits.seconds = _LOADING_SECONDS
        self.ask_aside("ready")
        self._limits.seconds = self.session.import_limit
        self._meter.restart()

    def begin(self, limit: float, part: str = "") -> None:
        """Start a test, or anything else that has a time limit of its own. Each `part` of a test has its own seed."""
        self._part = part
        self._relay.printed = 0
        self.programs = 0
        self._limits.restart(limit)
        self._beginning = True
        self._other_threads.clear()
        self.session.substitutions.begin()
        self.shared.forget_subclasses()

    def end(self) -> float:
        """The time used since `begin`. Raises if a limit was passed on the way."""
        if not self.death:
            self._check()
        return self._limits.spent

    def time_left(self) -> float:
        return self._limits.time_left()

    def charge(self, seconds: float) -> None:
        """Count time that the code has spent outside this worker's calls."""
        self._meter.add(seconds)
        if not self.death and self.time_left() < 0:
            self._check()

    def was_given(self, value: Any) -> bool:
        return self.proxies.callbacks.was_given(value)

    def close(self) -> tuple[int, str]:
        if self.death:
            return 0, ""
        self.death = Fault("crashed", problem(Kind.PROCESS_ENDED))
        return self._process.stop()

    def exchange(self) -> Exchange:
        return Exchange(self.proxies.write, self.proxies.read)

    def ask(self, operation: str, *arguments: Any, log: bool = False) -> Any:
        """Send a test's request. Any builtin may be patched, so use none before the patches are suspended."""
        watcher = self.session.watcher
        active = watcher.active() if watcher.watched else []
        patches.suspend(active)
        guarded = guard.scratch
        guard.scratch = None
        self._suspended.append(active)
        try:
            with self._talking:
                if self.unshared:
                    return self._request(operation, arguments)
                self._check_thread()
                self._surroundings.before(active)
                if self.event_loop and not self._asking:
                    self.event_loop.follow()
                try:
                    return self._request(operation, arguments, log=log)
                finally:
                    if not self.death:
                        self._surroundings.after()
        except Fault as fault:
            self.fail(fault)
        finally:
            self._suspended.pop()
            guard.scratch = guarded
            patches.apply(active)
            while self._relay.pending and not self._asking:
                self._relay.pending.pop(0)()

    def _check_thread(self) -> None:
        if threading.get_ident() != self._thread:
            self._other_threads.add(threading.current_thread())
            if len(self._other_threads) > 1:
                raise Unsupported(
                    "calls the student's code from several threads",
                    "Let the student's code start the threads.",
                )

    def ask_aside(self, operation: str, *arguments: Any) -> Any:
        self.unshared += 1
        try:
            return self._request(operation, arguments)
        finally:
            self.unshared -= 1

    def _request(self, operation: str, arguments: tuple[Any, ...], *, log: bool = False) -> Any:
        if self.death:
            self.fail(self.death)
        exchange = self.exchange()
        try:
            message = self.request(exchange, operation, arguments)
            request = self.pack(message)
        except (WireError, Unsupported) as error:
            self.close()  # the two sides may no longer agree on what they share
            unsent = Unsupported(f"passes a value that {error}", "Pass a smaller or simpler one.")
            self.fail(error if isinstance(error, Unsupported) else unsent)
        if self._beginning:  # the worker hears of it with the first request, and so is woken once
            seed = f"{self._hash_seed} {self.session.case}{self._part}"
            begin = Begin(self.proxies.in_use(), seed, self._limits.seconds)
            request = frame(as_list(begin)) + request
            self._beginning = False
        call = Call(operation, message.arguments, exchange.others)
        if not self._asking:
            self.current_call = call
            if log:
                self.session.calls.append(call)
        # The worker counts alike, except for requests that it serves while it waits on a callback.
        if not self._callbacks:
            self.requests += 1
        self._asking.append((operation, arguments))
        try:
            raised, call.result = self.converse(exchange, request)
        except WireError as error:
            self._kill("failed", problem(Kind.UNSENDABLE, cause=str(error)))
        except BaseException as error:
            # After an interrupted request the two sides are out of step, unless the worker itself reported the fault.
            if len(self._asking) > 1 or not isinstance(error, Fault):
                self.close()
            raise
        finally:
            self._asking.pop()
        if raised:
            raise call.result
        return call.result

    def pack(self, message: Message) -> bytes:
        data = frame(as_list(message))
        if self.paths.mark in data:
            data = frame(self.paths.outward(as_list(message)))
        if self.paths.scratch_mark in data:
            self.session.launcher.share_scratch()
        return data

    def ask_each(self, target: Any, name: str | None, cases: tuple[Any, ...]) -> Iterator[Any]:
        """Several calls in one request. Each is logged as the test takes its result."""
        if self._asking:  # within a callback, where nothing is logged
            function = target if name is None else getattr(target, name)
            return iter([function(*case) for case in cases])
        answer = self.ask("each", target, name, cases, log=True)
        results, error = answer if type(answer) is tuple and len(answer) == 2 else (None, None)
        failed = issubclass(type(error), BaseException)
        possible_counts = range(len(cases)) if failed else [len(cases)]
        if type(results) is not list or len(results) not in possible_counts:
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
        if operation == "substitute" and self.session.substitutions.functions:
            self._limits.seconds += _SUBSTITUTE_SECONDS
            return self.session.substitutions.call(*arguments)
        active = self._suspended[-1] if self._suspended and operation != "describe" else []
        try:
            return self.proxies.callbacks.use(operation, *arguments, patched=active)
        finally:
            guard.scratch = None

    def answer(self, request: Request, waiting: Exchange | None) -> bytes:
        self._callbacks += 1
        try:
            return super().answer(request, waiting)
        except Fault:
            self.close()
            raise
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
                self._meter.waited += TICK
                self._meter.silent_for(TICK)
                self._check()

    def receive(self) -> Message:
        while True:
            try:
                parts = unframe(self._buffer) if self._buffer else None
                if parts is None:
                    self._wait()
                    continue
                message = from_list(parts)
                if type(message) is Reply or type(message) is Request:
                    return from_list(self.paths.inward(parts)) if self.paths.any_given else message
                self._hear(message)
            except (WireError, TypeError, ValueError, LookupError, ArithmeticError, RecursionError):
                self._kill("crashed", _TAMPERED)

    def _wait(self) -> None:
        start = time.monotonic()
        try:
            data = self._process.read(self._limits.tick)
        except OSError:
            data = b""
        now = time.monotonic()
        self._meter.waited += now - start
        if data is None:
            self._meter.silent_for(self._limits.tick)
        elif not data:
            self._gone()
        else:
            self._buffer += data
            self._limits.holding.arrived += len(data)
        if data is None or now > self._next_check:
            self._next_check = now + TICK
            self._check()

    def _hear(self, message: Message) -> None:
        """Take in a message that is neither a request nor a reply."""
        if type(message) is At:
            if message.file is None:
                self._statement = None
            else:
                self._statement = (str(message.file)[:_MAX_FILE_NAME], int(message.line) % _MAX_LINE)
        elif type(message) is Notice:
            self.session.note(read_problem(message.problem))
        elif type(message) is Output:
            self._pass_on(message)
        elif type(message) is Failed:
            cause, frames = read_problem(message.problem), as_frames(message.frames)
            if cause.kind == Kind.MEMORY:
                self._kill(*self._limits.out_of_memory(), frames)
            self.shared.clear()
            raise Fault("crashed" if message.crashed else "failed", cause, frames or self._entry())
        else:
            raise WireError("is not a message")

    def _pass_on(self, output: Output) -> None:
        for number, text in output.printed:
            self.session.printed = True
            self._keep(text)
            self._relay.print(number, text)
        warnings = self._read(None, None, self.exchange(), output.warnings[:_MAX_WARNINGS])
        self._relay.queue(warnings, output.logs)

    def _keep(self, printed: str) -> None:
        if (call := self.current_call) and self._asking:
            call.output += printed[: MAX_SHOWN - len(call.output)]

    def _check(self) -> None:
        if breach := self._limits.breach(importing=self._statement is not None):
            self._kill(breach.outcome, breach.cause)

    def _gone(self) -> NoReturn:
        self._ended_itself = not self.session.launcher.restrictions() and self._meter.has_ended()
        self._kill("crashed", None)

    def _entry(self) -> tuple[Frame, ...]:
        """The function that the test called."""
        return place_of(*self._asking[0]) if self._asking else ()

    def _kill(self, outcome: Outcome, cause: Problem | None, frames: tuple[Frame, ...] = ()) -> NoReturn:
        """Stop the worker, and fail the test. `cause` is None if the worker has ended without saying why."""
        code = self.session.launcher.code
        status, trace = self.close()
        if self._ended_itself and status == _KILLED:
            self.session.machine_fault = (
                "the system killed the student's process, probably for lack of memory"
            )
        stack = last_stack(trace, self.requests - 1, code)
        self._keep(unsent_output(trace) if stack else "")
        if cause is None:
            crashed = status in _CRASHES or "most recent call first" in trace
            cause = problem(Kind.PYTHON_CRASHED if crashed else Kind.PROCESS_EXITED)
        elif outcome == "timeout":
            stack = stuck_at(stack, code)
        else:
            stack = ()
        if self._statement and len(self.session.skipped) < MAX_SKIPPED:
            why = cause if outcome == "timeout" else problem(Kind.IT_STOPS_PYTHON, cause=cause)
            self.session.skipped[self._statement] = why
        self.death = Fault(outcome, cause, frames or stack or self._entry())
        self.fail(self.death)

    def fail(self, fault: Fault) -> NoReturn:
        self.session.fault = self.session.fault or fault
        raise fault from None
