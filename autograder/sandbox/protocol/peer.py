"""What the two ends of the connection have in common: asking, answering, and naming exceptions."""

import builtins
import sys
from abc import ABC, abstractmethod
from typing import Any

from .atoms import WireError
from .framing import frame
from .messages import Message, Reply, Request, as_list
from .sharing import SharedContainers
from .wire import Exchange

# Exceptions of these modules would skip a test or stop pytest, and not fail the test.
_CONTROLS_PYTEST = ("unittest", "bdb", "doctest")


def standard_name(kind: type) -> str | None:
    """ "module:name" if `kind` is an exception of the standard library that may cross as itself."""
    name = f"{kind.__module__}:{kind.__qualname__}"
    return name if standard_exception(name) is kind else None


def standard_exception(name: str) -> type[BaseException] | None:
    module, _, qualified = name.partition(":")
    root = module.partition(".")[0]
    if root not in sys.stdlib_module_names or root in _CONTROLS_PYTEST:
        return None
    kind = getattr(sys.modules.get(module), "__dict__", {}).get(qualified)
    if not isinstance(kind, type) or not issubclass(kind, BaseException):
        return None
    return None if kind.__module__.partition(".")[0] in _CONTROLS_PYTEST else kind


def rebuild(kind: type[BaseException], args: list[Any]) -> BaseException:
    """An exception with these `args`, made without running any constructor but a built-in one."""
    builtin: Any = next(base for base in kind.__mro__ if vars(builtins).get(base.__name__) is base)
    try:
        error: BaseException = builtin.__new__(kind, *args)
        builtin.__init__(error, *args)
    except (TypeError, ValueError):
        error = builtin.__new__(kind)
    error.args = tuple(args)
    return error


class Peer(ABC):
    """One end of the connection."""

    def __init__(self) -> None:
        self.shared = SharedContainers(self.exchange)
        self._serving: list[Exchange] = []
        # Reading or writing a value may itself need a request, as for a hash. Such a request shares nothing.
        self.unshared = 0

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    def receive(self) -> Message: ...

    @abstractmethod
    def exchange(self) -> Exchange: ...

    @abstractmethod
    def perform(self, operation: str, arguments: list[Any]) -> Any:
        """Do what the other end asks."""

    def pack(self, message: Message) -> bytes:
        return frame(as_list(message))

    def request(self, exchange: Exchange, operation: str, arguments: tuple[Any, ...]) -> Request:
        self.unshared += 1
        try:
            nodes = exchange.write_all(arguments)
            served = self._serving[-1] if self._serving else None
            sharing = None if self.unshared > 1 else self.shared.report(served, exchange, 0)
            return Request(operation, nodes, sharing)
        finally:
            self.unshared -= 1

    def converse(self, exchange: Exchange, request: bytes) -> tuple[bool, Any]:
        """Send a request. Gives whether the answer is an exception to raise, and the answer."""
        self.send(request)
        message = self.receive()
        while type(message) is Request:
            self.send(self.answer(message, exchange))
            message = self.receive()
        if type(message) is not Reply:
            raise WireError("is not an answer")
        exchange.reset()
        (value,) = self._read(message.sharing, exchange, exchange, [message.value])
        if message.raised and not issubclass(type(value), BaseException):
            raise WireError("is not an exception")
        return bool(message.raised), value

    def _read(self, report: Any, waiting: Exchange | None, exchange: Exchange, nodes: list[Any]) -> list[Any]:
        self.unshared += 1
        try:
            return self.shared.read(report, waiting, exchange, nodes)
        finally:
            self.unshared -= 1

    def answer(self, request: Request, waiting: Exchange | None) -> bytes:
        if type(request.arguments) is not list:
            raise WireError("is not a request")
        exchange = self.exchange()
        unshared_before = self.unshared
        if request.sharing is None:
            self.unshared += 1
        self._serving.append(exchange)
        try:
            arguments = self._read(request.sharing, waiting, exchange, request.arguments)
            try:
                raised, value = False, self.perform(request.operation, arguments)
            except BaseException as error:
                raised, value = True, self.caught(error)
            exchange.reset()
            self.unshared += 1
            start = len(exchange.containers)
            node = exchange.write(value)
            del arguments, value  # what anything still refers to after this stays shared
            sharing = None if request.sharing is None else self.shared.report(exchange, exchange, start)
            return self.pack(Reply(raised, sharing, node))
        finally:
            self.unshared = unshared_before
            self._serving.pop()

    def caught(self, error: BaseException) -> BaseException:
        """The exception to answer with."""
        return error
