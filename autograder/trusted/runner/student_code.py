"""The functions in a student's files, which of them use which, and the edits to try on them."""

import ast
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from autograder.trusted.results.edits import Function

from .edits import Definition, Editor, RankedEdit, last_line

MAX_FILE = 200_000  # bytes
MAX_FUNCTION = 10_000


class StudentCode:
    """A student's files. One that does not parse has no functions here."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.functions: dict[Function, Definition] = {}
        self._mentions: dict[Function, set[str]] = {}
        self._starts: dict[str, list[int]] = {}  # by file: the first byte of each line, by the line's number
        for file, data in sorted(files.items()):
            if file.endswith(".py") and len(data) <= MAX_FILE:
                self._read(file, data)

    def _read(self, file: str, data: bytes) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(data.decode()).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return
        starts = [0, 0, *accumulate(map(len, data.splitlines(keepends=True)))]
        self._starts[file] = starts
        for top in body:
            owner, members = (top.name, top.body) if isinstance(top, ast.ClassDef) else ("", [top])
            for node in members:
                if isinstance(node, Definition):
                    line = min(part.lineno for part in (node, *node.decorator_list))
                    end = starts[last_line(node) + 1]
                    function = Function(file, node.name, owner, line, starts[line], end)
                    self.functions[function] = node
                    self._mentions[function] = _names_in(node, *getattr(top, "bases", ()))

    def used_by(self, definitions: Iterable[str]) -> set[Function]:
        """The functions that these functions, classes and `Class.method`s may lead to, judged by the names in them."""
        names = {name.rpartition(".")[2] for name in definitions}
        reached: set[Function] = set()
        while new := {each for each in self.functions if names & {each.name, each.owner}} - reached:
            reached |= new
            for function in new:
                names |= self._mentions[function]
        return reached

    def candidates(self, lines: set[tuple[str, int]]) -> Iterator[RankedEdit]:
        """The edits of the statements that start on these lines."""
        for function, node in self.functions.items():
            in_file = {line for file, line in lines if file == function.file}
            if function.end - function.start > MAX_FUNCTION:
                continue
            if in_file.isdisjoint(range(node.lineno, last_line(node) + 1)):
                continue
            editor = Editor(function, node, self.files[function.file], self._starts[function.file])
            try:
                yield from editor.candidates(in_file)
            except RecursionError:
                continue


def _names_in(*nodes: ast.AST) -> set[str]:
    parts = [part for node in nodes for part in ast.walk(node)]
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    names |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
    return names - {"__init__"}  # a constructor is reached through its class's name
