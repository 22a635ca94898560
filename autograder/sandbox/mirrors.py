"""Real classes whose instances forward what is done to them to objects in a worker."""

import collections.abc
import dataclasses
import enum
from collections.abc import Callable
from dataclasses import dataclass
from types import GeneratorType
from typing import Any

from .exports import CHANGING, DATA_BASES, PROTOCOLS
from .faults import Frame, Unsupported
from .session import Call

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
_JUDGING = "eq ne lt le gt ge hash len iter contains bool"
_TEXT = "str format"
_OTHERS = """call next reversed getitem setitem delitem missing enter exit neg pos abs invert
int float complex index round trunc floor ceil bytes"""


def _special(names: str, prefixes: tuple[str, ...] = ("",)) -> set[str]:
    return {f"__{prefix}{name}__" for name in names.split() for prefix in prefixes}


_FORWARDED = _special(_ARITHMETIC, ("", "r", "i")) | _special(f"{_JUDGING} {_TEXT} {_OTHERS}")
# Other such names steer pytest, or make NumPy read this process's memory.
_READABLE = _special("name qualname doc dict members annotations slots wrapped version")


@dataclass
class Link:
    """What ties a stand-in to its object."""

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
            else object.__getattribute__(value, "_link")
        )
    except AttributeError:
        return None
    return link if type(link) is Link else None


def ask(target: Any, operation: str, *arguments: Any, log: bool = True) -> Any:
    link = link_of(target)
    assert link
    return link.ask(operation, target, *arguments, log=log)


def may_read(name: str) -> bool:
    if name.startswith("__") and name.endswith("__"):
        return name in _READABLE
    return not name.startswith(("_pytest", "pytest", "_hypothesis", "_stand_in", "student_"))


def _get(target: Any, name: str) -> Any:
    if not may_read(name):
        raise AttributeError(name)
    return ask(target, "get", name, log=not name.startswith("_"))


def set_attribute(target: Any, name: str, value: Any) -> None:
    if callable(value) and not link_of(value):
        raise Unsupported("patches the student's code")
    ask(target, "set", name, value)


class StandIn:
    __slots__ = ()
    __getattr__ = _get

    def _stand_in_drain(self, most: int) -> Any:
        return list(ask(self, "drain", most, log=False))


class Mirror(type):
    """The type of stand-in classes."""

    def __new__(cls, *args: Any, **kwargs: Any) -> "Mirror":
        raise Unsupported("subclasses one of the student's classes")

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return ask(cls, "call", args, kwargs or None)

    def __delattr__(cls, name: str) -> None:
        raise Unsupported("patches the student's code")

    __getattr__ = _get
    __setattr__ = set_attribute


def _forward(name: str, operation: str = "special") -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return ask(
            self, operation, name, args, kwargs or None, log=name not in ("__hash__", "__next__", "__iter__")
        )

    method.__name__ = name
    return method


class EnumMirror(Mirror, enum.EnumType):
    __getitem__ = _forward("__getitem__")
    __contains__ = _forward("__contains__")
    __iter__ = _forward("__iter__")
    __reversed__ = _forward("__reversed__")
    __len__ = _forward("__len__")
    __members__ = property(lambda cls: _get(cls, "__members__"))


_METACLASSES = (Mirror, EnumMirror)


