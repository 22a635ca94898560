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
    for part in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield part.body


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
        isinstance(part, ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr)
        or (isinstance(part, ast.Call) and not hasattr(builtins, getattr(part.func, "id", "")))
        for part in ast.walk(node)
    )


def _written(statement: ast.AST) -> tuple[ast.Name, bool] | None:
    """The one variable that a statement is there to change, and whether it changes the value in place."""
    match statement:
        case ast.Assign([target]) | ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute() as target)):
            base = _base(target)
            if isinstance(base, ast.Name):
                return base, base is not target
    return None


class _Usage:
    """How one function uses its variables."""

    def __init__(self, function: Function) -> None:
        loads = Counter[str]()
        stores = Counter[str]()
        changes_in_place = Counter[str]()  # each of these is also a load
        fresh_values = Counter[str]()  # the stores of a value that is made in that very statement
        outside = set()  # parameters and global variables
        for node in ast.walk(function):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                loads[node.id] += 1
            elif isinstance(node, ast.Name):
                stores[node.id] += 1
            elif isinstance(node, ast.arg):
                outside.add(node.arg)
            elif isinstance(node, ast.Global):
                outside.update(node.names)
            elif isinstance(node, ast.stmt) and (written := _written(node)):
                variable, is_in_place = written
                if is_in_place:
                    changes_in_place[variable.id] += 1
                elif isinstance(getattr(node, "value", None), _FRESH):
                    fresh_values[variable.id] += 1
        self.unused: set[str] = set()
        self.temporary: set[str] = set()
        for name in stores.keys() - outside:
            # A value that is changed in place may also be reached by another name, unless it was made here.
            may_be_shared = changes_in_place[name] and fresh_values[name] != stores[name]
            if loads[name] == changes_in_place[name] and not may_be_shared:
                self.unused.add(name)
            if loads[name] == stores[name] == 1:
                self.temporary.add(name)


class _Substitute(ast.NodeTransformer):
    def __init__(self, name: str, value: ast.expr) -> None:
        self._name = name
        self._value = value
        self._done = False

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id != self._name:
            return node
        self._done = True
        return self._value

    def generic_visit(self, node: ast.AST) -> ast.AST:
        return node if isinstance(node, ast.stmt) else super().generic_visit(node)

    def into(self, statement: ast.stmt) -> bool:
        """Gives whether the variable was there. Only the statement's expressions change, not the statements in it."""
        super().generic_visit(statement)
        return self._done


def _remains(statement: ast.stmt, usage: _Usage) -> list[ast.stmt]:
    """What remains of a statement whose own blocks are already cleaned."""
    written = _written(statement)
    if isinstance(statement, _IDLE) or (written and written[0].id in usage.unused):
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


def _append_inlined(block: list[ast.stmt], statement: ast.stmt, usage: _Usage) -> None:
    """Add the statement to the block. Assignments just before it that only pass it a value become part of it."""
    while block and isinstance(block[-1], ast.Assign):
        last = block[-1]
        name = getattr(last.targets[0], "id", "")
        if name not in usage.temporary or not _Substitute(name, last.value).into(statement):
            break
        block.pop()
        statement.lineno = min(statement.lineno, last.lineno)
    block.append(statement)


def _clean(block: list[ast.stmt], usage: _Usage) -> bool:
    """Gives whether anything was removed."""
    changed = False
    cleaned: list[ast.stmt] = []
    for statement in block:
        for inner in blocks(statement):
            changed |= _clean(inner, usage)
        for remaining in _remains(statement, usage):
            _append_inlined(cleaned, remaining, usage)
        if cleaned and isinstance(cleaned[-1], _EXITS):
            break
    changed |= cleaned != block
    block[:] = cleaned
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
        nodes = [node for target in targets for node in ast.walk(target)]
        return [node.id for node in nodes if isinstance(node, ast.Name)]
    written = _written(definition)
    return [written[0].id] if written else []


def reached(definitions: list[tuple[ast.stmt, str]], roots: Collection[str]) -> list[bool]:
    """Which definitions the names in `roots` lead to. Each comes with the name of its class, if it has one."""
    used = set(roots)
    live = [False] * len(definitions)
    names = [names_of(definition) for definition, _ in definitions]
    growing = True
    while growing:
        growing = False
        for index, (definition, owner) in enumerate(definitions):
            wanted = any(name in used or (owner and name.startswith("__")) for name in names[index])
            if wanted and not live[index] and (not owner or owner in used):
                live[index] = True
                growing = True
                parts = header(definition) if isinstance(definition, ast.ClassDef) else [definition]
                for part in parts:
                    used.update(
                        getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(part)
                    )
    return live
