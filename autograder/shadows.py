"""Files of a student that have the name of a standard module or an installed library, and so hide it.

This module runs before any other, so it imports only what Python has loaded at its start.
"""

import os
import sys


def _modules_in(folder: str) -> dict[str, str]:
    """The name of each module or package, with its file or folder."""
    try:
        entries = sorted(os.listdir(folder))
    except OSError:
        return {}
    return {
        entry.removesuffix(".py"): entry
        for entry in entries
        if entry.endswith(".py") or os.path.isfile(os.path.join(folder, entry, "__init__.py"))
    }


def _is_students(folder: str) -> bool:
    """Whether this is the root of a students' repository, or a week's folder in one."""
    is_week = os.path.isfile(os.path.join(folder, "assignment.yaml"))
    root = os.path.dirname(os.path.abspath(folder)) if is_week else folder
    return os.path.isdir(os.path.join(root, ".tokengrade", "weeks"))


def _packages_of_week(folder: str) -> list[str]:
    try:
        with open(os.path.join(folder, "assignment.yaml"), encoding="utf-8", errors="replace") as manifest:
            return [line.split()[1].strip("\"'") for line in manifest if line.startswith("package: ")]
    except OSError:
        return []


def hiding_files(folder: str) -> list[str]:
    """The files in `folder` that hide a module. A week's package is not among them, since it should come first."""
    libraries = [path for path in sys.path if os.path.basename(path) in ("site-packages", "dist-packages")]

    def is_taken(name: str) -> bool:
        return name in sys.stdlib_module_names or any(
            os.path.isfile(os.path.join(path, file))
            for path in libraries
            for file in (f"{name}.py", f"{name}/__init__.py")
        )

    intended = ("autograder", "conftest", "tests", *_packages_of_week(folder))
    return [entry for name, entry in _modules_in(folder).items() if name not in intended and is_taken(name)]


def warning(path: str) -> str:
    name = path.rpartition("/")[2].removesuffix(".py")
    return (
        f"{path} has the name of the module `{name}`, which belongs to Python or to an installed library. "
        f"`import {name}` may then get your file, and other code breaks. Give the file another name."
    )


def put_libraries_first() -> list[str]:
    """`python -m` and pytest put the student's folders first on the path. One that hides a module goes last.

    Gives the files that hide one.
    """
    hiding = []
    for folder in list(sys.path):
        if not _is_students(folder or "."):
            continue
        if files := hiding_files(folder or "."):
            sys.path.remove(folder)
            sys.path.append(folder)
            hiding += [os.path.abspath(os.path.join(folder, file)) for file in files]
    return sorted(set(hiding))
