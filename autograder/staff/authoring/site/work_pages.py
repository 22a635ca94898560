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
from .work_lab import lab_cells

FOLDER = "_work"
_SOURCE = Path(__file__).with_name("work")
_ARTICLE = re.compile(r"<article\b[^>]*>(.*)</article>", re.DOTALL)
_ALWAYS_THERE = {"autograder", "hypothesis", "pytest", "pydantic", "yaml", *sys.stdlib_module_names}


def _repository(weeks: list[Week], given: Mapping[str, bytes]) -> dict[str, bytes]:
    """What `check` needs of a students' repository."""
    files = dict(given) | kit.framework()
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


def _obstacle(week: Week, given: Mapping[str, bytes], libraries: set[str]) -> str:
    """Why the week cannot be checked in a browser. It is empty if it can."""
    public = {path: data for path, data in given.items() if path.startswith(f"{week.name}/")}
    code = public | reference_files(week)
    own = {PurePosixPath(part).stem for path in (*given, *code) for part in path.split("/")}
    if lacking := sorted(set(_imports(code)) - own - libraries - _ALWAYS_THERE):
        return f"This week cannot be checked in a browser, which lacks {', '.join(lacking)}."
    tests = b"".join(data for path, data in public.items() if path.startswith(f"{week.name}/tests/"))
    if "coroutines" in kinds_in(decode(tests, errors="replace")) or "threading" in set(_imports(code)):
        return "This week cannot be checked in a browser, because it uses threads or coroutines."
    return ""


def _stubs(week: Week, given: Mapping[str, bytes]) -> dict[str, str]:
    own = (f"{week.name}/{week.package}/", f"{week.name}/{week.package}.py")
    return {
        path.removeprefix(f"{week.name}/"): decode(data)
        for path, data in given.items()
        if path.startswith(own) and is_unicode(data)
    }


def work_pages(
    course: Course, weeks: list[Week], given: Mapping[str, bytes], site: Mapping[str, bytes], found: Downloads
) -> tuple[dict[str, bytes], list[str]]:
    """The files, and warnings. `given` is what students get, and `site` has the handouts.

    WeekNames hold a digest, so that no browser mixes what it has cached with a site that was built again.
    """
    assets = read_tree(_SOURCE)
    template = Environment(autoescape=True).from_string(assets.pop("page.html").decode())
    scripts, repository = f"{FOLDER}/{digest(assets)[:12]}", _repository(weeks, given)
    archive = f"{FOLDER}/course-{digest(repository)[:12]}.zip"
    files = {f"{scripts}/{name}": data for name, data in assets.items()} | {archive: zipped(repository)}
    libraries = {part.module for part in PARTS if part.module and part.path(part.files[0]) in found.files}
    warnings = []
    for week in weeks:
        if found.lacks():
            obstacle = "This site was built without Python, so this page cannot run or download your code."
        elif obstacle := _obstacle(week, given, libraries):
            warnings.append(f"{week.name}: {obstacle}")
        data: dict[str, Any] = {
            "package": week.package,
            "stubs": _stubs(week, given),
            "exercises": [
                {"id": each.id, "hints": each.hints, "names": each.definitions} for each in week.exercises
            ],
            "editor": f"../{EDITOR}",
            "pyodide": f"../{PYODIDE}",
            "wheels": [f"../{path}" for path in found.wheels(libraries)],
            "course": f"../{archive}",
            "hasPython": not found.lacks(),
            "canCheck": not obstacle,
            "lab": None,
        }
        if notebook := given.get(f"{week.name}/lab.ipynb"):
            lab = {f"{week.name}/lab.json": json.dumps(lab_cells(week, notebook, given, site)).encode()}
            files |= lab
            data["lab"] = f"lab.json?{digest(lab)[:12]}"
        handout = _ARTICLE.search(site[f"{week.name}/{HANDOUT}.html"].decode())
        assert handout
        files[f"{week.name}/{WORK}"] = template.render(
            course=course.manifest.title,
            week=week,
            data=data,
            assets=f"../{scripts}",
            handout=Markup(handout[1]),
            hand_in=rendered(where_to_hand_in(course.manifest)),
            obstacle=obstacle,
            absent=sorted(set(week.allowed_imports) - libraries - _ALWAYS_THERE - {week.package}),
            python=".".join(map(str, week.python or sys.version_info[:2])),
        ).encode()
    return files, warnings
