"""Real classes whose instances forward what is done to them to objects in a worker."""

import abc
import collections.abc
import dataclasses
import enum
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType, FunctionType, GeneratorType, MethodType
from typing import Any, cast

from autograder.sandbox.protocol.classes import (
    CHANGING,
    DATA_BASES,
    FORWARDED,
    JUDGING,
    PROTOCOLS,
    TEXT,
    dataclass_fields,
    special,
)
from autograder.sandbox.protocol.faults import Fault, Frame, Unsupported
from autograder.sandbox.protocol.problems import Kind, problem

from . import supplied_classes
from .library_classes import library_error, model_class
from .session import Call

# Other such names change what pytest does, or make NumPy read this process's memory.
_READABLE = special("name qualname doc dict members annotations slots wrapped version defaults kwdefaults")
_READABLE |= special("sklearn_clone sklearn_tags sklearn_is_fitted")
_INSIDES = special("code file globals closure")
_NOT_MEMBERS = special("classcell annotations orig_bases static_attributes firstlineno")
READS_SOURCE = "Test what the code does, for example by patching a function that it must not call."


@dataclass
class Link:
    """The connection from a proxy to its object in the worker."""

    ask: Callable[..., Any]
    number: int
    owner: Any = None
    place: tuple[Frame, ...] = ()
    methods: dict[str, tuple[Frame, ...]] = dataclasses.field(default_factory=dict)
    origin: Call | None = None  # the request that first gave it


def link_of(value: Any) -> Link | None:
    try:
        link = (
            vars(value).get("_class_link")
            if type(value) in _METACLASSES
            else object.__getattribute__(value, "_proxy_link")
        )
    except AttributeError:
        return None
    return link if type(link) is Link else None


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
    if (
        name in _INSIDES
        and (link := link_of(target))
        and link.owner.session.is_own_file(reader.f_code.co_filename)
    ):
        refuse(target, f"reads {name} of the student's code", READS_SOURCE)


def _get(target: Any, name: str, depth: int = 1) -> Any:
    if name.startswith("__"):
        check_reader(target, name, sys._getframe(depth))
    if name == "__signature__" and not isinstance(target, type) and callable(target):
        parameters, returns = ask(target, "signature", log=False)
        return inspect.Signature([inspect.Parameter(*p[:2], **p[2]) for p in parameters], **returns)
    if not may_read(name):
        raise AttributeError(name)
    return ask(target, "get", name, log=not name.startswith("_"))


class Proxy:
    __slots__ = ()
    __getattr__ = _get

    def _proxy_drain(self, most: int) -> Any:
        return list(ask(self, "drain", most, log=False))


def _member(name: str, value: Any) -> tuple[Any, ...]:
    if type(value) is property:
        return name, "property", value.fget, value.fset, value.fdel
    return (
        (name, type(value).__name__, value.__func__)
        if type(value) in (staticmethod, classmethod)
        else (name, "", value)
    )


class ProxyClass(type):
    """The type of proxy classes."""

    def __new__(cls, name: str, bases: tuple[type, ...], space: dict[str, Any], **keywords: Any) -> Any:
        """A test's subclass of a student's class is made in the worker, and its methods are callbacks."""
        first = next(base for base in bases if link_of(base))
        if any(not link_of(base) and base not in (object, abc.ABC) for base in bases):
            refuse(
                first,
                "mixes a student's class with another base class",
                "Subclass the student's class alone.",
            )
        members = [_member(key, value) for key, value in space.items() if key not in _NOT_MEMBERS]
        made = cast(Link, link_of(first)).ask("subclass", name, bases, members, keywords)
        if "__classcell__" in space:
            space["__classcell__"].cell_contents = made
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

    __getattr__ = _get


