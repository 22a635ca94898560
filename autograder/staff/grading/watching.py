"""Note what a run of the tests reads, in the form that `reads` describes."""

import importlib.util
import os
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any

from autograder.trusted.course import Week
from autograder.trusted.course.declared import imported_names
from autograder.trusted.host import paths
from autograder.trusted.host.installed import location
from autograder.trusted.runner.suite_text import suite_source
from autograder.trusted.runner.supplied import week_data

from .reads import LIBRARY_FOLDERS

_FRAMEWORK = f"{Path(__file__).parents[2]}{os.sep}"
_STANDARD = (*{sysconfig.get_path(name) + os.sep for name in ("stdlib", "platstdlib")},)
# These look through folders for their own purposes, so that any new file in the course would count.
_MACHINERY = ("_pytest", "hypothesis", "autograder", "__main__", "importlib", "_frozen_importlib_external")
_EVENTS = {"open", "os.listdir", "os.scandir", "import", "sqlite3.connect", "subprocess.Popen"}


def _is_for_tests(frame: FrameType | None) -> bool:
    """Whether the nearest caller outside the standard library works for a test."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module == paths.__name__:  # it copies what a test hands to the student's code
            return True
        if module != __name__:
            if module.partition(".")[0] in _MACHINERY and not module.startswith("importlib.resources"):
                return False
            if module.partition(".")[0] not in sys.stdlib_module_names:
                return True
        frame = frame.f_back
    return False


class Watch:
    """`home` holds the job's temporary files, which are no input."""

    def __init__(self, week: Week, home: Path) -> None:
        self._week = week
        root = week.public.parents[1]
        self._ignored = (f"{home}{os.sep}", "/proc/", "/sys/", "/dev/")
        # A test may resolve its own path, and any of these folders may be a link.
        folders = [root, week.public.parent]
        if week.private:
            folders += [week.private.parent, week.private]
        self._places = [
            (os.path.join(spelling, ""), folder.relative_to(root))
            for folder in (*folders, week.public)
            for spelling in (folder, folder.resolve())
        ]
        self._noted: set[tuple[str, str]] = set()

    def start(self) -> None:
        """This cannot be undone, so it is for a process that ends with the run."""
        sys.addaudithook(self._audit_hook())
        for name in ("stat", "lstat", "access"):  # Python has no audit event for these
            vars(os)[name] = self._noting(getattr(os, name))

    def note_prepared(self) -> None:
        """Add what is read before the run starts, or by the server of the workers."""
        week = self._week
        tests = (file for folder in week.test_folders().values() for file in folder.rglob("*.py"))
        for file in (*tests, *(week.public / name for name in week_data(week))):
            self._note("file", file)
        for origin in filter(None, map(location, set(week.allowed_imports) - {week.package})):
            self._note("package", Path(origin).parent if Path(origin).stem == "__init__" else origin)
        # A library that the grader has loaded for itself is not read again.
        sources = [suite_source(week)]
        for kind, path in list(self._noted):
            if kind == "file" and path.endswith(".py") and not self._is_installed(path):
                with suppress(OSError):
                    sources.append(Path(path).read_text(encoding="utf-8", errors="replace"))
        names = {*(imported_names("\n".join(sources)) & sys.modules.keys()), *week.allowed_imports}
        self._noted |= {("import", name) for name in names - sys.stdlib_module_names - {week.package}}

    def reads(self) -> set[str]:
        return set(filter(None, (self._named(kind, path) for kind, path in list(self._noted))))

    @staticmethod
    def _is_installed(path: str) -> bool:
        return path.startswith((*LIBRARY_FOLDERS, *_STANDARD, _FRAMEWORK))

    def _named(self, kind: str, path: str) -> str | None:
        if kind == "import":
            return f"{kind}:{path}"
        as_folder = os.path.join(path, "")
        if as_folder.startswith(self._ignored):
            return None
        for place, name in self._places:
            if kind == "entry" and place.startswith(as_folder):  # the way to the course, which may move
                return None
            if as_folder.startswith(place) and not self._is_installed(as_folder):
                return f"{kind}:{name / as_folder.removeprefix(place)}"
        if as_folder.startswith(_FRAMEWORK):
            return None
        if as_folder.startswith(_STANDARD) and not as_folder.startswith(LIBRARY_FOLDERS):
            return None
        return f"{kind}:{path}"

    def _note(self, kind: str, path: Any) -> None:
        if type(path) in (str, bytes) or isinstance(path, Path):
            with suppress(OSError):  # the current folder is gone
                self._noted.add((kind, str(Path(os.fsdecode(path)).absolute())))

    def _noting(self, look: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(look)
        def noting(path: Any, *args: Any, **kwargs: Any) -> Any:
            if _is_for_tests(sys._getframe(1)):
                self._note("entry", path)
            return look(path, *args, **kwargs)

        return noting

    def _audit_hook(self) -> Callable[[str, tuple[Any, ...]], None]:
        """Python calls the hook even for `id()`, and takes several times as long to call a method as a function."""

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _EVENTS:
                self._audit(event, arguments)

        return hook

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
                self._note("file", _source_of(arguments[0]))
        elif event in ("os.listdir", "os.scandir"):
            if _is_for_tests(sys._getframe(1)):
                self._note("folder", arguments[0])
        elif event == "import":
            self._note_search(arguments[0])
        elif event == "sqlite3.connect" and isinstance(arguments[0], str | Path):
            self._note("file", str(arguments[0]).removeprefix("file:").partition("?")[0])
        elif event == "subprocess.Popen":
            for argument in arguments[1][1:]:
                self._note("file", argument)

    def _note_search(self, module: str) -> None:
        """The places where a module could be. One that is added later may be found first."""
        package, _, name = module.rpartition(".")
        if module.partition(".")[0] in (*sys.stdlib_module_names, *_MACHINERY, self._week.package):
            return
        self._noted.add(("import", module.partition(".")[0]))
        folders = getattr(sys.modules.get(package), "__path__", ()) if package else sys.path
        for folder in folders:
            if not (folder.endswith(".zip") or self._is_installed(os.path.join(folder, ""))):
                for file in (f"{name}.py", f"{name}/__init__.py"):
                    self._note("entry", os.path.join(folder, file))


def _source_of(path: Any) -> Any:
    """Python opens a module's cached bytecode in place of its source."""
    if type(path) is str and path.endswith(".pyc"):
        with suppress(ValueError):
            return importlib.util.source_from_cache(path)
    return path
