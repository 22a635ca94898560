"""Compile a test file so that a failed `assert` keeps its values, and each top-level statement can fail alone."""

import ast
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from autograder.sandbox.worker.statements import names_bound, one_name_each
from autograder.testing.mismatch import ABSENT

# The rewritten code uses these names, which its loader defines. No name in a test can be the same.
GUARD = "@guard"
FAILED = "@failed"
WATCH = "@watch"


class FailedAssert(AssertionError):
    """A plain `assert`, with the values that it looked at. `callees` names the functions that its operands call.

    `attribute` is the left operand's text if that is an attribute, such as `client.calls`.
    """

    def __init__(
        self,
        operator: str,
        callees: tuple[str, ...],
        left: Any,
        right: Any = ABSENT,
        message: Any = None,
        attribute: str = "",
    ) -> None:
        arguments = [] if message is None else [message]
        super().__init__(*arguments)
        self.operator = operator
        self.callees = callees
        self.left = left
        self.right = right
        self.message = message
        self.attribute = attribute


def _callee_name(call: ast.Call) -> str:
    match call.func:
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return name
    return ""


class _Rewriter(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.Attribute:
        """An assignment such as `builtins.input = fake` is a patch too."""
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = ast.Call(ast.Name(WATCH, ast.Load()), [node.value, ast.Constant(node.attr)], [])
        return node

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        test = node.test
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            parts = [ast.copy_location(ast.Assert(value, node.msg), node) for value in test.values]
            return [statement for part in parts for statement in self.visit_Assert(part)]
        left, right = (ast.Name(name, ast.Load()) for name in ("@left", "@right"))
        check: ast.expr
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            operator = type(test.ops[0]).__name__
            check = ast.Compare(left, test.ops, [right])
            values = {left: test.left, right: test.comparators[0]}
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            operator = "Not"
            check = ast.UnaryOp(ast.Not(), left)
            values = {left: test.operand}
        else:
            operator = "True"
            check = left
            values = {left: test}
        keywords = [ast.keyword("message", node.msg)] if node.msg else []
        match values[left]:
            case ast.Attribute(ast.Name(owner), name):
                keywords.append(ast.keyword("attribute", ast.Constant(f"{owner}.{name}")))
        calls = [value for value in values.values() if isinstance(value, ast.Call)]
        callees = ast.Tuple([ast.Constant(_callee_name(call)) for call in calls], ast.Load())
        failure = ast.Call(ast.Name(FAILED, ast.Load()), [ast.Constant(operator), callees, *values], keywords)
        statements: list[ast.stmt] = [
            ast.Assign([ast.Name(variable.id, ast.Store())], value) for variable, value in values.items()
        ]
        statements.append(ast.If(check, [ast.Pass()], [ast.Raise(failure)]))
        return [ast.copy_location(statement, node) for statement in statements]


def _guarded(body: list[ast.stmt], prefix: str = "") -> list[ast.stmt]:
    """Each statement as `with guard(line, names) as replay: replay(); statement`."""
    result: list[ast.stmt] = []
    for whole in body:
        future = isinstance(whole, ast.ImportFrom) and whole.module == "__future__"
        if future or (isinstance(whole, ast.Expr) and isinstance(whole.value, ast.Constant)):
            result.append(whole)
            continue
        if isinstance(whole, ast.ClassDef):
            whole.body = _guarded(whole.body, f"{prefix}{whole.name}::")
        for statement in one_name_each(whole):
            names = tuple(prefix + name for name in names_bound(statement))
            arguments: list[ast.expr] = [ast.Constant(statement.lineno), ast.Constant(names)]  # type: ignore[arg-type]
            guard = ast.Call(ast.Name(GUARD, ast.Load()), arguments, [])
            replay = ast.Expr(ast.Call(ast.Attribute(guard, "replay", ast.Load()), [], []))
            result.append(ast.copy_location(ast.With([ast.withitem(guard)], [replay, statement]), statement))
    return result


@cache
def compiled(path: str) -> CodeType:
    tree = _Rewriter().visit(ast.parse(Path(path).read_bytes(), path))
    tree.body = _guarded(tree.body)
    code: CodeType = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    return code
