"""The trusted side of objects that do not cross by copy: which proxy belongs to which."""

import gc
import sys
import weakref
from collections.abc import Callable
from enum import Enum
from types import FrameType, ModuleType
from typing import Any, cast

from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.classes import CHANGING, data_base
from autograder.sandbox.protocol.faults import Frame, Unsupported
from autograder.sandbox.protocol.peer import rebuild, standard_exception
from autograder.sandbox.protocol.wire import Exchange

from .callbacks import Callbacks
from .class_building import build_class
from .proxy_classes import LONGEST_TEXT, ProxyLink, ask, check_reader, link_of, may_read
from .supplied_classes import tests_copy
from .trace import as_frames

_IMPORT_MACHINERY = ("__spec__", "__loader__", "__package__", "__path__", "__name__")
_REAL_NAMESPACE = vars(ModuleType)["__dict__"]  # reads a module's real namespace, which `ModuleProxy` hides


class ModuleProxy(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return _star_names(self)
        if name == "__file__" and (file := _course_file(self, sys._getframe(1))):
            return file
        if name.startswith("__"):
            check_reader(self, name, sys._getframe(1))
        if not may_read(name):
            raise AttributeError(name)
        value = ask(self, "get", name, log=False)
        session = cast(ProxyLink, link_of(self)).owner.session
        if session.is_reference and callable(value) and name not in session.reference.functions:
            session.reference.functions.append(name)
        return value

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        """A test sees the student's names. The import system and libraries see this object's own."""
        reader = sys._getframe(1)
        link = link_of(self)
        if link and link.owner.session.is_own_file(reader.f_code.co_filename):
            return {name: getattr(self, name) for name in dir(self) if may_read(name)}
        return _REAL_NAMESPACE.__get__(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _IMPORT_MACHINERY:
            super().__setattr__(name, value)
        elif not isinstance(value, ModuleProxy):  # the worker has bound its own submodules
            ask(self, "set", name, value)

    def __delattr__(self, name: str) -> None:
        ask(self, "delete", name)

    def __dir__(self) -> list[str]:
        return list(ask(self, "names", log=False))


def _course_file(module: ModuleProxy, reader: FrameType) -> str | None:
    """Where students have the module. A test may run that path, or find data beside it, and may not read it."""
    session = cast(ProxyLink, link_of(module)).owner.session
    if not session.is_own_file(reader.f_code.co_filename):
        return None
    parts = [part for part in module.__name__.split(".") if part.isidentifier()]
    path = session.week_folder.joinpath(session.launcher.rules.package, *parts[1:])
    return str(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))


def _star_names(module: ModuleProxy) -> list[str]:
    """The reference's names where they are known, so that a student cannot rebind a test's `abs` or `pytest`."""
    link = link_of(module)
    assert link
    known: dict[str, list[str]] = link.owner.session.reference.star_names
    if module.__name__ not in known:
        try:
            known[module.__name__] = [str(name) for name in ask(module, "get", "__all__", log=False)]
        except AttributeError:
            known[module.__name__] = [name for name in dir(module) if not name.startswith("_")]
    return [name for name in known[module.__name__] if hasattr(module, name)]


def place_of(operation: str, arguments: tuple[Any, ...]) -> tuple[Frame, ...]:
    """Where the function that a request runs is defined, if that is known."""
    link = link_of(arguments[0]) if arguments else None
    if not link:
        return ()
    if link.place:
        return link.place
    name = "__init__"
    if operation in ("method", "special", "each") and arguments[1]:
        name = arguments[1]
    owner = link if isinstance(arguments[0], type) else link_of(type(arguments[0]))
    return owner.methods.get(name, ()) if owner else ()


class Proxies:
    """Writes and reads, for one worker, the values that are not plain data."""

    def __init__(self, ask: Callable[..., Any], owner: Any) -> None:
        self._ask = ask
        self._owner = owner
        self.callbacks = Callbacks(owner.session)
        # Classes, modules and immutable data are kept for good. Other proxies last while a test refers to them.
        self._lasting: dict[int, Any] = {}
        self._passing: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()

    def in_use(self) -> list[int]:
        if self._passing:
            gc.collect(0)  # a proxy and the call that gave it hold each other
        return [*self._lasting, *self._passing]

    def _link(self, number: int) -> ProxyLink:
        if type(number) is not int:
            raise WireError("is not a value")
        return ProxyLink(self._ask, number, self._owner)

    def write(self, exchange: Exchange, value: Any) -> Any:
        link = link_of(value)
        if link is None or link.owner is not self._owner:
            return self.callbacks.write(exchange, value)
        exchange.others.append(value)
        if issubclass(type(value), CHANGING):
            return ["data", link.number, *exchange.write_contents(value)]
        return ["object", link.number]

    def can_write(self, value: Any) -> bool:
        try:
            self._owner.exchange().write(value)
        except (WireError, Unsupported):
            return False
        return True

    def read(self, exchange: Exchange, node: list[Any]) -> Any:
        tag, first, *rest = node
        if tag == "same":
            return exchange.read(first)
        if tag == "callback":
            return self.callbacks.objects[first]
        if tag == "made":
            return self.callbacks.rebuild(first, exchange.read(rest[0]))
        if tag == "standard":
            return standard_exception(first) or self._class(rest[0])
        if tag == "member":
            return self._member(first, rest[0], exchange.read(rest[1]))
        if tag == "class":
            return self._class(first)
        if tag == "module":
            return self._module(first, rest[0])
        if tag == "error":
            return self._error(exchange, first, *rest)
        if tag == "object":
            return self._object(first, self._class(rest[0][1]), rest[1])
        if tag == "data":
            return self._data(exchange, first, self._class(rest[0][1]), rest[1:])
        raise WireError("is not a value")

    def _object(self, number: int, kind: type, place: Any) -> Any:
        proxy = self._lasting[number] if number in self._lasting else self._passing.get(number)
        if proxy is None:
            proxy = self._attach(object.__new__(kind), number, place)
            self._passing[number] = proxy
        if self._owner.event_loop and (kind.__module__, kind.__name__) == ("builtins", "coroutine"):
            coroutine = self._owner.event_loop.wait(proxy, self._owner.current_call)
            coroutine.__qualname__ = "that was not awaited"  # a finding may show its `repr`
            return coroutine
        return proxy

    def _data(self, exchange: Exchange, number: int, kind: type, nodes: list[Any]) -> Any:
        """An instance of a student's subclass of a data type, such as `list`. Its proxy holds a copy of the data."""
        proxy = self._lasting[number] if number in self._lasting else self._passing.get(number)
        base = data_base(kind)
        if issubclass(base, CHANGING):
            if proxy is None:
                proxy = self._attach(base.__new__(kind), number)
                self._passing[number] = proxy
            return exchange.read_contents(proxy, nodes)
        data = exchange.read([base.__name__, *nodes] if base in (tuple, frozenset) else nodes[0])
        if type(data) is not base:
            raise WireError("is not a value")
        if proxy is None:
            proxy = self._attach(base.__new__(kind, data), number)
            self._lasting[number] = proxy
        return proxy

    def _member(self, module: Any, name: Any, value: Any) -> Any:
        kind = tests_copy(self._owner.session, module, name)
        if not (kind and issubclass(kind, Enum)) or link_of(value):
            raise WireError("is not a value")
        return kind(value)

    def _attach(self, proxy: Any, number: int, place: Any = None) -> Any:
        link = self._link(number)
        link.place = as_frames([place])
        link.origin = self._owner.current_call
        object.__setattr__(proxy, "_proxy_link", link)
        return proxy

    def _class(self, number: int) -> Any:
        if number not in self._lasting:
            description = self._ask("describe", number)
            link = self._link(number)
            link.methods = {name: as_frames([place]) for name, place in description["methods"].items()}
            link.origin = self._owner.current_call
            self._lasting[number] = build_class(description, link)
        if not isinstance(self._lasting[number], type):
            raise WireError("is not a value")
        return self._lasting[number]

    def _module(self, number: int, name: str) -> Any:
        if number not in self._lasting:
            module = self._attach(ModuleProxy(name), number)
            self._lasting[number] = module
            del _REAL_NAMESPACE.__get__(module)["__doc__"]
            module.__path__ = []
        return self._lasting[number]

    def _error(
        self, exchange: Exchange, number: int, kind: Any, text: str, frames: Any, cause: Any, *nodes: Any
    ) -> Any:
        cause = exchange.read(cause)
        kind = exchange.read(kind)
        details, *args = exchange.read_all(list(nodes))
        if issubclass(kind, KeyboardInterrupt) or not issubclass(kind, BaseException):
            raise WireError("is not an exception")
        error = self._attach(rebuild(kind, args), number)
        if link_of(kind):  # a built-in exception cannot be referred to weakly, and lasts for its test alone
            self._passing[number] = error
        vars(error).update(
            {name: value for name, value in details.items() if name[0] != "_" and not hasattr(kind, name)}
        )
        vars(error).update(student_text=str.__str__(text)[:LONGEST_TEXT], student_frames=as_frames(frames))
        if isinstance(error, OSError) and type(details.get("filename")) is str:
            BaseException.__setattr__(error, "filename", details["filename"])
        if cause is not None:
            error.__cause__ = cause
        return error
