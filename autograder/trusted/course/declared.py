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
_IMPORT = re.compile(r"\b(?:from +(\w+)[\w.]* +import|import +(\w[\w., ]*))")


def imported_names(text: str) -> set[str]:
    """The top-level modules that `text` seems to import. It may hold other words too."""
    return {name for match in _IMPORT.findall(text) for name in re.findall(r"(?<![\w.])\w+", " ".join(match))}


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path, each) or fnmatchcase(path, f"{each.rstrip('/')}/*") for each in patterns)


def _is_named(path: str, text: str, imported: set[str]) -> bool:
    """Whether `text` imports the file's package, or gives the path of the file or of a whole folder that holds it."""
    *folders, name = PurePosixPath(path).parts
    # Every folder may have a README, so that name alone says nothing.
    patterns = [rf"(?<![\w-]){re.escape(path)}(?![\w-])"] if "." in name and path != "README.md" else []
    for part in map(re.escape, folders[:1] or ([] if "." in name else [name])):
        patterns += [
            rf"""(/ *|(Path|join\w*|with_name|open)\(.*)["'/]{part}["']""",
            rf"(?<![\w-]){part}/(?!\w)",
        ]
    return path.partition("/")[0].removesuffix(".py") in imported or any(re.search(p, text) for p in patterns)


def _reached(candidates: Mapping[str, bytes], declared: Mapping[str, bytes]) -> Files:
    """The candidates that the declared files name, directly or through other candidates."""
    found: Files = {}
    while declared:
        sources = (data for path, data in declared.items() if path.endswith((".py", ".md", ".ipynb")))
        text = b"\n".join(sources).decode("utf-8", "replace")
        imported = imported_names(text)
        declared = {
            path: data
            for path, data in candidates.items()
            if path not in found and _is_named(path, text, imported)
        }
        found |= declared
    return found


def declared(present: Files, patterns: Iterable[str], usual: Iterable[str], users: Files) -> Files:
    """The files of `present` that match `patterns` or `usual`, and those that such files or `users` refer to."""
    ordinary = {path: data for path, data in present.items() if path.rpartition("/")[2] not in _STAFF_NAMES}
    found = {path: data for path, data in ordinary.items() if _matches(path, usual)}
    found |= {path: data for path, data in present.items() if _matches(path, patterns)}
    return found | _reached(ordinary, found | users)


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
    if not (package := week.package_in(week.private)):
        return {}
    found = {}
    for path, data in read_package(package).items():
        with suppress(SyntaxError, ValueError):
            found[f"reference/{path}"] = "\n".join(_needs(ast.parse(data))).encode()
    return found


def week_files(week: Week, users: Files) -> Files:
    usual = (
        "assignment.yaml",
        "README.md",
        "lab.py",
        "lab.ipynb",
        "tests",
        week.package,
        f"{week.package}.py",
    )
    present = read_tree(week.public)
    found = declared(present, week.files, usual, users)
    if found.keys() == present.keys():
        return found
    return declared(present, week.files, usual, users | _needs_of_reference(week))


def handout_pictures(week: Week) -> set[str]:
    """The files that only the handout shows. No test needs them."""
    present = read_tree(week.public)
    shown = set(
        re.findall(r"!\[[^\]]*\]\(([^)\s]+)\)", present.pop("README.md", b"").decode("utf-8", "replace"))
    )
    return (
        shown
        and shown - declared(present, week.files, ("tests", week.package, f"{week.package}.py"), {}).keys()
    )


def data_files(week: Week) -> Files:
    """What students have beside their own code, and may open or import."""
    pictures = handout_pictures(week)
    return {
        path: data
        for path, data in week_files(week, {}).items()
        if path
        not in (
            "assignment.yaml",
            "README.md",
            "lab.py",
            "lab.ipynb",
            f"{week.package}.py",
            f"{week.package}.ipynb",
        )
        and path not in pictures
        and not (path.endswith(".py") and path.startswith(("tests/", f"{week.package}/")))
    }
