"""Which files of a course go to students: those that the course declares, and no others."""

import re
import sys
from collections.abc import Collection

import yaml

from autograder.display import number
from autograder.files import read_package, read_tree
from autograder.staff.authoring import upstream
from autograder.staff.authoring.handouts import directions, rewriting, written_points
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.authoring.skipping import without_skipped, without_skipped_tests
from autograder.staff.authoring.texts import plain_markdown, utf8_text
from autograder.staff.grading.materials import reference_files, shared_paths
from autograder.trusted.course import Course, Week, bundled_root
from autograder.trusted.course.declared import Files, declared, week_files
from autograder.trusted.course.find import STUDENT_KIT, week_number

from .requirements import with_libraries


def _private_code(week: Week) -> Files:
    """The staff's code. A file that only this code names belongs to the course, but is not released."""
    files = read_tree(week.private) if week.private else {}
    return {path: data for path, data in files.items() if path.endswith(".py")}


def _shared(course: Course) -> Files:
    """The files that all weeks share. A folder that is also in `solutions` is a draft of a week, and is left out."""
    assert course.private
    paths = (path for path in shared_paths(course.public) if not (course.private / path.name).is_dir())
    return {name: data for path in paths for name, data in read_package(path).items()}


def _in_folder(week: Week, files: Files) -> Files:
    return {f"{week.name}/{path}": data for path, data in files.items()}


def _week(week: Week) -> Files:
    """The week's files, without what belongs to skipped exercises."""
    files = {}
    for path, data in week_files(week, {}).items():
        if path == "README.md" and b"<!-- exercise" in data:
            still_to_write = set()
            if week.skipped:
                still_to_write = without_skipped(week, reference_files(week)).still_to_write
            files[path] = rewriting.for_students(
                utf8_text(week.public / path, data), week, still_to_write
            ).encode()
        elif not path.startswith("tests/"):
            files[path] = data
        elif (tests := without_skipped_tests(week, path.removeprefix("tests/"), data)) is not None:
            files[path] = tests
    return files


def _under_policy(files: Files, points: float) -> Files:
    """A week's files, in which the written questions are worth `points`."""
    changed = {}
    if written_points.MARK.encode() in files.get("README.md", b""):
        changed["README.md"] = written_points.in_handout(files["README.md"].decode(), points).encode()
    lab = files.get("lab.ipynb", b"").decode()
    if not written_points.counts_in_full(lab, points):
        changed["lab.ipynb"] = written_points.without_points(lab).encode()
    return files | changed


def _template(course: Course, weeks: list[Week]) -> Files:
    template = course.root / "student_template"
    files = read_tree(template if template.is_dir() else bundled_root() / "student_template", dotted=True)
    rows = [
        f"| {number(week_number(week.name))} | [{plain_markdown(week.title)}]({week.name}/README.md) "
        f"| {number(week.max_score)} |"
        for week in weeks
    ]
    values = {
        b"title": course.manifest.title,
        b"weeks": "\n".join(["| Week | Handout | Points |", "|--:|---|--:|", *rows]),
        b"first_week": next((week.name for week in weeks), "WEEK"),
        b"repository": directions.where_to_get(course.manifest),
        b"clone_address": directions.clone_address(course.manifest),
        b"hand_in": directions.where_to_hand_in(course.manifest),
    }
    placeholder = re.compile(rb"\{\{ (%b) \}\}" % b"|".join(values))
    return {
        path: placeholder.sub(lambda match: values[match[1]].encode(), data) if path.endswith(".md") else data
        for path, data in files.items()
        if not path.startswith(".git/")
    }


def course_files(course: Course, weeks: list[Week], others: Collection[Week] = ()) -> Files:
    """What students get of the course itself. `others` are further weeks that they already have."""
    files = _template(
        course, sorted([*weeks, *others], key=lambda week: (week_number(week.name) or 0, week.name))
    )
    files |= with_libraries(files, [*weeks, *others])
    schedule = CourseSchedule(course)
    for week in weeks:
        files |= _in_folder(week, _under_policy(_week(week), schedule.written_points(week)))
    files |= declared(_shared(course), course.manifest.files, (), files)
    for week in weeks:
        files.pop(f"{week.name}/lab.py", None)
    settings = course.manifest.model_dump(
        mode="json", exclude={"files", "solution_markers", "repository", "hand_in"}
    )
    settings["python"] = settings["python"] or "{}.{}".format(*sys.version_info)
    files[f"{STUDENT_KIT}/course.yaml"] = yaml.safe_dump(
        settings, allow_unicode=True, sort_keys=False
    ).encode()
    return files


def undeclared(course: Course, weeks: list[Week]) -> list[str]:
    """What lies in `assignments`, or in the folder of one of these weeks, and that no part of the course uses.

    Shared files that `init` wrote are not reported when their weeks are removed. They are just not released.
    """
    users = _template(course, weeks)  # the files whose text may name a shared file
    strays = []
    for week in course.weeks():
        private = _private_code(week)
        declared_files = week_files(week, private)
        users |= _in_folder(
            week, declared_files | {f"private/{path}": data for path, data in private.items()}
        )
        if week in weeks:
            strays += [f"{week.name}/{path}" for path in read_tree(week.public) if path not in declared_files]
    used = declared(_shared(course), course.manifest.files, (), users)
    unused_names = _shared(course).keys() - used.keys()
    installed = upstream.installed() | upstream.base_of(course.root) if unused_names else {}
    for path in shared_paths(course.public):
        names = read_package(path)
        unused = [name for name in names if name not in used and f"assignments/{name}" not in installed]
        if unused and len(unused) == len(names) and path.is_dir():
            strays.append(f"{path.name}/")
        else:
            strays += unused
    return [f"assignments/{path}" for path in strays]
