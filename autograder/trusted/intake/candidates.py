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
class PackageCandidate:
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
        self._tree = tree
        self._target = target
        self.folders: dict[str, list[str]] = {}
        for path in sorted(tree):
            folder, name = posixpath.split(path)
            if self._target.tidy(name):
                self.folders.setdefault(folder, []).append(name)
        if sum(map(len, self.folders.values())) > MAX_FILES:
            raise Unreadable(f"it holds more than {MAX_FILES:,} Python files")

    def _text(self, path: str, candidate: PackageCandidate) -> bytes:
        if self._tree[path].size > MAX_CODE_MB * 2**20:
            raise Unreadable(f"{path} is larger than the limit of {MAX_CODE_MB} MB for a file of code")
        data = self._tree[path].read()
        text = decode(data, errors="replace")
        try:
            declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            if not declared.startswith("utf"):
                text = decode(data.decode(declared).encode())
        except (SyntaxError, UnicodeError, LookupError):
            pass
        if text.encode("utf-8", "replace") != data.replace(b"\r\n", b"\n"):
            candidate.notes.append(note(NoteKind.CONVERTED, path=path))
        return text.encode("utf-8", "replace")

    def _contents(self, path: str, name: str, candidate: PackageCandidate) -> bytes:
        """`name` is what the file is called in the candidate."""
        return self._text(path, candidate) if name.endswith(".py") else self._tree[path].read()

    def has_init(self, folder: str) -> bool:
        return "__init__.py" in map(self._target.tidy, self.folders.get(folder, ()))

    def is_package(self, folder: str) -> bool:
        package = self._target.package
        names = self.folders.get(folder)
        if not names or self._target.tidy(f"{posixpath.basename(folder)}.py") != f"{package.lower()}.py":
            return False
        # A folder with the package's name may be a mere wrapper around the real package or module.
        holds_module = f"{package.lower()}.py" in map(self._target.tidy, names)
        is_wrapper = holds_module or f"{folder}/{package}" in self.folders
        return self.has_init(folder) or not is_wrapper

    def module(self, path: str) -> PackageCandidate:
        name = f"{self._target.package}.py"
        candidate = PackageCandidate(path)
        if posixpath.basename(path) != name:
            candidate.notes.append(note(NoteKind.RENAMED, path=path, name=name))
        candidate.files[name] = self._text(path, candidate)
        self._add_helpers(posixpath.dirname(path), candidate)
        return candidate

    def package(self, folder: str, notes: list[Note]) -> PackageCandidate:
        package = self._target.package
        prefix = f"{folder}/" if folder else ""
        candidate = PackageCandidate(folder or LOOSE, notes=notes)
        paths = [path for path in sorted(self._tree) if path.startswith(prefix)]
        if not self.is_package(folder):  # loose files lie among whatever else was handed in
            paths = [path for path in paths if self._tree[path].size <= MAX_CODE_MB * 2**20]
        self._check_size(candidate.where, paths, candidate)
        # A copy that replaces an untouched stub must come after it.
        paths.sort(key=lambda path: posixpath.basename(path) not in self._target.modules)
        for path in paths:
            name = self._proper_name(folder, path, candidate)
            if "." not in name and any(other.startswith(f"{path}/") for other in paths):
                continue  # an archive may list a folder as if it were a file
            candidate.files[f"{package}/{name}"] = self._contents(path, name, candidate)
        if f"{package}/__init__.py" not in candidate.files:
            candidate.files[f"{package}/__init__.py"] = _importing_all(candidate.files)
            candidate.notes.append(note(NoteKind.ADDED_INIT))
        if folder:
            self._add_helpers(posixpath.dirname(folder), candidate)
        return candidate

    def _proper_name(self, folder: str, path: str, candidate: PackageCandidate) -> str:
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
        untouched = exists and taken == self._text(posixpath.join(folder, tidy), PackageCandidate(""))
        if taken is not None and not untouched and taken != self._text(path, candidate):
            both = " and ".join(other for other in self.folders[folder] if self._target.tidy(other) == tidy)
            raise Unreadable(f"there are two different versions, {both}; remove one and grade again")
        candidate.notes.append(note(NoteKind.RENAMED, path=path, name=tidy))
        return tidy

    def _add_helpers(self, folder: str, candidate: PackageCandidate) -> None:
        """Modules and packages that lie beside the package, if it imports them."""
        beside = {}  # the real name of each Python file, by the name under which it can be imported
        for name in reversed(self.folders.get(folder, ())):
            beside[name if name[:-3].isidentifier() else self._target.tidy(name)] = name
        waiting = [data for name, data in candidate.files.items() if name.endswith(".py")]
        seen = {self._target.package, "tests"}
        while waiting:
            imports = _IMPORTED.findall(waiting.pop().decode())
            for module in sorted(set(re.findall(r"\w+", str(imports))) - seen):
                seen.add(module)
                paths = self._files_of_module(folder, module, beside)
                self._check_size(module, [*paths.values()], candidate)
                for name, path in paths.items():
                    candidate.files[name] = self._contents(path, name, candidate)
                    if name.endswith(".py"):
                        waiting.append(candidate.files[name])

    def _files_of_module(self, folder: str, module: str, beside: dict[str, str]) -> dict[str, str]:
        """The path of each file of a module or package in `folder`, by its name in the candidate."""
        paths = {}
        if f"{module}.py" in beside:
            paths[f"{module}.py"] = posixpath.join(folder, beside[f"{module}.py"])
        top = posixpath.join(folder, module)
        if top in self.folders:
            paths |= {
                module + path.removeprefix(top): path for path in self._tree if path.startswith(f"{top}/")
            }
        return paths

    def _check_size(self, what: str, paths: list[str], candidate: PackageCandidate) -> None:
        if not paths:
            return
        size = sum(self._tree[path].size for path in paths) + sum(map(len, candidate.files.values()))
        if size > MAX_PACKAGE_MB * 2**20:
            raise Unreadable(f"{what} is larger than the limit of {MAX_PACKAGE_MB} MB for a package")
        if len(paths) + len(candidate.files) > MAX_FILES:
            raise Unreadable(f"{what} holds more than {MAX_FILES:,} files")

    def _replaces_stub(self, folder: str, path: str, tidy: str) -> bool:
        """Whether this copy holds the work, and the file with the proper name is still the stub."""
        name = f"{self._target.package}/{tidy}"
        if name not in self._target.stub:
            return False
        proper = self._text(posixpath.join(folder, tidy), PackageCandidate(""))
        copy = self._text(path, PackageCandidate(""))
        return self._target.is_stub_file(name, proper) and not self._target.is_stub_file(name, copy)
