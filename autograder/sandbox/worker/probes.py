"""Record the values in a run of the student's code. The questions of a viva come from them.

The viva makes a copy of the code, with probes added: calls of the methods of `Probes`.

Only a worker that is thrown away afterwards is asked to do this. Nothing in it counts for a test.
"""

import builtins
import importlib
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

MOST_STEPS = 40
MOST_ITEMS = 16  # in one container
LONGEST_TEXT = 120
LARGEST_NUMBER = 10_000
LARGEST_DENOMINATOR = 60


class _NotByHand(BaseException):
    """Nobody could follow this run on paper. `except Exception` in the student's code does not catch it."""


class Probes:
    def __init__(self, package: str, name: str) -> None:
        self._package = package
        self._change: int | None = None
        self._running = False
        self._reset()
        setattr(builtins, name, self)

    def _reset(self) -> None:
        self._seen: list[tuple[int, str | None]] = []
        self._functions: set[int] = set()
        self._changes: set[int] = set()
        self._steps = 0
        self._stopped = False

    def run(self, lines: list[str], names: list[tuple[str, str]], change: int | None, fresh: bool) -> Any:
        """The fields of an `Observation`, or None if the run cannot be followed by hand."""
        self._change = change
        result = None
        raised = False
        lazy = False
        if fresh:
            for loaded in [module for module in sys.modules if module.partition(".")[0] == self._package]:
                del sys.modules[loaded]
        self._reset()
        try:
            namespace = {name: getattr(importlib.import_module(module), name) for module, name in names}
            self._running = True
            exec("\n".join(lines[:-1]), namespace)
            value = eval(lines[-1], namespace)
            lazy = isinstance(value, Iterator)
            if lazy:
                value = list(islice(value, MOST_ITEMS + 1))
            result = _written(value)
        except (_NotByHand, RecursionError, SystemExit):
            self._stopped = True
        except Exception:
            raised = True
        finally:
            self._running = False
        if self._stopped:
            return None
        return self._seen, sorted(self._functions), sorted(self._changes), self._steps, result, raised, lazy

    def _stop(self) -> None:
        self._stopped = True
        raise _NotByHand

    def step(self, value: Any = None) -> Any:
        if self._running:
            self._steps += 1
            if self._steps > MOST_STEPS:
                self._stop()
        return value

    def enter(self, function: int) -> None:
        if self._running:
            self._functions.add(function)
        self.step()

    def value(self, probe: int, value: Any) -> Any:
        if self._running:
            try:
                self._seen.append((probe, _written(value)))
            except (_NotByHand, RecursionError):
                self._stop()
        return value

    def item(self, probe: int, value: Any) -> Any:
        return self.step(self.value(probe, value))

    def test(self, probe: int, value: Any) -> Any:
        return self.item(probe, bool(value))

    def in_order(self, value: Any) -> Any:
        """The code is about to depend on the order of this value's items, and a set has none."""
        if self._running and isinstance(value, set | frozenset) and len(value) > 1:
            self._stop()
        return value

    def changed(self, change: int) -> bool:
        if self._running:
            self._changes.add(change)
        return change == self._change


def _written(value: Any) -> str | None:
    """None for an object that is not plain data. A value that is too large stops the run."""
    if value is None or type(value) in (bool, int, str, bytes):
        text = repr(value)
        if len(text) > LONGEST_TEXT or (type(value) is int and abs(value) > LARGEST_NUMBER):
            raise _NotByHand
        return text
    if isinstance(value, float) or type(value).__name__ == "Fraction":
        return _fraction(float(value))
    if not isinstance(value, list | tuple | deque | set | frozenset | Mapping):
        return None
    if len(value) > MOST_ITEMS:
        raise _NotByHand
    parts = [_written(item) for item in value]
    if isinstance(value, Mapping):
        pairs = zip(parts, map(_written, value.values()), strict=True)
        parts = [f"{key}: {item}" if key and item else None for key, item in pairs]
    known = [part for part in parts if part]
    if len(known) < len(parts):
        return None
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(known)) + "}" if known else "set()"
    text = ", ".join(known)
    if isinstance(value, Mapping):
        return "{" + text + "}"
    if isinstance(value, tuple):
        return f"({text},)" if len(known) == 1 else f"({text})"
    return f"[{text}]"


def _fraction(value: float) -> str:
    """A short decimal or a simple fraction. Any other number needs a calculator."""
    if abs(value) == float("inf"):
        return repr(value)
    if abs(value) <= LARGEST_NUMBER:
        if abs(value - round(value, 2)) < 1e-12:
            return repr(round(value, 2) + 0.0)
        for denominator in range(2, LARGEST_DENOMINATOR + 1):
            if abs(value * denominator - round(value * denominator)) < 1e-12:
                return f"{round(value * denominator)}/{denominator}"
    raise _NotByHand
