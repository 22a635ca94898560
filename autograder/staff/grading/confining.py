"""Confine the process that holds the tests.

It acts on what the student's code asks for and returns, and a test may open a path that the code gave it. So it gets
no network. Of the files it gets only Python, the system's programs, the course's weeks, and what the tests read for the
reference.
"""

import os
import site
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.staff.confinement import guards
from autograder.trusted.course import Week

_SYSTEM = """/usr /bin /sbin /lib /lib64 /nix/store /proc /sys /dev/urandom /dev/random /dev/zero
/etc/ld.so.cache /etc/localtime /etc/passwd /etc/group /etc/nsswitch.conf"""


def _without(place: Path, course: Path) -> Iterator[Path]:
    """The place, or if the course lies inside it, all of it but the course."""
    if not course.is_relative_to(place):
        yield place
    elif place != course:
        for entry in place.iterdir():
            if not entry.is_symlink():
                yield from _without(entry, course)


class Confinement:
    def __init__(self, week: Week, chosen: frozenset[str], home: Path) -> None:
        self._chosen = sorted(chosen)
        self._home = home
        self._course = week.public.parents[1].resolve()
        python = [sys.prefix, sys.base_prefix, *site.getsitepackages(), *filter(None, sys.path)]
        general = {Path(place).resolve() for place in (*_SYSTEM.split(), *python) if os.path.exists(place)}
        folders = [Path(__file__).parents[2], week.public, week.public.parent]
        if week.private:
            folders += [week.private, week.private.parent]
        places = {
            *(part for place in general for part in _without(place, self._course)),
            *map(Path.resolve, folders),
        }
        self._readable = {place for place in places if not places.intersection(place.parents)}
        storage = Path(os.environ.get("HYPOTHESIS_STORAGE_DIRECTORY", home))
        storage.mkdir(exist_ok=True)
        self._writable = [str(home), str(storage), os.devnull, "/dev/shm"]

    def allow(self, reads: Iterable[str]) -> bool:
        """Add the files that a run on the reference has tried to read. Gives whether any was not allowed before."""
        before = len(self._readable)
        for kind, _, name in (read.partition(":") for read in reads):
            if kind in ("file", "package"):
                path = Path(os.path.realpath(self._course / name))
                is_library = kind == "package" and not self._course.is_relative_to(path)
                if (is_library or os.path.isfile(path)) and self._readable.isdisjoint((path, *path.parents)):
                    self._readable.add(path)
        return "landlock" in self._chosen and len(self._readable) > before

    def confine(self) -> None:
        """This cannot be undone."""
        os.environ["TMPDIR"] = str(self._home)  # for a program that a test starts
        guards.confine_tests(self._chosen, [*map(str, self._readable)], self._writable)
