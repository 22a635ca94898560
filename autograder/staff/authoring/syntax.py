"""Questions about the statements of a Python file."""

import ast

Function = ast.FunctionDef | ast.AsyncFunctionDef


def span(node: ast.stmt) -> tuple[int, int]:
    """The statement's first line counted from 0, with its decorators, and the line after its last."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return first - 1, node.end_lineno or 0


def bound_names(node: ast.stmt) -> list[str]:
    """The names that an import, a definition or an assignment binds."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]
    if isinstance(node, Function | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]
    return []
