"""A test's patches of builtins and libraries. They hold in both processes, but never while our own code runs."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple

from .faults import Unsupported

ABSENT: Any = object()
_set, _delete = setattr, delattr  # the real ones, since `Watcher` replaces the builtins
_PATCHERS = ("unittest.mock", "mock.mock", "_pytest.monkeypatch")
# These look at the caller's frame or namespace, or the proxies themselves cannot do without them.
_IMPOSSIBLE = "__import__ __build_class__ getattr setattr delattr globals locals vars dir type object super"


class Patch(NamedTuple):
    target: Any  # a module or a class
    name: str
    original: Any
    value: Any


def _put(target: Any, name: str, value: Any) -> None:
    if value is not ABSENT:
        _set(target, name, value)
    elif name in target.__dict__:
        _delete(target, name)


def apply(patches: list[Patch]) -> None:
    for target, name, _, value in patches:
        _put(target, name, value)


def suspend(patches: list[Patch]) -> None:
    for target, name, original, _ in patches:
        _put(target, name, original)


def describe(patch: Patch) -> tuple[Any, ...]:
    """For the other side's `resolve`."""
    target = patch.target
    if target is builtins and patch.name in _IMPOSSIBLE.split():
        raise Unsupported(f"patches the builtin {patch.name}", "Patch what the student's code uses it for.")
    is_module = isinstance(target, ModuleType)
    place = target.__name__ if is_module else f"{target.__module__}:{target.__qualname__}"
    if patch.value is ABSENT:
        return place, patch.name
    return place, patch.name, patch.value


def resolve(place: str, name: str, value: Any = ABSENT) -> Patch:
    import pkgutil

    target = pkgutil.resolve_name(place)
    return Patch(target, name, target.__dict__.get(name, ABSENT), value)


class Watcher:
    """Notes each attribute of a library that the tests set."""

    def __init__(self, is_library: Callable[[str], bool], is_tests_file: Callable[[str], bool]) -> None:
        self._is_library = is_library
        self._is_tests_file = is_tests_file
        self.watched: dict[tuple[int, str], tuple[Any, str, Any]] = {}

    def watch(self, target: Any, name: str) -> Any:
        """Call this before the attribute is changed. Gives `target`."""
        kind = type(target)
        if kind is ModuleType or (issubclass(kind, type) and "_class_link" not in target.__dict__):
            module = target.__name__ if kind is ModuleType else str(target.__module__)
            # What the worker prints is written to the tests' streams, whichever they are.
            stays_here = module == "unittest.mock" or (
                target is sys and name in ("stdout", "stderr", "modules", "path")
            )
            if self._is_library(module) and not stays_here:
                self.watched.setdefault((id(target), name), (target, name, target.__dict__.get(name, ABSENT)))
        return target

    def active(self) -> list[Patch]:
        """This runs while builtins are patched, and so uses none."""
        return [
            Patch(target, name, original, value)
            for target, name, original in self.watched.values()
            if (value := target.__dict__.get(name, ABSENT)) is not original
        ]

    @contextmanager
    def installed(self) -> Iterator[None]:
        def watching(change: Callable[..., None]) -> Callable[..., None]:
            def watch_and_change(target: Any, name: str, /, *value: Any) -> None:
                if issubclass(type(target), (ModuleType, type)):
                    caller = sys._getframe(1)
                    by_patcher = caller.f_globals.get("__name__") in _PATCHERS
                    if by_patcher or self._is_tests_file(caller.f_code.co_filename):
                        self.watch(target, name)
                change(target, name, *value)

            return watch_and_change

        vars(builtins).update(setattr=watching(_set), delattr=watching(_delete))
        try:
            yield
        finally:
            vars(builtins).update(setattr=_set, delattr=_delete)
