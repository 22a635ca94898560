"""Run one of the student's files as a program."""

import atexit
import contextlib
import gc
import importlib.util
import io
import os
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from .loader import Loader


class _ProcessExit(BaseException):
    """In the place of `os._exit`, which would end the worker before it could give the status."""


def _exit_process(status: int) -> NoReturn:
    raise _ProcessExit(status)


def _module(loader: Loader, kind: str, target: str, run_name: str | None) -> ModuleType:
    """An empty module for a file or a module's name, as `runpy` would make it."""
    if kind == "file":
        module = ModuleType(run_name or "<run_path>")
        module.__file__ = os.path.join(loader.folder, *target.split("/"))
        return module
    spec = importlib.util.find_spec(target)
    if spec and spec.submodule_search_locations is not None:
        return _module(loader, kind, f"{target}.__main__", run_name)
    if spec is None:
        raise ImportError(f"No module named {target}")
    module = ModuleType(run_name or target)
    vars(module).update(__file__=spec.origin, __spec__=spec, __package__=spec.parent)
    return module


def run_here(
    loader: Loader, kind: str, target: str, run_name: str | None, names: dict[str, Any], arguments: list[str]
) -> dict[str, Any]:
    """What `runpy` does. Gives the module's names."""
    module = _module(loader, kind, target, run_name)
    vars(module).update({name: value for name, value in names.items() if name not in vars(module)})
    earlier_arguments = sys.argv
    earlier_module = sys.modules.get(module.__name__)
    sys.argv = [str(module.__file__), *arguments]
    sys.modules[module.__name__] = module
    try:
        loader.run_whole(module, str(module.__file__))
    finally:
        sys.argv = earlier_arguments
        sys.modules.pop(module.__name__, None)
        if earlier_module:
            sys.modules[module.__name__] = earlier_module
    return vars(module)


def become_program(loader: Loader, streams: list[str], folder: str, variables: dict[str, str]) -> None:
    """Take these files as the standard streams. The worker is thrown away after its one program."""
    for number, path in enumerate(streams):
        flags = os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY
        descriptor = os.open(path, flags | getattr(os, "O_BINARY", 0))
        os.dup2(descriptor, number)
        os.close(descriptor)
    for path in set(streams):
        with contextlib.suppress(OSError):  # Windows does not remove a file that is open
            os.unlink(path)
    sys.stdin = open(0, encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    os.chdir(folder)
    os.environ.update(variables)
    vars(os)["_exit"] = _exit_process
    loader.skips_nothing = True


def run_program(
    loader: Loader,
    caught: Callable[[BaseException], BaseException],
    kind: str,
    target: str,
    arguments: list[str],
) -> tuple[int, BaseException | None]:
    """What `python` does. Gives the exit status, and the exception that ended the program, if one did."""
    status = 0
    crash = None
    try:
        sys.argv = [target, *arguments]
        module = _module(loader, kind, target, "__main__")
        sys.modules["__main__"] = module
        sys.argv[0] = str(module.__file__)
        loader.run_whole(module, str(module.__file__))
    except _ProcessExit as stop:
        return stop.args[0], None
    except SystemExit as stop:
        status = _status_of(stop)
    except BaseException as error:
        status = 1
        crash = caught(error)
        traceback.print_exception(error)
    _shut_down()
    return status, crash


def _status_of(stop: SystemExit) -> int:
    if stop.code is None or isinstance(stop.code, int):
        return int(stop.code or 0)
    print(stop.code, file=sys.stderr)
    return 1


def _shut_down() -> None:
    """Wait for the threads, run the exit handlers, and write out the files that were left open."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    for stream in gc.get_objects():
        if type(stream) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(OSError, ValueError):
                stream.flush()
