"""Describe each statement of a submission by hashes that survive renaming and reordering.

A statement has a hash for each of its larger expressions, and for its links with the statements around it. An
expression is hashed twice: as a *shape*, where all variables are the same, and with each variable's *role*, which is
the shape of the statement that first sets it. The hashes are few enough to keep them all, so there is no winnowing.
"""

import ast
import re
import zlib
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from .dead_code import Function, blocks, clean, header, names_of, reached
from .parsing import parse, text_of
from .spelling import Respell

Files = Mapping[str, bytes]
_STANDARD = {name for kind in (str, bytes, list, dict, set, Counter, deque) for name in dir(kind)}
_SMALLEST = 4  # nodes in an expression that gets hashes of its own
_GRAM = 8  # characters; a long string, such as a regular expression, is also compared in pieces
_LONGEST = 500


class Statement(NamedTuple):
    file: str
    first: int
    last: int  # a compound statement has only the lines of its header
    hashes: frozenset[int]


class _Hashed(NamedTuple):
    shape: int
    with_roles: int
    size: int


@lru_cache(maxsize=4096)
def _code(text: str) -> int:
    """Unlike the hash of a string, this is the same in every run. So is the hash of a tuple of numbers."""
    return zlib.crc32(text.encode("utf-8", "replace"))


def _definitions(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[ast.stmt, str]]:
    """A module's statements, each with the name of its class. A function that is defined again later is left out."""
    last = {each.name: each for each in body if isinstance(each, Function)}
    for each in body:
        if not isinstance(each, Function) or each.decorator_list or last[each.name] is each:
            yield each, owner
        if isinstance(each, ast.ClassDef):
            yield from _definitions(each.body, each.name)
        elif isinstance(each, ast.If | ast.Try):
            for block in blocks(each):
                yield from (pair for pair in _definitions(block, owner) if isinstance(pair[0], Function))


def _trees(files: Files) -> dict[str, tuple[ast.Module, dict[int, str]]]:
    return {name: parse(text_of(data)) for name, data in sorted(files.items()) if name.endswith(".py")}


def public_names(files: Files) -> frozenset[str]:
    """The functions, classes and methods that these files offer."""
    return frozenset(
        each.name
        for tree, _ in _trees(files).values()
        for each, owner in _definitions(tree.body)
        if isinstance(each, Function | ast.ClassDef) and "_" not in (each.name[0], owner[:1])
    )


def statements(files: Files, required: frozenset[str], *, unused: bool = False) -> list[Statement]:
    """The statements that the `required` names depend on. All of them with `unused`, or if no such name is there."""
    trees, found = _trees(files), []
    defined = {name for tree, _ in trees.values() for each in tree.body for name in names_of(each)}
    placed: list[tuple[str, ast.stmt, str]] = []
    roots = set(required if required & defined else defined)
    for file, (tree, unread) in trees.items():
        try:
            Respell(tree, defined).visit(tree)
            own = list(_definitions(tree.body))
            for each, _ in own:
                if isinstance(each, Function):
                    clean(each)
            placed += [(file, *pair) for pair in own]
        except RecursionError:
            unread = dict(enumerate(text_of(files[file]).split("\n"), 1))
        found += [_as_text(file, number, line) for number, line in unread.items() if line.strip()]
        roots.update(re.findall(r"\w+", " ".join(unread.values())))
    live = reached([(each, owner) for _, each, owner in placed], roots)
    placed = [entry for entry, is_live in zip(placed, live, strict=True) if is_live or unused]
    names = _Names([(each, owner) for _, each, owner in placed], required)
    for file, each, _ in placed:
        if not isinstance(each, ast.ClassDef):
            with suppress(RecursionError):
                found += _Definition(file, each, names).statements
    return sorted(found, key=lambda statement: statement[:3])


def _as_text(file: str, number: int, line: str) -> Statement:
    return Statement(file, number, number, frozenset(_pieces(line) | {_code("".join(line.split()))}))


def _pieces(text: str) -> set[int]:
    text = "".join(text.split())[:_LONGEST]
    pieces = (_code(text[at : at + _GRAM]) for at in range(len(text) - _GRAM + 1))
    return {piece for piece in pieces if piece % 2}  # half of them, and the same half in every text


