"""The process that holds a student's code and does what the tests ask of it. Nothing here is trusted."""

import _thread
import faulthandler
import json
import os
import site
import sys
import time
from typing import Any, NoReturn

from ..protocol import chance, messages, patches
from ..protocol.atoms import WireError
from ..protocol.faults import Fault, Frame
from ..protocol.framing import unframe
from ..protocol.messages import Begin, Failed, Message, Request, Setup, from_list
from ..protocol.peer import Peer
from ..protocol.problems import Kind, Problem, problem
from ..protocol.settings import Settings
from ..protocol.wire import Exchange
from . import restrictions
from .exports import Exports
from .import_rules import ImportRules
from .loader import Loader
from .operations import Operations
from .output import CapturedOutput
from .preloading import preload
from .probes import Probes
from .substitutes import substitute
from .trials import EditTrials

_exit = os._exit
_SAMPLE_SECONDS = 0.02
_SAMPLES_PER_TIMER = 25
_MAX_FRAMES_WALKED = 2000
_MAX_FRAMES_RECORDED = 20
_OUT_OF_MEMORY = problem(Kind.MEMORY, megabytes=0)  # the trusted side fills in the limit


class Worker(Peer):
    """Serves requests from descriptor `inward`. Stacks go to `trace`, to be read if it has to be killed."""

    def __init__(self, inward: int, outward: int, trace: int, *, confined: bool) -> None:
        super().__init__()
        self._inward = inward
        self._outward = outward
        self._trace = trace
        self._buffer = bytearray()
        self._requests = 0  # odd while one is being served
        self._thread = _thread.get_ident()
        self._talking = _thread.allocate_lock()
        self._timing = _thread.allocate_lock()
        self._talker: int | None = None
        self._watcher = 0  # the thread that records stacks
        self._patches: list[patches.Patch] = []
        self._patched = False
        self._trials: EditTrials | None = None
        setup = self.receive()
        assert type(setup) is Setup
        skipped = {(file, line): Problem(*why) for file, line, why in setup.skipped}
        self.loader = Loader(setup.folder, setup.package, skipped, self.tell)
        self.exports = Exports(self.loader, self.ask, self._wait)
        # `check` shows what a call printed before it was stopped.
        self._records_output = bool(setup.restrictions)
        rules = ImportRules(setup.allowed, messages.Libraries(*setup.libraries))
        if setup.restrictions:  # otherwise the server has done this
            sys.meta_path.append(rules)
            preload(messages.Restrictions(*setup.restrictions).preload, setup.allowed, setup.scratch)
        self.loader.install(rules)
        self.output = CapturedOutput()
        self.loader.python = tuple(setup.python) if setup.python else None
        self.loader.supplied = setup.supplied
        self.loader.functions = setup.functions
        self._limit = setup.limit
        self.loader.substitutes = {name: substitute(name, self.ask) for name in setup.substitutions}
        self._guarded = confined and sys.platform == "linux"  # the kernel ends this process with its parent
        self._operations = Operations(self.loader, self.caught)
        self._settings = Settings(setup.settings, setup.scratch, dict(os.environ))
        self._prepare_process(setup)

    def _prepare_process(self, setup: Setup) -> None:
        """Change the parts of Python that the student's code can see."""
        if "logging" in setup.settings:
            self.output.take_logs()
        self._controlled = chance.controlled()
        self._controlled.__enter__()
        chance.seed(str(setup.seed))
        restrictions.install(setup.scratch, setup.restrictions and messages.Restrictions(*setup.restrictions))
        sys.argv = [setup.package]
        sys.dont_write_bytecode = True
        site.setquit()
        faulthandler.enable(self._trace, all_threads=False)
        os._exit = self._leave

    def serve(self) -> NoReturn:
        self._start_watching()
        while True:
            message = self.receive()
            if type(message) is Begin:
                self.output.room = messages.MAX_PRINTED
                self.exports.keep_only(message.in_use)
                chance.seed(message.seed)
                self._limit = message.limit
                self._set_timer()
                continue
            assert type(message) is Request
            self._requests += 1
            self.send(self.answer(message, None))
            self._requests += 1

    def _start_watching(self) -> None:
        self._watcher = _thread.start_new_thread(self._watch, (os.getppid(),))

    def _watch(self, parent: int) -> None:
        """Record where a long call is, and leave when the parent has gone."""
        sleep, parent_now = time.sleep, os.getppid  # a test may patch these later
        seen = 0
        ticks = 0
        busy = 0  # ticks within the same request
        while parent_now() == parent:
            # A loop inside C stops this thread, and Windows does not show that the parent has gone. So a timer that
            # needs no interpreter ends the process unless it is set again, which it is not for a call that never ends.
            if ticks % _SAMPLES_PER_TIMER == 0 and busy * _SAMPLE_SECONDS < 10 + 30 * self._limit:
                self._set_timer()
            sleep(_SAMPLE_SECONDS)
            ticks += 1
            if seen == self._requests and seen % 2:
                busy += 1
                try:
                    self._record(sys._current_frames()[self._thread])
                except Exception:
                    continue
            else:
                busy = 0
            seen = self._requests
        _exit(0)

    def _set_timer(self) -> None:
        if not self._guarded:
            with self._timing:
                faulthandler.dump_traceback_later(5 + 3 * self._limit, file=self._trace, exit=True)

    def _record(self, step: Any) -> None:
        # Runaway recursion has millions of frames, and walking them all would slow it to a time-out.
        frames = self.loader.stack(step, _MAX_FRAMES_WALKED)[:_MAX_FRAMES_RECORDED]
        printed = f"\nprinted {json.dumps(self.output.unsent())}" if self._records_output else ""
        self._write_trace(f"{printed}\n{json.dumps([self._requests // 2, frames])}\n")

    def _write_trace(self, text: str) -> None:
        os.write(self._trace, text.encode())

    def _leave(self, status: int = 0) -> NoReturn:
        try:
            self._record(sys._getframe())
        finally:  # the code may have closed the file
            _exit(status)

    def send(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            view = view[os.write(self._outward, view) :]

    def _next_bytes(self) -> bytes:
        return os.read(self._inward, 2**16)

    def receive(self) -> Message:
        while (message := unframe(self._buffer)) is None:
            if not (data := self._next_bytes()):
                _exit(0)
            self._buffer += data
        return from_list(message)

    def tell(self, message: Message) -> None:
        self.send(self.pack(message))

    def exchange(self) -> Exchange:
        return Exchange(self.exports.write, self.exports.read)

    def ask(self, operation: str, *arguments: Any) -> Any:
        thread = _thread.get_ident()
        if thread == self._watcher:
            raise RuntimeError("a patch reached the thread that records stacks")
        # The student's threads may share a callback; within one thread, calls nest.
        outermost = self._talker != thread
        if outermost:
            self._talking.acquire()
            self._talker = thread
        patched = self._switch_patches(on=False)
        try:
            exchange = self.exchange()
            request = self.pack(self.request(exchange, operation, arguments))
            raised, value = self.converse(exchange, self._said() + request)
        finally:
            self._switch_patches(on=patched)
            if outermost:
                self._talker = None
                self._talking.release()
        if raised:
            raise value
        return value

    async def _wait(self, awaitable: Any) -> Any:
        return await self._operations.event_loop.wait(awaitable)

    def _switch_patches(self, *, on: bool) -> bool:
        """Gives whether they were on."""
        were_on = self._patched
        self._patched = on
        if self._patches and were_on != on:
            if on:
                patches.apply(self._patches)
            else:
                patches.suspend(self._patches)
        return were_on

    def _said(self) -> bytes:
        """A message with what was printed, warned of and logged since the last one, if anything was."""
        printed, warned, logged = self.output.take()
        if not (printed or warned or logged):
            return b""
        return self.pack(messages.Output(printed, self.exchange().write_all(warned), logged))

    def answer(self, request: Request, waiting: Exchange | None) -> bytes:
        try:
            reply = super().answer(request, waiting)
            return self._said() + reply
        except Fault as fault:
            failed = Failed(fault.outcome == "crashed", fault.problem, fault.student_frames)
        except (WireError, RecursionError) as error:
            cause = error if isinstance(error, WireError) else "is nested too deeply"
            failed = Failed(False, problem(Kind.UNSENDABLE, cause=str(cause)), [])
        except MemoryError:
            failed = Failed(True, _OUT_OF_MEMORY, [])
        self.shared.clear()  # as the other side does when it hears of a fault
        return self.pack(failed)

    def caught(self, error: BaseException) -> BaseException:
        if isinstance(error, Fault):
            raise error
        if isinstance(error, MemoryError | KeyboardInterrupt):
            frames = self.exports.frames(error)
            error.__traceback__ = None
            raise Fault(
                "crashed",
                _OUT_OF_MEMORY if isinstance(error, MemoryError) else problem(Kind.INTERRUPT),
                tuple(Frame(*row) for row in frames),
            )
        return error

    def perform(self, operation: str, arguments: list[Any]) -> Any:
        if handler := getattr(self, f"do_{operation}", None):
            return handler(*arguments)
        action = getattr(self._operations, f"do_{operation}")
        patched = self._switch_patches(on=True)
        try:
            return self._trials.traced(action, *arguments) if self._trials else action(*arguments)
        finally:
            self._switch_patches(on=patched)

    def do_ready(self) -> None:
        """The answer shows that the libraries are loaded."""

    def do_describe(self, number: int) -> dict[str, Any]:
        return self.exports.describe(self.exports.objects[number])

    def do_trial(self, action: str, *arguments: Any) -> Any:
        self._trials = self._trials or EditTrials(self.loader)
        return getattr(self._trials, action)(*arguments)

    def do_probes(self, package: str, name: str) -> None:
        self._probes = Probes(package, name)

    def do_observe(self, *experiment: Any) -> Any:
        return self._probes.run(*experiment)

    def do_patches(self, described: tuple[tuple[Any, ...], ...]) -> None:
        self._patches = [patches.resolve(*patch) for patch in described]

    def do_settings(self, changes: dict[str, Any]) -> dict[str, Any]:
        """Take the tests' changes, and give the student's."""
        self._settings.apply(changes, in_worker=True)
        return self._settings.changes(in_worker=True)


def serve_standard_streams(trace_path: str) -> NoReturn:
    """The portable worker: the connection is this process's standard input and output."""
    inward, outward = os.dup(0), os.dup(1)
    binary = getattr(os, "O_BINARY", 0)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.setmode(inward, binary)
        msvcrt.setmode(outward, binary)
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in (0, 1, 2):
        os.dup2(nothing, number)
    Worker(inward, outward, os.open(trace_path, os.O_WRONLY | os.O_APPEND | binary), confined=False).serve()
