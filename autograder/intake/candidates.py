"""Put some of a student's files together as the week's package, mending names and encodings."""

import io
import posixpath
import re
import tokenize
from dataclasses import dataclass, field

from ..files import decode
from .target import Target
from .tree import Tree, Unreadable

MAX_CODE_MB = 1  # for one file of code
MAX_PACKAGE_MB = 20
MAX_FILES = 2000  # of code in all, and of any kind in the package
_COPY = r"( ?\(\d+\)|[-_ ]\d+|-[0-9a-f-]{36}|[-_ ]+copy( ?\(?\d+\)?)?){0,3}"
_IMPORTED = re.compile(r"^[ \t]*(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)


@dataclass
class Candidate:
    where: str
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def tidy_name(name: str) -> str:
    """A Python file's name without what a browser, an LMS or an editor adds to it."""
    match = re.fullmatch(rf"(.+?){_COPY}\.py{_COPY}(\.txt|\.py)?", name, re.IGNORECASE)
    return f"{match[1].lower()}.py" if match else ""


def is_test(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py") or name in ("conftest.py", "setup.py")


def _importing_all(files: dict[str, bytes]) -> bytes:
    names = (path.partition("/")[2] for path in files)
    modules = (name[:-3] for name in names if name.endswith(".py") and not is_test(name))
    return "".join(f"from .{name} import *\n" for name in modules if name.isidentifier()).encode()


class Files:
    """One student's files. `folders` has the names of the Python files in each folder."""

    def __init__(self, tree: Tree, target: Target) -> None:
        self._tree, self._target = tree, target
        self.folders: dict[str, list[str]] = {}
        for path in sorted(tree):
            folder, name = posixpath.split(path)
            if tidy_name(name):
                self.folders.setdefault(folder, []).append(name)
        if sum(map(len, self.folders.values())) > MAX_FILES:
            raise Unreadable(f"it holds more than {MAX_FILES:,} Python files")

    def _text(self, path: str, candidate: Candidate) -> bytes:
        if self._tree[path].size > MAX_CODE_MB * 2**20:
            raise Unreadable(f"{path} is larger than the limit of {MAX_CODE_MB} MB for a file of code")
        data = self._tree[path].read()
        text = decode(data)
        try:
            declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            text = text if declared.startswith("utf") else decode(data.decode(declared).encode())
        except (SyntaxError, UnicodeError, LookupError):
            pass
        if text.encode("utf-8", "replace") != data.replace(b"\r\n", b"\n"):
            candidate.notes.append(f"{path} was converted to UTF-8 with ordinary line ends.")
        return text.encode("utf-8", "replace")

    def has_init(self, folder: str) -> bool:
        return "__init__.py" in map(tidy_name, self.folders.get(folder, ()))

    def is_package(self, folder: str) -> bool:
        package, names = self._target.package, self.folders.get(folder)
        if not names or tidy_name(f"{posixpath.basename(folder)}.py") != f"{package.lower()}.py":
            return False
        wraps = f"{folder}/{package}" in self.folders or f"{package.lower()}.py" in map(tidy_name, names)
        return self.has_init(folder) or not wraps

    def module(self, path: str) -> Candidate:
        name = f"{self._target.package}.py"
        candidate = Candidate(
            path, notes=[] if posixpath.basename(path) == name else [f"Took {path} as {name}."]
        )
        candidate.files[name] = self._text(path, candidate)
        self._add_helpers(posixpath.dirname(path), candidate)
        return candidate

    def package(self, folder: str, notes: list[str]) -> Candidate:
        package, prefix = self._target.package, f"{folder}/" if folder else ""
        candidate = Candidate(folder or "the loose files", notes=notes)
        paths = [path for path in sorted(self._tree) if path.startswith(prefix)]
        if not self.is_package(folder):  # loose files lie among whatever else was handed in
            paths = [path for path in paths if self._tree[path].size <= MAX_CODE_MB * 2**20]
        if sum(self._tree[path].size for path in paths) > MAX_PACKAGE_MB * 2**20:
            raise Unreadable(
                f"{candidate.where} is larger than the limit of {MAX_PACKAGE_MB} MB for a package"
            )
        if len(paths) > MAX_FILES:
            raise Unreadable(f"{candidate.where} holds more than {MAX_FILES:,} files")
        for path in paths:
            name = self._proper_name(folder, path, candidate)
            if not any(other.startswith(f"{path}/") for other in (paths if "." not in name else ())):
                data = self._text(path, candidate) if name.endswith(".py") else self._tree[path].read()
                candidate.files[f"{package}/{name}"] = data
        if f"{package}/__init__.py" not in candidate.files:
            candidate.files[f"{package}/__init__.py"] = _importing_all(candidate.files)
            candidate.notes.append("There was no __init__.py, so one that imports every module was added.")
        if folder:
            self._add_helpers(posixpath.dirname(folder), candidate)
        return candidate

    def _proper_name(self, folder: str, path: str, candidate: Candidate) -> str:
        """What the file should be called inside the package."""
        name = path.removeprefix(f"{folder}/") if folder else path
        tidy = tidy_name(name) if "/" not in name else ""
        renamed = tidy in self._target.modules or (tidy and not name.removesuffix(".py").isidentifier())
        if not renamed or name == tidy or posixpath.join(folder, tidy) in self._tree:
            return name
        taken = candidate.files.get(f"{self._target.package}/{tidy}")
        if taken is not None and taken != self._text(path, candidate):
            both = " and ".join(other for other in self.folders[folder] if tidy_name(other) == tidy)
            raise Unreadable(f"there are two different versions, {both}; remove one and grade again")
        candidate.notes.append(f"Took {path} as {tidy}.")
        return tidy

    def _add_helpers(self, folder: str, candidate: Candidate) -> None:
        """Modules that lie beside the package, if it imports them."""
        beside = {
            name if name[:-3].isidentifier() else tidy_name(name): name
            for name in reversed(self.folders.get(folder, ()))
        }
        waiting = [data for name, data in candidate.files.items() if name.endswith(".py")]
        while waiting:
            imports = (
                re.findall(r"\w+", " ".join(found)) for found in _IMPORTED.findall(waiting.pop().decode())
            )
            for name in (
                f"{module}.py" for modules in imports for module in modules if module != self._target.package
            ):
                if name in beside and name not in candidate.files:
                    candidate.files[name] = self._text(posixpath.join(folder, beside[name]), candidate)
                    waiting.append(candidate.files[name])
