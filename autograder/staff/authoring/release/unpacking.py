"""Everything that a student could read in a set of files, also inside archives and notebooks."""

import base64
import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from autograder.errors import LeakError
from autograder.trusted.intake import notebook
from autograder.trusted.intake.notebook_code import notebook_code
from autograder.trusted.intake.tree import Unreadable

MAX_DEPTH = 5
_COMPRESSED: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b\x08": gzip.decompress,
    b"BZh9": bz2.decompress,
    b"\xfd7zXZ": lzma.decompress,
}
_UNSUPPORTED = (b"Rar!\x1a", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")  # RAR, 7-Zip and Zstandard
_TAR_SIGNATURE_AT = 257
_PAYLOAD = re.compile(r'b64decode\("([A-Za-z0-9+/=]+)"\)')


def _members(path: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())
    elif data.startswith(b"ustar", _TAR_SIGNATURE_AT):
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            for member in tar:
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield member.name, stream.read()
    elif data.startswith(_UNSUPPORTED):
        raise ValueError("it is not a zip or a tar")
    elif unpack := next((how for start, how in _COMPRESSED.items() if data.startswith(start)), None):
        yield path.rpartition("/")[2].rpartition(".")[0], unpack(data)
    elif path.endswith(".ipynb"):
        with suppress(Unreadable):  # it is then searched as text alone
            cells = notebook.cells(path, data)
            for cell in cells:
                yield from (("tools.gz", base64.b64decode(text)) for text in _PAYLOAD.findall(cell["source"]))
            sources = "\n".join(cell["source"] for cell in cells)
            yield "cells.md", _PAYLOAD.sub("", sources).encode("utf-8", "replace")
            yield "cells.py", notebook_code(path, cells).source.encode("utf-8", "replace")


def unpacked(files: Mapping[str, bytes], depth: int = 0) -> dict[str, bytes]:
    """The files, and the contents of each archive or notebook under a path below its own."""
    everything = dict(files)
    for path, data in files.items():
        try:
            members = {f"{path}/{name}": content for name, content in _members(path, data)}
            if members and depth == MAX_DEPTH:
                raise ValueError(f"it holds archives more than {MAX_DEPTH} deep")
        except (
            ValueError,
            OSError,
            EOFError,
            RuntimeError,
            zipfile.BadZipFile,
            tarfile.TarError,
            zlib.error,
            lzma.LZMAError,
        ) as error:
            raise LeakError(
                f"Nothing was released, because the archive {path} cannot be searched for solutions: {error}."
            ) from None
        everything |= unpacked(members, depth + 1)
    return everything
