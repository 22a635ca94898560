"""Keep a list, dict, set or array that both processes hold as one object.

Containers cross by copy. One that its receiver or sender still refers to afterwards gets a number on both sides, and
every later message says how it has changed. It is forgotten when either side lets go of it.
"""

from collections.abc import Callable
from sys import getrefcount
from typing import Any

from . import atoms, carried
from .atoms import WireError
from .containers import TAGS, contents, has_changed, is_array, refill, snapshot
from .wire import Exchange

# A container that nobody else holds has two references: our table's, and the argument of `getrefcount`.
# So the code that counts them must not put the container in a variable.
_BASE_REFERENCES = 2


def _is_view(container: Any) -> bool:
    """Whether it is a view of another array, whose memory may still be in use."""
    if type(container) in TAGS:
        return False
    if carrier := carried.changing(container):
        return carrier.shares_memory(container)
    return is_array(container) and container.base is not None


class SharedContainers:
    """Both sides add containers in the same order, and so give them the same numbers."""

    def __init__(self, new_exchange: Callable[[], Exchange]) -> None:
        self._new_exchange = new_exchange
        self.clear()

    def clear(self) -> None:
        self._containers: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self._seen: dict[int, Any] = {}
        self._unwanted: set[int] = set()
        self._count = 0

    def forget_subclasses(self) -> None:
        """The tables of proxies hold these for long, so they are shared only for one test."""
        self._unwanted = {
            number
            for number, held in self._containers.items()
            if type(held) not in TAGS and not is_array(held) and not carried.changing(held)
        }

    def _add(self, container: Any, seen: Any = None) -> None:
        self._count += 1
        self._numbers[id(container)] = self._count
        self._containers[self._count] = container
        self._seen[self._count] = snapshot(container) if seen is None else seen

    def _drop(self, number: int) -> None:
        self._numbers.pop(id(self._containers.pop(number)), None)
        del self._seen[number]

    def report(self, served: Exchange | None, payload: Exchange, start: int) -> list[Any]:
        """What goes with a message whose containers are those of `payload` from `start` on.

        `served` is the request that this side is working on. If the message is the reply to it, it is `payload` too.

        The report has five lists: the request's containers that are shared from now on, the new contents of shared
        containers, the message's containers that are shared already, the numbers that are no longer shared, and the
        reply's containers that are shared from now on.
        """
        is_reply = served is payload
        promoted = self._promote(served, only_if_changed=is_reply) if served and served.received else []
        changes = []
        links = []
        if self._containers:
            changes = self._changes()
            numbers = map(self._numbers.get, map(id, payload.containers[start:]))
            links = [[index, number] for index, number in enumerate(numbers, start) if number]
        still_held = []
        if is_reply:
            payload.received = []
            if payload.containers:
                still_held = self._still_held(payload.containers)
        dropped = []
        for number in list(self._containers):
            # A container is numbered before what it holds, so its parts are free when their turn comes.
            held = getrefcount(self._containers[number]) > _BASE_REFERENCES
            if not (held or _is_view(self._containers[number])) or number in self._unwanted:
                self._drop(number)
                dropped.append(number)
        for index in still_held:
            self._add(payload.containers[index])
        parts = [promoted, changes, links, dropped, still_held]
        return parts if any(parts) else []

    def _promote(self, served: Exchange, *, only_if_changed: bool) -> list[int]:
        """Share the containers of a request, as they were when it came."""
        containers = served.containers
        if only_if_changed and not any(
            has_changed(containers[index], seen) for index, seen in served.received
        ):
            return []
        received = sorted(served.received, key=lambda pair: pair[0])
        served.received = []
        for index, seen in received:
            self._add(containers[index], seen)
        return [index for index, _ in received]

    def _changes(self) -> list[Any]:
        changed = [
            number
            for number, container in self._containers.items()
            if has_changed(container, self._seen[number])
        ]
        if not changed:
            return []
        exchange = self._new_exchange()
        exchange.assume(self._containers)
        changes = []
        for number in changed:
            container = self._containers[number]
            if is_array(container):
                nodes = atoms.write_array(container)[1:]
            elif carrier := carried.changing(container):
                nodes = exchange.write_all((carrier.state(container),))
            else:
                nodes = exchange.write_all(contents(container))
            changes.append([number, *nodes])
            self._seen[number] = snapshot(container)
        for container in exchange.containers:
            self._add(container)
        return changes

    def _still_held(self, containers: list[Any]) -> list[int]:
        still_held = []
        for index in range(len(containers)):
            held = getrefcount(containers[index]) > _BASE_REFERENCES or _is_view(containers[index])
            if held and id(containers[index]) not in self._numbers:
                still_held.append(index)
            else:
                containers[index] = None
        return still_held

    def read(self, report: Any, waiting: Exchange | None, payload: Exchange, nodes: list[Any]) -> list[Any]:
        """Act on the other side's report, and read the message's values. `waiting` is our unanswered request."""
        if not report:
            return payload.read_all(nodes)
        try:
            promoted, changes, links, dropped, still_held = report
            if waiting:
                for index in promoted:
                    self._add(waiting.containers[index])
            if changes:
                self._apply(changes)
            payload.links = {index: self._containers[number] for index, number in links}
            values = payload.read_all(nodes)
            for number in dropped:
                self._drop(number)
            for index in still_held:
                self._add(payload.containers[index])
        except WireError:
            raise
        except Exception as error:
            raise WireError(f"cannot be rebuilt ({type(error).__name__})") from None
        return values

    def _apply(self, changes: list[Any]) -> None:
        exchange = self._new_exchange()
        exchange.assume(self._containers)
        for number, *nodes in changes:
            container = self._containers[number]
            if is_array(container):
                new = atoms.READERS["array"](*nodes)
                container.setflags(write=True)
                container[...] = new.reshape(container.shape)
                container.setflags(write=new.flags.writeable)
            elif carrier := carried.changing(container):
                carrier.update(container, *exchange.read_all(nodes))
            else:
                refill(container, exchange.read_all(nodes))
            self._seen[number] = snapshot(container)
        for container in exchange.containers:
            self._add(container)
