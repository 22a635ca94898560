"""The part of the framework that students get, with the files that install it and configure pytest."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version

from autograder import __version__
from autograder.files import read_tree, zipped
from autograder.staff.authoring import stubs
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.authoring.skipping import without_skipped_tests
from autograder.staff.authoring.verify.layout import layout_problems
from autograder.staff.authoring.verify.trials import stub_problems
from autograder.staff.grading.fingerprints import Fingerprints
from autograder.staff.grading.materials import framework_files
from autograder.staff.grading.pool import Pool, default_jobs
from autograder.staff.grading.reference import make_plan
from autograder.student.briefing import Briefing, briefing_path
from autograder.student.slips import digests_of_tests
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.intake.target import Target
from autograder.trusted.runner.plan import Plan
from autograder.trusted.runner.supplied import copies_path, course_copies

# Students get all of the framework but these. A lint contract keeps the rest from importing them.
_STAFF_FOLDERS = ("api", "staff")

_PROJECT = f"""\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "tokengrade-student"
version = "{__version__}"
requires-python = ">=3.11"
dependencies = [
    "charset-normalizer>=3.4,<4",
    "hypothesis=={version("hypothesis")}",
    "pydantic>=2.7",
    "pytest>=9.0,<10",
    "pyyaml>=6.0",
    "typer>=0.18",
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
    return {
        f"{STUDENT_KIT}/{path}": data
        for path, data in framework_files().items()
        if path.split("/")[1] not in _STAFF_FOLDERS
    }


def _briefing(pool: Pool, plan: Plan, *, sound: bool) -> Briefing:
    week = pool.week
    known = Fingerprints(week).known(partial(pool.run, plan), week.exercises if sound else ())
    return Briefing.of(week, plan, known, stubs.generate(week) or Target.of(week).stub)


def brief(week: Week) -> Briefing:
    """What `check` needs to know of the week."""
    with Pool(week, 1) as pool:
        plan, problems = make_plan(pool)
        return _briefing(pool, plan, sound=not problems)


def _examine(week: Week) -> tuple[Briefing, list[str]]:
    with Pool(week, 1) as pool:
        plan, problems = make_plan(pool)
        if not problems:
            problems = stub_problems(pool, plan)
        problems = [*layout_problems(week), *problems]
        return _briefing(pool, plan, sound=not problems), problems


def _released_tests(week: Week) -> dict[str, bytes]:
    return {
        path: tests
        for path, data in read_tree(week.public / "tests").items()
        if (tests := without_skipped_tests(week, path, data)) is not None
    }


def briefings(weeks: list[Week], schedule: CourseSchedule) -> tuple[dict[str, bytes], list[str]]:
    """The files that hold the weeks' briefings, and the problems that make any of the weeks unsound."""
    files, problems = {}, []
    with ThreadPoolExecutor(default_jobs()) as threads:
        for week, (briefing, week_problems) in zip(weeks, threads.map(_examine, weeks), strict=True):
            briefing.dues = schedule.dues(week)
            briefing.tests = digests_of_tests(_released_tests(week))
            files[briefing_path(week).as_posix()] = briefing.model_dump_json(indent=1).encode() + b"\n"
            if copies := course_copies(week):
                files[copies_path(week).as_posix()] = zipped(copies)
            problems += [f"{week.name}: {problem}" for problem in week_problems]
    return files, problems


def _project(weeks: list[str]) -> bytes:
    """Installing it also puts each week's folder on the path, so that any script can import a week's package."""
    folders = json.dumps([".", *(f"../{name}" for name in weeks)], ensure_ascii=False)
    return f"{_PROJECT}dev-mode-dirs = {folders}\n".encode()


def _pytest_settings(course: Course, weeks: list[str]) -> bytes:
    names = [f'"{name}"' if " " in name else name for name in weeks]
    tests = [f"{name}/tests" for name in names]
    return _PYTEST.format(
        examples=course.manifest.max_examples,
        tests=" ".join(tests),
        paths=" ".join([STUDENT_KIT, *names, *tests, "."]),
    ).encode()


def settings(course: Course, weeks: list[str]) -> dict[str, bytes]:
    """The files that name every released week."""
    return {f"{STUDENT_KIT}/pyproject.toml": _project(weeks), "pytest.ini": _pytest_settings(course, weeks)}


def tools(course: Course, weeks: list[str]) -> dict[str, bytes]:
    """What makes the course's files a working repository."""
    # A week's notebook holds this project file, and must not change when another week is released.
    return framework() | settings(course, weeks) | {f"{STUDENT_KIT}/pyproject.toml": _PROJECT.encode()}
