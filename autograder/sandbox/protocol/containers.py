"""The standard containers: how each is taken apart into a flat list, and built from one."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from itertools import chain
from operator import is_
from types import MappingProxyType
from typing import Any

from . import carried
from .atoms import WireError

_MOST_COLLISIONS = 200  # keys with one hash
MUTABLE: dict[str, Any] = {
    kind.__name__: kind for kind in (list, dict, set, Counter, OrderedDict, defaultdict, deque, bytearray)
}
FROZEN: dict[str, Callable[[list[Any]], Any]] = {
    "tuple": tuple,
    "frozenset": lambda items: frozenset(_checked_keys(items)),
    "dict_keys": lambda items: dict.fromkeys(_checked_keys(items)).keys(),
    "dict_values": lambda items: dict(enumerate(items)).values(),
    "dict_items": lambda items: _pairs(list(chain.from_iterable(map(tuple.__iter__, items)))).items(),
    "mappingproxy": lambda items: MappingProxyType(_pairs(items)),
    "slice": lambda items: slice(*items),
}
_FROZEN_KINDS: tuple[type, ...] = (
    tuple,
    frozenset,
    type({}.keys()),
    type({}.values()),
    type({}.items()),
    MappingProxyType,
    slice,
)
TAGS = {kind: kind.__name__ for kind in (*MUTABLE.values(), *_FROZEN_KINDS)}


def _checked_keys(keys: list[Any]) -> list[Any]:
    """Refuse many keys with one hash, which would make building a set or dict take quadratic time."""
    if len(keys) <= _MOST_COLLISIONS:
        return keys
    collisions = len(keys) - len(set(map(hash, keys)))
    if collisions >= _MOST_COLLISIONS and max(Counter(map(hash, keys)).values()) > _MOST_COLLISIONS:
        raise WireError("has too many keys with the same hash")
    return keys


def _pairs(flat: list[Any]) -> dict[Any, Any]:
    return dict(zip(_checked_keys(flat[::2]), flat[1::2], strict=True))


def is_array(value: Any) -> bool:
    return "numpy" in sys.modules and issubclass(type(value), sys.modules["numpy"].ndarray)


def can_change(value: Any) -> bool:
    """Whether `value` is plain data that could be changed in place."""
    return type(value) in MUTABLE.values() or is_array(value)


def contents(value: Any) -> list[Any]:
    """A container's items as a flat list. Methods that a subclass overrides are not used."""
    kind = type(value)
    if kind is list or kind is tuple:
        return list(value)
    if issubclass(kind, dict):
        items = OrderedDict.items(value) if issubclass(kind, OrderedDict) else dict.items(value)
        return list(chain.from_iterable(items))
    if kind is MappingProxyType:
        return list(chain.from_iterable(value.items()))
    if kind is slice:
        return [value.start, value.stop, value.step]
    bases: tuple[Any, ...] = (list, tuple, set, frozenset, deque, bytearray)
    return list(next((base.__iter__(value) for base in bases if issubclass(kind, base)), value))


def snapshot(container: Any) -> Any:
    """What `has_changed` compares a container with."""
    if type(container) not in TAGS and (carrier := carried.changing(container)):
        return carrier.state(container)
    return container.tobytes() if is_array(container) else contents(container)


def has_changed(container: Any, before: Any) -> bool:
    now = container if type(container) is list else snapshot(container)
    if type(before) is bytes:
        return bool(now != before)
    if type(before) is tuple:
        return not carried.same_state(now, before)
    return len(now) != len(before) or not all(map(is_, now, before))


def refill(container: Any, items: list[Any]) -> None:
    """The inverse of `contents`, in place."""
    kind = type(container)
    if kind is dict or kind is Counter:
        container.clear()
        dict.update(container, _pairs(items))
    elif issubclass(kind, dict):
        mapping: Any = OrderedDict if issubclass(kind, OrderedDict) else dict
        mapping.clear(container)
        for key, value in _pairs(items).items():
            mapping.__setitem__(container, key, value)
    elif issubclass(kind, set):
        set.clear(container)
        set.update(container, _checked_keys(items))
    else:
        base: Any = next(base for base in (list, deque, bytearray) if issubclass(kind, base))
        base.clear(container)
        base.extend(container, items)
