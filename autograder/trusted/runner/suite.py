"""Import test files so that a statement that the student's code breaks costs only the tests that need it."""

import builtins
import importlib.util
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.trusted.host.new_modules import forgetting_new_modules
from autograder.trusted.host.proxy_classes import link_of
from autograder.trusted.host.session import Session

from .rewriting import FAILED, GUARD, WATCH, FailedAssert, compiled

WHOLE_FILE = "the file"  # stands for a name, where a failure is not that of one statement


class Broken(Fault):
    """A test needs a name whose definition failed with `error`."""

    def __init__(self, error: BaseException) -> None:
        super().__init__("failed", problem(Kind.NOT_SET_UP))
        self.error: BaseException = error.error if isinstance(error, Broken) else error


class _Names(dict[str, Any]):
    """A test module's builtins, which is where Python looks last for a name."""

    def __init__(self, failures: dict[str, BaseException]) -> None:
        super().__init__(vars(builtins))
        self._failures = failures

    def __missing__(self, name: str) -> Any:
        if name in self._failures:
            raise Broken(self._failures[name])
        raise KeyError(name)


class Suite:
    """Loads the files in `folders`. One object serves all the attempts at one submission."""

    def __init__(
        self, folders: dict[bool, Path], shared: Path, session: Session, seeds: dict[bool, int]
    ) -> None:
        self.folders = folders  # by whether they are hidden
        self.session = session
        self._shared = shared
        self._seeds = seeds
        self.failures: dict[str, dict[str, BaseException]] = {}  # by file, then by name
        self.fatal: dict[tuple[str, int], BaseException] = {}  # statements that killed a worker
        self._loaded: dict[Path, ModuleType | BaseException] = {}  # with the current worker
        self.on_failure: Callable[[str, int, BaseException], None] = lambda file, line, error: None

    def seed_of(self, path: str) -> str:
        hidden = True in self.folders and Path(path).is_relative_to(self.folders[True])
        return f"{self._seeds[hidden]} {Path(path).name}"

    def locate(self, path: Path) -> tuple[bool, str] | None:
        """Whether a test file is hidden, and its path within its folder."""
        for hidden, folder in self.folders.items():
            if path.is_relative_to(folder):
                return hidden, path.relative_to(folder).as_posix()
        return None

    def holds(self, path: str | None) -> bool:
        return path is not None and any(Path(path).is_relative_to(folder) for folder in self.folders.values())

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        if path is None and name in sys.stdlib_module_names:
            return None
        places = [str(folder) for folder in self.folders.values()] if path is None else list(path)
        spec = PathFinder.find_spec(name, places) if any(map(self.holds, places)) else None
        if not spec and name in self.session.supplied:
            return PathFinder.find_spec(name, [str(self.session.week_folder)])
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin, self)
        return spec if spec and (spec.origin or path) else None

    def load(self, hidden: bool, path: str) -> ModuleType:
        """A test file. It runs only once with each worker, so a second call gives or raises the same."""
        file = self.folders[hidden] / path
        if file not in self._loaded:
            try:
                self._loaded[file] = self._import(file, hidden)
            except BaseException as error:
                self._loaded[file] = error
        loaded = self._loaded[file]
        if isinstance(loaded, BaseException):
            raise loaded
        return loaded

    def _import(self, file: Path, hidden: bool) -> ModuleType:
        """The module has a name of its own, even if the other folder has a file of the same name."""
        root = "_hidden_tests" if hidden else "_public_tests"
        if root not in sys.modules:
            sys.modules[root] = ModuleType(root)
            sys.modules[root].__path__ = [str(self.folders[hidden])]
            sys.modules[root].__file__ = str(self.folders[hidden])
        name = ".".join([root, *file.relative_to(self.folders[hidden]).with_suffix("").parts])
        loader = _Loader(name, str(file), self)
        spec = importlib.util.spec_from_file_location(name, file, loader=loader)
        assert spec
        module = importlib.util.module_from_spec(spec)
        sys.modules[name] = module
        loader.exec_module(module)
        return module

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Inside, tests can import their neighbours and the course's shared code. They are forgotten after."""
        self.failures.clear()
        self._loaded.clear()
        sys.meta_path.insert(0, self)
        sys.path.append(str(self._shared))
        try:
            with forgetting_new_modules(self._belongs_to_one_worker):
                yield
        finally:
            sys.path.remove(str(self._shared))
            sys.meta_path.remove(self)

    def _belongs_to_one_worker(self, module: str) -> bool:
        """Test files do, and so does shared code that holds proxies of the student's objects."""
        names = getattr(sys.modules[module], "__dict__", {})
        file = names.get("__file__")
        if self.holds(file) or self.session.is_supplied(module):
            return True
        is_shared = isinstance(file, str) and file.startswith(str(self._shared))
        is_conftest = module.rpartition(".")[2] == "conftest"
        return (is_shared or is_conftest) and any(map(link_of, names.values()))


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, suite: Suite) -> None:
        super().__init__(name, path)
        self._suite = suite

    def exec_module(self, module: ModuleType) -> None:
        suite = self._suite
        path = self.path
        failures: dict[str, BaseException] = {}
        suite.failures[path] = failures

        class Guard:
            def __init__(self, line: int, names: tuple[str, ...]) -> None:
                self.line = line
                self.names = names

            def replay(self) -> None:
                if fatal := suite.fatal.get((path, self.line)):
                    raise fatal

            def __enter__(self) -> None:
                return None

            def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
                # pytest's skip and Ctrl-C are neither exceptions nor faults, and are not caught.
                if error is None or not (
                    isinstance(error, Exception | Fault) or hasattr(error, "student_frames")
                ):
                    return False
                failures.update(dict.fromkeys(self.names or [f"line {self.line}"], _reason(error)))
                suite.on_failure(path, self.line, error)
                return True

        vars(module).update({GUARD: Guard, FAILED: FailedAssert, "__builtins__": _Names(failures)})
        vars(module)[WATCH] = suite.session.watcher.watch
        with chance.seeded(suite.seed_of(path)):
            exec(compiled(path), vars(module))


def _reason(error: BaseException) -> BaseException:
    """`from package import name` loses the worker's explanation of a missing name, so ask for it again."""
    module = sys.modules.get(error.name or "") if type(error) is ImportError else None
    if module is not None and link_of(module):
        try:
            getattr(module, str(error).split("'")[1])
        except (AttributeError, IndexError, Fault) as better:
            return better
    return error.error if isinstance(error, Broken) else error
