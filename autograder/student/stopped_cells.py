"""What a lab does after a cell has stopped for lack of code, a library or another week."""

import ast
from contextlib import suppress
from typing import Any


def forget_unfinished(source: str, namespace: dict[str, Any]) -> None:
    """Remove the lists and dictionaries that the cell began to fill, so that no later cell takes them for results."""
    with suppress(SyntaxError):
        for statement in ast.parse(source).body:
            match statement:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    pairs = list(zip(targets, values, strict=False))
                case ast.Assign([target], value):
                    pairs = [(target, value)]
                case _:
                    continue
            for pair in pairs:
                match pair:
                    case ast.Name(name), ast.List([]) | ast.Dict([]):
                        namespace.pop(name, None)
