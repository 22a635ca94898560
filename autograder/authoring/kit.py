"""The part of the framework that goes into a students' repository, and the files that tie it in."""

from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from .. import __version__
from ..course import Week
from ..course.find import STUDENT_KIT
from ..grading.diagnosis import known_mistakes
from ..grading.pool import Pool, default_jobs
from ..grading.rehearsal import rehearse
from ..intake.target import Target
from ..student.briefing import Briefing, briefing_path
from . import stubs

# Students get every module of these folders but the ones named, and of `reports` only the ones named.
_ALL_BUT = {
    ".": ("dates",),
    "cli": ("author", "export", "instructor"),
    "course": (),
    "grading": ("batch", "cluster", "graders", "job", "materials", "pool", "rehearsal", "store"),
    "intake": (),
    "sandbox": ("confine", "forked", "guards", "readable", "seccomp", "server"),
    "student": (),
    "testing": (),
}
_REPORTS = ("__init__", "failures", "github", "junit", "terminal")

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
    "pydantic>=2.7",
    "pytest>=9.0,<10",
    "pyyaml>=6.0",
    "typer>=0.16",
]

[project.scripts]
autograder = "autograder.cli:main"

[tool.hatch.build.targets.wheel]
packages = ["autograder"]
"""

_PYTEST = """\
# Written by the course's release, and rewritten by the next one.
[pytest]
addopts = -p autograder.testing.plugin --import-mode=importlib --tb=short
max_examples = {examples}
testpaths = {tests}
pythonpath = {paths}
"""


def framework() -> dict[str, bytes]:
    package = Path(__file__).parents[1]
    files = [package / "reports" / f"{name}.py" for name in _REPORTS]
    for folder, left_out in _ALL_BUT.items():
        files += [
            f for f in (package / folder).iterdir() if f.suffix in (".py", ".ini") and f.stem not in left_out
        ]
    return {
        f"{STUDENT_KIT}/{file.relative_to(package.parent).as_posix()}": file.read_bytes() for file in files
    }


def brief(week: Week) -> tuple[Briefing, list[str]]:
    """The week's briefing for `check`, and what is wrong with the week."""
    with Pool(week, 1) as pool:
        rehearsal = rehearse(pool)
    stub = stubs.generate(week) or Target.of(week).stub
    return Briefing.of(week, rehearsal.plan, known_mistakes(week), stub), rehearsal.problems


def tools(weeks: list[Week]) -> dict[str, bytes]:
    """What makes the course's files a working repository."""
    names = [f'"{week.name}"' if " " in week.name else week.name for week in weeks]
    tests = [f"{name}/tests" for name in names]
    settings = _PYTEST.format(
        examples=weeks[0].max_examples,
        tests=" ".join(tests),
        paths=" ".join([STUDENT_KIT, *names, *tests, "."]),
    )
    return framework() | {
        f"{STUDENT_KIT}/pyproject.toml": _PROJECT.encode(),
        "pytest.ini": settings.encode(),
    }


def briefings(weeks: list[Week]) -> tuple[dict[str, bytes], list[str]]:
    """The files, and warnings."""
    files, warnings = {}, []
    with ThreadPoolExecutor(default_jobs()) as threads:
        for week, (briefing, problems) in zip(weeks, threads.map(brief, weeks), strict=True):
            files[briefing_path(week).as_posix()] = briefing.model_dump_json(indent=1).encode() + b"\n"
            warnings += [
                f"{week.name} is not sound, so run `autograder verify`: {problem}" for problem in problems[:1]
            ]
    return files, warnings
