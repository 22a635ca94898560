"""List what is in a folder, within limits, reading a file only when it is wanted."""

import os
import re
import stat
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MAX_ENTRIES = 50_000
MAX_CODE_MB = 1  # for one file of code
MAX_MB = 200  # unpacked, for one student, leaving out virtual environments and the like
LONGEST_NAME = 255  # bytes, of one file or folder
_DEEPEST = 50  # folders
SUBMODULES = ".gitmodules"
_JUNK = ("__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini")


class Unreadable(Exception):
    """Why one student's files cannot be used."""


@dataclass(frozen=True)
class TreeFile:
    size: int
    read: Callable[[], bytes]


class Refused(TreeFile):
    """A link, or another file that is never read. `name` is its path as the student gave it."""

    def __init__(self, name: str, reason: str) -> None:
        def refuse() -> bytes:
            raise Unreadable(reason)

        super().__init__(0, refuse)
        self.name = printable(name)
        self.reason = reason


Tree = dict[str, TreeFile]  # by path, with forward slashes


def is_junk(name: str) -> bool:
    return name in _JUNK or (name.startswith(".") and name not in (".", "..")) or name.endswith(".egg-info")


def on_disk(path: Path) -> TreeFile:
    details = path.lstat()
    if stat.S_ISLNK(details.st_mode):
        return Refused(path.name, f"{path.name} is a link, and links are not followed")
    if not stat.S_ISREG(details.st_mode):
        return Refused(path.name, f"{path.name} is not an ordinary file")
    return TreeFile(details.st_size, path.read_bytes)


def list_folder(folder: Path) -> Tree:
    if folder.is_symlink():
        raise Unreadable(f"{folder.name} is a link, and links are not followed")
    tree: Tree = {}
    waiting = [folder]
    count = 0
    while waiting:
        current = waiting.pop()
        entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        if current != folder and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            continue
        count += len(entries)
        if count > MAX_ENTRIES:
            raise Unreadable(f"it holds more than {MAX_ENTRIES:,} files")
        for entry in entries:
            if is_junk(entry.name) and entry.name != SUBMODULES:
                continue
            path = Path(entry.path)
            name = path.relative_to(folder).as_posix()
            try:
                stored = "/".join(path_parts(name, folder.name))
            except Unreadable as error:
                tree[f"refused {len(tree)}"] = Refused(name, str(error))
                continue
            if path.is_dir() and not path.is_symlink():
                waiting.append(path)
            else:
                tree[stored] = on_disk(path)
    return tree


def check_size(tree: Tree) -> None:
    if sum(file.size for file in tree.values()) > MAX_MB * 2**20:
        raise Unreadable(f"it unpacks to more than {MAX_MB} MB")
    if len(tree) > MAX_ENTRIES:
        raise Unreadable(f"it holds more than {MAX_ENTRIES:,} files")


def printable(name: str) -> str:
    """A name from a file system or an archive, in one spelling, that can be stored and shown."""
    name = unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())
    return "".join(char if char.isprintable() or (char.isspace() and char > "\x85") else "_" for char in name)


def path_parts(path: str, archive: str) -> list[str]:
    parts = printable(path).replace("\\", "/").split("/")
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", path):
        raise Unreadable(f"{archive} holds a path that leads outside it: {printable(path)[:100]}")
    if len(parts) > _DEEPEST or max(len(part.encode()) for part in parts) > LONGEST_NAME:
        raise Unreadable(f"{archive} holds a path that is too long or more than {_DEEPEST} folders deep")
    return [part for part in parts if part not in ("", ".")]
