"""What a run of the tests has read, and whether it is still the same.

Each read is `KIND:NAME`. A path starts from the course if it lies inside it, so that the course can move.

| Kind | What counts |
|---|---|
| `file` | Its content |
| `folder` | The names in it |
| `entry` | Whether it exists, its size, and where it leads if it is a link |
| `package` | All the code of a library that has no version |
| `library` | The installed version of a distribution |

`watching` also gives `import`, with the name of a module, which `with_libraries` turns into `library`.
"""

import hashlib
import os
import site
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from autograder.errors import InputError
from autograder.files import digest, read_package
from autograder.trusted.course import Week
from autograder.trusted.results.result import Reads

from .libraries import distributions_of, installed_version

LIBRARY_FOLDERS = tuple(
    os.path.join(folder, "") for folder in (*site.getsitepackages(), site.getusersitepackages())
)
_GRADERS_OWN = {"pytest", "_pytest", "hypothesis", "autograder"}  # a result's `versions` has these
_OF_THE_MACHINE = ("/etc/", "/usr/", "/System/", "/Library/", os.path.expanduser("~/."))


def with_libraries(noted: Iterable[str]) -> set[str]:
    """The reads, with the version of a library in place of its files."""
    reads = set()
    modules: dict[str, set[str]] = {}
    for read in noted:
        kind, _, name = read.partition(":")
        if kind == "import":
            modules.setdefault(name, set())
        elif folder := next(filter(name.startswith, LIBRARY_FOLDERS), None):
            top = name.removeprefix(folder).partition("/")[0].partition(".")[0]
            modules.setdefault(top, set()).add(read)
        else:
            reads.add(read)
    for module in modules.keys() - _GRADERS_OWN - {""}:
        if distributions := distributions_of(module):
            reads |= {f"library:{name}" for name in distributions}
        else:
            # A module that is not installed yet will most likely come under its own name.
            reads |= {f"library:{module}", *modules[module]}
    return reads


def library_versions(reads: Iterable[str]) -> dict[str, str]:
    names = (read.removeprefix("library:") for read in reads if read.startswith("library:"))
    return {name: version for name in names if (version := installed_version(name))}


def _state(kind: str, path: Path) -> str | None:
    """None if there is nothing to read."""
    try:
        if kind == "folder":
            return repr(sorted(set(os.listdir(path)) - {"__pycache__"}))
        if kind == "package":
            return digest(read_package(path))
        if kind == "file" and path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
        link = os.readlink(path) if path.is_symlink() else ""
        return f"{link} {'folder' if path.is_dir() else path.stat().st_size}"
    except (OSError, ValueError):
        return None


class CurrentInputs:
    """What the tests of a week would read now. Each thing is looked at once."""

    def __init__(self, week: Week) -> None:
        self._root = week.public.parents[1]
        self._states: dict[tuple[str, Path], list[str]] = {}
        self._taken: dict[frozenset[str], Reads] = {}

    def take(self, noted: Iterable[str]) -> Reads:
        """Look at these now, so that an edit while a class is being graded counts as a change."""
        key = frozenset(noted)
        if key not in self._taken:
            reads = Reads(course=self._root, names=tuple(sorted(with_libraries(key))))
            self.digest(reads)
            self._taken[key] = reads
        return self._taken[key]

    def digest(self, reads: Reads) -> str:
        return digest({read: ascii(self._now(read, reads.course)).encode() for read in reads.names})[:16]

    def unchanged(self, known: Mapping[str, Reads]) -> dict[str, Reads]:
        """Of reads by the digests that they had."""
        return {key: reads for key, reads in known.items() if self.digest(reads) == key}

    def _now(self, read: str, course: Path) -> list[str]:
        if (read, course) not in self._states:
            kind, _, name = read.partition(":")
            if kind == "library":
                states = {installed_version(name)}
            else:
                states = {_state(kind, path) for path in self._places(name, course)}
            self._states[read, course] = sorted(filter(None, states))
        return self._states[read, course]

    def _places(self, name: str, course: Path) -> Iterator[Path]:
        """A file outside the course may have stayed behind when the course moved, or may have moved with it."""
        yield self._root / name
        if os.path.isabs(name) and course != self._root:
            yield Path(os.path.normpath(self._root / os.path.relpath(name, course)))


def files_read(week: Week, reads: Iterable[str]) -> dict[str, bytes]:
    """The course's files that another machine needs for these reads."""
    root = week.public.parents[1]
    files = {}
    for read in sorted(reads):
        kind, _, name = read.partition(":")
        path = root / name
        if kind in ("library", "package") or name.startswith((*_OF_THE_MACHINE, *LIBRARY_FOLDERS)):
            continue
        entries = sorted(path.iterdir()) if kind == "folder" and path.is_dir() else [path]
        for file in entries:
            inside = os.path.relpath(file, root)
            if not file.is_file():
                continue
            if inside.startswith(f"..{os.sep}"):
                raise InputError(
                    f"The tests of {week.name} read {os.path.normpath(file)}, which lies outside the course, so "
                    "another machine would not have it. Move it into the course, for example to solutions/data."
                )
            files[inside] = file.read_bytes()
    return files
