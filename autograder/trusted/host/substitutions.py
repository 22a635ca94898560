"""Answer a worker's calls of the reference's functions. The code stays in this process, and only data crosses."""

import copy
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem

# These are for one test. They are counts and not times, so that the verdict is the same on every run.
MAX_CALLS = 20_000
MAX_ITEMS = 2_000_000
MAX_ITEMS_IN_A_CALL = 200_000
_SCALARS = (int, float, Fraction, bool, type(None))


def _size(arguments: Any) -> int:
    """How many items and characters they hold. Anything but plain data is refused, since it could run code here."""
    size = 0
    waiting = [arguments]
    while waiting and size <= MAX_ITEMS_IN_A_CALL:
        value = waiting.pop()
        kind = type(value)
        size += 1
        if kind is dict:
            waiting += [*value, *value.values()]
        elif kind in (list, tuple, set, frozenset):
            waiting += value
        elif kind in (str, bytes, bytearray):
            size += len(value)
        elif kind not in _SCALARS:
            raise TypeError("this function takes only plain data")
    return size


class Substitutions:
    def __init__(self, functions: Mapping[str, Callable[..., Any]] | None = None) -> None:
        self.functions = functions or {}
        self.called: set[str] = set()  # in the whole run
        self.begin()

    def begin(self) -> None:
        self._calls = 0
        self._items = 0

    def call(self, name: Any, args: Any, kwargs: Any) -> Any:
        size = _size((name, args, kwargs))
        function = self.functions[name]
        self._calls += 1
        self._items += size
        if self._calls > MAX_CALLS or self._items > MAX_ITEMS or size > MAX_ITEMS_IN_A_CALL:
            raise Fault("failed", problem(Kind.TOO_MANY_CALLS, name=name))
        self.called.add(name)
        answer = function(*args, **kwargs)
        # A copy, or the worker could change a list that the reference keeps.
        return list(answer) if isinstance(answer, Iterator) else copy.deepcopy(answer)
