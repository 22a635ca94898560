"""Rewrite a tree so that different spellings of the same code become one. The result is compared, and never run."""

import ast
from collections.abc import Collection

_MIRRORED: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_OPPOSITE: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Eq: ast.NotEq, ast.In: ast.NotIn, ast.Is: ast.IsNot}
_OPPOSITE |= {negative: positive for positive, negative in _OPPOSITE.items()}
_NEGATIVE = (ast.NotEq, ast.NotIn, ast.IsNot, ast.LtE)
_EMPTY = {"list": "[]", "dict": "{}", "tuple": "()", "str": "''"}


def negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            return inner
        case ast.Compare(left, [op], [right]) if type(op) in _OPPOSITE:
            new: ast.expr = ast.Compare(left, [_OPPOSITE[type(op)]()], [right])
        case ast.Compare(left, [ast.Lt() | ast.LtE() as op], [right]):
            new = ast.Compare(right, [ast.LtE() if isinstance(op, ast.Lt) else ast.Lt()], [left])
        case ast.BoolOp(kind, values):
            new = ast.BoolOp(ast.And() if isinstance(kind, ast.Or) else ast.Or(), list(map(negated, values)))
        case _:
            new = ast.UnaryOp(ast.Not(), test)
    return ast.copy_location(new, test)


def _is_negative(test: ast.expr) -> bool:
    """Of a test and its negation, this holds for exactly one."""
    match test:
        case ast.UnaryOp(ast.Not()) | ast.BoolOp(ast.Or()):
            return True
        case ast.Compare(_, [op]):
            return isinstance(op, _NEGATIVE)
    return False


class Respell(ast.NodeTransformer):
    """For one file. `defined` holds the top-level names of the whole submission."""

    def __init__(self, tree: ast.Module, defined: Collection[str]) -> None:
        self._defined = defined
        self._modules: set[str] = set()
        self._imported: dict[str, str] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                self._modules |= {alias.asname or alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                self._imported |= {alias.asname or alias.name: alias.name for alias in node.names}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        node.id = self._imported.get(node.id, node.id)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        if owner in self._modules or (owner in self._imported and node.attr in self._defined):
            return ast.copy_location(ast.Name(node.attr, node.ctx), node)
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | list[ast.stmt]:
        if node.value:
            return self.visit_Assign(ast.copy_location(ast.Assign([node.target], node.value), node))
        return []

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        match node.targets, node.value:
            case [ast.Name() | ast.Attribute() | ast.Subscript() as target], ast.BinOp(left, op, right) if (
                ast.unparse(target) == ast.unparse(left)
            ):
                return ast.copy_location(ast.AugAssign(target, op, right), node)
            case [ast.Tuple(targets)], ast.Tuple(values) if len(targets) == len(values):
                pairs = zip(targets, values, strict=True)
                return [ast.copy_location(ast.Assign([name], value), node) for name, value in pairs]
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        """The words of an error are as easy to change as a comment."""
        if isinstance(node.exc, ast.Call):
            node.exc = node.exc.func
        node.cause = None
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name), [], []) if name in _EMPTY:
                return ast.copy_location(ast.parse(_EMPTY[name], mode="eval").body, node)
            case ast.Call(ast.Name("range"), [ast.Constant(0), _]):
                del node.args[0]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) == 1 and (mirrored := _MIRRORED.get(type(node.ops[0]))):
            node.left, node.ops, node.comparators = node.comparators[0], [mirrored()], [node.left]
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return negated(node.operand) if isinstance(node.op, ast.Not) else node

    def visit_If(self, node: ast.If) -> ast.AST:
        self.generic_visit(node)
        if node.orelse and _is_negative(node.test):
            node.test, node.body, node.orelse = negated(node.test), node.orelse, node.body
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        if _is_negative(node.test):
            node.test, node.body, node.orelse = negated(node.test), node.orelse, node.body
        return node
