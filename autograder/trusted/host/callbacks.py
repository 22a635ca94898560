"""Callbacks: the test's own functions and objects, which stay in the trusted process while the code uses them."""

import collections.abc
import copy
import dataclasses
import inspect
import io
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from enum import Enum
from functools import lru_cache, partial
from types import CoroutineType, FunctionType, ModuleType, TracebackType
from typing import Any

from autograder.sandbox.protocol import patches
from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.classes import CHANGING, FORWARDED, PROTOCOLS, bare, data_base
from autograder.sandbox.protocol.faults import Frame, Unsupported
from autograder.sandbox.protocol.peer import standard_name
from autograder.sandbox.protocol.wire import Exchange

from .callback_guard import guard, is_mock, may_set, may_use
from .library_classes import is_model
from .library_methods import is_listed
from .proxy_classes import link_of
from .session import Session
from .trace import as_frames

_COPYABLE: tuple[type, ...] = (type(iter([])), type(iter(())))
_MOST_YIELDED = 1000  # items of one iterator that are kept for showing the call
_STREAM_CLASSES = ("IOBase", "TextIOBase", "BufferedIOBase", "RawIOBase")


def _call(function: Callable[[], Any]) -> Any:
    return function()


@lru_cache(maxsize=256)
def _caller_at(frame: Frame) -> Callable[..., Any]:
    """A function that calls its argument, and looks on the stack like that frame of the student's code."""
    name = os.path.basename(frame.file).replace("\0", "")
    return FunctionType(
        _call.__code__.replace(co_filename=name, co_name=frame.function, co_firstlineno=frame.line), {}
    )


