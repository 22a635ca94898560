"""What a student's code may do with an object that a test gave it.

Each use runs in the trusted process. So the code reaches what the test's own classes define and the listed methods of a
few library classes, and never a frame, a module or the inside of a mock.
"""

import importlib._bootstrap
import io
import os
import sys
from abc import ABC
from collections.abc import Callable
from enum import Enum, Flag, IntEnum, IntFlag, ReprEnum, StrEnum
from pathlib import Path
from types import AsyncGeneratorType, FrameType, GeneratorType
from typing import Any, Generic, Protocol

from autograder.sandbox.protocol.classes import DATA_BASES, FORWARDED

from .library_methods import allows, is_listed, is_namespace

# Bases that bring no state of their own.
_NEUTRAL: tuple[Any, ...] = (
    object,
    ABC,
    Generic,
    Protocol,
    *DATA_BASES.values(),
    Enum,
    IntEnum,
    StrEnum,
    ReprEnum,
    Flag,
    IntFlag,
)
_ALWAYS = (*FORWARDED, "__repr__", "__name__", "__doc__")


def _is_neutral(base: type) -> bool:
    is_builtin_error = issubclass(base, BaseException) and base.__module__ == "builtins"
    return base in _NEUTRAL or is_builtin_error or (is_listed(base) and base.__module__ == "collections.abc")


def is_mock(kind: type) -> bool:
    return any(base.__name__ == "NonCallableMock" for base in kind.__mro__)


def may_use(target: Any, name: str, is_tests_class: Callable[[type], bool]) -> bool:
    kind = target if issubclass(type(target), type) else type(target)
    definer = next((base for base in kind.__mro__ if name in vars(base)), None)
    # The worker has these methods itself, and `str.format` can read anything.
    if definer in DATA_BASES.values():
        return False
    if name in _ALWAYS:
        return True
    if is_mock(kind):
        return definer is None and not name.startswith("_") and name != "method_calls"
    if kind is GeneratorType:
        return name in ("send", "throw", "close")
    if kind is AsyncGeneratorType:
        return name in ("asend", "athrow", "aclose")
    all_bases_are_safe = all(is_tests_class(base) or _is_neutral(base) for base in kind.__mro__)
    if name.startswith("__") and name.endswith("__"):
        if name == "__dict__":
            return kind is not target and (
                (all_bases_are_safe and is_tests_class(kind)) or is_namespace(kind)
            )
        return name == "__init__" and definer is not None and is_tests_class(definer)
    if definer is not None and is_tests_class(definer):
        return True
    if name.startswith("_"):
        return definer is None and all_bases_are_safe and is_tests_class(kind)
    if name == "fileno":  # in the worker the number would mean another file
        raise io.UnsupportedOperation("fileno")
    if definer is None:
        return is_tests_class(kind) or is_namespace(kind) or (is_listed(kind) and allows(kind, name))
    return is_listed(definer) and allows(kind, name)


def may_set(target: Any, name: str, is_tests_class: Callable[[type], bool]) -> bool:
    kind = type(target)
    settable = is_tests_class(kind) or is_mock(kind) or is_namespace(kind)
    return settable and not name.endswith("__") and may_use(target, name, is_tests_class)


class CallbackGuard:
    """While a test's function runs for the student's code, it can do no more than that code could.

    A mock that wraps the real `open` or `eval` would otherwise act on the student's arguments in the trusted process.
    """

    _FORBIDDEN = (
        "os.",
        "shutil.",
        "subprocess.",
        "socket.",
        "ctypes.",
        "pickle.",
        "marshal.",
        "glob.",
        "sqlite3.",
        "gc.",
    )
    # These modules compile code of their own.
    _GENERATORS = ("dataclasses", "collections", "typing", "ast", "inspect")

    def __init__(self) -> None:
        self.scratch: Path | None = None  # set while a callback runs
        self._installed = False

    def install(self) -> None:
        if not self._installed:
            self._installed = True

            # Every `id()` calls this, and Python calls a plain function three times as fast as a method here.
            def hook(event: str, arguments: tuple[Any, ...]) -> None:
                if self.scratch and (event in ("open", "compile") or event.startswith(self._FORBIDDEN)):
                    self._audit(event, arguments, self.scratch, sys._getframe(1))

            sys.addaudithook(hook)

    def _audit(self, event: str, arguments: tuple[Any, ...], scratch: Path, frame: FrameType | None) -> None:
        if event == "compile" and frame and frame.f_globals.get("__name__") in self._GENERATORS:
            return
        # An import that the test's function starts may read files. The frames outside `Remote.perform` do not count.
        while frame:
            if frame.f_globals is vars(importlib._bootstrap):
                return
            if frame.f_code.co_name == "perform" and frame.f_globals.get("__package__") == __package__:
                break
            frame = frame.f_back
        of_files = event in ("open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename")
        paths = arguments[:2] if event == "os.rename" else arguments[:1]
        if not (of_files and all(self._is_scratch(path, scratch) for path in paths)):
            raise PermissionError(
                f"a test's function may not use {event} while the student's code is calling it"
            )

    @staticmethod
    def _is_scratch(path: Any, scratch: Path) -> bool:
        # A proxy could name one path now and another one later.
        plain = type(path) in (str, bytes, type(scratch))
        return plain and Path(os.path.realpath(os.fsdecode(path))).is_relative_to(scratch)


guard = CallbackGuard()
