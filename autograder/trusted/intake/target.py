"""The package that a week asks for, and ways to compare code with its stub."""

import ast
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from autograder.files import read_package
from autograder.trusted.course import Week

from . import notebook
from .notebook_code import definitions
from .released import base_stubs, kept_stubs, solving_nothing
from .unwritten import Function, essence, functions_in, is_empty, is_print, parsed, statements, statements_in

_DEFINED = re.compile(r"^(?:async\s+)?(?:def|class)\s+([^\W_]\w*)", re.MULTILINE)
_ASSIGNED = re.compile(r"^(\w+) *[:=]", re.MULTILINE)
_IMPORT = re.compile(r"\bfrom +[\w.]+ +import *\([^()]*\)|\b(?:from +[\w.]+ +)?import .*")
# What a browser, an LMS, an editor or nbgitpuller adds to the name of a copy.
_COPY = r"( ?\(\d+\)|[-_ ]\d+|__\d{14}|-[0-9a-f-]{36}|[-_ ]+copy( ?\(?\d+\)?)?){0,3}"
_ENDING = rf"{_COPY}\.py{_COPY}(\.txt|\.py)?"


class OtherWeek(NamedTuple):
    name: str
    package: str
    names: set[str]  # those that it asks for


@dataclass(frozen=True)
class Target:
    """The package to look for in a student's files, with the week's stub."""

    package: str
    stub: dict[str, bytes]
    week: str = ""
    folder: Path | None = None  # the week's, beside those of the other weeks
    private: Path | None = None  # the week's folder of solutions

    @classmethod
    def of(cls, week: Week) -> "Target":
        stub = week.package_in(week.public)
        return cls(week.package, read_package(stub) if stub else {}, week.name, week.public, week.private)

    @cached_property
    def stubs(self) -> list[dict[str, bytes]]:
        """Today's stub, and then every earlier one that students may have."""
        if not self.private:
            return [self.stub]
        base = solving_nothing(base_stubs(self.private.parents[1], self.package), self.stub)
        return [self.stub, *kept_stubs(self.private), *base]

    @cached_property
    def _stub_statements(self) -> set[str]:
        """The statements of all stubs. If the stub has no gap to fill, any change to it is work, and this is empty."""
        if not any(self._is_open.values()):
            return set()
        return {essence(owner, node) for stub in self.stubs for owner, node in statements_in(stub)}

    def is_untouched(self, files: dict[str, bytes], *, is_notebook: bool = False) -> bool:
        """Whether the code has nothing but what some stub has, and functions with empty bodies."""
        files = self.used(files)
        if self._adds_nothing(files, only_definitions=is_notebook):
            return True
        if is_notebook and (defined := definitions_in(files)):
            return any(defined == definitions_in(stub) for stub in self.stubs)
        return any(same_code(files, stub) for stub in self.stubs)

    def used(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Without strays: a module that no stub has counts only if it is imported and has one of the stub's names."""
        expected = {f"{self.package}.py", f"{self.package}/__init__.py"}.union(*self.stubs)
        # The grader takes the course's copy of a supplied helper, so that is no work either.
        files = {path: data for path, data in files.items() if path in expected or path not in self.supplied}
        code = {path: data.decode() for path, data in files.items() if path.endswith(".py")}
        if not self.names or code.keys() <= expected:
            return dict(files)
        imported = {word for text in code.values() for word in _words(" ".join(_IMPORT.findall(text)))}
        stub = (data.decode() for path, data in self.stub.items() if path.endswith(".py"))
        asked = self.names.union(*map(_ASSIGNED.findall, stub))

        def is_stray(path: str) -> bool:
            module = posixpath.basename(path.removesuffix("/__init__.py").removesuffix(".py"))
            return module not in imported or not asked & _words(code[path])

        return {
            path: data
            for path, data in files.items()
            if path in expected or path not in code or not is_stray(path)
        }

    def fits(self, defined: set[str]) -> bool:
        """Whether code with these names is this week's work: another week may share a name or two."""
        return not self.names or 2 * len(defined & self.names) > min(len(defined), len(self.names))

    def solutions_in(self, files: Mapping[str, bytes]) -> set[str]:
        """The code of the functions that the stub leaves open, where it is more than a stub has."""
        return {
            essence(owner, node)
            for owner, node in statements_in(files)
            if isinstance(node, Function) and self._is_open.get(owner + node.name) and not is_empty(node)
        } - self._stub_statements

    @cached_property
    def _is_open(self) -> dict[str, bool]:
        return functions_in(self.stub)

    def is_stub_file(self, path: str, data: bytes) -> bool:
        same = (same_code({path: data}, {path: stub[path]}) for stub in self.stubs if path in stub)
        return any(same) or self._adds_nothing({path: data})

    def _adds_nothing(self, files: dict[str, bytes], *, only_definitions: bool = False) -> bool:
        if not self._stub_statements or not names_in(files):
            return False
        for path, data in files.items():
            if not path.endswith(".py"):
                continue
            tree = parsed(data)
            if not tree:
                return False
            for owner, node in statements(tree.body):
                if only_definitions and not owner and not isinstance(node, Function | ast.ClassDef):
                    continue
                if is_empty(node) or is_print(node) or self._is_plain_import(node):
                    continue
                if essence(owner, node) not in self._stub_statements:
                    return False
        return True

    def _is_plain_import(self, node: ast.stmt) -> bool:
        """An import is work only if it may take a name that the week asks for from outside the package."""
        if isinstance(node, ast.ImportFrom) and not node.level:
            return not {alias.asname or alias.name for alias in node.names} & {"*", *self.names}
        return isinstance(node, ast.Import | ast.ImportFrom)

    @cached_property
    def lab(self) -> list[dict[str, Any]]:
        """The cells of the week's lab, as students get them."""
        path = self.folder / "lab.ipynb" if self.folder else None
        return notebook.cells(path.name, path.read_bytes()) if path and path.is_file() else []

    @cached_property
    def questions(self) -> set[str]:
        return {name for cell in self.lab for name in notebook.ANSWER.findall(cell["source"])}

    @cached_property
    def supplied(self) -> set[str]:
        """The paths of the files that students get in the week's folder."""
        folder = self.folder
        return {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")} if folder else set()

    @cached_property
    def modules(self) -> set[str]:
        return {posixpath.basename(name) for name in self.stub if "/" in name and name.endswith(".py")}

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.stub)

    @cached_property
    def other_weeks(self) -> list[OtherWeek]:
        manifests = self.folder.parent.glob("*/assignment.yaml") if self.folder else ()
        return [_other_week(file) for file in sorted(manifests) if file.parent != self.folder]

    def other_week_at(self, path: str) -> OtherWeek | None:
        """The week whose folder or package the path names, unless it names this week's folder."""
        parts = {re.sub(r"\.(py|ipynb|zip)$", "", part) for part in path.lower().split("/")}
        if self.week.lower() in parts:
            return None
        parts.discard(self.package.lower())
        return next((week for week in self.other_weeks if {week.name.lower(), week.package} & parts), None)

    def tidy(self, name: str) -> str:
        """A Python file's name in lower case, without what a copy adds. Our `lab_1.py` keeps its number."""
        if ".py" not in name.lower():
            return ""
        for known in sorted({f"{self.package}.py", *self.modules}, key=len, reverse=True):
            if re.fullmatch(re.escape(known.removesuffix(".py")) + _ENDING, name, re.IGNORECASE):
                return known.lower()
        match = re.fullmatch(f"(.+?){_ENDING}", name, re.IGNORECASE)
        return f"{match[1].lower()}.py" if match else ""

    @cached_property
    def definitions(self) -> set[str]:
        return {code for stub in self.stubs for code in definitions_in(stub)}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _other_week(manifest: Path) -> OtherWeek:
    """Read loosely, because a fault in another week must not stop this one."""
    top = manifest.parent
    package = re.search(r"""(?m)^package: *["']?(\w+)""", manifest.read_text("utf-8", "replace"))
    names = set()
    for file in (*top.glob("*.py"), *top.glob("*/*.py")):
        if file.parent.name != "tests" and file.name != "lab.py":
            names.update(_DEFINED.findall(file.read_text("utf-8", "replace")))
    return OtherWeek(top.name, package[1].lower() if package else top.name, names)


def names_in(files: dict[str, bytes]) -> set[str]:
    sources = (data.decode() for path, data in files.items() if path.endswith(".py"))
    return {name for source in sources for name in _DEFINED.findall(source)}


def definitions_in(files: dict[str, bytes]) -> set[str]:
    sources = (data.decode() for path, data in files.items() if path.endswith(".py"))
    return {code for source in sources for _, code in definitions(source)}


def same_code(ours: dict[str, bytes], theirs: dict[str, bytes]) -> bool:
    """Whether they differ in comments and layout at most. Parsing is slow, so it stops at the first difference."""
    names = {name for name in ours if name.endswith(".py")}
    if names != {name for name in theirs if name.endswith(".py")}:
        return False
    # A finished file has lost the stub's `raise`, so it is the likeliest to differ.
    order = sorted(names, key=lambda name: (b"raise" not in theirs[name], len(ours[name])))
    return all(ours[name] == theirs[name] or _meaning(ours[name]) == _meaning(theirs[name]) for name in order)


@lru_cache(maxsize=16)
def _meaning(source: bytes) -> object:
    try:
        tree = parsed(source)
        return ast.dump(tree) if tree else source
    except RecursionError:
        return source
