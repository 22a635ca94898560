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
_LONGEST = 500  # characters of a string that are cut into such pieces
# These keep the hashes of the two kinds of link apart.
_INSIDE = 1  # a statement is in the block of another
_AFTER = 2  # a statement is the next to use a variable after another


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
    last = {statement.name: statement for statement in body if isinstance(statement, Function)}
    for statement in body:
        if (
            not isinstance(statement, Function)
            or statement.decorator_list
            or last[statement.name] is statement
        ):
            yield statement, owner
        if isinstance(statement, ast.ClassDef):
            yield from _definitions(statement.body, statement.name)
        elif isinstance(statement, ast.If | ast.Try):
            for block in blocks(statement):
                yield from (pair for pair in _definitions(block, owner) if isinstance(pair[0], Function))


def _trees(files: Files) -> dict[str, tuple[ast.Module, dict[int, str]]]:
    return {name: parse(text_of(data)) for name, data in sorted(files.items()) if name.endswith(".py")}


def public_names(files: Files) -> frozenset[str]:
    """The functions, classes and methods that these files offer."""
    names = set()
    for tree, _ in _trees(files).values():
        for definition, owner in _definitions(tree.body):
            if not isinstance(definition, Function | ast.ClassDef):
                continue
            if not definition.name.startswith("_") and not owner.startswith("_"):
                names.add(definition.name)
    return frozenset(names)


def _normalised(tree: ast.Module, defined: set[str]) -> list[tuple[ast.stmt, str]]:
    """The module's definitions, with one spelling for the same code and without dead code. This changes the tree."""
    Respell(tree, defined).visit(tree)
    definitions = list(_definitions(tree.body))
    for definition, _ in definitions:
        if isinstance(definition, Function):
            clean(definition)
    return definitions


def statements(files: Files, required: frozenset[str], *, unused: bool = False) -> list[Statement]:
    """The statements that the `required` names depend on. All of them with `unused`, or if no such name is there."""
    trees = _trees(files)
    top_level = [statement for tree, _ in trees.values() for statement in tree.body]
    defined = {name for statement in top_level for name in names_of(statement)}
    roots = set(required if required & defined else defined)
    hashed = []
    placed: list[tuple[str, ast.stmt, str]] = []  # the file, the definition and its class
    for file, (tree, unread) in trees.items():
        try:
            placed += [(file, definition, owner) for definition, owner in _normalised(tree, defined)]
        except RecursionError:
            unread = dict(enumerate(text_of(files[file]).split("\n"), 1))
        # Lines that cannot be parsed are compared as text, and every name in them counts as used.
        hashed += [_as_text(file, number, line) for number, line in unread.items() if line.strip()]
        roots.update(re.findall(r"\w+", " ".join(unread.values())))
    live = reached([(definition, owner) for _, definition, owner in placed], roots)
    placed = [entry for entry, is_live in zip(placed, live, strict=True) if is_live or unused]
    names = _ChosenNames([(definition, owner) for _, definition, owner in placed], required)
    for file, definition, _ in placed:
        if not isinstance(definition, ast.ClassDef):
            with suppress(RecursionError):
                hashed += _Definition(file, definition, names).statements
    return sorted(hashed, key=lambda statement: (statement.file, statement.first, statement.last))


def _as_text(file: str, number: int, line: str) -> Statement:
    return Statement(file, number, number, frozenset(_pieces(line) | {_code("".join(line.split()))}))


def _pieces(text: str) -> set[int]:
    text = "".join(text.split())[:_LONGEST]
    pieces = (_code(text[at : at + _GRAM]) for at in range(len(text) - _GRAM + 1))
    return {piece for piece in pieces if piece % 2}  # half of them, and the same half in every text


class _ChosenNames:
    """The names outside functions that the student chose, and could therefore have changed."""

    def __init__(self, definitions: list[tuple[ast.stmt, str]], required: frozenset[str]) -> None:
        self.required = required
        self.top_level: set[str] = set()
        self.attributes: set[str] = set()
        self.constants: dict[str, ast.Constant] = {}
        for definition, owner in definitions:
            if owner:
                self.attributes.update(names_of(definition))
            else:
                self.top_level.update(names_of(definition))
            match definition:
                case ast.Assign([ast.Name(name)], ast.Constant() as value) if not owner:
                    self.constants[name] = value
                case ast.FunctionDef() if owner:
                    nodes = (node for node in ast.walk(definition) if isinstance(node, ast.Attribute))
                    self.attributes |= {node.attr for node in nodes if isinstance(node.ctx, ast.Store)}
        self.top_level -= required
        self.attributes -= required | _STANDARD


