"""Write files: whole or not at all, and as archives."""

import io
import os
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """The file is whole or absent, whenever the process is stopped."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(".partial")
    try:
        partial.write_bytes(data)
        os.replace(partial, path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None


def zipped(files: Mapping[str, str | bytes], executable: Collection[str] = ()) -> bytes:
    """A zip with no times in it, so that the same files give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, data in files.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = (0o100755 if path in executable else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
