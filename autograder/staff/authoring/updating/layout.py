"""Match the weeks of the installed course with those of a copy, which may have renamed or removed them."""

import re
from collections.abc import Mapping

from autograder.errors import InputError
from autograder.files import decode
from autograder.staff.authoring.generated import RECORD
from autograder.staff.authoring.handouts.rewriting import WeekNames, updated
from autograder.staff.authoring.upstream import Files
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import week_number
from autograder.trusted.intake.released import RELEASED


def packages_in(files: Files) -> dict[str, str]:
    """The package of each week in these files, by the week's folder."""
    packages = {}
    for path, data in files.items():
        if not (manifest := re.fullmatch(r"assignments/([^/]+)/assignment\.yaml", path)):
            continue
        if package := re.search(r"(?m)^package: *[\"']?(\w+)", decode(data)):
            packages[manifest[1]] = package[1]
    return packages


def week_folders(course: Course, base: Files, new: Files) -> dict[str, str]:
    """The folder of each package in this course. A new week keeps its name unless its number is taken."""
    packages = course.packages()
    if repeated := [
        package for package in packages_in(new).values() if list(packages.values()).count(package) > 1
    ]:
        raise InputError(
            f"Several weeks have the package {repeated[0]}, so it is not clear which one to update."
        )
    folders = {package: name for name, package in packages.items()}
    base_packages = set(packages_in(base).values())
    if not base_packages & folders.keys():
        raise InputError(f"{course.root} has no week of the installed course, so there is nothing to update.")
    for name, package in packages_in(new).items():
        if package not in folders and package not in base_packages:
            taken = [week_number(folder) or 0 for folder in folders.values()]
            free = week_number(name) not in taken
            folders[package] = name if free else re.sub(r"\d+", f"{max(taken) + 1:02}", name, count=1)
    return folders


def is_generated(path: str, folders: Mapping[str, str]) -> bool:
    top, week, inside = (*path.split("/", 2), "", "")[:3]
    packages = [package for package, home in folders.items() if home == week]
    if top == "solutions":
        return inside in (RECORD, "generated.journal", RELEASED)
    return top == "assignments" and any(
        inside.partition("/")[0] in ("lab.ipynb", package, f"{package}.py") for package in packages
    )


def in_course_layout(files: Files, folders: Mapping[str, str], weeks: Mapping[str, Week]) -> Files:
    """The files with this course's folders and numbers, so that a rename or new points are not seen as edits."""
    packages = packages_in(files)
    names = WeekNames(
        {home: package for package, home in folders.items()},
        {name: folders[package] for name, package in packages.items() if package in folders},
    )
    moved = {}
    for path, data in files.items():
        parts = path.split("/")
        if parts[0] in ("assignments", "solutions") and parts[1] in packages:
            if packages[parts[1]] not in folders:
                continue
            parts[1] = folders[packages[parts[1]]]
        if path.endswith((".md", "/lab.py")):
            data = updated(decode(data, errors="replace"), names, weeks.get(parts[1])).encode()
        moved["/".join(parts)] = data
    return moved
