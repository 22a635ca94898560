"""The earlier calls that a failure cannot be repeated without, because they may have changed an object."""

import ast
from functools import cache
from pathlib import Path
from types import ModuleType

from autograder.trusted.host.proxies import place_of
from autograder.trusted.host.proxy_classes import link_of
from autograder.trusted.host.session import Call

_CHANGING = """append appendleft extend insert pop popleft popitem remove discard add clear update setdefault sort
reverse heappush heappop next""".split()  # noqa: SIM905
_LONGEST_CHAIN = 5  # of methods that call each other


def _is_part_of_self(node: ast.AST) -> bool:
    return any(isinstance(inner, ast.Name) and inner.id == "self" for inner in ast.walk(node))


def _changes_self(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute | ast.Subscript):
        return not isinstance(node.ctx, ast.Load) and _is_part_of_self(node.value)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in _CHANGING:
        return _is_part_of_self(node.args[0] if "heap" in node.func.attr and node.args else node.func.value)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _CHANGING:
        return any(map(_is_part_of_self, node.args[:1]))
    return False


def _changing_methods(file: Path) -> set[str]:
    """The methods that change `self`, directly or through other methods in that file."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    methods = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    changing = {method.name for method in methods if any(map(_changes_self, ast.walk(method)))}
    uses = [(method.name, {getattr(node, "attr", "") for node in ast.walk(method)}) for method in methods]
    for _ in range(_LONGEST_CHAIN):
        changing |= {name for name, used in uses if used & changing}
    return changing


def earlier_changes(calls: list[Call], chosen: list[Call], code: Path) -> list[Call]:
    """The calls before the last chosen one that may have changed an object which the chosen ones use."""
    others = [other for call in chosen for other in call.others]
    objects = {id(other) for other in others if link_of(other) and not isinstance(other, ModuleType | type)}
    changing = cache(_changing_methods)

    def may_change(call: Call) -> bool:
        if call.operation in ("get", "live_get"):
            return False
        is_method = call.operation in ("method", "special")
        used = call.others if is_method or call.operation == "set" else call.others[1:]
        if not objects.intersection(map(id, used)):
            return False
        arguments = tuple(call.arguments()) if is_method else ()
        if call.result is None or (is_method and arguments[1] in ("__next__", "send")):
            return True
        for frame in place_of(call.operation, arguments):
            file = (code / frame.file.replace("\0", "")).resolve()
            if file.is_relative_to(code.resolve()) and frame.function in changing(file):
                return True
        return False

    before = calls[: next(index for index, call in enumerate(calls) if call is chosen[-1])]
    return [call for call in before if not any(call is each for each in chosen) and may_change(call)]
