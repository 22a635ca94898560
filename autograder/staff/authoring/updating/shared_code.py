"""The parts of a course's shared files that a week uses, so that `update` can tell whether its rules would change.

A part counts as used if the week's code, or another used part, has its name. So too much may count as used.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from autograder.files import decode
from autograder.staff.authoring.upstream import Files
from autograder.trusted.intake.unwritten import parsed


def _without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:]
    return tree


def _parts(data: bytes) -> Iterator[tuple[str, str]]:
    """The name that each top-level statement defines, and its code. A statement with no name always runs."""
    if not (tree := parsed(data)):
        yield "", decode(data, errors="replace")
        return
    for node in _without_docstrings(tree).body:
        match node:
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    name = (alias.asname or alias.name).partition(".")[0].strip("*")
                    yield name, f"{getattr(node, 'module', '')} {ast.unparse(alias)}"
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name, ast.unparse(node)
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                yield name, ast.unparse(node)
            case _:
                yield "", ast.unparse(node)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


class SharedCode:
    """One version of the shared files, by their paths in the course."""

    def __init__(self, files: Files) -> None:
        self._parts: dict[str, list[tuple[str, str]]] = {}
        for path, data in files.items():
            if path.endswith(".py"):
                self._parts[path] = list(_parts(data))
            elif not path.endswith(".md"):
                self._parts[path] = [("", repr(data.splitlines()))]

    def used_by(self, code: Files) -> dict[str, set[str]]:
        """The used parts of each file."""
        words = _words(" ".join(text for data in code.values() for _, text in _parts(data)))
        used: dict[str, set[str]] = {}
        while True:
            known = len(words)
            for path, parts in self._parts.items():
                if _names_of(path) <= words:
                    used[path] = {text for name, text in parts if not name or name in words}
                    if path.endswith(".py"):
                        words |= _words(" ".join(used[path]))
            if len(words) == known:
                return used


def _names_of(path: str) -> set[str]:
    """What code must name to use this file. Data may be found by listing a folder, so its own name is not needed."""
    file = PurePosixPath(path).relative_to("assignments")
    if file.suffix == ".py":
        return _words(" ".join(file.with_suffix("").parts)) - {"__init__"}
    return _words(" ".join(file.parent.parts[:3]) or file.stem)


def differing(first: dict[str, set[str]], second: dict[str, set[str]]) -> set[str]:
    return {path for path in {*first, *second} if first.get(path, set()) != second.get(path, set())}
