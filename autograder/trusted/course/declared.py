"""Which files belong to a week.

A week's manifest, handout, lab, stubs and public tests are declared by their names. Any other file is declared when one
of those or the reference's code imports it or gives its name, or when `files` in a manifest matches it.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from autograder.files import read_package, read_tree

from .models import Week

Files = dict[str, bytes]
_STAFF_NAMES = ("answers.md", "mistakes.yaml", "grading.yaml", "lab_claims.py")
_PAGES = ("assignment.yaml", "README.md", "lab.py", "lab.ipynb")
_IMPORT = re.compile(r"\b(?:from +(\w+)[\w.]* +import|import +(\w[\w., ]*))")


def imported_names(text: str) -> set[str]:
    """The top-level modules that `text` seems to import. It may hold other words too."""
    return {name for match in _IMPORT.findall(text) for name in re.findall(r"(?<![\w.])\w+", " ".join(match))}


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(
        fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern.rstrip('/')}/*") for pattern in patterns
    )


def _is_named(path: str, text: str, imported: set[str]) -> bool:
    """Whether `text` imports the file's package, or gives the path of the file or of a whole folder that holds it."""
    *folders, name = PurePosixPath(path).parts
    if path.partition("/")[0].removesuffix(".py") in imported:
        return True
    patterns = []
    # Every folder may have a README, so that name alone says nothing.
    if "." in name and path != "README.md":
        patterns.append(rf"(?<![\w-]){re.escape(path)}(?![\w-])")
    # The name of a folder, or of a file with no ending, could be any word. It counts only where it is used as a path.
    if folders or "." not in name:
        top = re.escape(folders[0] if folders else name)
        patterns.append(rf"""(/ *|(Path|join\w*|with_name|open)\(.*)["'/]{top}["']""")
        patterns.append(rf"(?<![\w-]){top}/(?!\w)")
    return any(re.search(pattern, text) for pattern in patterns)


def _reached(candidates: Mapping[str, bytes], declared: Mapping[str, bytes]) -> Files:
    """The candidates that the declared files name, directly or through other candidates."""
    reached: Files = {}
    while declared:
        sources = (data for path, data in declared.items() if path.endswith((".py", ".md", ".ipynb")))
        text = b"\n".join(sources).decode("utf-8", "replace")
        imported = imported_names(text)
        declared = {
            path: data
            for path, data in candidates.items()
            if path not in reached and _is_named(path, text, imported)
        }
        reached |= declared
    return reached


def declared(present: Files, patterns: Iterable[str], standard: Iterable[str], users: Files) -> Files:
    """The files of `present` that match `patterns` or `standard`, and those that such files or `users` refer to."""
    ordinary = {path: data for path, data in present.items() if path.rpartition("/")[2] not in _STAFF_NAMES}
    matching = {path: data for path, data in ordinary.items() if _matches(path, standard)}
    matching |= {path: data for path, data in present.items() if _matches(path, patterns)}
    return matching | _reached(ordinary, matching | users)


def _needs(node: ast.AST) -> Iterator[str]:
    """The imports, calls and strings of some code, without its comments, docstrings and `__main__` block."""
    match node:
        case ast.Expr(ast.Constant()) | ast.If(ast.Compare(ast.Name("__name__"))):
            return
        case ast.Import() | ast.ImportFrom() | ast.Call() | ast.BinOp() | ast.Constant(str()):
            yield ast.unparse(node)
        case _:
            for inner in ast.iter_child_nodes(node):
                yield from _needs(inner)


def _needs_of_reference(week: Week) -> Files:
    """What the reference opens or imports, a student's solution needs too."""
    package = week.package_in(week.private)
    if not package:
        return {}
    needs = {}
    for path, data in read_package(package).items():
        with suppress(SyntaxError, ValueError):
            needs[f"reference/{path}"] = "\n".join(_needs(ast.parse(data))).encode()
    return needs


def week_files(week: Week, users: Files) -> Files:
    standard = (*_PAGES, "tests", week.package, f"{week.package}.py")
    present = read_tree(week.public)
    files = declared(present, week.files, standard, users)
    if files.keys() == present.keys():
        return files
    return declared(present, week.files, standard, users | _needs_of_reference(week))


def handout_pictures(week: Week) -> set[str]:
    """The files that only the handout shows. No test needs them."""
    present = read_tree(week.public)
    handout = present.pop("README.md", b"").decode("utf-8", "replace")
    shown = set(re.findall(r"!\[[^\]]*\]\(([^)\s]+)\)", handout))
    if not shown:
        return set()
    return shown - declared(present, week.files, ("tests", week.package, f"{week.package}.py"), {}).keys()


def data_files(week: Week) -> Files:
    """What students have beside their own code, and may open or import."""
    not_data = {*_PAGES, f"{week.package}.py", f"{week.package}.ipynb", *handout_pictures(week)}
    files = {}
    for path, data in week_files(week, {}).items():
        is_code = path.endswith(".py") and path.startswith(("tests/", f"{week.package}/"))
        if path not in not_data and not is_code:
            files[path] = data
    return files
