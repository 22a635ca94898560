"""What all proxies share: their base classes, and the link by which they forward to an object in a worker.

A test may have patched any builtin while `link_of` and `ask` run, so they use only those that cannot be patched.
"""

import abc
import dataclasses
import enum
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType, FunctionType, MethodType
from typing import Any, cast

from autograder.sandbox.protocol.classes import special
from autograder.sandbox.protocol.faults import Frame, Unsupported

from .session import Call

LONGEST_TEXT = 2000  # characters of an object's `repr`, or of an exception's message
# A test may read only these special names. Others change what pytest does, or make NumPy read this process's memory.
_READABLE = special("name qualname doc dict members annotations slots wrapped version defaults kwdefaults")
_READABLE |= special("sklearn_clone sklearn_tags sklearn_is_fitted")
_INSIDES = special("code file globals closure")
_NOT_MEMBERS = special("classcell annotations orig_bases static_attributes firstlineno")
READS_SOURCE = "Test what the code does, for example by patching a function that it must not call."


@dataclass
class ProxyLink:
    """The connection from a proxy to its object in the worker."""

    ask: Callable[..., Any]
    number: int
    owner: Any = None
    place: tuple[Frame, ...] = ()
    methods: dict[str, tuple[Frame, ...]] = dataclasses.field(default_factory=dict)
    origin: Call | None = None  # the request that first gave it


def link_of(value: Any) -> ProxyLink | None:
    try:
        if type(value) in METACLASSES:
            link = vars(value).get("_class_link")
        else:
            link = object.__getattribute__(value, "_proxy_link")
    except AttributeError:
        return None
    return link if type(link) is ProxyLink else None


def is_students(value: Any) -> bool:
    """Whether it is a proxy, or a method of one or of its class."""
    function = value.__func__ if type(value) is MethodType else value
    return bool(link_of(value)) or (type(function) is FunctionType and "_proxy_owner" in vars(function))


def in_worker(value: Any) -> Any:
    """The proxy for something that `is_students`."""
    return value if link_of(value) else ask(value._proxy_owner[0], "get", value.__name__, log=False)


def ask(target: Any, operation: str, *arguments: Any, log: bool = True) -> Any:
    link = link_of(target)
    assert link
    return link.ask(operation, target, *arguments, log=log)


def may_read(name: str) -> bool:
    if name.startswith("__") and name.endswith("__"):
        return name in _READABLE
    return not name.startswith(("_pytest", "pytest", "_hypothesis", "_proxy", "_asyncio"))


def refuse(target: Any, what: str, advice: str) -> None:
    link = link_of(target)
    assert link
    link.owner.fail(Unsupported(what, advice))


def check_reader(target: Any, name: str, reader: FrameType) -> None:
    """Refuse to let a test look inside the code."""
    if name not in _INSIDES:
        return
    link = link_of(target)
    if link and link.owner.session.is_own_file(reader.f_code.co_filename):
        refuse(target, f"reads {name} of the student's code", READS_SOURCE)


def read_attribute(target: Any, name: str, depth: int = 1) -> Any:
    """`depth` says how many frames lie between here and the code that reads the attribute."""
    if name.startswith("__"):
        check_reader(target, name, sys._getframe(depth))
    if name == "__signature__" and not isinstance(target, type) and callable(target):
        parameters, returns = ask(target, "signature", log=False)
        rebuilt = [inspect.Parameter(label, kind, **details) for label, kind, details in parameters]
        return inspect.Signature(rebuilt, **returns)
    if not may_read(name):
        raise AttributeError(name)
    return ask(target, "get", name, log=not name.startswith("_"))


class Proxy:
    __slots__ = ()
    __getattr__ = read_attribute

    def _proxy_drain(self, most: int) -> Any:
        return list(ask(self, "drain", most, log=False))


def _member(name: str, value: Any) -> tuple[Any, ...]:
    if type(value) is property:
        return name, "property", value.fget, value.fset, value.fdel
    if type(value) in (staticmethod, classmethod):
        return name, type(value).__name__, value.__func__
    return name, "", value


class ProxyClass(type):
    """The type of proxy classes."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **keywords: Any) -> Any:
        """A test's subclass of a student's class is made in the worker, and its methods are callbacks."""
        first = next(base for base in bases if link_of(base))
        if any(not link_of(base) and base not in (object, abc.ABC) for base in bases):
            refuse(
                first,
                "mixes a student's class with another base class",
                "Subclass the student's class alone.",
            )
        members = [_member(key, value) for key, value in namespace.items() if key not in _NOT_MEMBERS]
        made = cast(ProxyLink, link_of(first)).ask("subclass", name, bases, members, keywords)
        if "__classcell__" in namespace:
            namespace["__classcell__"].cell_contents = made
        return made

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return ask(cls, "call", args, kwargs or None)

    def __setattr__(cls, name: str, value: Any) -> None:
        if type(value) is FunctionType and value is vars(cls).get(name):  # a patch is being undone
            ask(cls, "delete", name)
        else:
            ask(cls, "set", name, value)

    def __delattr__(cls, name: str) -> None:
        ask(cls, "delete", name)

    __getattr__ = read_attribute


def forwarding_method(
    name: str, operation: str = "special", owner: list[type] | None = None
) -> Callable[..., Any]:
    """`owner` will hold the method's class. It differs from that of `self` only in a call such as `super()`'s."""
    is_logged = name not in ("__hash__", "__next__", "__iter__")

    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if owner and type(self) is not owner[0]:
            return ask(owner[0], "method", name, (self, *args), kwargs or None, log=False)
        return ask(self, operation, name, args, kwargs or None, log=is_logged)

    method.__name__ = name
    if owner is not None:
        vars(method)["_proxy_owner"] = owner
    return method


class EnumProxyClass(ProxyClass, enum.EnumType):
    __getitem__ = forwarding_method("__getitem__")
    __contains__ = forwarding_method("__contains__")
    __iter__ = forwarding_method("__iter__")
    __reversed__ = forwarding_method("__reversed__")
    __len__ = forwarding_method("__len__")
    __members__ = property(lambda cls: read_attribute(cls, "__members__"))


METACLASSES = (ProxyClass, EnumProxyClass)
