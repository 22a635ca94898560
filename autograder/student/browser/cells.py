"""Run a lab's cells, and the calls that a student tries, as a notebook would."""

import ast
import errno
import importlib
import io
import linecache
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.student.stopped_cells import forget_unfinished
from autograder.trusted.course import Week

Show = Callable[[str, str], None]  # takes a kind (text, html, note or error) and the content
LimitTime = Callable[[int], None]  # interrupts the code after this many seconds
CALL_SECONDS = 10
IMPORT_SECONDS = 60
CELL_SECONDS = 600
MAX_PRINTED = 20_000  # characters for each cell
_ELSEWHERE = "You can run it in the lab's notebook on a computer. The rest of the lab works here."


class _Printer(io.TextIOBase):
    def __init__(self, show: Show) -> None:
        self._show = show
        self._room = MAX_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0 and text:
            self._show("text", text[: self._room])
            self._room -= len(text)
            if self._room <= 0:
                self._show("note", "The rest of what it prints is left out.")
        return len(text)


def _display(show: Show, value: Any) -> None:
    for method in ("_repr_html_", "_repr_svg_"):
        if not isinstance(value, type) and hasattr(value, method):
            show("html", getattr(value, method)())
            return
    print(repr(value))


def _provide_ipython(show: Show) -> None:
    """The little of IPython that a lab needs in order to show something. It has no shell."""

    class HTML(str):
        def _repr_html_(self) -> str:
            return str(self)

    contents: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": lambda: None},
        "IPython.core": {},
        "IPython.core.getipython": {"get_ipython": lambda: None},
        "IPython.display": {
            "HTML": HTML,
            "SVG": HTML,
            "display": lambda value: _display(show, value),
            "display_html": lambda markup, raw: show("html", markup),
        },
    }
    for name, members in contents.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members, __path__=[])


class Cells:
    """Namespaces for cells, by name. All of them use the code that is in the weeks' folders."""

    def __init__(self, weeks: list[Week], show: Show, limit_time: LimitTime) -> None:
        self._weeks = weeks
        self._show = show
        self._limit_time = limit_time
        self._namespaces: dict[str, dict[str, Any]] = {}
        self._skipped = ""  # why the lab's latest unfinished cell could not finish
        self._count = 0
        sys.path += [str(week.public) for week in weeks]
        _provide_ipython(show)

    def forget_code(self) -> None:
        folders = tuple(f"{week.public}{os.sep}" for week in self._weeks)
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(folders):
                del sys.modules[name]
        importlib.invalidate_caches()
        linecache.checkcache()

    def run_lab(self, week: Week, source: str, *, afresh: bool) -> None:
        if afresh:
            self._namespaces[week.name] = {"__name__": "__main__"}
            self._skipped = ""
        try:
            self._run(week, source, self._namespaces[week.name], CELL_SECONDS)
        except BaseException as error:
            forget_unfinished(source, self._namespaces[week.name])
            if explained := self._explained(week, error):
                self._show("note", explained)
            elif isinstance(error, NameError) and self._skipped:
                self._show("note", f"This needs {error.name} from a cell above, which {self._skipped}.")
            else:
                self._show_error(error)

    def try_call(self, week: Week, source: str) -> None:
        namespace: dict[str, Any] = {"__name__": "__main__"}
        try:
            self._run(week, f"import {week.package}\nfrom {week.package} import *", namespace, IMPORT_SECONDS)
            self._run(week, source, namespace, CALL_SECONDS)
        except NotImplementedError as error:
            self._show("note", _unwritten(error))
        except BaseException as error:
            self._show_error(error)

    def _run(self, week: Week, source: str, namespace: dict[str, Any], seconds: int) -> None:
        """The value of a last expression is shown."""
        self._count += 1
        name = f"<input {self._count}>"
        printer = _Printer(self._show)
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        os.chdir(week.public)
        body = ast.parse(source, name).body
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        self._limit_time(seconds)
        with redirect_stdout(printer), redirect_stderr(printer):
            exec(compile(ast.Module(body, []), name, "exec"), namespace)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), name, "eval"), namespace)
                if value is not None:
                    _display(self._show, value)

    def _explained(self, week: Week, error: BaseException) -> str:
        if isinstance(error, NotImplementedError):
            self._skipped = "is waiting for your code"
            return _unwritten(error)
        if isinstance(error, OSError) and error.errno == errno.ENOTSUP:
            self._skipped = "cannot run in a browser"
            return f"This experiment starts another program, which a browser cannot do. {_ELSEWHERE}"
        if not isinstance(error, ModuleNotFoundError):
            return ""
        library = (error.name or "").partition(".")[0]
        importer = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
        if any(importer.is_relative_to(each.public) or library == each.package for each in self._weeks):
            return ""  # a slip in the student's own import
        if library in week.needs:
            self._skipped = f"needs the package {library}"
            return f"This experiment needs your package {library}, from a week that is not on this site."
        self._skipped = "cannot run in a browser"
        return f"This experiment needs the library {library}, which the browser does not have. {_ELSEWHERE}"

    def _show_error(self, error: BaseException) -> None:
        root = f"{self._weeks[0].public.parent}{os.sep}"
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [
            frame
            for frame in report.stack
            if frame.filename.startswith((root, "<input")) and not frame.filename.startswith(f"{root}.")
        ]
        lines = list(report.format())
        if isinstance(error, KeyboardInterrupt):
            lines[-1] = "It took too long, and was stopped at that line. Is there a loop that never ends?"
        self._show("error", "".join(lines).replace(root, ""))


def _unwritten(error: BaseException) -> str:
    last = traceback.extract_tb(error.__traceback__)[-1]
    file = "/".join(Path(last.filename).parts[-3:])
    return f"{last.name} is not written yet ({file}, line {last.lineno}). Write it, then run this again."
