"""The stubs of a week that students may have been given earlier."""

import json
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from autograder.errors import InputError
from autograder.trusted.course import bundled_root
from autograder.writing import OWN_FOLDER

from .unwritten import functions_in

RELEASED = "released_stubs.json"  # in the week's folder of solutions
Stub = dict[str, bytes]


def code_of(files: Mapping[str, bytes], package: str, prefix: str = "") -> Stub:
    """The package's Python files, among files whose paths start with `prefix`."""
    return {
        path.removeprefix(prefix): data.decode(errors="replace").replace("\r\n", "\n").encode()
        for path, data in files.items()
        if path.endswith(".py") and path.startswith((f"{prefix}{package}/", f"{prefix}{package}.py"))
    }


def solving_nothing(candidates: Iterable[Stub], current: Stub) -> list[Stub]:
    """Code that solves an exercise may be a draft or a published solution. As a stub, it would hide right answers."""
    to_write = {name for name, is_open in functions_in(current).items() if is_open}
    stubs = []
    for stub in candidates:
        are_open = [is_open for name, is_open in functions_in(stub).items() if name in to_write]
        if are_open and all(are_open):
            stubs.append(stub)
    return stubs


def kept_stubs(private: Path) -> list[Stub]:
    path = private / RELEASED
    try:
        stubs = json.loads(path.read_bytes())["stubs"] if path.exists() else []
        return [{name: text.encode() for name, text in stub.items()} for stub in stubs]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged. Restore it from git or from a backup.") from None


def stubs_text(stubs: Iterable[Stub]) -> bytes:
    texts = [{name: data.decode() for name, data in stub.items()} for stub in stubs]
    return f"{json.dumps({'format': 1, 'stubs': texts}, indent=1)}\n".encode()


def base_stubs(course: Path, package: str) -> list[Stub]:
    """The stub in the installed course that this one was made from. Version 0.1 kept no copy of that."""
    path = course / OWN_FOLDER / "base.zip"
    if not path.exists() and course != bundled_root():
        path = bundled_root() / "releases/course-0.1.zip"
    try:
        with zipfile.ZipFile(path) as archive:
            files = {
                name.split("/", 2)[-1]: archive.read(name)
                for name in archive.namelist()
                if name.startswith("assignments/") and f"/{package}" in name
            }
    except (FileNotFoundError, zipfile.BadZipFile):  # `update` reports a damaged copy
        return []
    return [code_of(files, package)]
