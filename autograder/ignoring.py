"""Keep private files out of git, whatever they are called."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

GITIGNORE = ".gitignore"
_REPOSITORY_MARKERS = (".git", "assignments/course.yaml")  # a course may be put into git later


def add_patterns(file: Path, patterns: Iterable[str]) -> None:
    """Append the patterns that this `.gitignore` lacks."""
    old = file.read_bytes() if file.exists() else b""
    lacking = [line for line in map(os.fsencode, patterns) if line not in old.splitlines()]
    if not lacking:
        return
    if old and not old.endswith(b"\n"):
        lacking.insert(0, b"")
    with file.open("ab") as stream:
        stream.write(b"\n".join(lacking) + b"\n")


def _is_in_repository(folder: Path) -> bool:
    resolved = folder.resolve()
    places = (resolved, *resolved.parents)
    return any(os.path.exists(place / marker) for place in places for marker in _REPOSITORY_MARKERS)


def _pattern(name: str) -> str:
    """It matches this path alone. A pattern cannot hold a line break, so a wildcard stands for that."""
    escaped = re.sub(r"[\\*?\[ ]", r"\\\g<0>", name)
    return "/" + re.sub(r"[\r\n]", "?", escaped)


def keep_out_of_git(folder: Path, name: str | None = None) -> None:
    """Make git ignore this path in the folder, or with no name the whole folder.

    A `.gitignore` that is made for this ignores itself too, since its lines may name students.
    """
    file = folder / GITIGNORE
    if not _is_in_repository(folder):
        return
    if name is None:
        add_patterns(file, ["*"])
    elif not file.exists():
        add_patterns(file, [_pattern(GITIGNORE), _pattern(name)])
    elif file.read_bytes() != b"*\n":
        add_patterns(file, [_pattern(name)])