def _forward(name: str, operation: str = "special", owner: list[type] | None = None) -> Callable[..., Any]:
    """`owner` will hold the method's class. It differs from that of `self` only in a call such as `super()`'s."""

    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if owner and type(self) is not owner[0]:
            return ask(owner[0], "method", name, (self, *args), kwargs or None, log=False)
        return ask(
            self, operation, name, args, kwargs or None, log=name not in ("__hash__", "__next__", "__iter__")
        )

    method.__name__ = name
    if owner is not None:
        vars(method)["_proxy_owner"] = owner
    return method


class EnumProxyClass(ProxyClass, enum.EnumType):
    __getitem__ = _forward("__getitem__")
    __contains__ = _forward("__contains__")
    __iter__ = _forward("__iter__")
    __reversed__ = _forward("__reversed__")
    __len__ = _forward("__len__")
    __members__ = property(lambda cls: _get(cls, "__members__"))


_METACLASSES = (ProxyClass, EnumProxyClass)


class _Attribute:
    """An attribute that has to be forwarded although a real base class has one of its name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        return _get(owner if instance is None else instance, self._name, 2)


def _same_contents(self: Any, other: Any, real: Any) -> Any:
    """Whether their contents are equal. The student's `__eq__` is not called."""
    if real is not object:
        return real.__eq__(self, other)
    for protocol, kinds in (("Mapping", (dict,)), ("Sequence", (list, tuple)), ("Set", (set, frozenset))):
        if isinstance(self, getattr(collections.abc, protocol)) and type(other) in kinds:
            return type(other)(self) == other
    return NotImplemented


def _comparison(name: str, real: Any, *, trusted: bool) -> Callable[[Any, Any], Any]:
    """`==` or `!=`. An object may equal plain data only in a test where an object of the reference did."""
    unequal = name == "__ne__"

    def compare(self: Any, other: Any) -> Any:
        remote = cast(Link, link_of(self)).owner
        session, known = remote.session, remote.session.reference.comparisons
        if trusted and isinstance(other, Proxy) and link_of(other):
            return ask(self, "compare", name, other, log=False)
        same = _same_contents(self, other, real)
        # Asking the worker would show it the value that the test expects.
        if same is not True and not (
            (session.is_reference or session.test in known) and remote.proxies.can_write(other)
        ):
            return same if same is NotImplemented else unequal
        answer = ask(self, "compare", name, other, log=False)
        claimed = same is not True and answer is not unequal
        if session.is_reference and same is not True:
            known[session.test] = claimed or known.get(session.test, False)
        if claimed and not known[session.test]:
            remote.fail(
                Fault(
                    "failed",
                    problem(Kind.EQUAL_TO_DATA, type=type(self).__name__, other=type(other).__name__),
                )
            )
        return answer

    return compare


def _repr(self: Any) -> str:
    link = link_of(self)
    if link and not link.owner.death:
        try:
            return str.__str__(ask(self, "special", "__repr__", (), {}, log=False))[:2000]
        except (Exception, SystemExit):
            pass
    return f"<{type(self).__name__} object>"


def _await(self: Any) -> Any:
    link = cast(Link, link_of(self))
    if not link.owner.event_loop:
        refuse(self, "awaits the student's code without asyncio", "Run it with `asyncio.run`.")
    origin = link.origin if link.origin and link.origin.result is self else None
    return link.owner.event_loop.wait(self, origin).__await__()


