"""The worker's side of objects that do not cross by copy: it keeps them, and describes them."""

import collections.abc
import dataclasses
import traceback
from collections.abc import Callable
from enum import Enum
from types import FunctionType, GeneratorType, ModuleType
from typing import Any

from ..protocol.classes import CHANGING, DATA_BASES, PROTOCOLS, bare, data_base
from ..protocol.containers import contents
from ..protocol.peer import standard_name
from ..protocol.wire import Exchange
from .callbacks import CallbackProxies
from .loader import Loader

_FRAMES_AT_EACH_END = 6  # of a long traceback
_LONGEST_MESSAGE = 2000  # characters


class Live:
    """A result that is to stay here even though it is plain data."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Exports:
    """Numbers the objects that the tests hold proxies for."""

    def __init__(self, loader: Loader, ask: Callable[..., Any], wait: Callable[[Any], Any]) -> None:
        self.loader = loader
        self._callbacks = CallbackProxies(ask, loader.stack, wait)
        self.objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self._next = 0

    def number(self, value: Any) -> int:
        if id(value) not in self._numbers:
            self._next += 1
            self._numbers[id(value)] = self._next
            self.objects[self._next] = value
        return self._numbers[id(value)]

    def keep_only(self, numbers: list[int]) -> None:
        for number in self.objects.keys() - numbers:
            del self._numbers[id(self.objects[number])], self.objects[number]

    def frames(self, error: BaseException) -> list[list[Any]]:
        """The student's part of a traceback: its ends, if it is long."""
        frames = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            if file := self.loader.relative(frame.f_code.co_filename):
                frames.append([file, line, frame.f_code.co_name])
        del frames[_FRAMES_AT_EACH_END:-_FRAMES_AT_EACH_END]
        return frames

    def place(self, value: Any) -> list[Any] | None:
        """Where a function or generator is defined."""
        if type(value) is GeneratorType:
            code = value.gi_code
        elif type(value) is FunctionType:
            code = value.__code__
        else:
            return None
        file = self.loader.relative(code.co_filename)
        return [file, code.co_firstlineno, code.co_name] if file else None

    def write(self, exchange: Exchange, value: Any) -> list[Any]:
        kind = type(value)
        if node := self._callbacks.write(exchange, value):
            return node
        if kind is Live:
            return ["object", self.number(value.value), ["class", self.number(type(value.value))], None]
        if issubclass(kind, type):
            name = standard_name(value)
            if name:
                return ["standard", name, self.number(value)]
            return ["class", self.number(value)]
        if issubclass(kind, ModuleType) and self.loader.owns(vars(value)):
            return ["module", self.number(value), value.__name__]
        if issubclass(kind, BaseException):
            return self._write_error(exchange, value)
        if isinstance(value, Enum) and kind.__module__.partition(".")[0] in self.loader.supplied:
            return ["member", kind.__module__, kind.__name__, exchange.write(value.value)]
        base = data_base(kind)
        if base is None:
            return ["object", self.number(value), ["class", self.number(kind)], self.place(value)]
        if base in (str, bytes, int, float):
            data = [exchange.write(bare(value))]
            if kind.__module__ == "numpy":
                return ["same", *data]
        elif issubclass(base, CHANGING):
            data = exchange.write_contents(value)
        else:
            data = exchange.write_all(contents(value))
        return ["data", self.number(value), ["class", self.number(kind)], *data]

    def _write_error(self, exchange: Exchange, error: BaseException, causes: int = 3) -> list[Any]:
        try:
            text = str(error)[:_LONGEST_MESSAGE].replace(self.loader.folder, ".")
        except BaseException:
            text = ""
        if type(error) is NameError and error.name:
            reasons = [why for (_, name), why in self.loader.unbound.items() if name == error.name]
            if reasons:
                text += f". {reasons[0]}"
        details = {}
        if standard_name(type(error)):
            details = {key: value for key, value in vars(error).items() if not key.startswith("_")}
        if isinstance(error, OSError) and type(error.filename) is str:
            details["filename"] = error.filename
        cause = None
        if error.__cause__ and causes:
            cause = self._write_error(exchange, error.__cause__, causes - 1)
        kind = self.write(exchange, type(error))
        return [
            "error",
            self.number(error),
            kind,
            text,
            self.frames(error),
            cause,
            *exchange.write_all([details, *error.args]),
        ]

    def read(self, exchange: Exchange, node: list[Any]) -> Any:
        tag, number = node[:2]
        if tag == "object":
            return self.objects[number]
        if tag == "data":
            return exchange.read_contents(self.objects[number], node[2:])
        return self._callbacks.read(exchange, node)

    def describe(self, kind: type) -> dict[str, Any]:
        """What the other side needs in order to build a proxy class for `kind`."""
        # The proxy inherits from the real exception or container, and need not forward what that does.
        base = None
        if kind not in DATA_BASES.values():
            base = next((name for name, data_type in DATA_BASES.items() if issubclass(kind, data_type)), None)
        inherited = DATA_BASES[base].__mro__ if base else (object,)
        forwarded = [
            parent for parent in kind.__mro__ if parent not in inherited and not standard_name(parent)
        ]
        members = {}
        for parent in reversed(forwarded):
            members.update({name: member for name, member in vars(parent).items() if type(name) is str})
        methods = [name for name, member in members.items() if type(member) is FunctionType]
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else None
        return {
            "name": kind.__name__,
            "module": str(kind.__module__),
            "doc": kind.__doc__ if type(kind.__doc__) is str else None,
            "bases": [parent for parent in kind.__bases__ if parent in forwarded or standard_name(parent)],
            "data": base,
            "methods": {name: self.place(members[name]) for name in methods},
            "members": [name for name, member in members.items() if member is not None],
            "hashable": kind.__hash__ is not None,
            "protocols": [name for name in PROTOCOLS if issubclass(kind, getattr(collections.abc, name))],
            "fields": None if fields is None else [(field.name, field.init) for field in fields],
            "match": getattr(kind, "__match_args__", None),
            "enum": issubclass(kind, Enum),
        }
