"""What the API's functions have in common."""

import getpass
import os
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from autograder.errors import InputError
from autograder.trusted.course import Course, find_course

P = ParamSpec("P")
R = TypeVar("R")
PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike] | None
Progress = Callable[[str, int, int], None]  # takes the week, how many steps are done, and how many there are


def silent(week: str, done: int, total: int) -> None:
    """The default `Progress`."""


def optional_path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def path_list(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths or ()))


def open_course(course: PathLike | None) -> Course:
    return find_course(optional_path(course))


def own_errors(function: Callable[P, R]) -> Callable[P, R]:
    """Report a file that cannot be read or written as an InputError."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(f"{error.filename or 'Stopped'}: {error.strerror or error}") from error

    return call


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
