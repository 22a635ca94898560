"""Let a test run the student's code as a script, through `runpy` or `subprocess`.

Either would find the course's own file or none. So while the tests run, both hand such a script to a worker.
"""

import os
import re
import runpy
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from autograder.display import show
from autograder.trusted.course import Week
from autograder.trusted.host.programs import Program
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call

from .replacing import replaced
from .script_process import ScriptProcess

_PYTHON = re.compile(r"python[\d.]*(\.exe)?", re.IGNORECASE)
_HARMLESS_OPTIONS = ("-u", "-B", "-s", "-E", "-Xutf8")


class _Scripts:
    def __init__(self, week: Week, remote: Remote) -> None:
        self._remote = remote
        self._names = {week.package, *remote.session.supplied}
        scratch = remote.session.launcher.scratch
        # Where a test may think that the week's files are, and where the worker has them. Inner folders come first.
        self._places = [(week.public, scratch)]
        if week.private:
            self._places.append((week.private, scratch))
        self._places += [(scratch / week.name, scratch / week.name), (scratch, scratch)]
        self._above = week.public.parent, scratch

    def _file(self, path: Path, arguments: list[str]) -> Program | None:
        for folder, _ in self._places:
            if path.is_relative_to(folder) and path != folder:
                inside = path.relative_to(folder)
                if inside.parts[0].removesuffix(".py") not in self._names:
                    return None
                file = inside if inside.suffix == ".py" else inside / "__main__.py"
                return Program("file", file.as_posix(), arguments)
        return None

    def _module(self, name: str, arguments: list[str]) -> Program | None:
        return Program("module", name, arguments) if name.partition(".")[0] in self._names else None

    def _folder(self, folder: Path) -> Path | None:
        """The worker's folder for one that a test names."""
        for outside, inside in (*self._places, self._above):
            if folder.is_relative_to(outside):
                return inside / folder.relative_to(outside)
        return None

    def _program(self, command: Any, folder: Path) -> Program | None:
        if not isinstance(command, list | tuple) or not command:
            return None
        python, *words = map(os.fsdecode, command)
        if python != sys.executable and not _PYTHON.fullmatch(os.path.basename(python)):
            return None
        while words and words[0] in _HARMLESS_OPTIONS:
            del words[0]
        match words:
            case ["-m", name, *arguments]:
                return self._module(name, arguments)
            case [path, *arguments]:
                return self._file(Path(os.path.normpath(folder / path)), arguments)
        return None

    def popen(self, original: type[subprocess.Popen[Any]]) -> type:
        def new(kind: type, args: Any, *more: Any, **options: Any) -> Any:
            folder = Path(os.path.abspath(options.get("cwd") or "."))
            program = self._program(args, folder)
            place = self._folder(folder)
            if program and place and not more and not options.get("shell"):
                return ScriptProcess(self._remote, args, program, place, options)
            return object.__new__(kind)

        return type("Popen", (original,), {"__new__": new})

    def run_module(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def run_module(
            mod_name: str, init_globals: Any = None, run_name: str | None = None, alter_sys: bool = False
        ) -> Any:
            if program := self._module(mod_name, sys.argv[1:]):
                return self._run_here("run_module", program, init_globals, run_name)
            return original(mod_name, init_globals, run_name, alter_sys)

        return run_module

    def run_path(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def run_path(path_name: Any, init_globals: Any = None, run_name: str | None = None) -> Any:
            if program := self._file(Path(os.path.abspath(path_name)), sys.argv[1:]):
                return self._run_here("run_path", program, init_globals, run_name)
            return original(path_name, init_globals, run_name)

        return run_path

    def _run_here(self, function: str, program: Program, names: Any, run_name: str | None) -> Any:
        lines = ["import runpy, sys", f"sys.argv[1:] = {show(program.arguments)}"]
        if typed := _typed_input():
            lines = ["import io", *lines, f"sys.stdin = io.StringIO({show(typed)})"]
        call = Call.written(*lines, f"runpy.{function}({program.target!r}, run_name={run_name!r})")
        self._remote.session.calls.append(call)
        try:
            return self._remote.ask("run_here", *program[:2], run_name, dict(names or {}), program.arguments)
        except BaseException as error:
            call.result = error
            raise


def _typed_input() -> str:
    """What a test has put in the place of the keyboard, if that can be read without using it up."""
    text = getattr(sys.stdin, "getvalue", str)()
    return text if type(text) is str else ""


@contextmanager
def running_scripts(week: Week, remote: Remote) -> Iterator[None]:
    scripts = _Scripts(week, remote)
    with ExitStack() as stack:
        stack.enter_context(replaced(subprocess, "Popen", scripts.popen(subprocess.Popen)))
        stack.enter_context(replaced(runpy, "run_module", scripts.run_module(runpy.run_module)))
        stack.enter_context(replaced(runpy, "run_path", scripts.run_path(runpy.run_path)))
        # The grader's own arguments are not the script's.
        stack.enter_context(replaced(sys, "argv", [week.package]))
        yield
