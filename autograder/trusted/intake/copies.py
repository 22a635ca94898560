"""Find a student's work in files that are not graded, such as `runs_old.py` or `runs.py.bak`."""

import posixpath
from collections.abc import Iterator, Mapping

from autograder.files import decode

from .candidates import MAX_FILES, is_test
from .target import Target, names_in
from .tree import MAX_CODE_MB, Tree, Unreadable


def _may_be_code(path: str, tree: Tree, target: Target) -> bool:
    folder, name = posixpath.split(path.lower())
    is_in_package = posixpath.join(posixpath.dirname(path), "__init__.py") in tree
    if folder and is_in_package and target.package.lower() not in folder:
        return False  # it is a module of another package
    if is_test(name) or "/build/lib/" in f"/{path}" or name.endswith(".ipynb"):
        return False
    has_our_name = f"{name.partition('.')[0]}.py" in {f"{target.package}.py", *target.modules}
    return (".py" in name or has_our_name) and not target.other_week_at(path)


def ungraded_copies(tree: Tree, graded: Mapping[str, bytes], target: Target) -> Iterator[str]:
    """The files that solve some of the week's exercises with code that `graded` does not use."""
    used = {path: data for path, data in target.used(graded).items() if path.endswith(".py")}
    paths = [path for path in sorted(tree) if tree[path].size <= MAX_CODE_MB * 2**20]
    for path in [path for path in paths if _may_be_code(path, tree, target)][:MAX_FILES]:
        try:
            data = decode(tree[path].read(), errors="replace").encode("utf-8", "replace")
        except (Unreadable, OSError):  # a stray file must not stop a grade
            continue
        copy = {"copy.py": data}
        if data in used.values() or not target.fits(names_in(copy)):
            continue
        solutions = target.solutions_in(copy)
        if solutions and solutions - target.solutions_in(used):
            yield path
