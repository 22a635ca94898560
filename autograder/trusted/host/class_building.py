"""Build the proxy class for a class that a worker has described."""

import collections.abc
import enum
from collections.abc import Callable
from types import GeneratorType
from typing import Any, cast

from autograder.sandbox.protocol.classes import (
    CHANGING,
    DATA_BASES,
    FORWARDED,
    JUDGING,
    PROTOCOLS,
    TEXT,
    dataclass_fields,
)
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem

from . import supplied_classes
from .library_classes import library_error, model_class
from .proxy_classes import (
    LONGEST_TEXT,
    METACLASSES,
    EnumProxyClass,
    Proxy,
    ProxyClass,
    ProxyLink,
    ask,
    forwarding_method,
    link_of,
    may_read,
    read_attribute,
    refuse,
)

_LONGEST_NAME = 100  # characters


class _ForwardedAttribute:
    """An attribute that has to be forwarded although a real base class has one of its name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        return read_attribute(owner if instance is None else instance, self._name, 2)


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
        remote = cast(ProxyLink, link_of(self)).owner
        session = remote.session
        known = session.reference.comparisons
        if trusted and isinstance(other, Proxy) and link_of(other):
            return ask(self, "compare", name, other, log=False)
        same = _same_contents(self, other, real)
        if same is not True:
            # Asking the worker shows it the value that the test expects, so it is done only where it must be.
            may_ask = session.is_reference or session.test in known
            if not (may_ask and remote.proxies.can_write(other)):
                return NotImplemented if same is NotImplemented else unequal
        answer = ask(self, "compare", name, other, log=False)
        claims_equality = same is not True and answer is not unequal
        if session.is_reference and same is not True:
            known[session.test] = claims_equality or known.get(session.test, False)
        if claims_equality and not known[session.test]:
            cause = problem(Kind.EQUAL_TO_DATA, type=type(self).__name__, other=type(other).__name__)
            remote.fail(Fault("failed", cause))
        return answer

    return compare


def _repr(self: Any) -> str:
    link = link_of(self)
    if link and not link.owner.death:
        try:
            return str.__str__(ask(self, "special", "__repr__", (), {}, log=False))[:LONGEST_TEXT]
        except (Exception, SystemExit):
            pass
    return f"<{type(self).__name__} object>"


def _await(self: Any) -> Any:
    link = cast(ProxyLink, link_of(self))
    if not link.owner.event_loop:
        refuse(self, "awaits the student's code without asyncio", "Run it with `asyncio.run`.")
    origin = link.origin if link.origin and link.origin.result is self else None
    return link.owner.event_loop.wait(self, origin).__await__()


def _special_methods(
    members: set[str], real: Any, owner: list[type], *, trusted: bool, hashable: bool
) -> dict[str, Any]:
    """Operators, comparisons and the like. `real` is the data type that the class is built on, or `object`."""
    methods: dict[str, Any] = {}
    forwarded = (FORWARDED & members) - {"__eq__", "__ne__"}
    if real is not object:
        # A subclass of a data type is compared as that type, unless the reference has a class of the same name.
        if not trusted:
            forwarded &= FORWARDED - JUDGING if issubclass(real, (*CHANGING, tuple)) else TEXT
        methods |= {name: getattr(real, name) for name in FORWARDED - forwarded if name in dir(real)}
        methods["__str__"] = forwarding_method("__str__", owner=owner)
    methods |= {name: forwarding_method(name, owner=owner) for name in forwarded}
    methods["__repr__"] = _repr if real is object or "__repr__" in members else real.__repr__
    if real is object and "__call__" in forwarded:
        methods["__call__"] = lambda self, /, *args, **kwargs: ask(self, "call", args, kwargs or None)
    if members & {"__eq__", "__ne__"}:
        methods |= {name: _comparison(name, real, trusted=trusted) for name in ("__eq__", "__ne__")}
    if trusted and not hashable:
        methods["__hash__"] = None
    elif trusted:
        methods.setdefault("__hash__", real.__hash__)
    return methods


def _namespace(
    description: dict[str, Any], real: Any, bases: list[type], owner: list[type], *, trusted: bool
) -> dict[str, Any]:
    members = {name for name in description["members"] if type(name) is str}
    namespace: dict[str, Any] = {
        "__module__": str(description["module"]),
        "__doc__": _ForwardedAttribute("__doc__"),
    }
    inherited: set[str] = set()
    for base in (real, *bases):
        for parent in base.__mro__:
            inherited.update(vars(parent))
    namespace |= {name: _ForwardedAttribute(name) for name in members & inherited if name[0] != "_"}
    for name in description["methods"]:
        if may_read(name) and not name.startswith("__"):
            namespace[name] = forwarding_method(name, "method", owner)
    namespace["__init__"] = forwarding_method("__init__", owner=owner)
    namespace["__class_getitem__"] = classmethod(lambda cls, item: cls)
    namespace["__copy__"] = lambda self: ask(self, "copy", False)
    namespace["__deepcopy__"] = lambda self, memo: ask(self, "copy", True)
    namespace["__reduce_ex__"] = None  # an example that holds a proxy must not be stored for another student
    if any(issubclass(base, BaseException) for base in bases):
        return namespace | {"__str__": lambda self: vars(self)["student_text"]}
    namespace |= _special_methods(members, real, owner, trusted=trusted, hashable=description["hashable"])
    namespace["__setattr__"] = lambda self, name, value: ask(self, "set", name, value)
    namespace["__delattr__"] = lambda self, name: ask(self, "delete", name)
    namespace["__dir__"] = lambda self: ask(self, "names", log=False)
    namespace["__dict__"] = property(lambda self: read_attribute(self, "__dict__"))
    if (description["module"], description["name"]) == ("builtins", "generator"):
        namespace["__class__"] = property(lambda self: GeneratorType)
    if "__await__" in members:
        namespace["__await__"] = _await
    if description["match"]:
        namespace["__match_args__"] = tuple(map(str, description["match"]))
    if description["fields"] is not None:
        namespace["__dataclass_fields__"] = dataclass_fields(description["fields"])
    return namespace


def build_class(description: dict[str, Any], link: ProxyLink) -> type:
    bases = [
        base for base in description["bases"] if type(base) in METACLASSES or issubclass(base, BaseException)
    ]
    real = DATA_BASES[description["data"]] if description["data"] else object
    session = link.owner.session
    name = str(description["name"])[:_LONGEST_NAME]
    if session.is_reference and real is not object and name not in session.reference.data_classes:
        session.reference.data_classes.append(name)
    module = str(description["module"])
    if error := library_error(module, name, lambda library: library in session.launcher.allowed):
        bases.insert(0, error)
    model = model_class(module, name, bases) if real is object else None
    supplied = supplied_classes.tests_copy(session, description["module"], name)
    if supplied and supplied_classes.can_inherit(supplied, real):
        bases = [*(base for base in bases if link_of(base)), supplied]
    needed = [Proxy, real]
    if description["enum"]:
        needed.append(enum.Enum)
    bases += [
        kind for kind in needed if kind is not object and not any(issubclass(base, kind) for base in bases)
    ]
    owner: list[type] = []  # the methods need the class, which does not exist yet
    trusted = real is object or name in session.reference.data_classes
    namespace = _namespace(description, real, bases, owner, trusted=trusted) | {"_class_link": link}
    if model:
        namespace |= {"_proxy_model": model, "__class__": property(lambda self: model)}
    if supplied:
        namespace = supplied_classes.with_tests_methods(namespace, supplied, owner)
    metaclass = EnumProxyClass if any(issubclass(base, enum.Enum) for base in bases) else ProxyClass
    proxy: type = type.__new__(metaclass, name, tuple(bases), namespace)
    owner.append(proxy)
    if supplied:
        supplied_classes.register(supplied, proxy)
    for protocol in set(description["protocols"]) & set(PROTOCOLS):
        getattr(collections.abc, protocol).register(proxy)
    return proxy
