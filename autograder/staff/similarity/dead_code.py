"""Remove what cannot change a submission's answers, and variables that only pass a value to the next statement."""

import ast
import builtins
from collections import Counter
from collections.abc import Collection, Iterator

from .spelling import negated

Function = ast.FunctionDef | ast.AsyncFunctionDef
_EXITS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_IDLE = (ast.Pass, ast.Assert, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)
_LOGGING = {"print", "pprint", "debug", "info", "warning"}
_FRESH = (ast.List, ast.Dict, ast.Set, ast.Constant, ast.ListComp, ast.DictComp, ast.SetComp)
_BLOCKS = ("body", "orelse", "finalbody")
_ROUNDS = 6  # each removal can leave another variable unused


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The lists of statements directly inside a statement."""
    yield from (getattr(node, name) for name in _BLOCKS if hasattr(node, name))
    yield from (part.body for name in ("handlers", "cases") for part in getattr(node, name, ()))


def header(node: ast.stmt) -> list[ast.AST]:
    """The parts of a statement that are not statements."""
    inner = ast.stmt | ast.ExceptHandler | ast.match_case
    return [child for child in ast.iter_child_nodes(node) if not isinstance(child, inner)]


def _base(node: ast.expr) -> ast.expr:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node


def _has_effect(node: ast.expr) -> bool:
    return any(
        isinstance(each, ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr)
        or (isinstance(each, ast.Call) and not hasattr(builtins, getattr(each.func, "id", "")))
        for each in ast.walk(node)
    )


def _written(statement: ast.AST) -> tuple[ast.Name, bool] | None:
    """The one variable that a statement is there to change, and whether it changes the value in place."""
    match statement:
        case ast.Assign([target]) | ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute() as target)):
            if isinstance(base := _base(target), ast.Name):
                return base, base is not target
    return None


class _Usage:
    """How one function uses its variables."""

    def __init__(self, function: Function) -> None:
        self.loads, self.stores, own, fresh = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
        outside, in_place = set(), set()
        for node in ast.walk(function):
            if isinstance(node, ast.Name):
                (self.loads if isinstance(node.ctx, ast.Load) else self.stores)[node.id] += 1
            elif isinstance(node, ast.arg):
                outside.add(node.arg)
            elif isinstance(node, ast.Global):
                outside.update(node.names)
            elif isinstance(node, ast.stmt) and (written := _written(node)):
                name, changes = written[0].id, written[1]
                own[name] += changes
                in_place |= {name} if changes else set()
                fresh[name] += not changes and isinstance(getattr(node, "value", None), _FRESH)
        # A value that is changed in place may also be reached by another name, unless it was made here.
        self.unused = {
            name
            for name, count in self.stores.items()
            if self.loads[name] == own[name] and (name not in in_place or fresh[name] == count)
        } - outside
        self.temporary = {
            name for name in self.stores if self.loads[name] == self.stores[name] == 1
        } - outside


class _Substitute(ast.NodeTransformer):
    def __init__(self, name: str, value: ast.expr) -> None:
        self._name, self._value, self.done = name, value, False

    def visit_Name(self, node: ast.Name) -> ast.AST:
        self.done |= node.id == self._name
        return self._value if node.id == self._name else node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        return node if isinstance(node, ast.stmt) else super().generic_visit(node)

    def into(self, statement: ast.stmt) -> bool:
        """Only the statement's own expressions are changed, and not the statements inside it."""
        super().generic_visit(statement)
        return self.done


def _kept(statement: ast.stmt, usage: _Usage) -> list[ast.stmt]:
    """What remains of a statement whose own blocks are already cleaned."""
    if isinstance(statement, _IDLE) or ((written := _written(statement)) and written[0].id in usage.unused):
        return []
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name))) if name in _LOGGING:
            return []
        case ast.Expr(value) if not _has_effect(value):
            return []
        case ast.Assign([ast.Name(name)], ast.Name(same)) if name == same:
            return []
        case ast.If(ast.Constant(value), body, orelse):
            return body if value else orelse
        case ast.While(ast.Constant(value), _, orelse) if not value:
            return orelse
        case ast.If(_, [], []) | ast.While(_, [], []) | ast.For(_, _, [], []) | ast.Try([]):
            return []
        case ast.If(test, [], orelse):
            statement.test, statement.body, statement.orelse = negated(test), orelse, []
    return [statement]


def _clean(block: list[ast.stmt], usage: _Usage) -> bool:
    """Gives whether anything was removed."""
    changed = False
    kept: list[ast.stmt] = []
    for statement in block:
        changed |= any([_clean(inner, usage) for inner in blocks(statement)])  # noqa: C419
        for each in _kept(statement, usage):
            while kept and isinstance(last := kept[-1], ast.Assign):
                name = getattr(last.targets[0], "id", "")
                if name not in usage.temporary or not _Substitute(name, last.value).into(each):
                    break
                each.lineno = min(each.lineno, kept.pop().lineno)
            kept.append(each)
        if kept and isinstance(kept[-1], _EXITS):
            break
    changed |= kept != block
    block[:] = kept
    return changed


def clean(function: Function) -> None:
    for _ in range(_ROUNDS):
        if not _clean(function.body, _Usage(function)):
            break


def names_of(definition: ast.stmt) -> list[str]:
    """The names that a statement of a module or a class defines, or adds to."""
    if isinstance(definition, Function | ast.ClassDef):
        return [definition.name]
    if isinstance(definition, ast.Assign | ast.AnnAssign):
        targets = definition.targets if isinstance(definition, ast.Assign) else [definition.target]
        return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [written[0].id] if (written := _written(definition)) else []


def reached(definitions: list[tuple[ast.stmt, str]], roots: Collection[str]) -> list[bool]:
    """Which definitions the names in `roots` lead to. Each comes with the name of its class, if it has one."""
    used, live = set(roots), [False] * len(definitions)
    names = [names_of(definition) for definition, _ in definitions]
    growing = True
    while growing:
        growing = False
        for index, (definition, owner) in enumerate(definitions):
            wanted = any(name in used or (owner and name.startswith("__")) for name in names[index])
            if wanted and not live[index] and (not owner or owner in used):
                live[index] = growing = True
                parts = header(definition) if isinstance(definition, ast.ClassDef) else [definition]
                for node in (node for part in parts for node in ast.walk(part)):
                    used.add(getattr(node, "id", "") or getattr(node, "attr", ""))
    return live
