"""A class as a folder with an entry for each student."""

from pathlib import Path

from ..errors import InputError
from .entry import Entry, entry_at
from .unpack import is_junk


def read_class(source: Path, package: str, *, ignore: Path | None = None) -> list[Entry]:
    if not source.is_dir():
        raise InputError(f"{source} is not a folder." if source.exists() else f"{source} does not exist.")
    paths = [path for path in sorted(source.iterdir()) if not is_junk(path.name) and path.resolve() != ignore]
    if not paths:
        raise InputError(f"{source} holds no submissions.")
    return [entry_at(path, package) for path in paths]
