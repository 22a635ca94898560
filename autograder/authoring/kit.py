"""The part of the framework that goes into a students' repository, and the files that tie it in."""

from importlib.metadata import version
from pathlib import Path

from .. import __version__
from ..course import Week
from ..course.find import STUDENT_KIT
from ..intake.submission import read_tree

_PARTS = ("__init__.py", "errors.py", "testing/", "sandbox/")
_CONFINEMENT = ("confine", "forked", "guards", "seccomp", "server")

_PROJECT = f"""\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "tokengrade-student"
version = "{__version__}"
requires-python = ">=3.11"
dependencies = [
    "hypothesis=={version("hypothesis")}",
    "pytest>=9.0,<10",
]

[tool.hatch.build.targets.wheel]
packages = ["autograder"]
"""

_PYTEST = """\
# Written by the course's release, and rewritten by the next one.
[pytest]
addopts = -p autograder.testing.plugin --import-mode=importlib --tb=short
testpaths = {tests}
pythonpath = {paths}
"""


def framework() -> dict[str, bytes]:
    package = Path(__file__).parents[1]
    files: dict[str, bytes] = {}
    for part in _PARTS:
        path = package / part
        files |= (
            read_tree(path, package.parent) if path.is_dir() else {f"autograder/{part}": path.read_bytes()}
        )
    return {
        f"{STUDENT_KIT}/{path}": data for path, data in files.items() if Path(path).stem not in _CONFINEMENT
    }


def complete(files: dict[str, bytes], weeks: list[Week]) -> dict[str, bytes]:
    """`files` with all that makes them a working repository."""
    names = [f'"{week.name}"' if " " in week.name else week.name for week in weeks]
    tests = [f"{name}/tests" for name in names]
    settings = _PYTEST.format(tests=" ".join(tests), paths=" ".join([STUDENT_KIT, *names, *tests, "."]))
    return (
        files
        | framework()
        | {f"{STUDENT_KIT}/pyproject.toml": _PROJECT.encode(), "pytest.ini": settings.encode()}
    )
