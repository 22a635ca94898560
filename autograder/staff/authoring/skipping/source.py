"""Find the definitions in a marked Python file and the names that they use, and edit its lines."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from autograder.staff.authoring.markers import parsed, regions
from autograder.trusted.course import Exercise

# The first line counted from 0, the line after the last, and what takes their place.
Edit = tuple[int, int, list[str]]


@dataclass(frozen=True, eq=False)
class Definition:
    path: str
    owner: ast.ClassDef | None
    name: str
    node: ast.stmt
    is_helper: bool  # it stands inside a solution, so no stub has it; otherwise a solution stands inside it

    @property
    def full_name(self) -> str:
        return f"{self.owner.name}.{self.name}" if self.owner else self.name

    def is_task_of(self, exercise: Exercise) -> bool:
        return bool({self.full_name, self.owner and self.owner.name} & set(exercise.definitions))


def span(node: ast.stmt) -> tuple[int, int]:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1, node.end_lineno or 0


def bound_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    targets = (
        node.targets
        if isinstance(node, ast.Assign)
        else [node.target]
        if isinstance(node, ast.AnnAssign)
        else []
    )
    return [each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)]


def definitions_in(path: str, text: str) -> Iterator[Definition]:
    marked = list(regions(path, text))

    def among(body: list[ast.stmt], owner: ast.ClassDef | None) -> Iterator[Definition]:
        for node in body:
            start, end = span(node)
            if any(begin < start < last for begin, last in marked):
                yield from (Definition(path, owner, name, node, True) for name in bound_names(node))
            elif isinstance(node, ast.ClassDef):
                yield from among(node.body, node)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and any(
                start < begin < end for begin, _ in marked
            ):
                yield Definition(path, owner, node.name, node, False)

    return among(parsed(path, text).body, None)


@lru_cache(256)
def used_names(node: ast.AST) -> frozenset[str]:
    return frozenset(getattr(each, "id", None) or getattr(each, "attr", "") for each in ast.walk(node))


def private_attributes(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    """The private attributes of `self` that this code loads, or stores."""
    return {
        each.attr
        for each in ast.walk(node)
        if isinstance(each, ast.Attribute)
        and isinstance(each.ctx, context)
        and each.attr.startswith("_")
        and getattr(each.value, "id", "") == "self"
    }


@lru_cache(256)
def imported_names(source: str, package: str) -> frozenset[str]:
    """What a test or a lab may take from the student's package: the names that it imports, and any attribute."""
    found: set[str] = set()
    for node in ast.walk(parsed("a test or lab.py", source)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == package:
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.Attribute) and not re.search(
            r"solution|reference|oracle", ast.unparse(node.value)
        ):
            found.add(node.attr)
    return frozenset(found)


def with_edits(text: str, edits: Iterable[Edit]) -> str:
    lines = text.split("\n")
    for start, end, new in sorted(edits, reverse=True):
        lines[start:end] = new
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines))


def import_of(node: ast.stmt, names: set[str]) -> list[str]:
    """The lines of a `from` import, for only these names."""
    if not isinstance(node, ast.ImportFrom):
        return []
    aliases = [alias for alias in node.names if (alias.asname or alias.name) in names]
    return [ast.unparse(ast.ImportFrom(node.module, aliases, node.level))] if aliases else []
