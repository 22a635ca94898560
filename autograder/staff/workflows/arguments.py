"""The kinds of argument that several workflows take: paths, names, the course, and a progress callback."""

import getpass
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from autograder.errors import InputError
from autograder.trusted.course import Course, find_course

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike] | None
Progress = Callable[[str, int, int], None]  # takes the week, how many steps are done, and how many there are


def silent(week: str, done: int, total: int) -> None:
    """The default `Progress`."""


def optional_path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def path_list(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths or ()))


def name_list(names: str | Iterable[str]) -> list[str]:
    """A caller may give one name in place of a list."""
    return [names] if isinstance(names, str) else list(names)


def open_course(course: PathLike | None) -> Course:
    return find_course(optional_path(course))


def as_given(path: Path) -> Path:
    """A path as people would type it: from the current folder, if it lies there."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def user() -> str:
    """Who runs the command, for the record."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return ""


def existing(path: PathLike) -> Path:
    if not Path(path).exists():
        raise InputError(f"{path} does not exist.")
    return Path(path).resolve()
