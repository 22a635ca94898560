"""The process that holds a student's code and does what the tests ask of it. Nothing here is trusted."""

import _thread
import copy
import faulthandler
import importlib
import json
import os
import random
import site
import sys
import time
from itertools import islice
from types import ModuleType
from typing import Any, NoReturn

from .atoms import WireError
from .containers import can_change
from .exports import Exports, Live
from .faults import Fault
from .framing import frame, unframe
from .loader import ImportRules, Loader
from .output import CAP, Output
from .peer import Peer
from .wire import Exchange

_exit = os._exit
_SAMPLE_SECONDS = 0.02


class Worker(Peer):
    """Serves requests from descriptor `inward`. Stacks go to `trace`, to be read if it has to be killed."""

    def __init__(self, inward: int, outward: int, trace: int) -> None:
        self._inward, self._outward, self._trace = inward, outward, trace
        self._buffer = bytearray()
        self._requests = 0  # odd while one is being served
        self._thread = _thread.get_ident()
        self._talking = _thread.allocate_lock()
        self._talker: int | None = None
        _, setup = self.receive()
        skipped = {(file, line): why for file, line, why in setup["skipped"]}
        self.loader = Loader(setup["folder"], setup["package"], skipped, self.tell)
        self.exports = Exports(self.loader, self.ask)
        self.output = Output()
        self.loader.install(ImportRules(setup["allowed"]))
        random.seed(setup["seed"])
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(setup["seed"])
        sys.argv, sys.dont_write_bytecode = [setup["package"]], True
        site.setquit()
        faulthandler.enable(trace, all_threads=False)
        os._exit = self._leave

    def serve(self) -> NoReturn:
        _thread.start_new_thread(self._watch, (os.getppid(),))
        while True:
            message = self.receive()
            if message[0] == "begin":
                self.output.room = CAP
                self.exports.keep_only(message[1])
                continue
            self._requests += 1
            self.send(self.answer(message))
            self._requests += 1

    def _watch(self, parent: int) -> None:
        """Record where a long call is, and leave when the parent has gone."""
        seen, sleep, parent_now = 0, time.sleep, os.getppid
        while parent_now() == parent:
            sleep(_SAMPLE_SECONDS)
            if seen == self._requests and seen % 2:
                try:
                    self._record(sys._current_frames()[self._thread])
                except Exception:
                    continue
            seen = self._requests
        _exit(0)

    def _record(self, step: Any) -> None:
        frames = []
        # Runaway recursion has millions of frames, and walking them all would slow it to a time-out.
        for _ in range(2000):
            if not step:
                break
            if file := self.loader.relative(step.f_code.co_filename):
                frames.append([file, step.f_lineno or step.f_code.co_firstlineno, step.f_code.co_name])
            step = step.f_back
        os.write(self._trace, f"\n{json.dumps([self._requests // 2, frames[::-1][:20]])}\n".encode())

    def _leave(self, status: int = 0) -> NoReturn:
        self._record(sys._getframe())
        _exit(status)

    def send(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            view = view[os.write(self._outward, view) :]

    def receive(self) -> list[Any]:
        while (message := unframe(self._buffer)) is None:
            if not (data := os.read(self._inward, 2**16)):
                _exit(0)
            self._buffer += data
        return message

    def tell(self, *message: Any) -> None:
        self.send(frame(list(message)))

    def exchange(self) -> Exchange:
        return Exchange(self.exports.write, self.exports.read)

    def ask(self, operation: str, *arguments: Any) -> Any:
        # The student's threads may share a callback; within one thread, calls nest.
        outermost = self._talker != _thread.get_ident()
        if outermost:
            self._talking.acquire()
            self._talker = _thread.get_ident()
        try:
            exchange = self.exchange()
            raised, value = self.converse(exchange, frame(["ask", operation, exchange.write_all(arguments)]))
        finally:
            if outermost:
                self._talker = None
                self._talking.release()
        if raised:
            raise value
        return value

    def answer(self, request: list[Any]) -> bytes:
        try:
            reply = super().answer(request)
            printed, warned = self.output.take()
            if printed or warned:
                reply = frame(["output", printed, self.exchange().write_all(warned)]) + reply
        except Fault as fault:
            return frame(["fault", fault.outcome, fault.problem, fault.student_frames])
        except (WireError, RecursionError) as error:
            problem = error if isinstance(error, WireError) else "is nested too deeply"
            return frame(["fault", "failed", f"The result {problem}, so it cannot be checked.", []])
        except MemoryError:
            return frame(["fault", "memory", "", []])
        return reply

    def caught(self, error: BaseException) -> BaseException:
        if isinstance(error, Fault):
            raise error
        if isinstance(error, MemoryError | KeyboardInterrupt):
            frames = self.exports.frames(error)
            error.__traceback__ = None
            kind: Any = "memory" if isinstance(error, MemoryError) else "crashed"
            raise Fault(kind, "Your code raised KeyboardInterrupt, which is for Ctrl-C alone.", tuple(frames))  # type: ignore[arg-type]
        return error

    def perform(self, operation: str, arguments: list[Any]) -> Any:
        return getattr(self, f"do_{operation}")(*arguments)

    def do_import(self, name: str) -> ModuleType:
        return importlib.import_module(name)

    def do_call(self, function: Any, args: Any, kwargs: Any) -> Any:
        return function(*args, **kwargs or {})

    def do_each(self, target: Any, name: str | None, cases: Any) -> tuple[list[Any], BaseException | None]:
        """The results of the calls up to one that raises, and its exception."""
        results = []
        try:
            for args in cases:
                results.append((target if name is None else getattr(target, name))(*args))
        except BaseException as error:
            return results, self.caught(error)
        return results, None

    def do_live(self, function: Any, args: Any, kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        if type(result) is tuple:
            return tuple(Live(item) if can_change(item) else item for item in result)
        return Live(result) if can_change(result) else result

    def do_live_get(self, target: Any, name: str) -> Any:
        return self.do_live(getattr, (target, name), {})

    def do_method(self, target: Any, name: str, args: Any, kwargs: Any) -> Any:
        return getattr(target, name)(*args, **kwargs or {})

    def do_special(self, target: Any, name: str, args: Any, kwargs: Any) -> Any:
        return getattr(type(target), name)(target, *args, **kwargs or {})

    def do_equal(self, target: Any, other: Any) -> bool:
        # An object that claims to equal anything at all is believed about nothing.
        try:
            boastful = (target == object()) is True
        except Exception:
            boastful = False
        return not boastful and bool(target == other)

    def do_get(self, target: Any, name: str) -> Any:
        try:
            return getattr(target, name)
        except AttributeError:
            if not isinstance(target, ModuleType):
                raise
            why = self.loader.why_missing(target, name)
            raise AttributeError(f"{target.__name__} has no {name}. {why}".strip()) from None

    def do_set(self, target: Any, name: str, value: Any) -> None:
        setattr(target, name, value)

    def do_delete(self, target: Any, name: str) -> None:
        delattr(target, name)

    def do_names(self, target: Any) -> list[str]:
        return dir(target)

    def do_copy(self, target: Any, deep: bool) -> Any:
        return copy.deepcopy(target) if deep else copy.copy(target)

    def do_drain(self, target: Any, most: int) -> list[Any]:
        return list(islice(target, most))

    def do_describe(self, number: int) -> dict[str, Any]:
        return self.exports.describe(self.exports.objects[number])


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
    Worker(inward, outward, os.open(trace_path, os.O_WRONLY | os.O_APPEND | binary)).serve()
