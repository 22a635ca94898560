"""A submission: one student's code as files in memory, or the reason why there is none."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..course.documents import decode


@dataclass(frozen=True)
class LmsRecord:
    """What the LMS says of a submission."""

    lms: str = ""
    name: str = ""
    email: str = ""
    submitted: str = ""  # ISO 8601; with no offset, in the course's time zone
    late: bool = False


@dataclass
class Submission:
    student: str
    files: dict[str, bytes] = field(default_factory=dict)  # paths start with the package's name
    notes: list[str] = field(default_factory=list)
    status: Literal["graded", "missing", "error"] = "graded"
    answers: dict[str, str] = field(default_factory=dict)  # to written questions


def digest(files: Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(f"{name!r} {len(files[name])} ".encode() + files[name])
    return total.hexdigest()


def read_tree(folder: Path, base: Path | None = None, *, dotted: bool = False) -> dict[str, bytes]:
    """The files below a trusted `folder`, by their path from `base`, less caches and, by default, dot files."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.relative_to(base or folder).as_posix(): path.read_bytes()
        for path in paths
        if not any(
            part == "__pycache__" or (part.startswith(".") and not dotted)
            for part in path.relative_to(folder).parts
        )
    }


def read_package(package: Path) -> dict[str, bytes]:
    """A trusted package or single module, as the files of a submission."""
    files = read_tree(package, package.parent) if package.is_dir() else {package.name: package.read_bytes()}
    return {name: decode(data).encode() if name.endswith(".py") else data for name, data in files.items()}


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
