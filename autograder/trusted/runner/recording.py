"""Write down the calls that led to a failure as a script."""

import pickle
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.wire import Exchange
from autograder.trusted.host.proxy_classes import link_of
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call
from autograder.trusted.results.scripts import Made, Script, Step, Stream

MAX_SCRIPTS = 30  # for each test


def _refuse(exchange: Exchange, value: Any) -> list[Any]:
    raise WireError("is not plain data")


def require_data(value: Any) -> None:
    """Raise `WireError` unless the value is plain data all through, which can also go to the grader's process."""
    try:
        exchange = Exchange(_refuse, _refuse)
        exchange.write(value)
        if exchange.has_carried:  # the grader's process would have to import its library
            raise WireError("is not plain data")
        pickle.dumps(value)  # A worker takes some values that pickle does not, such as a read-only mapping.
    except (TypeError, AttributeError, RecursionError, pickle.PicklingError):
        raise WireError("is not plain data") from None


def scripts_of(attempts: Iterable[list[Call]], remote: Remote) -> list[Script]:
    """One script for each different list of calls. Those that need a test's own object or function are left out."""
    scripts: dict[str, Script] = {}
    for calls in attempts:
        writer = _Writer(remote)
        try:
            for call in calls:
                writer.add(call)
        except (WireError, RecursionError):
            continue
        if writer.steps:
            scripts.setdefault(repr(writer.steps), tuple(writer.steps))
        if len(scripts) == MAX_SCRIPTS:
            break
    return list(scripts.values())


class _Writer:
    def __init__(self, remote: Remote) -> None:
        self.steps: list[Step] = []
        self._remote = remote
        self._made: dict[int, Made] = {}  # by the id of the call

    def add(self, call: Call) -> Made:
        if id(call) not in self._made:
            self.steps.append(self._step(call))
            self._made[id(call)] = Made(len(self.steps) - 1)
        return self._made[id(call)]

    def _step(self, call: Call) -> Step:
        if call.awaited:
            raise WireError("needs an event loop")
        target, *rest = call.arguments()
        if call.operation in ("get", "live_get"):
            return Step(self._target(target), rest[0])
        if call.operation in ("call", "live"):
            owner, name = self._function(target)
        elif call.operation in ("method", "special"):
            owner = self._target(target)
            name = rest[0]
        else:
            raise WireError("is not a call")
        args, kwargs = rest[-2], rest[-1] or {}
        named = {key: self._argument(value) for key, value in kwargs.items()}
        return Step(owner, name, tuple(map(self._argument, args)), named)

    def _function(self, function: Any) -> tuple[str | Made, str]:
        """Where the test took it from."""
        link = link_of(function)
        if link and link.origin and link.origin.operation == "get" and link.origin.result is function:
            owner, name = link.origin.arguments()
            return self._target(owner), name
        if isinstance(function, type):
            return self._remote.session.launcher.rules.package, function.__name__
        return self._target(function), "__call__"

    def _target(self, value: Any) -> str | Made:
        return value.__name__ if isinstance(value, ModuleType) else self._object(value)

    def _object(self, value: Any) -> Made:
        link = link_of(value)
        if not link or not link.origin or link.origin.result is not value:
            raise WireError("was not the result of a call")
        return self.add(link.origin)

    def _argument(self, value: Any) -> Any:
        if link_of(value):
            return self._object(value)
        if isinstance(value, Iterator):
            items = tuple(self._remote.proxies.callbacks.yielded.get(id(value), ()))
            require_data(items)
            return Stream(items)
        require_data(value)
        return value
