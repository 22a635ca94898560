"""Take what cannot be read out of a student's files, so that one stray file does not stop a grade."""

import posixpath
import re
from collections.abc import Iterable

from autograder.trusted.results.notes import Note, NoteKind, note

from .archives import is_archive
from .candidates import LOOSE
from .target import Target
from .tree import LONGEST_NAME, MAX_CODE_MB, SUBMODULES, Refused, Tree, Unreadable

_MOST_LISTED = 5  # paths in the notes
_LONGEST_PATH = 100  # characters, in a note
_MOST_SUBMODULES = 20


def short_list(names: list[str]) -> str:
    listed = ", ".join(names[:_MOST_LISTED])
    return f"{listed}, ..." if len(names) > _MOST_LISTED else listed


def left_out_note(paths: Iterable[str]) -> Note:
    return note(NoteKind.LEFT_OUT, paths=short_list([path[:_LONGEST_PATH] for path in paths]))


def may_hold_work(path: str, target: Target) -> bool:
    name = re.split(r"[/\\]", path)[-1]
    is_code = bool(target.tidy(name[-LONGEST_NAME:])) or name.lower().endswith(".ipynb")
    return is_code or is_archive(name) or name in (target.package, target.week)


class Strays:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._refused: dict[str, Refused] = {}
        self._submodules: list[str] = []

    def taken_from(self, tree: Tree) -> Tree:
        """Gives the files that remain."""
        rest = {}
        for path, file in tree.items():
            if isinstance(file, Refused):
                self._refused[path] = file
            elif posixpath.basename(path) != SUBMODULES:
                rest[path] = file
            elif file.size <= MAX_CODE_MB * 2**20:
                names = re.findall(r"(?m)^[ \t]*path *= *(.+)", file.read().decode(errors="replace"))
                folders = (
                    posixpath.join(posixpath.dirname(path), name.strip()) for name in names[:_MOST_SUBMODULES]
                )
                self._submodules += [
                    folder
                    for folder in folders
                    if not self._target.other_week_at(folder)
                    and not any(other.startswith(f"{folder}/") for other in tree)
                ]
        return rest

    def require_work(self, place: str | None) -> None:
        """Refuse to go on if the work may be in a file that was left out. `place` is where other work was found."""
        for path, file in self._refused.items():
            if place is None:
                is_needed = may_hold_work(file.name, self._target)
            else:
                folder, name = posixpath.split(path)
                is_needed = name in self._target.modules and folder == place.removeprefix(LOOSE)
            if is_needed:
                raise Unreadable(file.reason)

    def notes(self) -> list[Note]:
        notes = [
            note(NoteKind.SUBMODULE, path=path[:_LONGEST_PATH]) for path in self._submodules[:_MOST_LISTED]
        ]
        if self._refused:
            notes.append(left_out_note(file.name for file in self._refused.values()))
        return notes
