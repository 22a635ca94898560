"""The definitions of a reference, and the names and attributes that they use."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from autograder.staff.authoring.markers import parsed, regions
from autograder.staff.authoring.syntax import Function, bound_names, span
from autograder.trusted.course import Exercise


@dataclass(eq=False)
class Definition:
    """A task has a solution inside it. A helper stands inside a solution. Unmarked code is in the stub as it is."""

    role: Literal["task", "helper", "unmarked"]
    path: str
    owner: ast.ClassDef | None
    name: str
    node: ast.stmt
    replacement: Function | None = None  # from supplied.py
    beginning: tuple[ast.stmt, ...] = ()  # from a constructor in supplied.py that ends in `...`

    @property
    def full_name(self) -> str:
        return f"{self.owner.name}.{self.name}" if self.owner else self.name

    @cached_property
    def uses(self) -> set[str]:
        """The names in the reference's code. A method also needs the bases of its class."""
        return names_in([self.node, *(self.owner.bases if self.owner else ())])

    @cached_property
    def uses_if_supplied(self) -> set[str]:
        if not self.replacement:
            return self.uses
        return names_in([self.replacement, *(self.owner.bases if self.owner else ())])

    def belongs_to(self, exercises: Iterable[Exercise]) -> bool:
        names = {self.full_name, self.owner.name} if self.owner else {self.name}
        return any(names & set(exercise.definitions) for exercise in exercises)


def definitions_in(path: str, text: str) -> Iterator[Definition]:
    solutions = list(regions(path, text))

    def among(body: list[ast.stmt], owner: ast.ClassDef | None) -> Iterator[Definition]:
        for node in body:
            start, end = span(node)
            if any(begin < start < last for begin, last in solutions):
                yield from (Definition("helper", path, owner, name, node) for name in bound_names(node))
            elif isinstance(node, ast.ClassDef):
                yield from among(node.body, node)
            elif isinstance(node, Function) and any(start < begin < end for begin, _ in solutions):
                yield Definition("task", path, owner, node.name, node)
            else:
                yield from (Definition("unmarked", path, owner, name, node) for name in bound_names(node))

    return among(parsed(path, text).body, None)


def names_in(code: Iterable[ast.AST]) -> set[str]:
    """The names of variables and of attributes. They are not told apart, so too much may count as used."""
    nodes = [node for tree in code for node in ast.walk(tree)]
    variables = {node.id for node in nodes if isinstance(node, ast.Name)}
    return variables | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def private_attributes(code: Iterable[ast.AST], context: type[ast.Load | ast.Store]) -> set[str]:
    """The private attributes of `self` that this code loads, or stores."""
    attributes = set()
    for node in (node for tree in code for node in ast.walk(tree)):
        match node:
            case ast.Attribute(ast.Name("self"), name) if name[0] == "_" and isinstance(node.ctx, context):
                attributes.add(name)
    return attributes
