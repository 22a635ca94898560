"""Small changes of one line, for the question of what the code would return then."""

import ast
import copy
import re
from collections.abc import Iterator

_OTHER: dict[type, type] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_OPPOSITE = {"min": "max", "max": "min", "any": "all", "all": "any"}
_TIDYING = {"lower", "upper", "casefold", "strip", "lstrip", "rstrip"}  # methods whose call can be left out
# A repetition or a word boundary that a regular expression can do without.
_IN_A_PATTERN = re.compile(r"(?<=[\])}a-zA-Z])[+*?](?![+?])|\\b")
_MOST_OF_ONE_PATTERN = 4  # changes
_SMALL_NUMBER = 3  # only a number below this is changed, as in a mistake by one
LONGEST = 50  # characters of an expression that is changed


def other_expression(node: ast.expr) -> ast.expr | None:
    """The node with a small change, or None if there is none to make.

    The result has the same children as the node, and can take its place without brackets.
    """
    other = copy.copy(node)
    if isinstance(other, ast.Compare) and len(other.ops) == 1 and type(other.ops[0]) in _OTHER:
        other.ops = [_OTHER[type(other.ops[0])]()]
    elif isinstance(other, ast.BinOp | ast.BoolOp) and type(other.op) in _OTHER:
        other.op = _OTHER[type(other.op)]()
    elif isinstance(other, ast.Constant) and type(other.value) is int and other.value < _SMALL_NUMBER:
        other.value += 1
    elif isinstance(other, ast.Name) and other.id in _OPPOSITE:
        other.id = _OPPOSITE[other.id]
    elif isinstance(other, ast.Call) and isinstance(other.func, ast.Attribute) and not other.args:
        is_simple = isinstance(other.func.value, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
        return other.func.value if other.func.attr in _TIDYING and is_simple else None
    else:
        return None
    return other


def other_patterns(source: str) -> Iterator[str]:
    """The source of a raw string, each time without one operator of a regular expression."""
    if source[:1] in ("r", "R"):
        for match in list(_IN_A_PATTERN.finditer(source))[:_MOST_OF_ONE_PATTERN]:
            yield source[: match.start()] + source[match.end() :]