class _Names:
    """The names outside functions that the student chose, and could therefore have changed."""

    def __init__(self, definitions: list[tuple[ast.stmt, str]], required: frozenset[str]) -> None:
        self.required = required
        self.own = {name for each, owner in definitions if not owner for name in names_of(each)} - required
        self.attributes = {name for each, owner in definitions if owner for name in names_of(each)}
        self.constants: dict[str, ast.Constant] = {}
        for each, owner in definitions:
            match each:
                case ast.Assign([ast.Name(name)], ast.Constant() as value) if not owner:
                    self.constants[name] = value
                case ast.FunctionDef() if owner:
                    nodes = (node for node in ast.walk(each) if isinstance(node, ast.Attribute))
                    self.attributes |= {node.attr for node in nodes if isinstance(node.ctx, ast.Store)}
        self.attributes -= required | _STANDARD


class _Definition:
    """Hashes one function, or one statement outside any function."""

    def __init__(self, file: str, definition: ast.stmt, names: _Names) -> None:
        self._file, self._names = file, names
        self._roles: dict[str, int] = {}
        for node in ast.walk(definition):
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                self._roles[node.id] = 0
            elif isinstance(node, ast.arg | Function) and node is not definition:
                self._roles[node.arg if isinstance(node, ast.arg) else node.name] = 0
        if isinstance(definition, Function):
            for place, each in enumerate((*definition.args.args, *definition.args.kwonlyargs)):
                fixed = definition.name in names.required
                self._roles[each.arg] = _code(f"{definition.name} {place}" if fixed else "parameter")
        self._last_use: dict[str, int] = {}
        self._hashes: set[int] = set()  # these two are about the statement in hand
        self._variables: dict[str, bool] = {}  # whether it sets each
        self.statements: list[Statement] = []
        self._block([definition], 0)

    def _block(self, block: list[ast.stmt], parent: int) -> None:
        for statement in block:
            shape = 0 if isinstance(statement, Function | ast.ClassDef) else self._add(statement, parent)
            for inner in blocks(statement):
                self._block(inner, shape)

    def _add(self, statement: ast.stmt, parent: int) -> int:
        self._hashes, self._variables = set(), {}
        parts = header(statement)
        shape, with_roles, _ = self._joined(type(statement).__name__, [self._hash(part) for part in parts])
        self._hashes |= {shape, with_roles, hash((1, parent, shape))}
        for place, (name, is_set) in enumerate(self._variables.items()):
            if name in self._last_use:
                self._hashes.add(hash((2, self._last_use[name], shape)))
            self._last_use[name] = shape
            if is_set and not self._roles[name]:
                self._roles[name] = hash((shape, place))
        shown = parts if any(blocks(statement)) else [statement]
        last = max([statement.lineno, *(getattr(part, "end_lineno", 0) or 0 for part in shown)])
        self.statements.append(Statement(self._file, statement.lineno, last, frozenset(self._hashes)))
        return shape

    def _joined(self, label: str, parts: list[_Hashed], *, ordered: bool = True) -> _Hashed:
        parts, code = parts if ordered else sorted(parts), _code(label)
        shape = hash((code, *(part.shape for part in parts)))
        with_roles = hash((code, *(part.with_roles for part in parts)))
        if (size := 1 + sum(part.size for part in parts)) >= _SMALLEST:
            self._hashes |= {shape, with_roles}
        return _Hashed(shape, with_roles, size)

    def _hash(self, node: ast.AST) -> _Hashed:
        names, label, ordered = self._names, type(node).__name__, True
        match node:
            case ast.Name(name, context) if name in self._roles:
                self._variables[name] = self._variables.get(name) or isinstance(context, ast.Store)
                return _Hashed(0, self._roles[name], 1)
            case ast.Name(name) if name in names.constants:
                return self._hash(names.constants[name])
            case ast.Name(name):
                label = "own" if name in names.own else f"name {name}"
            case ast.Constant(value):
                label = hex(value) if isinstance(value, int) else repr(value)
                self._hashes |= _pieces(value) if isinstance(value, str) else set()
            case ast.Attribute(_, name) if name not in names.attributes:
                label = f".{name}"
            case ast.List() | ast.Tuple() | ast.Set():
                label = "collection"
            case ast.ListComp() | ast.GeneratorExp():
                label = "comprehension"
            case ast.comprehension(target, source, tests):
                loop = self._joined("For", [self._hash(target), self._hash(source)])
                return self._joined(
                    label, [loop, *(self._joined("If", [self._hash(each)]) for each in tests)]
                )
            case (
                ast.BoolOp() | ast.BinOp(_, ast.Add() | ast.Mult()) | ast.Compare(_, [ast.Eq() | ast.NotEq()])
            ):
                ordered = False
        children = (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr_context))
        return self._joined(label, list(map(self._hash, children)), ordered=ordered)
