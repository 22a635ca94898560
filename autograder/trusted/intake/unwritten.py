"""Tell code that a student has written from stubs and from functions with an empty body."""

import ast
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace

from autograder.sandbox.protocol.problems import Kind, problem
from autograder.sandbox.repair import repair
from autograder.trusted.results.evidence import Evidence

Function = ast.FunctionDef | ast.AsyncFunctionDef


def parsed(source: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source.decode())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _does_nothing(node: ast.AST) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def is_placeholder(node: ast.AST) -> bool:
    if not isinstance(node, ast.Raise):
        return _does_nothing(node)
    error = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
    return isinstance(error, ast.Name) and error.id == "NotImplementedError"


def is_empty(node: ast.AST) -> bool:
    return isinstance(node, Function) and all(map(is_placeholder, node.body))


def is_print(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False


def statements(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """The statements that do something, each with the name of its class. A class counts by its members."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from statements(node.body, f"{owner}{node.name}.")
            node.body = []
        if not _does_nothing(node):
            yield owner, node


def essence(owner: str, statement: ast.stmt) -> str:
    """The same for statements that differ only in docstrings and placeholders, which it removes from the node."""
    for node in ast.walk(statement):
        for name, value in ast.iter_fields(node):
            if name in ("body", "orelse") and isinstance(value, list):
                value[:] = [inner for inner in value if not is_placeholder(inner)]
    try:
        return owner + ast.dump(statement)
    except RecursionError:
        return owner


def statements_in(files: Mapping[str, bytes]) -> Iterator[tuple[str, ast.stmt]]:
    for path, data in files.items():
        if path.endswith(".py") and (tree := parsed(data)):
            yield from statements(tree.body)


def _has_gap(function: Function) -> bool:
    if is_empty(function):
        return True
    return any(isinstance(node, ast.Raise) and is_placeholder(node) for node in ast.walk(function))


def functions_in(files: Mapping[str, bytes]) -> dict[str, bool]:
    """For each function and method, whether a part of it is left to be written."""
    return {
        owner + node.name: _has_gap(node)
        for owner, node in statements_in(files)
        if isinstance(node, Function)
    }


def mark_empty_functions(evidence: Evidence, files: Mapping[str, bytes]) -> None:
    """A test that failed in a function with an empty body has met code that is not written."""
    places = {record.failure.place for record in evidence.records if record.failure}
    empty = set()
    for path in {place.file for place in places if place} & files.keys():
        tree = parsed(files[path]) or parsed(repair(files[path].decode(errors="replace"))[0].encode())
        if not tree:
            continue
        for node in ast.walk(tree):
            if isinstance(node, Function) and all(map(_does_nothing, node.body)):
                empty |= {(path, node.name, part.lineno) for part in (node, *node.decorator_list)}
    for index, record in enumerate(evidence.records):
        failure = record.failure
        place = failure.place if failure else None
        if failure and place and (place.file, place.function, place.line) in empty:
            failure = replace(failure, problem=problem(Kind.UNWRITTEN, function=place.function))
            evidence.records[index] = replace(record, outcome="unwritten", failure=failure)
