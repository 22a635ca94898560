"""The folder of the students' repository, and what it has already."""

import os
from collections.abc import Collection
from pathlib import Path

from autograder.errors import InputError
from autograder.trusted.course import Course, Week, find_course
from autograder.trusted.course.find import STUDENT_KIT, in_order
from autograder.writing import Writer

_NOT_PUBLISHED = (".git", "__pycache__", ".hypothesis", ".pytest_cache")


def open_folder(course: Course, folder: Path) -> Writer:
    folder = folder.resolve()
    if course.root.is_relative_to(folder):
        raise InputError(f"{folder} holds the course with its solutions. Release to a folder of its own.")
    parts = (course.public, course.private, course.root / "student_template")
    if any(folder.is_relative_to(part) for part in parts if part):
        raise InputError(f"{folder} is part of the course. Release to a folder of its own.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Release to a folder.")
    if (folder / "solutions").is_dir() and (folder / "assignments").is_dir():
        raise InputError(f"{folder} holds a course with its solutions. Release to a folder of its own.")
    return Writer(folder, "release")


def released_weeks(writer: Writer) -> list[str]:
    parts = (path.partition("/") for path in writer.recorded())
    return in_order(week for week, _, rest in parts if rest == "assignment.yaml")


def as_released(folder: Path, names: Collection[str]) -> list[Week]:
    """These weeks as students have them."""
    present = [name for name in names if (folder / name / "assignment.yaml").is_file()]
    return [find_course(folder, for_student=True).week(name) for name in present]


def belongs_to(path: str, week: str) -> bool:
    return path.startswith(f"{week}/") or path in (
        f"notebooks/{week}.ipynb",
        f"{STUDENT_KIT}/weeks/{week}.json",
    )


def is_edited_by_students(path: str, week: Week) -> bool:
    """Whether students edit this file, so that changing it could conflict with their work."""
    inside = path.removeprefix(f"{week.name}/").partition("/")[0]
    return belongs_to(path, week.name) and (
        path.endswith(".ipynb") or inside in (week.package, f"{week.package}.py")
    )


def files_on_disk(folder: Path) -> list[str]:
    paths = []
    for top, folders, names in os.walk(folder):
        ignored = (
            name for name in folders if name in _NOT_PUBLISHED or Path(top, name, "pyvenv.cfg").exists()
        )
        folders[:] = sorted(set(folders) - set(ignored))
        paths += [
            Path(top, name).relative_to(folder).as_posix() for name in names if Path(top, name).is_file()
        ]
    return sorted(paths)
