"""The data and the helper modules that a week supplies. The tests and the code always get the course's copy."""

import contextlib
import os
import sys
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from autograder.files import same_text, write_files
from autograder.trusted.course import Week
from autograder.trusted.course.declared import data_files
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.host.session import Session

_BYTES_PER_FILE = 2**15  # allowed for each file, in addition to its content


def copies_path(week: Week) -> Path:
    """Where a students' repository has the course's copies, for `check`."""
    return Path(STUDENT_KIT, "weeks", f"{week.name}.zip")


@cache
def week_data(week: Week) -> dict[str, bytes]:
    files = data_files(week)
    copies = week.public.parent / copies_path(week)
    if week.private or not copies.is_file():
        return files
    with zipfile.ZipFile(copies) as archive:
        in_package = {path: data for path, data in files.items() if _is_students(week, path)}
        return in_package | {path: archive.read(path) for path in archive.namelist()}


def course_copies(week: Week) -> dict[str, bytes]:
    return {path: data for path, data in data_files(week).items() if not _is_students(week, path)}


def supplied_modules(week: Week) -> frozenset[str]:
    """The top-level names under which the week's helpers are imported."""
    paths = (path for path in week_data(week) if path.endswith(".py"))
    return frozenset(path.partition("/")[0].removesuffix(".py") for path in paths)


def _is_students(week: Week, path: str) -> bool:
    """A file inside the package is part of the work, even if the course supplied it."""
    return path.startswith(f"{week.package}/")


def changed_by_student(week: Week, folder: Path) -> list[str]:
    return [
        path
        for path, data in week_data(week).items()
        if not _is_students(week, path)
        and (folder / path).is_file()
        and not same_text((folder / path).read_bytes(), data)
    ]


def provide(week: Week, folder: Path) -> int:
    """Put the supplied files there. Gives their size."""
    files = week_data(week)
    for path, data in files.items():
        if not (_is_students(week, path) and (folder / path).exists()):
            with contextlib.suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                write_files({path: data}, folder)
    return sum(len(data) + _BYTES_PER_FILE for data in files.values())


class _Restorer:
    """A test that opens a supplied file by its plain name gets the scratch folder's copy, which the code can change.

    So the course's content is put back before the test reads it, unless the file also changed under the reference.
    """

    def __init__(self) -> None:
        self._files: dict[str, tuple[str, bytes]] = {}  # by the full path
        self._session: Session | None = None
        self._is_installed = False

    @contextlib.contextmanager
    def guarding(self, week: Week, session: Session, source: str) -> Iterator[None]:
        scratch = session.launcher.scratch
        self._session = session
        self._files = {}
        for path, data in week_data(week).items():
            if path.partition("/")[0] in source and not path.endswith(".py"):
                for folder in (scratch, scratch / week.name):
                    self._files[str(folder / path)] = (path, data)
        if self._files and not self._is_installed:
            self._is_installed = True
            sys.addaudithook(self._audit)
        try:
            yield
        finally:
            self._files = {}

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open":
            return
        path, _, flags = arguments
        if flags & (os.O_WRONLY | os.O_RDWR) or not (type(path) is str or isinstance(path, Path)):
            return
        full_path = os.path.abspath(path)
        # The entry is taken out for a moment, because restoring the file opens it too.
        if known := self._files.pop(full_path, None):
            try:
                self._restore(Path(full_path), *known)
            finally:
                self._files[full_path] = known

    def _restore(self, file: Path, name: str, data: bytes) -> None:
        assert self._session
        changing = self._session.reference.changed_files
        if name in changing or (file.is_file() and file.read_bytes() == data):
            return
        if self._session.is_reference:
            changing.append(name)
        else:
            write_files({file.name: data}, file.parent)


restorer = _Restorer()
