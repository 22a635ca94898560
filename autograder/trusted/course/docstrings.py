"""The docstrings of a package that hold examples for `doctest`."""

import ast
from collections.abc import Iterator, Mapping

_Holder = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def _docstrings(node: _Holder, name: str) -> Iterator[tuple[str, str]]:
    yield name, ast.get_docstring(node, clean=False) or ""
    if isinstance(node, ast.Module | ast.ClassDef):
        for inner in node.body:
            if isinstance(inner, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                yield from _docstrings(inner, f"{name}.{inner.name}".lstrip("."))


def _all_in(files: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    for path, data in files.items():
        if path.endswith(".py"):
            module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            try:
                tree = ast.parse(data)
            except (SyntaxError, ValueError):
                continue  # the run on the reference reports it
            yield from ((f"{module}:{name}", text) for name, text in _docstrings(tree, ""))


def examples_in(stub: Mapping[str, bytes], reference: Mapping[str, bytes]) -> dict[str, str]:
    """Each by `module:name`. A helper that only the reference has is left out, since students need not write it."""
    in_stub = list(_all_in(stub))
    asked_for = {place for place, _ in in_stub}
    in_reference = [(place, text) for place, text in _all_in(reference) if not stub or place in asked_for]
    return {place: text for place, text in (*in_stub, *in_reference) if ">>>" in text}
