"""List what is in a zip or tar archive, within limits, unpacking a file only when it is wanted."""

import bz2
import copy
import errno
import gzip
import io
import lzma
import math
import re
import stat
import tarfile
import tempfile
import threading
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import IO, Any, cast

from autograder.errors import GraderError

from .tree import (
    MAX_ENTRIES,
    MAX_MB,
    SUBMODULES,
    Refused,
    Tree,
    TreeFile,
    Unreadable,
    check_size,
    is_junk,
    path_parts,
    printable,
)

MAX_CLASS_ENTRIES = 2_000_000
MAX_NESTING = 3
MAX_ARCHIVES = 100  # at each depth
# An LMS or a browser numbers a copy before its last ending, as in hw.tar-1.gz.
ARCHIVE_ENDING = re.compile(r"\.(zip|tgz|tar|rar|7z|tar[-_ ()\d]{0,20}\.(gz|bz2|xz))$", re.IGNORECASE)
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_UNSUPPORTED = {b"Rar!": "a RAR archive", b"7z\xbc\xaf": "a 7-Zip archive"}
_FOLDER = TreeFile(0, bytes)
# These are bits of a zip member's flags.
_ENCRYPTED = 0x1
_NAME_IS_UTF8 = 0x800
_DIRECTORY_BYTES_PER_ENTRY = 200  # that a zip's list of members may take, on average
_LARGEST_TAR_HEADER = 2**16
_LARGEST_TAR_IN_MEMORY = 2**24


@dataclass
class Room:
    """How much more may be unpacked from tars. It is twice the limit, since what is ignored has to be unpacked too."""

    bytes: int = 2 * MAX_MB * 2**20


def is_archive(name: str) -> bool:
    return bool(ARCHIVE_ENDING.search(name))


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
    except Exception as error:  # each decompressor has errors of its own
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise GraderError("the temporary disk is full") from None
        raise Unreadable(f"{name} is corrupt or incomplete, and cannot be unpacked") from None


def _read(name: str, unpack: Callable[[], bytes]) -> bytes:
    with _reading(name):
        return unpack()


def zip_name(member: zipfile.ZipInfo) -> str:
    """Many tools write names in UTF-8 without saying so, and zipfile then reads them as code page 437."""
    try:
        return (
            member.filename if member.flag_bits & _NAME_IS_UTF8 else member.filename.encode("cp437").decode()
        )
    except UnicodeError:
        return member.filename


def _members(
    name: str, stream: IO[bytes], most_entries: int, room: Room
) -> list[tuple[list[str], TreeFile | str]]:
    """The parts of each member's path, with its file or with the reason why it is refused."""
    start = stream.read(4)
    stream.seek(0)
    if start in _UNSUPPORTED:
        raise Unreadable(f"{name} is {_UNSUPPORTED[start]}, which cannot be opened; hand in a zip")
    members: list[tuple[list[str], TreeFile | str]] = []
    with _reading(name):
        if start.startswith(b"PK"):
            listed = _zip_members(name, stream, most_entries)
        else:
            listed = _tar_members(name, stream, room)
        for path, member in listed:
            try:
                members.append((path_parts(path, name), member))
            except Unreadable as error:
                # In a class's download, this must be an error for one student only.
                parts = printable(path).replace("\\", "/").split("/")
                first = next((part for part in parts if part.strip(".")), "_")
                members.append(([first, f"refused {len(members)}"], Refused(path, str(error))))
            if len(members) > most_entries:
                raise Unreadable(f"{name} holds more than {most_entries:,} files")
    return members


def list_archive(
    name: str, stream: IO[bytes], *, whole_class: bool = False, room: Room | None = None
) -> Tree:
    """The files in a zip or tar archive, told apart by content. `stream` must stay open while they are read."""
    members = _members(name, stream, MAX_CLASS_ENTRIES if whole_class else MAX_ENTRIES, room or Room())
    environments = tuple(
        "/".join(parts[:-1]) + "/" for parts, _ in members if parts[1:] and parts[-1] == "pyvenv.cfg"
    )
    tree: Tree = {}
    for parts, member in members:
        path = "/".join(parts)
        lists_submodules = parts[-1:] == [SUBMODULES] and (len(parts) > 1 or not whole_class)
        is_ignored = any(map(is_junk, parts[:-1] if lists_submodules else parts))
        if member is _FOLDER or not parts or is_ignored or path.startswith(environments):
            # A student whose folder is empty, or holds only junk, must still be accounted for.
            top_folders = list(takewhile(lambda part: not is_junk(part), parts))[:2]
            if whole_class and top_folders and not path.startswith(environments):
                tree["/".join(top_folders) + "/"] = _FOLDER
            continue
        tree[path] = member if isinstance(member, TreeFile) else Refused(path, f"{name} {member}: {path}")
    return tree