class _Definition:
    """Hashes one function, or one statement outside any function."""

    def __init__(self, file: str, definition: ast.stmt, names: _ChosenNames) -> None:
        self._file = file
        self._names = names
        self._roles: dict[str, int] = {}
        for node in ast.walk(definition):
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                self._roles[node.id] = 0
            elif isinstance(node, ast.arg | Function) and node is not definition:
                self._roles[node.arg if isinstance(node, ast.arg) else node.name] = 0
        if isinstance(definition, Function):
            for place, parameter in enumerate((*definition.args.args, *definition.args.kwonlyargs)):
                is_required = definition.name in names.required
                self._roles[parameter.arg] = _code(
                    f"{definition.name} {place}" if is_required else "parameter"
                )
        self._last_use: dict[str, int] = {}
        self._hashes: set[int] = set()  # those of the statement that is being hashed
        self._variables: dict[str, bool] = {}  # its variables, and whether it sets them
        self.statements: list[Statement] = []
        self._block([definition], 0)

    def _block(self, block: list[ast.stmt], parent: int) -> None:
        for statement in block:
            shape = 0 if isinstance(statement, Function | ast.ClassDef) else self._add(statement, parent)
            for inner in blocks(statement):
                self._block(inner, shape)

    def _add(self, statement: ast.stmt, parent: int) -> int:
        """Hash a statement without the blocks in it, and give its shape. `parent` is the shape of the outer one."""
        self._hashes = set()
        self._variables = {}
        parts = header(statement)
        shape, with_roles, _ = self._joined(type(statement).__name__, [self._hash(part) for part in parts])
        self._hashes |= {shape, with_roles, hash((_INSIDE, parent, shape))}
        for place, (name, is_set) in enumerate(self._variables.items()):
            if name in self._last_use:
                self._hashes.add(hash((_AFTER, self._last_use[name], shape)))
            self._last_use[name] = shape
            if is_set and not self._roles[name]:
                self._roles[name] = hash((shape, place))
        shown = parts if any(blocks(statement)) else [statement]
        last = max([statement.lineno, *(getattr(part, "end_lineno", 0) or 0 for part in shown)])
        self.statements.append(Statement(self._file, statement.lineno, last, frozenset(self._hashes)))
        return shape

    def _joined(self, label: str, parts: list[_Hashed], *, ordered: bool = True) -> _Hashed:
        if not ordered:
            parts = sorted(parts)
        code = _code(label)
        shape = hash((code, *(part.shape for part in parts)))
        with_roles = hash((code, *(part.with_roles for part in parts)))
        size = 1 + sum(part.size for part in parts)
        if size >= _SMALLEST:
            self._hashes |= {shape, with_roles}
        return _Hashed(shape, with_roles, size)

    def _hash(self, node: ast.AST) -> _Hashed:
        names = self._names
        label = type(node).__name__
        ordered = True
        match node:
            case ast.Name(name, context) if name in self._roles:
                self._variables[name] = self._variables.get(name) or isinstance(context, ast.Store)
                return _Hashed(0, self._roles[name], 1)
            case ast.Name(name) if name in names.constants:
                return self._hash(names.constants[name])
            case ast.Name(name):
                label = "own" if name in names.top_level else f"name {name}"
            case ast.Constant(value):
                label = hex(value) if isinstance(value, int) else repr(value)
                if isinstance(value, str):
                    self._hashes |= _pieces(value)
            case ast.Attribute(_, name) if name not in names.attributes:
                label = f".{name}"
            case ast.List() | ast.Tuple() | ast.Set():
                label = "collection"
            case ast.ListComp() | ast.GeneratorExp():
                label = "comprehension"
            case ast.comprehension(target, source, tests):
                loop = self._joined("For", [self._hash(target), self._hash(source)])
                conditions = [self._joined("If", [self._hash(test)]) for test in tests]
                return self._joined(label, [loop, *conditions])
            case (
                ast.BoolOp() | ast.BinOp(_, ast.Add() | ast.Mult()) | ast.Compare(_, [ast.Eq() | ast.NotEq()])
            ):
                ordered = False
        children = (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr_context))
        return self._joined(label, list(map(self._hash, children)), ordered=ordered)
