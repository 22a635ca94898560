"""Try small edits of the student's functions in place, and count the lines that run.

Only a worker that is thrown away afterwards is asked to do this. Its tests never count.
"""

import functools
import gc
import sys
import warnings
from collections.abc import Callable
from types import CodeType, FrameType, FunctionType
from typing import Any

from ..protocol.faults import Fault
from ..protocol.problems import Kind, problem
from .loader import Loader

_CACHED = type(functools.cache(len))


class EditTrials:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._originals: dict[FunctionType, CodeType] = {}
        self._places: dict[tuple[str | None, int], list[FunctionType]] = {}
        self._caches: list[Any] = []
        self._tracers: dict[str, Any] = {}
        self._lines: dict[str, set[int]] = {}
        self._steps = 0
        self._most_steps = 0
        for value in gc.get_objects():
            if type(value) is FunctionType and (file := loader.relative(value.__code__.co_filename)):
                self._places.setdefault((file, value.__code__.co_firstlineno), []).append(value)
            elif type(value) is _CACHED and loader.owns({"__name__": getattr(value, "__module__", "")}):
                self._caches.append(value)

    def edit(self, file: str, line: int, owner: str, name: str, source: bytes) -> bool:
        """Undo the last edit, and give a function this source. False if that cannot be done."""
        self.undo()
        functions = [each for each in self._places.get((file, line), ()) if each.__code__.co_name == name]
        try:
            for function in functions:
                code = _compiled(source, function.__code__.co_filename, owner, name)
                self._originals[function] = function.__code__
                function.__code__ = code
        except (SyntaxError, ValueError):
            return False
        return bool(functions)

    def undo(self) -> None:
        for function, code in self._originals.items():
            function.__code__ = code
        self._originals.clear()

    def begin(self, most: int) -> None:
        """A test starts, which may run this many lines."""
        self._steps = 0
        self._most_steps = most
        for cache in self._caches:
            cache.cache_clear()
        for lines in self._lines.values():
            lines.clear()

    def count(self) -> tuple[int, list[tuple[str, int]]]:
        """How many lines have run since `begin`. Which ones they were is only given for code with no edit."""
        files = {} if self._originals else self._lines
        return self._steps, [(file, line) for file, lines in files.items() for line in lines]

    def traced(self, action: Callable[..., Any], *arguments: Any) -> Any:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return action(*arguments)
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        path = frame.f_code.co_filename
        if path not in self._tracers:
            file = self._loader.relative(path)
            self._tracers[path] = self._tracer(self._lines.setdefault(file, set())) if file else None
        return self._tracers[path]

    def _tracer(self, lines: set[int]) -> Any:
        def on_line(frame: FrameType, event: str, value: Any) -> Any:
            lines.add(frame.f_lineno)
            self._steps += 1
            if self._steps > self._most_steps:
                raise Fault("failed", problem(Kind.TIMEOUT))
            return on_line

        return on_line


def _compiled(source: bytes, path: str, owner: str, name: str) -> CodeType:
    """A method is compiled in a class of the same name, which `super()` and private names need."""
    with warnings.catch_warnings(action="ignore"):
        header = f"class {owner}:\n".encode() if owner else b""
        code: CodeType = compile(header + source, path, "exec", dont_inherit=True)
    nesting = (owner, name) if owner else (name,)
    for wanted in nesting:
        (code,) = (
            constant
            for constant in code.co_consts
            if type(constant) is CodeType and constant.co_name == wanted
        )
    return code
