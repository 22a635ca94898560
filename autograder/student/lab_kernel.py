"""`%%lab` in a week's notebook. It is run as a script in the kernel, and imports nothing of ours.

A lab's cells have a namespace of their own, so they cannot change the student's code. There the week's package is
a view of what the student's cells have defined.
"""

import ast
import os
import runpy
import shutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from types import ModuleType
from typing import Any

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


class Lab:
    """`others` gives the topic of each other week whose package the lab imports, and `data` the files that it opens."""

    def __init__(
        self,
        shell: Any,
        folder: Path,
        provide_libraries: Callable[[], None],
        package: str,
        modules: list[str],
        others: dict[str, str],
        data: list[str],
    ) -> None:
        self._shell = shell
        self._folder = folder
        self._provide_libraries = provide_libraries
        self._modules = modules
        self._other_weeks = others
        self._data = data
        self._namespace = ModuleType("__lab__")
        self._package = ModuleType(package)
        self._file = folder.parent / ".lab" / package / "__init__.py"
        vars(self._package).update(__getattr__=self._student_value, __file__=str(self._file), __path__=[])
        self._imported: dict[str, Any] = {}  # what the lab has imported from the student's cells
        self._failed_cells: set[str] = set()
        self._begun = False
        self._waiting = ""  # why the lab's latest unfinished cell could not finish
        shell.events.register("post_run_cell", self._remember_failure)

    def _remember_failure(self, result: Any) -> None:
        if result and not result.success:
            self._failed_cells.add(result.info.raw_cell.strip())

    def _student_value(self, name: str) -> Any:
        if name.startswith("__") or name not in self._shell.user_ns:
            raise AttributeError(f"Your cells do not define {name}. Run the cells under Your code first.")
        self._imported[name] = self._shell.user_ns[name]
        return self._imported[name]

    def _begin(self) -> None:
        self._provide_libraries()
        sys.path.insert(0, str(self._folder.parent))  # for the code that the course's labs share
        name = self._package.__name__
        sys.modules.update(
            dict.fromkeys([name, *(f"{name}.{module}" for module in self._modules)], self._package)
        )
        sys.modules[self._namespace.__name__] = self._namespace
        for path in map(Path, self._data):
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._folder / path, path)
        self._begun = True

    def _update_imports(self) -> None:
        """Give the lab the student's latest version of each name that it has imported."""
        for name, old in list(self._imported.items()):
            if vars(self._namespace).get(name) is old and name in self._shell.user_ns:
                vars(self._namespace)[name] = self._student_value(name)

    def _write_package(self) -> None:
        """A lab may start another Python process, which needs the student's code as a file."""
        parts = []
        for cell in self._shell.history_manager.input_hist_raw:
            if "b64decode(" in cell:  # the cell that unpacks the tools is not the student's work
                continue
            try:
                body = ast.parse(self._shell.transform_cell(cell)).body
            except SyntaxError:
                continue
            failed = cell.strip() in self._failed_cells
            for node in body:
                text = ast.unparse(node)
                if "__future__" not in text and (isinstance(node, _DEFINITIONS) or not failed):
                    parts.append(f"try:\n{indent(text, '    ')}\nexcept Exception:\n    pass\n")
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text("".join(parts), encoding="utf-8")

    def _execute(self, cell: str) -> Any:
        source = self._shell.transform_cell(cell)
        name = self._shell.compile.cache(source)  # so that a traceback shows the lines
        body = ast.parse(source, name).body
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), name, "exec"), vars(self._namespace))
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), name, "eval"), vars(self._namespace))
        return None

    def run(self, line: str, cell: str) -> Any:
        if os.environ.get("NBGRADER_VALIDATING"):  # `nbgrader validate` runs every cell, with a time limit
            return None
        if not self._begun:
            self._begin()
        self._update_imports()
        self._write_package()
        try:
            return self._execute(cell)
        except (ImportError, NotImplementedError, NameError) as error:
            if not (reason := self._explain(error)):
                raise
            print(reason)
            helper = runpy.run_path(str(Path(__file__).with_name("stopped_cells.py")))
            helper["forget_unfinished"](cell, vars(self._namespace))
        return None

    def _explain(self, error: ImportError | NotImplementedError | NameError) -> str:
        frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
        in_lab = frame.f_globals is vars(self._namespace)
        if isinstance(error, NotImplementedError):
            self._waiting = f"is waiting for {frame.f_code.co_name}"
            return (
                f"{frame.f_code.co_name} is not written yet. Write it under Your code and run that cell. "
                "Then run this cell again."
            )
        if isinstance(error, NameError):
            if not in_lab:
                return ""
            cause = self._waiting or "has not been run"
            return f"This needs {error.name} from a cell of the lab above, which {cause}."
        name = error.name or ""
        if name in self._other_weeks:
            self._waiting = f"needs the package {name}"
            return (
                f"This part of the lab needs your package {name} from another week ({self._other_weeks[name]}), and "
                "this notebook holds only this week's code. Skip this part, or save the code from that week's "
                f"cells as the file {Path.cwd() / name}.py and run this cell again."
            )
        if name == self._package.__name__ and in_lab:
            self._waiting = "is waiting for your code"
            return f"The lab {str(error).partition(' (')[0]}. Run the cells under Your code, then this cell again."
        return ""
