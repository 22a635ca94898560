"""Make `import package` in this process give proxies for the package in a worker."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from autograder.sandbox.protocol.faults import Unsupported

from .new_modules import forgetting_new_modules
from .proxies import ModuleProxy
from .proxy_classes import READS_SOURCE
from .remote import Remote


def import_from(remote: Remote, name: str, how: str = "") -> ModuleType:
    module = remote.ask("import", name, how)
    if type(module) is not ModuleProxy:
        raise ImportError(f"{name} has put something other than a module in its own place")
    return module


class _Finder:
    def __init__(self, remote: Remote, package: str) -> None:
        self.remote = remote
        self._package = package
        self._imported: set[str] = set()
        self._stdout = sys.stdout

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != self._package:
            return None
        try:
            module = import_from(self.remote, name, self._how(name, target))
        except ModuleNotFoundError:
            if path is None:
                raise
            # `from package import name` tries a submodule last, and expects None if there is none.
            return None
        return ModuleSpec(name, self, loader_state=module, is_package=True)  # type: ignore[arg-type]

    def _how(self, name: str, target: Any) -> str:
        """The worker imported the package at its start. It does so again where a test can see what that does."""
        if name in self._imported:
            return "again" if target is None else "reload"
        watched = self.remote.session.test or sys.stdout is not self._stdout
        return "first" if name == self._package and watched else ""

    def get_code(self, name: str) -> NoReturn:
        self.remote.fail(Unsupported("asks for the compiled code of the student's module", READS_SOURCE))

    def get_source(self, name: str) -> NoReturn:
        self.remote.fail(Unsupported("reads the student's source", READS_SOURCE))

    def create_module(self, spec: ModuleSpec) -> Any:
        return spec.loader_state

    def exec_module(self, module: ModuleType) -> None:
        """The worker has run it."""
        self._imported.add(module.__name__)


def current_remote() -> Remote | None:
    return next((finder.remote for finder in sys.meta_path if isinstance(finder, _Finder)), None)


@contextmanager
def importing_proxies(remote: Remote) -> Iterator[None]:
    package = remote.session.launcher.rules.package

    def is_in_package(name: str) -> bool:
        return name.partition(".")[0] == package

    displaced = {}  # this process may have imported a package of the same name
    if package in sys.modules:
        displaced = {name: sys.modules.pop(name) for name in list(sys.modules) if is_in_package(name)}
    finder = _Finder(remote, package)
    sys.meta_path.insert(0, finder)
    try:
        with forgetting_new_modules(is_in_package):
            yield
    finally:
        sys.meta_path.remove(finder)
        sys.modules.update(displaced)
