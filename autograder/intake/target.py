"""The package that a week asks for, and ways to compare code with its stub."""

import ast
import posixpath
import re
import warnings
from dataclasses import dataclass
from functools import cached_property

from ..course import Week
from . import notebook
from .submission import read_package

_DEFINED = re.compile(r"^(?:async\s+)?(?:def|class)\s+([^\W_]\w*)", re.MULTILINE)


@dataclass(frozen=True)
class Target:
    """What is being looked for."""

    package: str
    stub: dict[str, bytes]
    week: str = ""

    @classmethod
    def of(cls, week: Week) -> "Target":
        stub = week.package_in(week.public)
        return cls(week.package, read_package(stub) if stub else {}, week.name)

    @cached_property
    def modules(self) -> set[str]:
        return {posixpath.basename(name) for name in self.stub if "/" in name and name.endswith(".py")}

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.stub)

    @cached_property
    def definitions(self) -> set[str]:
        return definitions_in(self.stub)

    @cached_property
    def untouched(self) -> dict[str, object]:
        return meaning_of(self.stub)


def names_in(files: dict[str, bytes]) -> set[str]:
    return {
        name
        for path, data in files.items()
        if path.endswith(".py")
        for name in _DEFINED.findall(data.decode())
    }


def definitions_in(files: dict[str, bytes]) -> set[str]:
    sources = (data.decode() for path, data in files.items() if path.endswith(".py"))
    return {code for source in sources for _, code in notebook.definitions(source)}


def meaning_of(files: dict[str, bytes]) -> dict[str, object]:
    """What is left of code without its comments and layout."""

    def tree(data: bytes) -> object:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.dump(ast.parse(data.decode()))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return data

    return {name: tree(data) for name, data in files.items() if name.endswith(".py")}
