"""Ways for a test to reach code other than by importing it."""

import importlib.util
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, MutableMapping, MutableSequence
from contextlib import ExitStack, contextmanager
from inspect import ismethod
from pathlib import Path
from types import ModuleType
from typing import Any

_SECONDS_UNDER_PYTEST = 60  # the limit for a fresh import, where no grader has set one


def reference(package: str) -> ModuleType:
    """The reference solution, for hidden tests: the `package` beside the calling file's tests folder."""
    caller = Path(sys._getframe(1).f_code.co_filename).absolute()
    week = next((folder.parent for folder in caller.parents if folder.name == "tests"), caller.parent)
    if week.parent.name != "solutions":
        raise LookupError("reference() is for hidden tests only: students do not have the solutions.")
    return import_as(f"_reference_{package}", week, package)


def import_as(name: str, folder: Path, package: str) -> ModuleType:
    """Import the package or module `package` that lies in `folder`, under `name`."""
    if name not in sys.modules:
        file = folder / package / "__init__.py"
        spec = importlib.util.spec_from_file_location(
            name, file if file.exists() else folder / f"{package}.py"
        )
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        sys.modules[name] = module
        spec.loader.exec_module(module)
    return sys.modules[name]


def live(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call `function` in the student's process and give the object that it returns, not a copy.

    The result is a proxy, so each use of it is a trip to that process, and `spoil` can empty it there.
    """
    from autograder.trusted.host.imports import current_remote
    from autograder.trusted.host.proxy_classes import link_of

    link = link_of(getattr(function, "__self__", function))
    remote = link.owner if link else current_remote()
    if remote is None:
        return function(*args, **kwargs)
    if function is getattr:
        return remote.ask("live_get", *args, log=True)
    if link and hasattr(function, "__self__"):
        function = remote.ask("get", function.__self__, function.__name__)
    return remote.ask("live", function, args, kwargs, log=True)


def call_each(function: Callable[..., Any], cases: Iterable[Iterable[Any]]) -> Iterator[Any]:
    """Call `function(*case)` for all the `cases` at once, and give an iterator over the results.

    That takes one trip to the student's process, where a loop would take one for each call.
    Compare each result as it comes, and a failure shows the call that gave it.
    """
    from autograder.trusted.host.proxy_classes import link_of

    arguments = tuple(map(tuple, cases))
    target, name = (function.__self__, function.__name__) if ismethod(function) else (function, None)
    if link := link_of(target):
        results: Iterator[Any] = link.owner.ask_each(target, name, arguments)
        return results
    return iter([function(*case) for case in arguments])


def spoil(result: Any) -> None:
    """Empty a `live` result, if it is mutable. Any caller is allowed to do that."""
    if isinstance(result, MutableSequence | MutableMapping):
        result.clear()
    elif isinstance(result, tuple):
        for item in result:
            spoil(item)
    elif hasattr(result, "fill") and result.flags.writeable:
        result.fill(0)


@contextmanager
def fresh_import(package: str, *, hash_seed: int = 1, alone: bool = False) -> Iterator[Any]:
    """The student's package in a new process, under another PYTHONHASHSEED.

    With `alone`, the code can learn nothing from its earlier runs: the process that the test file's imports use is
    ended first, and the scratch folder is emptied. The next test gets a new process, as it does after a crash.
    """
    from autograder.trusted.host.imports import current_remote, import_from
    from autograder.trusted.host.launch import WorkerRules
    from autograder.trusted.host.remote import Remote
    from autograder.trusted.host.scratch import empty
    from autograder.trusted.host.session import Session
    from autograder.trusted.host.spawned import Spawner

    with ExitStack() as stack:
        if current := current_remote():
            session = current.session
            if alone:
                current.close()
                empty(session.launcher.scratch)
        else:
            file = Path(str(importlib.import_module(package).__file__))
            folder = file.parents[1] if file.stem == "__init__" else file.parent
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            launcher = Spawner(WorkerRules(package), folder, scratch.resolve())
            session = Session(launcher, import_limit=_SECONDS_UNDER_PYTEST, limit=_SECONDS_UNDER_PYTEST)
        remote = Remote(session, hash_seed)
        stack.callback(remote.close)
        module = import_from(remote, package)
        remote.begin(session.limit)
        yield module
