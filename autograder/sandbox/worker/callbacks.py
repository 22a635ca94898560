"""The worker's proxies for a test's functions, objects and classes."""

import collections
import collections.abc
import io
import pickle
import pkgutil
import sys
from collections.abc import Callable
from typing import Any

from ..protocol.atoms import WireError
from ..protocol.classes import CHANGING, DATA_BASES, bare, data_base, dataclass_fields
from ..protocol.peer import rebuild, standard_exception
from ..protocol.wire import Exchange

_OF_NAMED_TUPLES = ("_make", "_replace", "_asdict", "_fields")
_named_tuple: Any = collections.namedtuple


class _CallbackAttribute:
    """Forwards a name that a real base class has too."""

    def __init__(self, name: str, ask: Callable[..., Any]) -> None:
        self._name = name
        self._ask = ask

    def __get__(self, instance: Any, owner: type) -> Any:
        return self._ask("get", owner if instance is None else instance, self._name)


class CallbackProxies:
    """`stack` gives the student's part of the call stack, and `wait` awaits something of the test's."""

    def __init__(
        self, ask: Callable[..., Any], stack: Callable[[Any], tuple[Any, ...]], wait: Callable[[Any], Any]
    ) -> None:
        self._ask = ask
        self._stack = stack
        self._wait = wait
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self._metaclass = self._make_metaclass()

    def write(self, exchange: Exchange, value: Any) -> list[Any] | None:
        """None if the value is not the test's."""
        if id(value) in self._numbers:
            return ["callback", self._numbers[id(value)]]
        kind = type(value)
        if (
            type(kind) is self._metaclass
            and id(kind) in self._numbers
            and data_base(kind)
            and not issubclass(kind, CHANGING)
        ):
            return ["made", self._numbers[id(kind)], exchange.write(bare(value))]
        return None

    def read(self, exchange: Exchange, node: list[Any]) -> Any:
        tag, first, *parts = node
        if tag == "standard":
            __import__(first.partition(":")[0])
            return standard_exception(first)
        if tag == "member":
            return pkgutil.resolve_name(first)(exchange.read(parts[0]))
        if tag == "coroutine":
            return self._wait(self._get_or_make(first, object))
        if tag == "own class":
            return self._class(first)
        if not tag.startswith("own"):
            return self._get_or_make(first, lambda: self._make(exchange, tag, parts))
        number, class_number = first
        kind = self._class(class_number)
        base = data_base(kind) or object
        data = exchange.read_all(parts) if tag == "own value" else []
        proxy = self._get_or_make(number, lambda: base.__new__(kind, *data))
        return exchange.read_contents(proxy, parts) if tag == "own data" else proxy

    def _get_or_make(self, number: int, make: Callable[[], Any]) -> Any:
        if number not in self._objects:
            made = make()
            self._objects[number] = made
            self._numbers[id(made)] = number
        return self._objects[number]

    def _make(self, exchange: Exchange, tag: str, parts: list[Any]) -> Any:
        if tag == "error":
            return rebuild(exchange.read(parts[0]), exchange.read_all(parts[1:]))
        if tag == "token":
            return object()
        if tag == "library":
            return pkgutil.resolve_name(parts[0])
        if tag == "pickled":
            return pickle.loads(parts[0].encode("latin-1"))
        if tag != "function":
            raise WireError("is not a value")

        def function(*args: Any, **kwargs: Any) -> Any:
            return self._ask("call", function, "", args, kwargs or None, self._stack(sys._getframe(1)))

        async def coroutine_function(*args: Any, **kwargs: Any) -> Any:
            return await self._ask("call", coroutine_function, "", args, kwargs or None)

        name, doc, is_async = parts
        made = coroutine_function if is_async else function
        made.__name__ = name
        made.__qualname__ = name
        made.__doc__ = doc
        return made

    def _class(self, number: int) -> Any:
        return self._get_or_make(number, lambda: self._build(self._ask("describe", number)))

    def _method(self, name: str) -> Callable[..., Any]:
        def method(target: Any, /, *args: Any, **kwargs: Any) -> Any:
            stack = self._stack(sys._getframe(1)) if name == "__call__" else ()
            return self._ask("method", target, name, args, kwargs or None, stack)

        return method

    def _with_buffer(self, name: str) -> Callable[..., Any]:
        """A stream's method that is given a view of memory, as `io.BufferedReader` does."""

        def method(target: Any, data: Any) -> Any:
            copy = bytearray(data) if type(data) is memoryview else data
            result = self._ask("method", target, name, (copy,))
            if name != "write" and copy is not data:
                data[:] = copy
            return result

        return method

    def _get(self, target: Any, name: str) -> Any:
        if name.endswith("__") and name not in ("__name__", "__dict__"):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")
        return self._ask("get", target, name)

    def _make_metaclass(self) -> type:
        def call(kind: Any, /, *args: Any, **kwargs: Any) -> Any:
            if id(kind) in self._numbers and not issubclass(kind, BaseException):
                return self._ask("call", kind, "", args, kwargs or None)
            return type.__call__(kind, *args, **kwargs)

        forwarded = {
            name: self._method(name) for name in ("__iter__", "__len__", "__getitem__", "__contains__")
        }
        others: dict[str, Any] = {
            "__call__": call,
            "__getattr__": lambda kind, name: self._get(kind, name),
            "__bool__": lambda kind: True,
        }
        return type("type", (type,), forwarded | others)

    def _get_of_error(self, error: BaseException, name: str) -> Any:
        """The student's code may make an exception of a test's class, and the test knows nothing of that one."""
        if id(error) in self._numbers:
            return self._get(error, name)
        return object.__getattribute__(error, name)

    def _build(self, description: dict[str, Any]) -> Any:
        real = DATA_BASES[description["data"]] if description["data"] else object
        bases = list(description["bases"])
        if any(issubclass(base, BaseException) for base in bases):
            methods = {"__getattr__": lambda error, name: self._get_of_error(error, name)}
            return self._metaclass(description["name"], tuple(bases), methods)
        namespace = self._namespace(description, real)
        if fields := description["tuple fields"]:
            if not any(hasattr(base, "_make") for base in bases if issubclass(base, tuple)):
                real = _named_tuple("fields", fields, rename=True)
            for name in (*fields, *_OF_NAMED_TUPLES):
                namespace.pop(name, None)
        if not any(issubclass(base, real) for base in bases):
            bases.append(real)
        made = self._metaclass(description["name"], tuple(bases), namespace)
        for protocol in description["protocols"]:
            getattr(collections.abc, protocol).register(made)
        for stream in description["streams"]:
            getattr(io, stream).register(made)
        return made

    def _namespace(self, description: dict[str, Any], real: type) -> dict[str, Any]:
        ask = self._ask
        members = description["members"]
        namespace: dict[str, Any] = {
            name: _CallbackAttribute(name, ask) for name in members if hasattr(real, name)
        }
        forwarded = {*description["special"], *({"__init__", "__repr__"} & set(members))}
        namespace |= {name: self._method(name) for name in forwarded}
        if description["streams"]:
            namespace |= {
                name: self._with_buffer(name)
                for name in ("readinto", "readinto1", "write")
                if name in members
            }
        namespace |= {
            "__hash__": (namespace.get("__hash__") or real.__hash__) if description["hashable"] else None,
            "__getattr__": lambda proxy, name: self._get(proxy, name),
            "__setattr__": lambda proxy, name, value: ask("set", proxy, name, (value,)),
            "__delattr__": lambda proxy, name: ask("delete", proxy, name),
            "__dict__": property(lambda proxy: ask("get", proxy, "__dict__")),
            "__copy__": lambda proxy: ask("copy", proxy),
            "__deepcopy__": lambda proxy, memo: ask("copy", proxy, "deep"),
        }
        if "__await__" in members:
            namespace["__await__"] = lambda proxy: self._wait(proxy).__await__()
        if description["claims"]:
            namespace["__class__"] = property(lambda proxy: description["claims"][0])
        if description["match"]:
            namespace["__match_args__"] = tuple(description["match"])
        if description["fields"] is not None:
            namespace["__dataclass_fields__"] = dataclass_fields(description["fields"])
        return namespace
