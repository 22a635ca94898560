"""Find the week's package among a student's files, as a teaching assistant would."""

import io
import posixpath
import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..course.documents import decode
from . import notebook
from .target import Target, definitions_in, meaning_of, names_in
from .unpack import Tree, Unreadable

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


def _tidy(name: str) -> str:
    """A Python file's name without what a browser, an LMS or an editor adds to it."""
    match = re.fullmatch(rf"(.+?){_COPY}\.py{_COPY}(\.txt|\.py)?", name, re.IGNORECASE)
    return f"{match[1].lower()}.py" if match else ""


def _is_test(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py") or name in ("conftest.py", "setup.py")


class Finder:
    def __init__(self, tree: Tree, target: Target) -> None:
        self._tree, self._target = tree, target
        self._folders: dict[str, list[str]] = {}
        for path in sorted(tree):
            folder, name = posixpath.split(path)
            if _tidy(name):
                self._folders.setdefault(folder, []).append(name)
        if sum(map(len, self._folders.values())) > MAX_FILES:
            raise Unreadable(f"it holds more than {MAX_FILES:,} Python files")

    def find(self) -> Candidate | None:
        """The best kind of candidate wins. A copy of the untouched stub counts only if there is nothing else."""
        untouched = None
        for kind in (self._exact, self._renamed, self._loose, self._notebooks, self._lone):
            worked: list[Candidate] = []
            for candidate in kind():
                meaning = meaning_of(candidate.files)
                stubs_alone = (
                    kind == self._notebooks and definitions_in(candidate.files) == self._target.definitions
                )
                if meaning == self._target.untouched or (stubs_alone and self._target.definitions):
                    untouched = untouched or candidate
                elif all(meaning != meaning_of(other.files) for other in worked):
                    worked.append(candidate)
                if len(worked) > 1:
                    places = " and ".join(candidate.where for candidate in worked)
                    raise Unreadable(
                        f"there are two different versions, {places}; remove one and grade again"
                    )
            if worked:
                if kind == self._exact:
                    others = [
                        c.where for c in self._renamed() if meaning_of(c.files) != meaning_of(worked[0].files)
                    ]
                    worked[0].notes += [
                        f"Graded {worked[0].where}, and not {other}, which differs." for other in others
                    ]
                return worked[0]
            if untouched and kind == self._notebooks:
                break
        return untouched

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

    def _has_init(self, folder: str) -> bool:
        return "__init__.py" in map(_tidy, self._folders.get(folder, ()))

    def _named(self, *, exactly: bool) -> Iterator[Candidate]:
        package = self._target.package
        for folder, names in self._folders.items():
            base = posixpath.basename(folder)
            parts = folder.split("/")
            built = "/build/lib/" in f"/{folder}/"  # a copy that pip has left
            if built or any(self._is_package("/".join(parts[:end])) for end in range(len(parts))):
                continue
            if self._is_package(folder) and (base == package) == exactly:
                yield self._package(folder, [] if exactly else [f"Took the folder {folder} as {package}."])
            # Inside a package, a file of this name is one of that package's modules.
            elif not self._is_package(folder) and not self._has_init(folder):
                for name in names:
                    if _tidy(name) == f"{package.lower()}.py" and (name == f"{package}.py") == exactly:
                        yield self._module(posixpath.join(folder, name))

    def _is_package(self, folder: str) -> bool:
        package, names = self._target.package, self._folders.get(folder)
        if not names or _tidy(f"{posixpath.basename(folder)}.py") != f"{package.lower()}.py":
            return False
        wraps = f"{folder}/{package}" in self._folders or f"{package.lower()}.py" in map(_tidy, names)
        return self._has_init(folder) or not wraps

    def _imports_its_modules(self, folder: str) -> bool:
        inits = (
            posixpath.join(folder, name) for name in self._folders[folder] if _tidy(name) == "__init__.py"
        )
        return any(self._tree[path].size > 0 for path in inits)

    def _exact(self) -> Iterator[Candidate]:
        return self._named(exactly=True)

    def _renamed(self) -> Iterator[Candidate]:
        return self._named(exactly=False)

    def _loose(self) -> Iterator[Candidate]:
        """The package's files without their folder, or in a folder of another name."""
        for folder, names in self._folders.items():
            own = self._target.modules - {"__init__.py"}
            if self._is_package(folder) or not (
                self._imports_its_modules(folder) or own & set(map(_tidy, names))
            ):
                continue
            which = f"files in {folder}" if folder else "loose files"
            note = f"Took the {which} as {self._target.package}."
            candidate = self._package(folder, [note])
            if self._fits(candidate):
                yield candidate

    def _notebooks(self) -> Iterator[Candidate]:
        for path in sorted(self._tree):
            if re.search(r"\.ipynb(\.txt|\.json)?$", path, re.IGNORECASE):
                text = notebook.as_module(path, self._tree[path].read())
                source = notebook.without_stale_stubs(text, self._target.definitions).encode(
                    "utf-8", "replace"
                )
                if len(source) > MAX_CODE_MB * 2**20:
                    raise Unreadable(f"{path} holds more than the limit of {MAX_CODE_MB} MB of code")
                note = f"Took the code cells of {path}, in order, as {self._target.package}.py."
                candidate = Candidate(path, {f"{self._target.package}.py": source}, [note])
                if names_in(candidate.files) & self._target.names or not self._target.names:
                    yield candidate

    def _lone(self) -> Iterator[Candidate]:
        """A module of any name that defines what the week asks for."""
        for folder, names in self._folders.items():
            for name in names:
                path = posixpath.join(folder, name)
                if (
                    not _is_test(name)
                    and not self._is_package(folder)
                    and self._tree[path].size <= MAX_CODE_MB * 2**20
                ):
                    candidate = self._module(path)
                    if self._fits(Candidate(path, {"own.py": candidate.files[f"{self._target.package}.py"]})):
                        yield candidate

    def _fits(self, candidate: Candidate) -> bool:
        """Whether it is this week's work: another week may share a name or two."""
        defined = names_in(candidate.files)
        shared = defined & self._target.names
        return not self._target.names or 2 * len(shared) > min(len(defined), len(self._target.names))

    def _module(self, path: str) -> Candidate:
        name = f"{self._target.package}.py"
        candidate = Candidate(
            path, notes=[] if posixpath.basename(path) == name else [f"Took {path} as {name}."]
        )
        candidate.files[name] = self._text(path, candidate)
        self._add_helpers(posixpath.dirname(path), candidate)
        return candidate

    def _package(self, folder: str, notes: list[str]) -> Candidate:
        package, prefix = self._target.package, f"{folder}/" if folder else ""
        candidate = Candidate(folder or "the loose files", notes=notes)
        paths = [path for path in sorted(self._tree) if path.startswith(prefix)]
        # Loose files lie among whatever else was handed in.
        paths = (
            paths
            if self._is_package(folder)
            else [p for p in paths if self._tree[p].size <= MAX_CODE_MB * 2**20]
        )
        if sum(self._tree[path].size for path in paths) > MAX_PACKAGE_MB * 2**20:
            raise Unreadable(
                f"{candidate.where} is larger than the limit of {MAX_PACKAGE_MB} MB for a package"
            )
        if len(paths) > MAX_FILES:
            raise Unreadable(f"{candidate.where} holds more than {MAX_FILES:,} files")
        for path in paths:
            name = path.removeprefix(prefix)
            tidy = _tidy(name) if "/" not in name else ""
            renamed = tidy in self._target.modules or (tidy and not name.removesuffix(".py").isidentifier())
            if renamed and name != tidy and prefix + tidy not in self._tree:
                if f"{package}/{tidy}" in candidate.files and candidate.files[
                    f"{package}/{tidy}"
                ] != self._text(path, candidate):
                    both = " and ".join(n for n in self._folders[folder] if _tidy(n) == tidy)
                    raise Unreadable(f"there are two different versions, {both}; remove one and grade again")
                candidate.notes.append(f"Took {path} as {tidy}.")
                name = tidy
            if not any(other.startswith(f"{path}/") for other in (paths if "." not in name else ())):
                data = self._text(path, candidate) if name.endswith(".py") else self._tree[path].read()
                candidate.files[f"{package}/{name}"] = data
        if f"{package}/__init__.py" not in candidate.files:
            modules = [
                name[:-3] for path in candidate.files if (name := path.partition("/")[2]).endswith(".py")
            ]
            lines = [
                f"from .{name} import *\n"
                for name in modules
                if name.isidentifier() and not _is_test(f"{name}.py")
            ]
            candidate.files[f"{package}/__init__.py"] = "".join(lines).encode()
            candidate.notes.append("There was no __init__.py, so one that imports every module was added.")
        if folder:
            self._add_helpers(posixpath.dirname(folder), candidate)
        return candidate

    def _add_helpers(self, folder: str, candidate: Candidate) -> None:
        """Modules that lie beside the package, if it imports them."""
        beside = {
            name if name[:-3].isidentifier() else _tidy(name): name
            for name in reversed(self._folders.get(folder, ()))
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
