"""The operators and names that people often write in the place of each other."""

import ast

# For each operator, those that it may have been meant to be.
OPERATORS: dict[type, str] = {
    ast.Add: "-",
    ast.Sub: "+",
    ast.Mult: "+ /",
    ast.Div: "* //",
    ast.FloorDiv: "/ %",
    ast.Mod: "//",
    ast.BitAnd: "|",
    ast.BitOr: "&",
    ast.LShift: ">>",
    ast.RShift: "<<",
}
# Each comparison, and then those that it may have been meant to be.
COMPARISONS: dict[type, tuple[str, ...]] = {
    ast.Lt: ("<", "<=", ">"),
    ast.LtE: ("<=", "<", ">=", "=="),
    ast.Gt: (">", ">=", "<"),
    ast.GtE: (">=", ">", "<=", "=="),
    ast.Eq: ("==", "!=", ">=", "<="),
    ast.NotEq: ("!=", "==", ">", "<"),
    ast.In: ("in", "not in", "=="),
    ast.NotIn: ("not in", "in", "!="),
    ast.Is: ("is", "is not", "=="),
    ast.IsNot: ("is not", "is", "!="),
}
_CONFUSED = [
    group.split()
    for group in (
        "min max",
        "any all",
        "sorted list set",
        "sum len",
        "log log2 log10",
        "floor ceil round",
        "startswith endswith",
        "strip lstrip rstrip",
        "find rfind",
        "split rsplit splitlines",
        "partition rpartition",
        "lower upper casefold",
        "append extend",
        "add update",
        "keys values items",
        "match fullmatch search",
        "isalpha isalnum isdigit",
        "bisect_left bisect_right",
    )
]


def confused_with(name: str) -> list[str]:
    group = next((group for group in _CONFUSED if name in group), [])
    return [other for other in group if other != name]
