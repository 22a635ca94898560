"""Encode values as tagged JSON. Only known types are rebuilt, and size and depth are limited.

A scalar is itself; anything else is `[tag, *parts]`. Containers that can change are numbered in the order
in which they appear in a request and its reply, so that `["ref", n]` can name one again.
"""

import sys
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from typing import Any

from . import atoms, carried
from .atoms import WireError
from .containers import FROZEN, MUTABLE, TAGS, contents, is_array, refill, snapshot
from .framing import MAX_BYTES

MAX_ITEMS = 2_000_000
MAX_DEPTH = 200
_CHARACTERS_IN_AN_ITEM = 16  # when a repeated container is counted
_CELLS_IN_AN_ITEM = 8  # of a view of an array
_BARE = frozenset({float, bool, type(None)})
_SCALARS = _BARE | {str, int}
_TOO_LARGE = f"is too large (over {MAX_ITEMS:,} items or {MAX_BYTES // 2**20} MB)"
_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep"


class Exchange:
    """Writes and reads the values of one request and its reply.

    What is neither an atom nor a standard container goes to `write_other`, and unknown tags to `read_other`.
    Every call passes through here, so the loops deal with scalars, tuples and lists themselves.
    """

    def __init__(
        self,
        write_other: "Callable[[Exchange, Any], list[Any]]",
        read_other: "Callable[[Exchange, list[Any]], Any]",
    ) -> None:
        self._write_other = write_other
        self._read_other = read_other
        self.containers: list[Any] = []
        self.links: dict[int, Any] = {}  # for reading: the containers that this side has already
        self._known: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self._nodes: dict[int, list[Any]] = {}  # of each container, once it is written or read to its end
        self._weights: dict[int, int] = {}
        self.received: list[tuple[int, Any]] = []  # each new container's number, and its contents on arrival
        self._items = 0
        self._bytes = 0
        self._depth = 0
        self.has_carried = False  # whether a value of a library was written
        self.others: list[Any] = []  # for the hooks: the objects that this exchange mentioned

    def assume(self, shared: dict[int, Any]) -> None:
        """Name these containers, which both sides have, by their negated numbers and without their contents."""
        self._known = {-number: container for number, container in shared.items()}
        self._numbers = {id(container): number for number, container in self._known.items()}

    def reset(self) -> None:
        """Reset the counts of size, since the limits apply to a request and to its reply separately."""
        self._items = 0
        self._bytes = 0

    def _count(self, items: int, size: int = 0) -> None:
        self._items += items
        self._bytes += size
        if self._items > MAX_ITEMS or self._bytes > MAX_BYTES:
            raise WireError(_TOO_LARGE)

    def _open(self, container: Any) -> int:
        number = len(self.containers)
        self._numbers[id(container)] = number
        self.containers.append(container)
        return number

    def _repeat(self, number: int) -> Any:
        if number in self._known:
            return self._known[number]
        # Counted in full each time, or a few lists that hold each other twice would never finish comparing.
        if number not in self._nodes:
            raise WireError("contains itself")
        if number not in self._weights:
            self._weights[number] = self._weigh(self._nodes[number])
        self._count(self._weights[number])
        return self.containers[number]

    def _weigh(self, nodes: list[Any]) -> int:
        weight = len(nodes)
        for node in nodes:
            if type(node) is str:
                weight += len(node) // _CHARACTERS_IN_AN_ITEM
            elif type(node) is list and len(node) > 1:
                if node[0] == "ref":
                    weight += self._weights.get(node[1], 1)
                elif node[0] == "range":
                    weight += len(atoms.READERS["range"](*node[1:]))
                else:
                    weight += self._weigh(node) - 1
        return weight

    def write_all(self, items: Collection[Any]) -> list[Any]:
        self._items += len(items)
        if self._items > MAX_ITEMS or self._depth > MAX_DEPTH:
            raise WireError(_TOO_DEEP if self._depth > MAX_DEPTH else _TOO_LARGE)
        self._depth += 1
        nodes = []
        size = 0
        for item in items:
            kind = type(item)
            if kind is str:
                size += len(item)
            elif kind is tuple:
                item = ["tuple", *self.write_all(item)]
            elif kind is list and id(item) not in self._numbers:
                number = len(self.containers)
                self._numbers[id(item)] = number
                self.containers.append(item)
                item = ["list", *self.write_all(item)]
                self._nodes[number] = item
            elif kind is int:
                if not -(2**63) < item < 2**63:
                    item = self._write(item)
            elif kind not in _BARE:
                item = self._write(item)
            nodes.append(item)
        self._depth -= 1
        self._bytes += size
        if self._bytes > MAX_BYTES:
            raise WireError(_TOO_LARGE)
        return nodes

    def write(self, value: Any) -> Any:
        return self.write_all((value,))[0]

    def _write(self, value: Any) -> Any:
        if id(value) in self._numbers:
            self._repeat(self._numbers[id(value)])
            return ["ref", self._numbers[id(value)]]
        kind = type(value)
        if tag := TAGS.get(kind):
            if tag in FROZEN:
                return [tag, *self.write_all(contents(value))]
            if kind is defaultdict or kind is deque:
                extra = self.write(value.maxlen if kind is deque else value.default_factory)
                return [tag, extra, *self.write_contents(value)]
            return [tag, *self.write_contents(value)]
        if is_array(value) and value.dtype.kind in "biufcSUMmO":
            return self._write_array(value)
        if node := atoms.write(value):
            self._count(0, len(node[1]) if type(node[1]) is str else 0)
            return node
        if tag := carried.tag_of(value):
            return self._write_carried(tag, value)
        return self._write_other(self, value)

    def _write_array(self, value: Any) -> list[Any]:
        self._count(0, value.nbytes)
        array = sys.modules["numpy"].asarray(value)
        if array.dtype.kind == "O":
            return ["objects", list(array.shape), *self.write_all(array.ravel())]
        if id(array.base) in self._numbers and (view := atoms.write_view(array)):
            return ["view", self.write(array.base), *view]
        node = atoms.write_array(array)
        self._nodes[self._open(array)] = node
        return node

    def _write_carried(self, tag: str, value: Any) -> list[Any]:
        self.has_carried = True
        carrier = carried.carrier(tag)
        node = [tag, *self.write_all((carrier.state(value), *carrier.origin(value)))]
        if type(value) in carrier.CHANGING:
            self._nodes[self._open(value)] = node
        return node

    def _read_carried(self, node: list[Any]) -> Any:
        carrier = carried.carrier(node[0])
        value = carrier.build(*self.read_all(node[1:]))
        return self._number_received(value, node) if type(value) in carrier.CHANGING else value

    def _number_received(self, value: Any, node: list[Any]) -> Any:
        """Number an array or a library's value. If this side shares it already, the shared object is given."""
        number = len(self.containers)
        if number in self.links:
            value = self.links[number]
        else:
            self.received.append((number, snapshot(value)))
        self._nodes[self._open(value)] = node
        return value

    def write_contents(self, container: Any) -> list[Any]:
        """Number a container that can change, and write what it holds."""
        number = self._open(container)
        nodes = self.write_all(contents(container))
        self._nodes[number] = nodes
        return nodes

    def read_all(self, nodes: list[Any]) -> list[Any]:
        self._items += len(nodes)
        if self._items > MAX_ITEMS or self._depth > MAX_DEPTH:
            raise WireError(_TOO_DEEP if self._depth > MAX_DEPTH else _TOO_LARGE)
        if _SCALARS.issuperset(map(type, nodes)):
            return nodes
        self._depth += 1
        items = []
        try:
            for node in nodes:
                if type(node) is not list:
                    if type(node) is dict:
                        raise WireError("is not a value")
                elif node[0] == "tuple":
                    node = tuple(self.read_all(node[1:]))
                elif node[0] == "list":
                    node = self.read_contents([], node[1:])
                else:
                    node = self._read(node[0], node)
                items.append(node)
        except WireError:
            raise
        except Exception as error:
            raise WireError(f"cannot be rebuilt ({type(error).__name__})") from None
        self._depth -= 1
        return items

    def read(self, node: Any) -> Any:
        return node if type(node) in _SCALARS else self.read_all([node])[0]

    def _read(self, tag: str, node: list[Any]) -> Any:
        if tag in FROZEN:
            return FROZEN[tag](self.read_all(node[1:]))
        if tag == "defaultdict":
            return self.read_contents(defaultdict(self.read(node[1])), node[2:])
        if tag == "deque":
            return self.read_contents(deque(maxlen=self.read(node[1])), node[2:])
        if tag in MUTABLE:
            return self.read_contents(MUTABLE[tag](), node[1:])
        if tag == "ref":
            return self._repeat(node[1])
        if tag == "objects":
            import numpy

            return numpy.fromiter(self.read_all(node[2:]), object).reshape(node[1])
        if tag == "view":
            view = atoms.read_view(self.read(node[1]), *node[2:])
            self._count(view.size // _CELLS_IN_AN_ITEM)
            return view
        if tag in carried.TAGS:
            return self._read_carried(node)
        if tag not in atoms.READERS:
            return self._read_other(self, node)
        value = atoms.READERS[tag](*node[1:])
        if tag == "array":
            self._count(0, value.nbytes)
            return self._number_received(value, node)
        if tag == "range":
            self._count(len(value))
        return value

    def read_contents(self, container: Any, nodes: list[Any]) -> Any:
        """The inverse of `write_contents`."""
        number = len(self.containers)
        linked = number in self.links
        if linked:
            container = self.links[number]
        self._numbers[id(container)] = number
        self.containers.append(container)
        items = self.read_all(nodes) if nodes else nodes
        self._nodes[number] = nodes
        if linked:
            return container
        if type(container) is list:
            container += items
        else:
            refill(container, items)
            items = contents(container)
        self.received.append((number, items))
        return container
