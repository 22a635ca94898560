"""Files on disk, and sets of them in memory as {path: bytes}."""

import hashlib
import io
import json
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path


def zipped(
    files: Mapping[str, str | bytes], executable: Collection[str] = (), method: int = zipfile.ZIP_DEFLATED
) -> bytes:
    """A zip with no times in it, so that the same files give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, data in files.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = (0o100755 if path in executable else 0o100644) << 16
            archive.writestr(member, data, method)
    return stream.getvalue()


def is_unicode(data: bytes) -> bool:
    try:
        data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return False
    return True


def decode(data: bytes, errors: str = "strict") -> str:
    """Text in Unicode or Windows-1252, with plain line ends. `errors` says what to do with any other encoding."""
    try:
        # charset_normalizer is not asked first, because it takes valid UTF-8 such as "aĠb" for Windows-1252.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        text = str(from_bytes(data, cp_isolation=["cp1252"]).best() or data.decode("utf-8-sig", errors))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def same_text(first: bytes, second: bytes) -> bool:
    """Whether they differ at most in their line ends, which git and editors change."""
    return first.splitlines() == second.splitlines()


def digest(files: Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(f"{name!r} {len(files[name])} ".encode() + files[name])
    return total.hexdigest()


def read_tree(folder: Path, base: Path | None = None, *, dotted: bool = False) -> dict[str, bytes]:
    """The files below a trusted `folder`, by their path from `base`, without caches and, by default, dot files."""
    files = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if not path.is_file() or "__pycache__" in parts:
            continue
        if dotted or not any(part.startswith(".") for part in parts):
            files[path.relative_to(base or folder).as_posix()] = path.read_bytes()
    return files


def read_package(package: Path) -> dict[str, bytes]:
    """A trusted package or single module, as the files of a submission."""
    files = read_tree(package, package.parent) if package.is_dir() else {package.name: package.read_bytes()}
    return {
        name: decode(data, errors="replace").encode() if name.endswith(".py") else data
        for name, data in files.items()
    }


def nearby(places: Iterable[Path], name: str) -> Iterator[Path]:
    """The folders that have a file of this name, and lie one or two levels below one of the places."""
    for place in dict.fromkeys(places):
        for pattern in (f"*/{name}", f"*/*/{name}"):
            with suppress(OSError):
                yield from (file.parents[name.count("/")] for file in sorted(place.glob(pattern)))


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Fill a temporary folder of our own. Everything that users keep is written by `writing.Writer`."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
