"""The files of other makers that the work page loads: Pyodide, wheels and the editor.

A page loads `EDITOR` (an ES module, whose names are in `vendor/codemirror/entry.mjs`) and `PYODIDE + "pyodide.mjs"`,
with `PYODIDE` as its `indexURL`. It unpacks each wheel into site-packages, as `pyodide.unpackArchive` does.

Many hosts compress nothing, and a page would then be over 20 MB. So `pyodide.asm.wasm` is on the site only as
`pyodide.asm.wasm.gzip`. The worker must answer Pyodide's `fetch` of the plain name with that file, through
`new DecompressionStream("gzip")`, and with the content type `application/wasm`.

`downloads.toml` pins each file. It is fetched once, and its checksum is compared whenever it is read.
With TOKENGRADE_OFFLINE=1 nothing is fetched. `python -m autograder.staff.authoring.site.downloads` fills the cache.
"""

import gzip
import io
import os
import sys
import tomllib
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from autograder.files import digest, zipped

from .fetching import Unavailable, cache_folder, from_address, from_npm, from_pip, keep, sha256

_HERE = Path(__file__).parent
_GZIP = ".gzip"  # not ".gz", which some hosts unpack on the way


def _members(wheel: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        return {member.filename: archive.read(member) for member in archive.infolist() if not member.is_dir()}


class Pin(BaseModel):
    """A file on the site. A wheel that is `made_from` another is that one `without` the files of a pattern."""

    model_config = ConfigDict(extra="forbid")
    name: str
    sha256: str
    made_from: "Pin | None" = None
    without: str = ""

    @property
    def original(self) -> "Pin":
        return self.made_from or Pin(name=self.name.removesuffix(_GZIP), sha256=self.sha256)

    def make(self, original: bytes) -> bytes:
        if self.made_from:
            members = _members(original)
            return zipped(
                {name: data for name, data in members.items() if not fnmatchcase(name, self.without)}
            )
        if self.name.endswith(_GZIP):
            return gzip.compress(original, compresslevel=6, mtime=0)
        return original

    def matches(self, data: bytes) -> bool:
        """The checksum is that of the content of what we compress, because versions of zlib differ."""
        try:
            if self.made_from:
                return digest(_members(data)) == self.sha256
            return sha256(gzip.decompress(data) if self.name.endswith(_GZIP) else data) == self.sha256
        except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
            return False


class SitePart(BaseModel):
    """Files that are of use only together. A part with a `module` is only for the weeks that import it."""

    model_config = ConfigDict(extra="forbid")
    name: str
    folder: str
    files: list[Pin]
    module: str | None = None
    pip: bool = False
    npm: str | None = None
    address: str | None = None

    def path(self, pin: Pin) -> str:
        return f"{FOLDER}/{self.folder}/{pin.name}"


FOLDER = "runtime"
PARTS = [SitePart(**part) for part in tomllib.loads((_HERE / "downloads.toml").read_text("utf-8"))["parts"]]
PYODIDE = f"{FOLDER}/{PARTS[0].folder}/"
EDITOR = f"{FOLDER}/codemirror/codemirror.mjs"


def is_download(path: str) -> bool:
    """Whether a file of the site is in a folder of Pyodide or of wheels, of any version."""
    return path.startswith((f"{FOLDER}/pyodide-", f"{FOLDER}/wheels/"))


def _needed(imports: Collection[str]) -> list[SitePart]:
    return [part for part in PARTS if part.module is None or part.module in imports]


@dataclass(frozen=True)
class Downloads:
    files: dict[str, bytes]  # by their paths on the site
    missing: dict[str, str]  # the parts that could not be fetched, each with the reason

    def wheels(self, imports: Collection[str] = ()) -> list[str]:
        """The paths of the wheels that every week needs, and of those for these imports."""
        paths = (part.path(pin) for part in _needed(imports) for pin in part.files)
        return [path for path in paths if path.endswith(".whl")]

    def lacks(self, imports: Collection[str] = ()) -> list[str]:
        """The missing parts that a week with these imports needs."""
        return [part.name for part in _needed(imports) if part.name in self.missing]

    def warnings(self) -> list[str]:
        if not self.missing:
            return []
        return [
            *(f"The site lacks {name}, because {why}." for name, why in self.missing.items()),
            "Work pages that need what is missing cannot run code. Run this command again with a network.",
        ]


def built_folder(pin: Pin) -> Path:
    """Where a build of this file from its source is kept, with its own checksum as its name."""
    return cache_folder() / "built" / pin.name


def _stored(pin: Pin, earlier: bytes | None) -> bytes | None:
    """The file from the cache, from the site as it was, or from a build on this machine."""
    with suppress(OSError):
        data = (cache_folder() / pin.sha256).read_bytes()
        if pin.matches(data):
            return data
    if earlier is not None and pin.matches(earlier):
        return earlier
    for file in sorted(built_folder(pin).glob("[0-9a-f]*")):
        data = file.read_bytes()
        if sha256(data) == file.name:
            return data
    return None


def _sources(part: SitePart, pins: list[Pin]) -> Iterator[Callable[[], dict[str, bytes]]]:
    checksums = {pin.original.name: pin.original.sha256 for pin in pins}
    if part.pip:
        yield partial(from_pip, checksums)
    if part.npm:
        yield partial(from_npm, part.npm, list(checksums))
    if part.address:
        yield partial(from_address, part.address, list(checksums))


def _checked(pin: Pin, fetched: Mapping[str, bytes]) -> bytes:
    original = fetched.get(pin.original.name, b"")
    if pin.original.matches(original):
        data = pin.make(original)
        if pin.matches(data):
            return data
    raise Unavailable(f"{pin.original.name} came with a wrong checksum")


def _fetch(part: SitePart, pins: list[Pin]) -> dict[str, bytes]:
    if os.environ.get("TOKENGRADE_OFFLINE") == "1":
        raise Unavailable("it is not in the cache, and TOKENGRADE_OFFLINE is set")
    reasons = []
    for source in _sources(part, pins):
        try:
            fetched = source()
            files = {part.path(pin): _checked(pin, fetched) for pin in pins}
        except Unavailable as error:
            reasons.append(str(error))
            continue
        with suppress(OSError):  # a cache that cannot be written costs only another download
            for pin in pins:
                keep(cache_folder() / pin.sha256, files[part.path(pin)])
        return files
    raise Unavailable(", and ".join(reasons))


def _part_files(part: SitePart, earlier: Mapping[str, bytes]) -> dict[str, bytes]:
    stored = {part.path(pin): _stored(pin, earlier.get(part.path(pin))) for pin in part.files}
    files = {path: data for path, data in stored.items() if data is not None}
    if absent := [pin for pin in part.files if part.path(pin) not in files]:
        files |= _fetch(part, absent)
    return files


def downloads(imports: Collection[str] = (), earlier: Mapping[str, bytes] | None = None) -> Downloads:
    """The files for weeks with these imports. Those that the site has in `earlier` need no download."""
    vendored = _HERE / "vendor/codemirror"
    files = {
        f"{FOLDER}/codemirror/{name}": (vendored / name).read_bytes()
        for name in ("codemirror.mjs", "LICENSE")
    }
    missing = {}
    with ThreadPoolExecutor() as pool:  # so that the waits for sources that do not answer do not add up
        started = {part.name: pool.submit(_part_files, part, earlier or {}) for part in _needed(imports)}
    for name, fetching in started.items():
        try:
            files |= fetching.result()
        except Unavailable as error:
            missing[name] = str(error)
    return Downloads(files, missing)


if __name__ == "__main__":
    sys.exit("\n".join(downloads([part.module for part in PARTS if part.module]).warnings()) or None)