class _Attribute:
    """An attribute that has to be forwarded although a real base class has one of its name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        return _get(owner if instance is None else instance, self._name)


def _equal(self: Any, other: Any) -> Any:
    if isinstance(other, StandIn) and link_of(other):
        return ask(self, "equal", other, log=False) is True
    # Against plain data only contents count, so an `__eq__` that always agrees wins nothing.
    for protocol, kinds in (("Mapping", (dict,)), ("Sequence", (list, tuple)), ("Set", (set, frozenset))):
        if isinstance(self, getattr(collections.abc, protocol)) and type(other) in kinds:
            return type(other)(self) == other and ask(self, "equal", other, log=False) is True
    return NotImplemented


def _repr(self: Any) -> str:
    link = link_of(self)
    if link and not link.owner.death:
        try:
            return str.__str__(ask(self, "special", "__repr__", (), {}, log=False))[:2000]
        except (Exception, SystemExit):
            pass
    return f"<{type(self).__name__} object>"


def _namespace(about: dict[str, Any], real: Any, is_error: bool) -> dict[str, Any]:
    members = {name for name in about["members"] if type(name) is str}
    space: dict[str, Any] = {"__module__": str(about["module"]), "__doc__": _Attribute("__doc__")}
    if real is not object:
        space |= {name: _Attribute(name) for name in members if hasattr(real, name) and name[0] != "_"}
    space |= {
        name: _forward(name, "method") for name in about["methods"] if may_read(name) and name[:2] != "__"
    }
    space["__class_getitem__"] = classmethod(lambda cls, item: cls)
    space["__copy__"] = lambda self: ask(self, "copy", False)
    space["__deepcopy__"] = lambda self, memo: ask(self, "copy", True)
    space["__reduce_ex__"] = None  # an example that holds a stand-in must not be stored for another student
    if is_error:
        return space | {"__str__": lambda self: vars(self)["student_text"]}
    special = _FORWARDED & members
    if real is object:
        space |= {name: _forward(name) for name in special - {"__eq__", "__ne__"}}
        space |= {"__repr__": _repr, "__eq__": _equal}
        if "__call__" in special:
            space["__call__"] = lambda self, /, *args, **kwargs: ask(self, "call", args, kwargs or None)
        space["__hash__"] = (space.get("__hash__") or object.__hash__) if about["hashable"] else None
    else:
        # Data speaks for itself: a subclass has no say in how it compares, nor a number in its arithmetic.
        special &= (
            _FORWARDED - _special(_JUDGING) if issubclass(real, (*CHANGING, tuple)) else _special(_TEXT)
        )
        space |= {name: getattr(real, name) for name in _FORWARDED - special if name in dir(real)}
        space |= {name: _forward(name) for name in special}
        space["__repr__"] = _repr if "__repr__" in members else real.__repr__
        space["__str__"] = space["__str__"] if "__str__" in special else _forward("__str__")
    space["__setattr__"] = lambda self, name, value: ask(self, "set", name, value)
    space["__delattr__"] = lambda self, name: ask(self, "delete", name)
    space["__dir__"] = lambda self: ask(self, "names", log=False)
    space["__dict__"] = property(lambda self: _get(self, "__dict__"))
    if (about["module"], about["name"]) == ("builtins", "generator"):
        space["__class__"] = property(lambda self: GeneratorType)
    if about["match"]:
        space["__match_args__"] = tuple(map(str, about["match"]))
    if about["fields"] is not None:
        fields = [(name, object, dataclasses.field(init=bool(init))) for name, init in about["fields"]]
        model = dataclasses.make_dataclass("Model", fields, init=False, repr=False, eq=False)
        space["__dataclass_fields__"] = vars(model)["__dataclass_fields__"]
    return space


def build_class(about: dict[str, Any], link: Link) -> type:
    """The stand-in for the class that a worker has described as `about`."""
    bases = [base for base in about["bases"] if type(base) in _METACLASSES or issubclass(base, BaseException)]
    real = DATA_BASES[about["data"]] if about["data"] else object
    is_error = any(issubclass(base, BaseException) for base in bases)
    needed = [StandIn, real, *([enum.Enum] if about["enum"] else [])]
    bases += [kind for kind in needed if kind is not object and not any(issubclass(b, kind) for b in bases)]
    space = _namespace(about, real, is_error) | {"_class_link": link}
    metaclass = EnumMirror if any(issubclass(base, enum.Enum) for base in bases) else Mirror
    mirror: type = type.__new__(metaclass, str(about["name"])[:100], tuple(bases), space)
    for protocol in set(about["protocols"]) & set(PROTOCOLS):
        getattr(collections.abc, protocol).register(mirror)
    return mirror
