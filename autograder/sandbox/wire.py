"""How values cross between processes: tagged JSON, closed, and limited in size and depth.

A scalar is itself; anything else is `[tag, *parts]`. Containers that can change are numbered in the order
in which they appear in a request and its reply, so that `["ref", n]` can name one again.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from itertools import chain
from operator import is_
from types import MappingProxyType
from typing import Any

from . import atoms
from .atoms import WireError
from .framing import MAX_BYTES

MAX_ITEMS = 2_000_000
MAX_DEPTH = 200
_BARE = frozenset({str, float, bool, type(None)})
_MUTABLE: dict[str, Any] = {
    kind.__name__: kind for kind in (list, dict, set, Counter, OrderedDict, defaultdict, deque, bytearray)
}
_FROZEN: dict[str, Callable[[list[Any]], Any]] = {
    "tuple": tuple,
    "frozenset": lambda items: frozenset(_spread(items)),
    "dict_keys": lambda items: dict.fromkeys(_spread(items)).keys(),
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
_TAGS = {kind: kind.__name__ for kind in (*_MUTABLE.values(), *_FROZEN_KINDS)}


def _spread(keys: list[Any]) -> list[Any]:
    """Keys chosen to share one hash would make building a set or dict take quadratic time."""
    if len(keys) > 200 and max(Counter(map(hash, keys)).values()) > 200:
        raise WireError("has too many keys with the same hash")
    return keys


def _pairs(flat: list[Any]) -> dict[Any, Any]:
    return dict(zip(_spread(flat[::2]), flat[1::2], strict=True))


def _is_array(value: Any) -> bool:
    return "numpy" in sys.modules and issubclass(type(value), sys.modules["numpy"].ndarray)


def can_change(value: Any) -> bool:
    """Whether `value` is plain data that could be changed in place."""
    return type(value) in _MUTABLE.values() or _is_array(value)


def contents(value: Any) -> list[Any]:
    """What a container holds, flat, read past any method that a subclass overrides."""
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


def refill(container: Any, items: list[Any]) -> None:
    """The inverse of `contents`, in place."""
    kind = type(container)
    if issubclass(kind, dict):
        mapping: Any = OrderedDict if issubclass(kind, OrderedDict) else dict
        mapping.clear(container)
        for key, value in _pairs(items).items():
            mapping.__setitem__(container, key, value)
    elif issubclass(kind, set):
        set.clear(container)
        set.update(container, _spread(items))
    else:
        base: Any = next(base for base in (list, deque, bytearray) if issubclass(kind, base))
        base.clear(container)
        base.extend(container, items)


class Exchange:
    """Writes and reads the values of one request and its reply.

    What is neither an atom nor a standard container goes to `write_other`, and unknown tags to `read_other`.
    """

    def __init__(
        self,
        write_other: "Callable[[Exchange, Any], list[Any]]",
        read_other: "Callable[[Exchange, list[Any]], Any]",
    ) -> None:
        self._write_other, self._read_other = write_other, read_other
        self._containers: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._weights: list[int | None] = []  # None while a container is still being written or read
        self._received: list[tuple[int, Any]] = []
        self._items = self._bytes = self._depth = 0
        self.others: list[Any] = []  # for the hooks: the objects that this exchange mentioned

    def _count(self, items: int, size: int = 0) -> None:
        self._items += items
        self._bytes += size
        if self._items > MAX_ITEMS or self._bytes > MAX_BYTES:
            raise WireError(f"is too large (over {MAX_ITEMS:,} items or {MAX_BYTES // 2**20} MB)")

    def _open(self, container: Any) -> tuple[int, int]:
        self._numbers[id(container)] = number = len(self._containers)
        self._containers.append(container)
        self._weights.append(None)
        return number, self._items + self._bytes // 16

    def _close(self, number: int, start: int) -> None:
        self._weights[number] = self._items + self._bytes // 16 - start

    def _repeat(self, number: int) -> Any:
        # Counted in full each time, or a few lists that hold each other twice would never finish comparing.
        if (weight := self._weights[number]) is None:
            raise WireError("contains itself")
        self._count(weight)
        return self._containers[number]

    def _each(self, convert: Callable[[Any], Any], items: list[Any]) -> list[Any]:
        self._count(len(items))
        kinds = set(map(type, items))
        if kinds == {str}:
            self._count(0, sum(map(len, items)))
            return items
        if kinds == {str, int} and all(
            -(2**63) < item < 2**63 for item in items if type(item) is int
        ):  # counts
            self._count(0, sum(len(item) for item in items if type(item) is str))
            return items
        if kinds <= {float, bool} or (kinds == {int} and min(items) > -(2**63) and max(items) < 2**63):
            return items
        self._depth += 1
        try:
            if self._depth > MAX_DEPTH:
                raise WireError(f"is nested more than {MAX_DEPTH} levels deep")
            return list(map(convert, items))
        finally:
            self._depth -= 1

    def reset(self) -> None:
        """Start counting afresh: a request and its reply each have the limits to themselves."""
        self._items = self._bytes = 0

    def write_all(self, items: Iterable[Any]) -> list[Any]:
        return self._each(self.write, list(items))

    def read_all(self, nodes: list[Any]) -> list[Any]:
        return self._each(self.read, nodes)

    def write(self, value: Any) -> Any:
        kind = type(value)
        if kind is str:
            self._count(0, len(value))
            return value
        if kind in _BARE or (kind is int and -(2**63) < value < 2**63):
            return value
        if id(value) in self._numbers:
            self._repeat(self._numbers[id(value)])
            return ["ref", self._numbers[id(value)]]
        if tag := _TAGS.get(kind):
            if tag in _FROZEN:
                return [tag, *self._each(self.write, contents(value))]
            extra = (
                [value.default_factory] if kind is defaultdict else [value.maxlen] if kind is deque else []
            )
            return [tag, *map(self.write, extra), *self.write_contents(value)]
        if _is_array(value) and value.dtype.kind in "biufcSUMmO":
            self._count(0, value.nbytes)
            array = sys.modules["numpy"].asarray(value)
            if array.dtype.kind == "O":
                return ["objects", list(array.shape), *self.write_all(array.ravel())]
            self._close(*self._open(array))
            return atoms.write_array(array)
        if node := atoms.write(value):
            self._count(0, len(node[1]) if type(node[1]) is str else 0)
            return node
        return self._write_other(self, value)

    def write_contents(self, container: Any) -> list[Any]:
        """Number a container that can change, and write what it holds."""
        if type(container) is list and len(container) > MAX_ITEMS:
            self._count(len(container))
        opened = self._open(container)
        nodes = self._each(self.write, contents(container))
        self._close(*opened)
        return nodes

    def read(self, node: Any) -> Any:
        if type(node) is not list:
            if type(node) is dict:
                raise WireError("is not a value")
            return node
        try:
            return self._read(node[0], node)
        except WireError:
            raise
        except Exception as error:
            raise WireError(f"cannot be rebuilt ({type(error).__name__})") from None

    def _read(self, tag: str, node: list[Any]) -> Any:
        if tag in _FROZEN:
            return _FROZEN[tag](self._each(self.read, node[1:]))
        if tag == "defaultdict":
            return self.read_contents(defaultdict(self.read(node[1])), node[2:])
        if tag == "deque":
            return self.read_contents(deque(maxlen=self.read(node[1])), node[2:])
        if tag in _MUTABLE:
            return self.read_contents(_MUTABLE[tag](), node[1:])
        if tag == "ref":
            return self._repeat(node[1])
        if tag == "objects":
            import numpy

            return numpy.fromiter(self.read_all(node[2:]), object).reshape(node[1])
        if tag not in atoms.READERS:
            return self._read_other(self, node)
        value = atoms.READERS[tag](*node[1:])
        if tag == "array":
            number, start = self._open(value)
            self._count(0, value.nbytes)
            self._close(number, start)
            self._received.append((number, node))
        elif tag == "range":
            self._count(len(value))
        return value

    def read_contents(self, container: Any, nodes: list[Any]) -> Any:
        """The inverse of `write_contents`."""
        number, start = self._open(container)
        items = self._each(self.read, nodes)
        if type(container) is list:
            container += items
        else:
            refill(container, items)
        self._close(number, start)
        self._received.append((number, items))
        return container

    def write_changes(self) -> list[Any]:
        """For the reply: the new contents of each container from the request that has changed."""
        changes = []
        for number, before in self._received:
            container = self._containers[number]
            if _is_array(container):
                if (now := atoms.write_array(container)) != before:
                    changes.append([number, *now[1:]])
                continue
            now = contents(container)
            if len(now) != len(before) or not all(map(is_, now, before)):
                weight, self._weights[number] = self._weights[number], None
                changes.append([number, *self._each(self.write, now)])
                self._weights[number] = weight
        return changes

    def read_changes(self, changes: Any) -> None:
        try:
            for number, *nodes in changes:
                container = self._containers[number]
                if _is_array(container):
                    container[...] = atoms.READERS["array"](*nodes)
                else:
                    refill(container, self._each(self.read, nodes))
        except WireError:
            raise
        except Exception as error:
            raise WireError(f"cannot be rebuilt ({type(error).__name__})") from None
