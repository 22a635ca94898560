"""Find the folders that the record names, also after a move."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .database import TermRecord
from .facts import RecordedFolder

P = TypeVar("P", bound=RecordedFolder)


def first_of(path: Path, old_home: Path | None, home: Path, fits: Callable[[Path], bool]) -> Path | None:
    """The first place that `fits`: where `path` is if it moved together with `old_home`, or else where it was."""
    if old_home:
        moved = (home / os.path.relpath(path, old_home)).resolve()
        if fits(moved):
            return moved
    return path if fits(path) else None


def location(place: RecordedFolder, home: Path) -> Path:
    """Where the folder is, or where it would be written again."""
    if place.path.is_relative_to(place.home):
        return home / place.path.relative_to(place.home)
    return first_of(place.path, place.home, home, Path.is_dir) or place.path


def places(record: TermRecord, kind: type[P], week: str | None = None) -> list[P]:
    """The latest fact about each folder."""
    return list({place.folder: place for place in record.facts(kind, week)}.values())
