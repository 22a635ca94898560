"""Each week's `work.html`, and what it loads: our scripts, the students' repository, and the lab."""

import ast
import json
import re
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from autograder.files import decode, digest, is_unicode, read_tree, zipped
from autograder.staff.authoring.handouts.directions import where_to_hand_in
from autograder.staff.authoring.release import kit
from autograder.staff.formats.markdown import rendered
from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import default_jobs
from autograder.student.briefing import briefing_path
from autograder.trusted.course import Course, Week
from autograder.trusted.runner.kinds import kinds_in
from autograder.trusted.runner.supplied import copies_path, course_copies

from .downloads import EDITOR, PARTS, PYODIDE, Downloads
from .week_links import HANDOUT, WORK
from .work_handout import for_work_page
from .work_lab import lab_cells

FOLDER = "_work"
_DIGEST_LENGTH = 12
_SOURCE = Path(__file__).with_name("work")
_ARTICLE = re.compile(r"<article\b[^>]*>(.*)</article>", re.DOTALL)
_ALWAYS_THERE = {"autograder", "hypothesis", "pytest", "pydantic", "yaml", *sys.stdlib_module_names}


def _repository(weeks: list[Week], student_files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What `check` needs of a students' repository."""
    files = dict(student_files) | kit.framework()
    with ThreadPoolExecutor(default_jobs()) as threads:
        for week, briefing in zip(weeks, threads.map(kit.brief, weeks), strict=True):
            files[briefing_path(week).as_posix()] = briefing.model_dump_json().encode()
            if copies := course_copies(week):
                files[copies_path(week).as_posix()] = zipped(copies)
    return files


def _imports(files: Mapping[str, bytes]) -> Iterator[str]:
    for data in (data for path, data in files.items() if path.endswith(".py")):
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(data)):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    yield node.module.partition(".")[0]


def _obstacle(week: Week, student_files: Mapping[str, bytes], libraries: set[str]) -> str:
    """Why the week cannot be checked in a browser. It is empty if it can."""
    public = {path: data for path, data in student_files.items() if path.startswith(f"{week.name}/")}
    code = public | reference_files(week)
    course_modules = {
        PurePosixPath(part).stem for path in (*student_files, *code) for part in path.split("/")
    }
    if lacking := sorted(set(_imports(code)) - course_modules - libraries - _ALWAYS_THERE):
        return f"This week cannot be checked in a browser, which lacks {', '.join(lacking)}."
    tests = b"".join(data for path, data in public.items() if path.startswith(f"{week.name}/tests/"))
    if "coroutines" in kinds_in(decode(tests, errors="replace")) or "threading" in set(_imports(code)):
        return "This week cannot be checked in a browser, because it uses threads or coroutines."
    return ""


def _stubs(week: Week, student_files: Mapping[str, bytes]) -> dict[str, str]:
    package_paths = (f"{week.name}/{week.package}/", f"{week.name}/{week.package}.py")
    return {
        path.removeprefix(f"{week.name}/"): decode(data)
        for path, data in student_files.items()
        if path.startswith(package_paths) and is_unicode(data)
    }


def _page_data(
    week: Week, student_files: Mapping[str, bytes], runtime: Downloads, libraries: set[str], archive: str
) -> dict[str, Any]:
    """What the page's scripts need to know. Their paths start from the week's folder."""
    return {
        "package": week.package,
        "stubs": _stubs(week, student_files),
        "exercises": [
            {"id": exercise.id, "hints": exercise.hints, "names": exercise.definitions}
            for exercise in week.exercises
        ],
        "editor": f"../{EDITOR}",
        "pyodide": f"../{PYODIDE}",
        "wheels": [f"../{path}" for path in runtime.wheels(libraries)],
        "course": f"../{archive}",
        "hasPython": not runtime.lacks(),
    }


def work_pages(
    course: Course,
    weeks: list[Week],
    student_files: Mapping[str, bytes],
    site: Mapping[str, bytes],
    runtime: Downloads,
) -> tuple[dict[str, bytes], list[str]]:
    """The files, and warnings. `student_files` is what students get, and `site` has the handouts.

    WeekNames hold a digest, so that no browser mixes what it has cached with a site that was built again.
    """
    assets = read_tree(_SOURCE)
    template = Environment(autoescape=True).from_string(assets.pop("page.html").decode())
    scripts = f"{FOLDER}/{digest(assets)[:_DIGEST_LENGTH]}"
    repository = _repository(weeks, student_files)
    archive = f"{FOLDER}/course-{digest(repository)[:_DIGEST_LENGTH]}.zip"
    files = {f"{scripts}/{name}": data for name, data in assets.items()} | {archive: zipped(repository)}
    libraries = {part.module for part in PARTS if part.module and part.path(part.files[0]) in runtime.files}
    warnings = []
    for week in weeks:
        if runtime.lacks():
            obstacle = "This site was built without Python, so this page cannot run or download your code."
        elif obstacle := _obstacle(week, student_files, libraries):
            warnings.append(f"{week.name}: {obstacle}")
        data = _page_data(week, student_files, runtime, libraries, archive) | {
            "canCheck": not obstacle,
            "lab": None,
        }
        if notebook := student_files.get(f"{week.name}/lab.ipynb"):
            lab = {
                f"{week.name}/lab.json": json.dumps(lab_cells(week, notebook, student_files, site)).encode()
            }
            files |= lab
            data["lab"] = f"lab.json?{digest(lab)[:_DIGEST_LENGTH]}"
        handout = _ARTICLE.search(site[f"{week.name}/{HANDOUT}.html"].decode())
        assert handout
        files[f"{week.name}/{WORK}"] = template.render(
            course=course.manifest.title,
            week=week,
            data=data,
            assets=f"../{scripts}",
            handout=Markup(for_work_page(handout[1], week, can_check=not obstacle)),
            hand_in=rendered(where_to_hand_in(course.manifest)),
            obstacle=obstacle,
            absent=sorted(set(week.allowed_imports) - libraries - _ALWAYS_THERE - {week.package}),
            python=".".join(map(str, week.python or sys.version_info[:2])),
        ).encode()
    return files, warnings