class Callbacks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_tests_class = session.is_own_class
        self.objects: list[Any] = []
        self.yielded: dict[int, list[Any]] = {}  # by an iterator's id: its first items, for showing the call
        self._numbers: dict[int, int] = {}
        self._uses: dict[int, str] = {}  # by id: "call", "await", "any" or "class"

    def _register(self, value: Any, use: str = "") -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self.objects)
            self.objects.append(value)
        if use:
            self._uses[id(value)] = use
        return self._numbers[id(value)]

    def _library_name(self, value: Any) -> str | None:
        """The name under which the worker has this module, class or function itself."""
        if type(value) is ModuleType:
            return value.__name__ if self._session.is_library(value.__name__) else None
        owner = getattr(value, "__objclass__", value)
        module = getattr(owner, "__module__", None)
        name = getattr(value, "__qualname__", None)
        if type(module) is not str or type(name) is not str or not self._session.is_library(module):
            return None
        resolved = sys.modules.get(module)
        for part in name.split("."):
            resolved = getattr(resolved, part, None)
        return f"{module}:{name}" if resolved is value else None

    def _supplied_name(self, kind: type) -> str | None:
        return self._library_name(kind) if self._session.is_supplied(str(kind.__module__)) else None

    def was_given(self, value: Any) -> bool:
        return id(value) in self._uses

    def _write_class(self, kind: type) -> list[Any]:
        if name := standard_name(kind):
            return ["standard", name]
        if name := self._supplied_name(kind):
            return ["library", self._register(kind), name]
        return ["own class", self._register(kind, "class")]

    def write(self, exchange: Exchange, value: Any) -> Any:
        kind = type(value)
        if kind is TracebackType:
            return None
        exchange.others.append(value)
        if kind is object:
            return ["token", self._register(value)]
        if kind is CoroutineType:
            return ["coroutine", self._register(value, "await")]
        if issubclass(kind, Enum) and (name := self._supplied_name(kind)):
            return ["member", name, exchange.write(value.value)]
        if issubclass(kind, type) and (self._is_tests_class(value) or issubclass(value, BaseException)):
            return self._write_class(value)
        if issubclass(kind, BaseException):
            args = [
                arg if type(arg) in (str, int, float, bool, type(None)) else repr(arg) for arg in value.args
            ]
            return ["error", self._register(value, "any"), self._write_class(kind), *exchange.write_all(args)]
        if is_model(kind):
            raise Unsupported(
                f"gives the student's code a model of its own, a {kind.__qualname__}",
                "Let the student's code build the model, or pass a function that calls it.",
            )
        is_of_tests = self._is_tests_class(kind) or is_mock(kind)
        if not is_of_tests and (callable(value) or kind is ModuleType):
            if name := self._library_name(value):
                return ["library", self._register(value), name]
            if not issubclass(kind, type | ModuleType):
                return self._write_function(value)
        if is_of_tests or is_listed(kind) or issubclass(kind, Iterator | AsyncIterator):
            return self._write_object(exchange, value)
        return self._write_value(value)

    def _write_function(self, function: Any) -> list[Any]:
        name = getattr(function, "__name__", "function")
        doc = getattr(function, "__doc__", None)
        return [
            "function",
            self._register(function, "call"),
            str(name),
            doc if type(doc) is str else None,
            inspect.iscoroutinefunction(function),
        ]

    def _write_object(self, exchange: Exchange, value: Any) -> list[Any]:
        kind = type(value)
        if kind in _COPYABLE and id(value) not in self.yielded:
            self.yielded[id(value)] = list(value.__reduce__()[1][0])
        numbers = [self._register(value, "any"), self._register(kind, "class")]
        base = data_base(kind)
        if not base:
            return ["own", numbers]
        if issubclass(base, CHANGING):
            return ["own data", numbers, *exchange.write_contents(value)]
        return ["own value", numbers, exchange.write(bare(value))]

    def _write_value(self, value: Any) -> list[Any]:
        """A library's immutable value, such as a compiled pattern. The worker trusts us, so it may unpickle."""
        kind: Any = type(value)
        immutable = kind.__hash__ not in (None, object.__hash__) or kind.__module__ == "zoneinfo"
        if immutable and self._session.is_library(kind.__module__):
            try:
                return ["pickled", self._register(value), pickle.dumps(value).decode("latin-1")]
            except (pickle.PicklingError, TypeError, AttributeError):
                pass
        raise Unsupported(
            f"gives the student's code a {kind.__module__}.{kind.__qualname__}",
            "Pass plain data, a stream, a mock, or an object of a class that the tests define.",
        )

    def rebuild(self, number: int, data: Any) -> Any:
        """An instance of an immutable class of the test's that the worker made, as `_replace` does."""
        kind = self.objects[number]
        if (
            self._uses.get(id(kind)) != "class"
            or type(data) is not data_base(kind)
            or isinstance(data, CHANGING)
        ):
            raise WireError("is not a value")
        value = data_base(kind).__new__(kind, data)
        self._register(value, "any")
        return value

    def _is_base(self, kind: type, is_error: bool) -> bool:
        """Whether the worker's proxy inherits from it. It only claims a supplied class, whose methods run here."""
        if is_error and issubclass(kind, BaseException):
            return True
        return self._is_tests_class(kind) and not self._supplied_name(kind)

    def _claimed_classes(self, kind: type) -> list[type]:
        """`Mock(spec=...)`, supplied classes and library classes such as `io.StringIO` must satisfy `isinstance`."""
        claimed = kind
        if is_mock(kind):
            claimed = next((mock.__class__ for mock in self.objects if type(mock) is kind), kind)
        is_error = issubclass(kind, BaseException)
        claims = []
        if link_of(claimed) or (
            not self._is_tests_class(kind) and not is_error and self._library_name(claimed)
        ):
            claims.append(claimed)
        if not is_error:
            claims += [parent for parent in kind.__mro__ if self._supplied_name(parent)]
        return claims

    def _describe(self, kind: type) -> dict[str, Any]:
        """What the worker needs in order to build a proxy class for `kind`."""
        base = data_base(kind)
        members: dict[str, Any] = {}
        for parent in reversed(kind.__mro__):
            if not standard_name(parent) and parent not in (base or object).__mro__:
                members.update(vars(parent))
        is_error = issubclass(kind, BaseException)
        fields = None
        if dataclasses.is_dataclass(kind):
            fields = [(field.name, field.init) for field in dataclasses.fields(kind)]
        return {
            "name": kind.__name__,
            "bases": [parent for parent in kind.__bases__ if self._is_base(parent, is_error)],
            "claims": self._claimed_classes(kind),
            "data": base.__name__ if base else None,
            "tuple fields": getattr(kind, "_fields", None) if base is tuple else None,
            "special": [name for name, member in members.items() if name in FORWARDED and member is not None],
            "members": [
                name
                for name in members
                if name in ("__init__", "__repr__", "__await__") or not name.endswith("__")
            ],
            "hashable": kind.__hash__ is not None,
            "protocols": [name for name in PROTOCOLS if issubclass(kind, getattr(collections.abc, name))],
            "streams": [name for name in _STREAM_CLASSES if issubclass(kind, getattr(io, name))],
            "fields": fields,
            "match": getattr(kind, "__match_args__", None),
        }

    def use(
        self,
        operation: str,
        target: Any,
        name: str = "",
        args: Any = (),
        kwargs: Any = None,
        stack: Any = (),
        *,
        patched: list[patches.Patch],
    ) -> Any:
        """Serve a worker's request to use one of the tests' own objects."""
        use = self._uses.get(id(target))
        if operation == "describe" and self._uses.get(id(self.objects[target])) == "class":
            return self._describe(self.objects[target])
        if (
            not use
            or type(name) is not str
            or type(args) is not tuple
            or type(kwargs) not in (dict, type(None))
        ):
            raise TypeError("the test did not pass that object")
        if name == "__next__" and type(target) in _COPYABLE:
            return next(target)
        guard.install()
        guard.scratch = self._session.launcher.scratch
        action = self._action(operation, use, target, name)
        call = partial(action, *args, **kwargs or {})
        for frame in reversed(as_frames(stack)):  # a test's function may look at who is calling it
            call = partial(_caller_at(frame), call)
        patches.apply(patched)
        try:
            result = call()
        finally:
            patches.suspend(patched)
        if name == "__next__" and len(self.yielded.setdefault(id(target), [])) < _MOST_YIELDED:
            self.yielded[id(target)].append(result)
        return result

    def _is_allowed(self, operation: str, use: str, target: Any, name: str) -> bool:
        if use in ("call", "await") or (use == "class" and not self._is_tests_class(target)):
            return use == "call" and operation == "call"
        if operation == "call":
            return True
        if operation == "copy":
            return self._is_tests_class(type(target)) or is_listed(type(target))
        if operation in ("get", "method"):
            return may_use(target, name, self._is_tests_class)
        return may_set(target, name, self._is_tests_class)

    def _action(self, operation: str, use: str, target: Any, name: str) -> Any:
        if not self._is_allowed(operation, use, target, name):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")
        if operation == "copy":
            return partial(copy.deepcopy if name == "deep" else copy.copy, target)
        if operation == "call":
            return target
        if operation == "method":
            return getattr(target, name)
        change: Any = {"get": getattr, "set": setattr, "delete": delattr}[operation]
        return partial(change, target, name)