def _namespace(
    about: dict[str, Any], real: Any, bases: list[type], owner: list[type], *, trusted: bool
) -> dict[str, Any]:
    members = {name for name in about["members"] if type(name) is str}
    space: dict[str, Any] = {"__module__": str(about["module"]), "__doc__": _Attribute("__doc__")}
    inherited = {name for base in (real, *bases) for parent in base.__mro__ for name in vars(parent)}
    space |= {name: _Attribute(name) for name in members & inherited if name[0] != "_"}
    space |= {
        name: _forward(name, "method", owner)
        for name in about["methods"]
        if may_read(name) and name[:2] != "__"
    }
    space["__init__"] = _forward("__init__", owner=owner)
    space["__class_getitem__"] = classmethod(lambda cls, item: cls)
    space["__copy__"] = lambda self: ask(self, "copy", False)
    space["__deepcopy__"] = lambda self, memo: ask(self, "copy", True)
    space["__reduce_ex__"] = None  # an example that holds a proxy must not be stored for another student
    if any(issubclass(base, BaseException) for base in bases):
        return space | {"__str__": lambda self: vars(self)["student_text"]}
    own = (FORWARDED & members) - {"__eq__", "__ne__"}
    if real is not object:
        # A subclass of a data type is compared as that type, unless the reference has a class of the same name.
        if not trusted:
            own &= FORWARDED - JUDGING if issubclass(real, (*CHANGING, tuple)) else TEXT
        space |= {name: getattr(real, name) for name in FORWARDED - own if name in dir(real)}
        space["__str__"] = _forward("__str__", owner=owner)
    space |= {name: _forward(name, owner=owner) for name in own}
    space["__repr__"] = _repr if real is object or "__repr__" in members else real.__repr__
    if real is object and "__call__" in own:
        space["__call__"] = lambda self, /, *args, **kwargs: ask(self, "call", args, kwargs or None)
    if members & {"__eq__", "__ne__"}:
        space |= {name: _comparison(name, real, trusted=trusted) for name in ("__eq__", "__ne__")}
    if trusted:
        space["__hash__"] = (space.get("__hash__") or real.__hash__) if about["hashable"] else None
    space["__setattr__"] = lambda self, name, value: ask(self, "set", name, value)
    space["__delattr__"] = lambda self, name: ask(self, "delete", name)
    space["__dir__"] = lambda self: ask(self, "names", log=False)
    space["__dict__"] = property(lambda self: _get(self, "__dict__"))
    if (about["module"], about["name"]) == ("builtins", "generator"):
        space["__class__"] = property(lambda self: GeneratorType)
    if "__await__" in members:
        space["__await__"] = _await
    if about["match"]:
        space["__match_args__"] = tuple(map(str, about["match"]))
    if about["fields"] is not None:
        space["__dataclass_fields__"] = dataclass_fields(about["fields"])
    return space


def build_class(about: dict[str, Any], link: Link) -> type:
    """The proxy for the class that a worker has described as `about`."""
    bases = [base for base in about["bases"] if type(base) in _METACLASSES or issubclass(base, BaseException)]
    real = DATA_BASES[about["data"]] if about["data"] else object
    session, name = link.owner.session, str(about["name"])[:100]
    if session.is_reference and real is not object and name not in session.reference.data_classes:
        session.reference.data_classes.append(name)
    module, allowed = str(about["module"]), session.launcher.allowed
    if error := library_error(module, name, lambda home: home in allowed):
        bases.insert(0, error)
    model = model_class(module, name, bases) if real is object else None
    copy = supplied_classes.tests_copy(session, about["module"], name)
    if copy and supplied_classes.can_inherit(copy, real):
        bases = [*(base for base in bases if link_of(base)), copy]
    needed = [Proxy, real, *([enum.Enum] if about["enum"] else [])]
    bases += [kind for kind in needed if kind is not object and not any(issubclass(b, kind) for b in bases)]
    owner: list[type] = []
    trusted = real is object or name in session.reference.data_classes
    space = _namespace(about, real, bases, owner, trusted=trusted) | {"_class_link": link}
    if model:
        space |= {"_proxy_model": model, "__class__": property(lambda self: model)}
    if copy:
        space = supplied_classes.with_tests_methods(space, copy, owner)
    metaclass = EnumProxyClass if any(issubclass(base, enum.Enum) for base in bases) else ProxyClass
    proxy: type = type.__new__(metaclass, name, tuple(bases), space)
    owner.append(proxy)
    if copy:
        supplied_classes.register(copy, proxy)
    for protocol in set(about["protocols"]) & set(PROTOCOLS):
        getattr(collections.abc, protocol).register(proxy)
    return proxy
