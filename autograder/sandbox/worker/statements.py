"""Top-level statements, for loading a student's module or a test file one at a time."""

import ast
import copy
import importlib.util
import sys
import warnings
from collections.abc import Iterator
from types import CodeType, ModuleType


def parse_statements(source: str, path: str) -> Iterator[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(source, path).body
    for index, statement in enumerate(body):
        # Compiled alone, a stray string would become the module's docstring.
        if not (index and isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            yield statement


def compile_statement(statement: ast.stmt, path: str, flags: int) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
    return code


def one_name_each(statement: ast.stmt) -> Iterator[ast.stmt]:
    """`import a, b` as two statements, so that one can fail without the other."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        for alias in statement.names:
            single = copy.copy(statement)
            single.names = [alias]
            yield single
    else:
        yield statement


def names_bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    return [
        node.id
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def binds_new_name(statement: ast.stmt, module: ModuleType) -> bool:
    return not set(names_bound(statement)) <= set(vars(module))


def finish_star_import(statement: ast.stmt, module: ModuleType) -> None:
    """`from x import *` stops at the first name in `__all__` that is missing. This binds the others."""
    if not (isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"):
        return
    if statement.level and not module.__package__:
        return
    name = importlib.util.resolve_name("." * statement.level + (statement.module or ""), module.__package__)
    source = getattr(sys.modules.get(name), "__dict__", {})
    vars(module).update({key: source[key] for key in source.get("__all__", ()) if key in source})