class _Capped:
    """A file that refuses a read of more than `most` bytes, since a header may claim any size."""

    def __init__(self, stream: IO[bytes], most: float, refusal: str) -> None:
        self._stream = stream
        self.most = most
        self._refusal = refusal

    def read(self, size: int = -1) -> bytes:
        if size > self.most:
            raise Unreadable(self._refusal)
        return self._stream.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """zipfile limits how much it unpacks at once only for the usual method, so the other two are done here."""
    if member.compress_type not in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        return archive.open(member).read(member.file_size + 1)
    stored = copy.copy(member)
    stored.compress_type = zipfile.ZIP_STORED
    stored.file_size = min(member.compress_size, 2 * member.file_size + 1024)
    del stored.CRC
    packed = archive.open(stored).read(stored.file_size)
    if member.compress_type == zipfile.ZIP_BZIP2:
        data = bz2.BZ2Decompressor().decompress(packed, member.file_size)
    else:
        # After four bytes of version, zip has the header of an .lzma file without the size.
        unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=MAX_MB * 2**20)
        data = unpacker.decompress(packed[4:9] + b"\xff" * 8 + packed[9:], member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise ValueError("the checksum differs")
    return data


def _zip_members(name: str, stream: IO[bytes], most_entries: int) -> Iterator[tuple[str, TreeFile | str]]:
    capped = _Capped(
        stream, _DIRECTORY_BYTES_PER_ENTRY * most_entries, f"{name} holds more than {most_entries:,} files"
    )
    archive = zipfile.ZipFile(capped)
    capped.most = math.inf
    for member in archive.infolist():
        path = zip_name(member)
        if stat.S_ISLNK(member.external_attr >> 16):
            yield path, "holds a link, and links are not followed"
        elif member.flag_bits & _ENCRYPTED:
            yield path, "is encrypted with a password"
        elif path.endswith(("/", "\\")):
            yield path, _FOLDER
        else:
            yield path, TreeFile(member.file_size, partial(_read, name, partial(_unzip, archive, member)))


def _tar_members(name: str, stream: IO[bytes], room: Room) -> Iterator[tuple[str, TreeFile | str]]:
    """A compressed tar can be read only from its start, so it is first unpacked into a temporary file."""
    start = stream.read(6)
    stream.seek(0)
    source = next(
        (decompressed(stream) for mark, decompressed in _COMPRESSED.items() if start.startswith(mark)), stream
    )
    plain = tempfile.SpooledTemporaryFile(_LARGEST_TAR_IN_MEMORY)  # noqa: SIM115
    lock = threading.Lock()
    while chunk := source.read(2**20):
        room.bytes -= len(chunk)
        if room.bytes < 0:
            raise Unreadable(f"{name} unpacks to more than {MAX_MB} MB")
        plain.write(chunk)
    plain.seek(0)
    capped = _Capped(plain, _LARGEST_TAR_HEADER, f"{name} has a header that is too large")
    archive = tarfile.open(fileobj=cast(IO[bytes], capped), mode="r:")  # noqa: SIM115
    weakref.finalize(archive, plain.close)

    def extract(member: tarfile.TarInfo) -> bytes:
        with lock:
            return cast(IO[bytes], archive.extractfile(member)).read()

    for member in archive:
        if member.isfile():
            yield member.name, TreeFile(member.size, partial(_read, name, partial(extract, member)))
        elif member.isdir():
            yield member.name, _FOLDER
        else:
            yield member.name, "holds a link or a device, and those are not followed"
    capped.most = math.inf


def open_archives(tree: Tree) -> Tree:
    """`tree` with each archive in it replaced by a folder of the same name."""
    opened = {path: file for path, file in tree.items() if not is_archive(path) or isinstance(file, Refused)}
    room = Room()
    if len(tree) - len(opened) > MAX_ARCHIVES:
        raise Unreadable(f"it holds more than {MAX_ARCHIVES} archives")
    for path, file in tree.items():
        if path not in opened:
            inner = list_archive(path.rpartition("/")[2], io.BytesIO(file.read()), room=room)
            opened |= {f"{path}/{name}": member for name, member in inner.items()}
            check_size(opened)
    return opened
