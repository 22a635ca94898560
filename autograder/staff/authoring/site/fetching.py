"""Get files from their makers with pip, npm or a plain request, and keep them in the user's cache."""

import hashlib
import http.client
import os
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Mapping, Sequence
from pathlib import Path

from platformdirs import user_cache_path

from autograder.files import read_tree
from autograder.writing import Writer

_TIMEOUT = 10  # seconds without an answer, after which a source counts as out of reach


class Unavailable(Exception):
    """A source did not give its files. The message says why, in one line."""


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def cache_folder() -> Path:
    return Path(os.environ.get("TOKENGRADE_CACHE") or user_cache_path("tokengrade")) / "browser"


def keep(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, so a build may be stopped, and two may run at once."""
    Writer(path.parent).replace(path, data)


def _run(name: str, command: Sequence[str], folder: str) -> None:
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        raise Unavailable(f"{name} is not installed") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if "error" in line.lower()] or lines or ["it gave no reason"]
        raise Unavailable(f"{name} failed ({errors[0].strip()})")


def from_pip(checksums: Mapping[str, str]) -> dict[str, bytes]:
    """The wheels with these file names and checksums, from the index that pip is set up to use."""
    requirements, platforms = [], set()
    for file, checksum in checksums.items():
        name, version, *_, platform = file.removesuffix(".whl").split("-")
        requirements.append(f"{name}=={version} --hash=sha256:{checksum}\n")
        platforms.add(f"--platform={platform.split('.')[0]}")
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
        Path(folder, "wanted.txt").write_text("".join(requirements))
        command = [sys.executable, "-m", "pip", "download", "--requirement=wanted.txt", "--dest=wheels"]
        command += ["--no-deps", "--only-binary=:all:", "--python-version=3.14", *sorted(platforms)]
        command += ["--no-input", "--disable-pip-version-check", "--retries=0", f"--timeout={_TIMEOUT}"]
        _run("pip", command, folder)
        return read_tree(Path(folder, "wheels"))


def from_npm(package: str, names: Sequence[str]) -> dict[str, bytes]:
    """These files of a package, from the registry that npm is set up to use."""
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
        options = ["--ignore-scripts", "--fetch-retries=0", f"--fetch-timeout={_TIMEOUT * 1000}"]
        _run("npm", ["npm", "pack", package, *options], folder)
        files = {}
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            for member in archive:
                name = member.name.removeprefix("package/")
                if member.isfile() and name in names and (stream := archive.extractfile(member)):
                    files[name] = stream.read()
        return files


def from_address(address: str, names: Sequence[str]) -> dict[str, bytes]:
    """These files of the folder at a web address."""
    files = {}
    for name in names:
        try:
            with urllib.request.urlopen(address + name, timeout=_TIMEOUT) as response:
                files[name] = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise Unavailable(f"{address}{name} could not be read ({error})") from None
    return files
