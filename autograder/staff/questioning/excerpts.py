"""The lines of a student's code that someone needs in order to follow a call."""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping

from .models import Listing
from .source import Function, StudentFile, changed_variable, has_docstring

Lines = frozenset[tuple[str, int]]  # each is a file and a line's number
COLUMNS = 104  # characters that fit in a printed line
# What these give cannot be worked out from the code.
_UNKNOWABLE = {"random", "secrets", "uuid", "time", "datetime", "os", "sys", "hashlib", "zlib", "threading"}
# Python does not say in which order, or how often, sorting and lookups call these.
_COMPARISONS = {"__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__hash__"}
_UNKNOWABLE_BUILTINS = {"hash", "id", "open", "input", "eval", "exec", "globals"}


class _Hidden(Exception):
    """The call depends on something that the sheet cannot show."""


class Excerpts:
    def __init__(self, sources: Mapping[str, StudentFile], package: str, libraries: Collection[str]) -> None:
        self._sources = sources
        self._package = package
        self._libraries = {*sys.stdlib_module_names, *libraries} - _UNKNOWABLE
        self._binding: dict[str, list[tuple[str, ast.stmt]]] = {}
        for file, source in sources.items():
            for node in source.tree.body:
                for name in _bound(node):
                    self._binding.setdefault(name, []).append((file, node))

    def needed(self, functions: Iterable[tuple[str, int]]) -> Lines | None:
        """The functions at these lines, with their classes, constants and imports. None if that would not be enough."""
        lines: set[tuple[str, int]] = set()
        try:
            for file, line in functions:
                node = _at(self._sources[file].tree.body, line)
                self._add(file, node, lines)
                if isinstance(node, ast.ClassDef):
                    self._add(file, _at(node.body, line), lines)
        except _Hidden:
            return None
        return frozenset(lines)

    def _add(self, file: str, node: ast.stmt, lines: set[tuple[str, int]]) -> None:
        if (file, node.lineno) in lines:
            return
        if isinstance(node, Function) and node.name in _COMPARISONS:
            raise _Hidden
        parts: list[ast.AST] = [node]
        numbers = _span(node)
        if isinstance(node, ast.ClassDef):
            methods = [member for member in node.body if isinstance(member, Function)]
            others = [member for member in node.body if member not in methods]
            numbers -= {number for method in methods for number in _span(method)}
            parts = [*node.bases, *node.decorator_list, *others]
        lines.update((file, number) for number in numbers - self._without_code(file, node))
        local = set(_local_names(node))
        for name in sorted({name for part in parts for name in _used(part)} - local):
            self._add_name(file, name, lines, at_import=not isinstance(node, Function | ast.ClassDef))
        for part in parts:
            self._add_from_modules(part, lines)

    def _add_from_modules(self, part: ast.AST, lines: set[tuple[str, int]]) -> None:
        """Add what this code uses of the student's other modules, and check what it uses of libraries."""
        file_names = {file.rpartition("/")[2] for file in self._sources}
        for node in ast.walk(part):
            if "cmp_to_key" in (getattr(node, "id", ""), getattr(node, "attr", "")):
                raise _Hidden
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._check_import(node)
            elif isinstance(node, ast.Attribute) and f"{getattr(node.value, 'id', '')}.py" in file_names:
                self._add_name("", node.attr, lines, at_import=False)

    def _add_name(self, file: str, name: str, lines: set[tuple[str, int]], *, at_import: bool) -> None:
        """Add the top-level statements that set this name: those in `file`, or else those in any file."""
        everywhere = self._binding.get(name, [])
        if not everywhere and name in _UNKNOWABLE_BUILTINS:
            raise _Hidden
        elsewhere = [(other, node) for other, node in everywhere if not self._is_own_import(node)]
        in_this_file = [(other, node) for other, node in everywhere if other == file]
        for place, node in in_this_file or elsewhere:
            if isinstance(node, Function):
                if at_import:  # the probes do not see what it did then
                    raise _Hidden
            elif isinstance(node, ast.ImportFrom) and self._is_own_import(node):
                original = next(alias.name for alias in node.names if (alias.asname or alias.name) == name)
                if original != name:
                    self._add(place, node, lines)
                self._add_name("", original, lines, at_import=at_import)
            else:
                self._add(place, node, lines)

    def _is_own_import(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.ImportFrom):
            return False
        return bool(node.level) or (node.module or "").partition(".")[0] == self._package

    def _check_import(self, node: ast.Import | ast.ImportFrom) -> None:
        modules = (
            [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
        )
        roots = {module.partition(".")[0] for module in modules}
        if not self._is_own_import(node) and roots - {self._package, *self._libraries}:
            raise _Hidden

    def _without_code(self, file: str, node: ast.stmt) -> set[int]:
        """Docstrings, empty lines and lines of comment. They take room, and could hold an answer."""
        inside_strings: set[int] = set()
        docstrings: set[int] = set()
        for part in ast.walk(node):
            if isinstance(part, Function | ast.ClassDef) and has_docstring(part):
                docstrings |= _span(part.body[0]) - {part.lineno}
            elif isinstance(part, ast.Constant | ast.JoinedStr):
                inside_strings.update(range(part.lineno + 1, (part.end_lineno or 0) + 1))
        lines = self._sources[file].lines
        empty = {number for number in _span(node) if lines[number - 1].strip()[:1] in ("", "#")}
        return docstrings | (empty - inside_strings)

    def height(self, lines: Lines) -> int:
        """In printed lines, with the files' names."""
        rows = sum(1 + len(self._sources[file].lines[number - 1]) // COLUMNS for file, number in lines)
        return rows + len({file for file, _ in lines})

    def listings(self, lines: Lines) -> list[Listing]:
        by_file: dict[str, list[tuple[int, str]]] = {}
        for file, number in sorted(lines):
            by_file.setdefault(file, []).append((number, self._sources[file].lines[number - 1].rstrip()))
        return [Listing(file=file, lines=numbered) for file, numbered in by_file.items()]


def _span(node: ast.stmt) -> set[int]:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return set(range(first, (node.end_lineno or first) + 1))


def _at(body: list[ast.stmt], line: int) -> ast.stmt:
    return next(node for node in body if line in _span(node))


def _bound(node: ast.stmt) -> set[str]:
    """The names that a top-level statement sets or changes."""
    if isinstance(node, Function | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
        return set()
    names = set()
    for part in ast.walk(node):
        if isinstance(part, ast.alias):
            names.add(part.asname or part.name.partition(".")[0])
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            names.add(part.id)
        elif variable := changed_variable(part):
            names.add(variable.partition(".")[0])
    return names


def _local_names(node: ast.stmt) -> Iterator[str]:
    if not isinstance(node, Function):
        return
    global_names: set[str] = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Global):
            global_names.update(part.names)
    for part in ast.walk(node):
        if isinstance(part, ast.arg):
            yield part.arg
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store) and part.id not in global_names:
            yield part.id


def _used(node: ast.AST) -> Iterator[str]:
    """The names in it, without those in annotations."""
    if isinstance(node, ast.Name):
        yield node.id
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _used(child)
