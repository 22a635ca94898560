"""The layout check: find files whose place or name would make the wrong tests or the wrong code run."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from autograder.files import read_package, read_tree
from autograder.trusted.course import Week

TO_DO = "TODO(author):"
CONFLICT = "<<<<<<< yours"


def _imports(file: Path) -> Iterator[tuple[int, str]]:
    """Each absolute import's line and top-level name."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return  # reported when the file is run
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.lineno, node.module.partition(".")[0]


def _repeated_tests(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return
    for body in (tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))):
        names = [
            node.name for node in body if isinstance(node, ast.FunctionDef) and node.name.startswith("test")
        ]
        yield from sorted({name for name in names if names.count(name) > 1})


def _unfinished(week: Week, root: Path) -> Iterator[str]:
    """The places that `add` left to fill in, and the conflicts that `update` marked."""
    for folder in filter(None, (week.private, week.public)):
        for path, data in read_tree(folder, root).items():
            for number, line in enumerate(
                data.splitlines() if path.endswith((".py", ".md", ".yaml")) else (), 1
            ):
                if line.startswith(CONFLICT.encode()):
                    yield f"{path}, line {number}: settle the conflict that `update` has marked"
                elif TO_DO.encode() in line and not path.startswith(
                    f"assignments/{week.name}/{week.package}"
                ):
                    task = line.partition(TO_DO.encode())[2].decode(errors="replace").strip(' "')
                    yield f"{path}, line {number}: still to do: {task}"


def layout_problems(week: Week) -> Iterator[str]:
    root = week.public.parents[1]
    yield from _unfinished(week, root)
    folders = week.test_folders()
    helpers = {
        hidden: {
            file.stem for file in folder.glob("*.py") if not file.name.startswith(("test_", "conftest", "__"))
        }
        for hidden, folder in folders.items()
    }
    if week.package in sys.stdlib_module_names:
        yield f"the package {week.package} has the name of a module of the standard library; rename it"
    for name in sorted(helpers.get(False, set()) & helpers.get(True, set())):
        yield f"both tests folders have a {name}.py, and hidden tests would import the public one; rename one"
    for file in week.conftests_above():
        yield f"{file.relative_to(root).as_posix()} is not read wherever tests run; move it into a tests folder"
    for hidden, folder in folders.items():
        for file in sorted(folder.rglob("*.py")):
            where = file.relative_to(root).as_posix()
            if file.name == "__init__.py":
                yield f"{where} must be removed: pytest would mix up public and hidden tests, or import the solution"
            yield from (
                f"{where} defines {name} twice, so the first never runs" for name in _repeated_tests(file)
            )
            if hidden:
                continue
            for line, name in _imports(file):
                if name in helpers.get(True, set()) - helpers[False]:
                    yield f"{where}, line {line}: imports {name}, which students do not have"
    reference = week.package_in(week.private)
    sources = read_package(reference).values() if reference else ()
    for exercise in {each.id: each for later in week.exercises for each in week.foundations(later)}.values():
        for name in exercise.functions or [exercise.id]:
            if not any(re.search(rb"(?m)^def %s\(" % re.escape(name.encode()), data) for data in sources):
                yield f"the reference has no function {name}; name the functions of {exercise.id} under `functions`"
    if not reference:
        return
    for file in sorted(reference.rglob("*.py")):
        for line, name in _imports(file):
            if name == week.package:
                where = file.relative_to(root).as_posix()
                yield f"{where}, line {line}: use a relative import; in hidden tests `{name}` is the student's code"
