"""List what is in a zip or tar archive, within limits, unpacking a file only when it is wanted."""

import io
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import IO

from .tree import (
    MAX_ENTRIES,
    MAX_MB,
    File,
    Tree,
    Unreadable,
    check_size,
    is_junk,
    path_parts,
    printable,
)

MAX_CLASS_ENTRIES = 2_000_000
MAX_NESTING = 3
ARCHIVES = (".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar")
_UNSUPPORTED = {b"Rar!": "a RAR archive", b"7z\xbc\xaf": "a 7-Zip archive"}
_FOLDER = File(0, bytes)


def is_archive(name: str) -> bool:
    return name.lower().endswith((*ARCHIVES, ".rar", ".7z"))


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise Unreadable(
            f"{name} is encrypted or compressed in an unusual way; hand in an ordinary zip"
        ) from None
    except Unreadable:
        raise
    except Exception:  # each decompressor has errors of its own
        raise Unreadable(f"{name} is corrupt or incomplete, and cannot be unpacked") from None


def _read(name: str, open_member: Callable[[], IO[bytes] | None], size: int) -> bytes:
    with _reading(name):
        stream = open_member()
        return stream.read(size + 1)[:size] if stream else b""


def zip_name(member: zipfile.ZipInfo) -> str:
    """Many tools write names in UTF-8 without saying so, and zipfile then reads them as code page 437."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def list_archive(name: str, stream: IO[bytes], *, whole_class: bool = False) -> Tree:
    """The files in a zip or tar archive, told apart by content. `stream` must stay open while they are read."""
    most_entries = MAX_CLASS_ENTRIES if whole_class else MAX_ENTRIES
    start = stream.read(4)
    stream.seek(0)
    if start in _UNSUPPORTED:
        raise Unreadable(f"{name} is {_UNSUPPORTED[start]}, which cannot be opened; hand in a zip")
    found: list[tuple[list[str], File | str]] = []
    with _reading(name):
        for path, member in (_zip_members if start[:2] == b"PK" else _tar_members)(name, stream):
            try:
                found.append((path_parts(path, name), member))
            except Unreadable as error:
                # In a class's download, this must spoil one student's entry and no other.
                first = next(
                    (part for part in printable(path).replace("\\", "/").split("/") if part.strip(".")), "_"
                )
                found.append(([first, f"refused {len(found)}"], _Refused(str(error))))
            if len(found) > most_entries:
                raise Unreadable(f"{name} holds more than {most_entries:,} files")
    environments = tuple(
        "/".join(parts[:-1]) + "/" for parts, _ in found if parts[1:] and parts[-1] == "pyvenv.cfg"
    )
    tree: Tree = {}
    for parts, member in found:
        path = "/".join(parts)
        if member is _FOLDER or not parts or any(map(is_junk, parts)) or path.startswith(environments):
            # A student whose folder is empty, or holds only junk, must still be accounted for.
            kept = list(takewhile(lambda part: not is_junk(part), parts))[:2]
            if whole_class and kept and not path.startswith(environments):
                tree["/".join(kept) + "/"] = _FOLDER
            continue
        tree[path] = member if isinstance(member, File) else _Refused(f"{name} {member}: {path}")
    return tree


class _Refused(File):
    """A member that spoils the submission that it is part of."""

    def __init__(self, reason: str) -> None:
        def refuse() -> bytes:
            raise Unreadable(reason)

        super().__init__(0, refuse)


def check_members(tree: Tree) -> None:
    check_size(tree)
    for file in tree.values():
        if isinstance(file, _Refused):
            file.read()


def _zip_members(name: str, stream: IO[bytes]) -> Iterator[tuple[str, File | str]]:
    archive = zipfile.ZipFile(stream)
    for member in archive.infolist():
        path = zip_name(member)
        if stat.S_ISLNK(member.external_attr >> 16):
            yield path, "holds a link, and links are not followed"
        elif member.flag_bits & 1:
            yield path, "is encrypted with a password"
        elif path.endswith(("/", "\\")):
            yield path, _FOLDER
        else:
            yield (
                path,
                File(member.file_size, partial(_read, name, partial(archive.open, member), member.file_size)),
            )


def _tar_members(name: str, stream: IO[bytes]) -> Iterator[tuple[str, File | str]]:
    archive = tarfile.open(fileobj=stream)  # noqa: SIM115
    total = 0
    for member in archive:
        # To reach a tar's next name one has to unpack the file before it.
        if (total := total + member.size + 512) > 2 * MAX_MB * 2**20:
            raise Unreadable(f"{name} unpacks to more than {MAX_MB} MB")
        if member.isfile():
            yield (
                member.name,
                File(member.size, partial(_read, name, partial(archive.extractfile, member), member.size)),
            )
        elif not member.isdir():
            yield member.name, "holds a link or a device, and those are not followed"


def open_archives(tree: Tree) -> Tree:
    """`tree` with each archive in it replaced by a folder of the same name."""
    opened = {path: file for path, file in tree.items() if not is_archive(path)}
    for path, file in tree.items():
        if is_archive(path):
            inner = list_archive(path.rpartition("/")[2], io.BytesIO(file.read()))
            opened |= {f"{path}/{name}": member for name, member in inner.items()}
            check_members(opened)
    return opened
