"""Put some of a student's files together as the week's package, and repair names and encodings."""

import io
import posixpath
import re
import tokenize
from dataclasses import dataclass, field

from autograder.files import decode
from autograder.trusted.results.notes import Note, NoteKind, note

from .target import Target
from .tree import MAX_CODE_MB, Tree, Unreadable

LOOSE = "the loose files"
MAX_PACKAGE_MB = 20
MAX_FILES = 2000  # of code in all, and of any kind in the package
_IMPORTED = re.compile(r"(?:^|[:;])[ \t]{0,200}(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)


@dataclass
class Candidate:
    where: str
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    untouched: bool = False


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
            if self._target.tidy(name):
                self.folders.setdefault(folder, []).append(name)
        if sum(map(len, self.folders.values())) > MAX_FILES:
            raise Unreadable(f"it holds more than {MAX_FILES:,} Python files")

    def _text(self, path: str, candidate: Candidate) -> bytes:
        if self._tree[path].size > MAX_CODE_MB * 2**20:
            raise Unreadable(f"{path} is larger than the limit of {MAX_CODE_MB} MB for a file of code")
        data = self._tree[path].read()
        text = decode(data, errors="replace")
        try:
            declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            text = text if declared.startswith("utf") else decode(data.decode(declared).encode())
        except (SyntaxError, UnicodeError, LookupError):
            pass
        if text.encode("utf-8", "replace") != data.replace(b"\r\n", b"\n"):
            candidate.notes.append(note(NoteKind.CONVERTED, path=path))
        return text.encode("utf-8", "replace")

    def has_init(self, folder: str) -> bool:
        return "__init__.py" in map(self._target.tidy, self.folders.get(folder, ()))

    def is_package(self, folder: str) -> bool:
        package, names = self._target.package, self.folders.get(folder)
        if not names or self._target.tidy(f"{posixpath.basename(folder)}.py") != f"{package.lower()}.py":
            return False
        wraps = f"{folder}/{package}" in self.folders or f"{package.lower()}.py" in map(
            self._target.tidy, names
        )
        return self.has_init(folder) or not wraps

    def module(self, path: str) -> Candidate:
        name = f"{self._target.package}.py"
        candidate = Candidate(
            path,
            notes=[] if posixpath.basename(path) == name else [note(NoteKind.RENAMED, path=path, name=name)],
        )
        candidate.files[name] = self._text(path, candidate)
        self._add_helpers(posixpath.dirname(path), candidate)
        return candidate

    def package(self, folder: str, notes: list[Note]) -> Candidate:
        package, prefix = self._target.package, f"{folder}/" if folder else ""
        candidate = Candidate(folder or LOOSE, notes=notes)
        paths = [path for path in sorted(self._tree) if path.startswith(prefix)]
        if not self.is_package(folder):  # loose files lie among whatever else was handed in
            paths = [path for path in paths if self._tree[path].size <= MAX_CODE_MB * 2**20]
        self._check_size(candidate.where, paths, candidate)
        # A copy that replaces an untouched stub must come after it.
        paths.sort(key=lambda path: posixpath.basename(path) not in self._target.modules)
        for path in paths:
            name = self._proper_name(folder, path, candidate)
            if not any(other.startswith(f"{path}/") for other in (paths if "." not in name else ())):
                data = self._text(path, candidate) if name.endswith(".py") else self._tree[path].read()
                candidate.files[f"{package}/{name}"] = data
        if f"{package}/__init__.py" not in candidate.files:
            candidate.files[f"{package}/__init__.py"] = _importing_all(candidate.files)
            candidate.notes.append(note(NoteKind.ADDED_INIT))
        if folder:
            self._add_helpers(posixpath.dirname(folder), candidate)
        return candidate

    def _proper_name(self, folder: str, path: str, candidate: Candidate) -> str:
        """What the file should be called inside the package."""
        name = path.removeprefix(f"{folder}/") if folder else path
        tidy = self._target.tidy(name) if "/" not in name else ""
        renamed = tidy in self._target.modules or (tidy and not name.removesuffix(".py").isidentifier())
        exists = posixpath.join(folder, tidy) in self._tree
        if not renamed or name == tidy or name in self._target.modules:
            return name
        if exists and not self._replaces_stub(folder, path, tidy):
            proper = posixpath.join(folder, tidy)
            if self._tree[path].read() != self._tree[proper].read():
                candidate.notes.append(note(NoteKind.OTHER_VERSION, path=proper, other=path))
            return name
        taken = candidate.files.get(f"{self._target.package}/{tidy}")
        untouched = exists and taken == self._text(posixpath.join(folder, tidy), Candidate(""))
        if taken is not None and not untouched and taken != self._text(path, candidate):
            both = " and ".join(other for other in self.folders[folder] if self._target.tidy(other) == tidy)
            raise Unreadable(f"there are two different versions, {both}; remove one and grade again")
        candidate.notes.append(note(NoteKind.RENAMED, path=path, name=tidy))
        return tidy

    def _add_helpers(self, folder: str, candidate: Candidate) -> None:
        """Modules and packages that lie beside the package, if it imports them."""
        beside = {
            name if name[:-3].isidentifier() else self._target.tidy(name): name
            for name in reversed(self.folders.get(folder, ()))
        }
        waiting = [data for name, data in candidate.files.items() if name.endswith(".py")]
        seen = {self._target.package, "tests"}
        while waiting:
            for module in sorted(
                set(re.findall(r"\w+", str(_IMPORTED.findall(waiting.pop().decode())))) - seen
            ):
                seen.add(module)
                paths = (
                    {f"{module}.py": posixpath.join(folder, beside[f"{module}.py"])}
                    if f"{module}.py" in beside
                    else {}
                )
                if (top := posixpath.join(folder, module)) in self.folders:
                    paths |= {
                        module + path.removeprefix(top): path
                        for path in self._tree
                        if path.startswith(f"{top}/")
                    }
                self._check_size(module, [*paths.values()], candidate)
                for name, path in paths.items():
                    is_code = name.endswith(".py")
                    candidate.files[name] = (
                        self._text(path, candidate) if is_code else self._tree[path].read()
                    )
                    waiting += [candidate.files[name]] * is_code

    def _check_size(self, what: str, paths: list[str], candidate: Candidate) -> None:
        if not paths:
            return
        if (
            sum(self._tree[path].size for path in paths) + sum(map(len, candidate.files.values()))
            > MAX_PACKAGE_MB * 2**20
        ):
            raise Unreadable(f"{what} is larger than the limit of {MAX_PACKAGE_MB} MB for a package")
        if len(paths) + len(candidate.files) > MAX_FILES:
            raise Unreadable(f"{what} holds more than {MAX_FILES:,} files")

    def _replaces_stub(self, folder: str, path: str, tidy: str) -> bool:
        """Whether this copy holds the work, and the file with the proper name is still the stub."""
        if (name := f"{self._target.package}/{tidy}") not in self._target.stub:
            return False
        proper, copy = (self._text(each, Candidate("")) for each in (posixpath.join(folder, tidy), path))
        return self._target.is_stub_file(name, proper) and not self._target.is_stub_file(name, copy)
