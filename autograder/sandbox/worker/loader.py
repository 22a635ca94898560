"""Import a student's modules one statement at a time, so that a bad one costs only what needs it."""

import __future__

import ast
import builtins
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ..protocol.faults import Fault, Frame
from ..protocol.messages import At, Message, Notice
from ..protocol.problems import Kind, Problem, problem
from ..repair import HOOK, Damage, repair
from .import_rules import ImportRules
from .statements import (
    binds_new_name,
    compile_statement,
    finish_star_import,
    names_bound,
    one_name_each,
    parse_statements,
)

_NO_PROCESSES = ("multiprocessing", "subprocess")
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
_LONGEST_MESSAGE = 300  # characters
_open = open  # a test may patch the builtin


class Loader:
    """Finds and runs the modules in `folder`. `tell` reports to the other process."""

    def __init__(
        self,
        folder: str,
        package: str,
        skipped: dict[tuple[str, int], Problem],
        tell: Callable[[Message], None],
    ) -> None:
        self.folder = folder
        self.package = package
        self.skipped = skipped
        self.tell = tell
        self.unbound: dict[tuple[str, str], str] = {}  # (module, name): why it is missing
        # The statements that are running: the file and line of each, and whether it is a `try`.
        self._running: list[tuple[str, int, bool]] = []
        self._roots = {package}
        self.functions: list[str] = []  # the names that tests call
        self.substitutes: dict[str, Callable[..., Any]] = {}
        self.python: tuple[int, ...] | None = None  # the course's version, if it names one
        self.supplied: list[str] = []  # the course's helper modules
        self.skips_nothing = False  # in a program, where a failing statement ends it as it usually does

    def install(self, rules: ImportRules) -> None:
        if self.package in sys.modules:  # the student's package has the name of a library
            for name in [name for name in sys.modules if name.partition(".")[0] == self.package]:
                del sys.modules[name]
        sys.meta_path.insert(0, self)
        if not any(isinstance(finder, ImportRules) for finder in sys.meta_path):
            sys.meta_path.append(rules)
        plain_import = builtins.__import__

        def checked_import(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            # The standard library imports these for its own use, so a finder could not tell who is asking.
            root = name.partition(".")[0]
            if not level and root in _NO_PROCESSES and root not in rules.allowed and self.owns(globals or {}):
                rules.refuse(root)
            return plain_import(name, globals, locals, fromlist, level)

        builtins.__import__ = checked_import

    def owns(self, namespace: dict[str, Any]) -> bool:
        return str(namespace.get("__name__")).partition(".")[0] in self._roots

    def relative(self, path: str) -> str | None:
        inside = path.startswith(self.folder + os.sep)
        return path.removeprefix(self.folder + os.sep).replace(os.sep, "/") if inside else None

    def stack(self, frame: FrameType | None, most: int = 8) -> tuple[tuple[str, int, str], ...]:
        """The student's frames among the innermost `most`, outermost first."""
        frames = []
        while frame and most > 0:
            most -= 1
            if file := self.relative(frame.f_code.co_filename):
                frames.append((file, frame.f_lineno or frame.f_code.co_firstlineno, frame.f_code.co_name))
            frame = frame.f_back
        return (*frames[::-1],)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        if path is None:
            if name != self.package and (name in sys.stdlib_module_names or name.startswith("_sysconfig")):
                return None
            # `import helpers` also finds a module inside the package, as it does when a file is run directly.
            path = [self.folder, os.path.join(self.folder, self.package)]
        elif name.partition(".")[0] not in self._roots:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec:
            self._roots.add(name.partition(".")[0])
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _StatementLoader(name, spec.loader.path, self)
        return spec

    def run(self, module: ModuleType, path: str) -> None:
        if self.skips_nothing:
            self.run_whole(module, path)
            return
        try:
            self._run(module, path)
        finally:
            self.tell(At(*self._running[-1][:2]) if self._running else At(None, 0))

    def run_whole(self, module: ModuleType, path: str) -> None:
        """As Python runs it, except that a definition with a syntax error fails only when it is used."""
        source, damages = self._read(module, path)
        for damage in damages:
            if not damage.name:
                _broken(self.relative(path) or path, damage)
        flags = 0
        for statement in parse_statements(source, path):
            flags = self._run_statement(module, path, statement, flags)

    def _read(self, module: ModuleType, path: str) -> tuple[str, list[Damage]]:
        file = self.relative(path) or path
        with _open(path, encoding="utf-8", errors="replace") as stream:
            source, damages = repair(stream.read(), self.python)
        if damages:
            vars(module)[HOOK] = lambda index: _broken(file, damages[index])
        return source, damages

    def _run(self, module: ModuleType, path: str) -> None:
        file = self.relative(path) or path
        source, damages = self._read(module, path)
        for damage in damages:
            kind = Kind.BROKEN_DEFINITION if damage.name else Kind.BROKEN_PART
            self.tell(
                Notice(problem(kind, file=file, line=damage.line, error=damage.problem, name=damage.name))
            )
        flags = 0
        early: list[ast.stmt] = []
        # The functions whose name a later statement takes, as in `train = train(...)`.
        hidden: dict[str, tuple[Any, int]] = {}
        for whole in parse_statements(source, path):
            for statement in one_name_each(whole):
                names = [name for name in names_bound(statement) if name in self.functions]
                before = {name: vars(module)[name] for name in names if callable(vars(module).get(name))}
                flags = self._execute(module, path, file, statement, flags, early)
                hidden |= {name: (old, statement.lineno) for name, old in before.items()}
        self._restore_functions(module, file, source, hidden)
        self._run_early_definitions(module, path, file, early, flags)

    def _restore_functions(
        self, module: ModuleType, file: str, source: str, hidden: dict[str, tuple[Any, int]]
    ) -> None:
        """Give each function its name back, if the name now holds something that cannot be called."""
        for name, (function, line) in hidden.items():
            if callable(vars(module).get(name)):
                continue
            vars(module)[name] = function
            where = f"{file}, line {line}"
            if cells := re.findall(r"(?m)^# cell (\d+)$", "\n".join(source.split("\n")[:line])):
                where += f" (code cell {cells[-1]})"
            self.tell(Notice(problem(Kind.NAME_REUSED, where=where, name=name)))

    def _run_early_definitions(
        self, module: ModuleType, path: str, file: str, early: list[ast.stmt], flags: int
    ) -> None:
        """Try them again, since a notebook's cells may be saved in another order than they were run in."""
        while waiting := [statement for statement in early if binds_new_name(statement, module)]:
            early = []
            for statement in waiting:
                self._execute(module, path, file, statement, flags, early)
            if len(early) == len(waiting):
                break
        for statement in waiting:
            self._execute(module, path, file, statement, flags, None)

    def _execute(
        self,
        module: ModuleType,
        path: str,
        file: str,
        statement: ast.stmt,
        flags: int,
        early: list[ast.stmt] | None,
    ) -> int:
        """A definition that uses a name which is not defined yet goes into `early`, to be tried again."""
        cause = self.skipped.get((file, statement.lineno))
        if cause is None:
            # An import inside `try` must be able to fail, or its fallback would never run.
            inside_try = any(is_try for _, _, is_try in self._running)
            self._running.append((file, statement.lineno, isinstance(statement, ast.Try)))
            self.tell(At(file, statement.lineno))
            try:
                flags = self._run_statement(module, path, statement, flags)
            except BaseException as error:
                if inside_try and isinstance(error, ImportError):
                    raise
                may_be_early = type(error) is NameError and isinstance(statement, _DEFINITIONS)
                if may_be_early and early is not None and binds_new_name(statement, module):
                    early.append(statement)
                    return flags
                cause = self._cause(error)
                finish_star_import(statement, module)
            finally:
                self._running.pop()
        if cause is not None:
            details = {"file": file, "line": statement.lineno, "cause": cause}
            self.tell(Notice(Problem(Kind.SKIPPED, details)))
            for name in names_bound(statement):
                self.unbound[module.__name__, name] = str(Problem(Kind.UNDEFINED, details))
        return flags

    def _run_statement(self, module: ModuleType, path: str, statement: ast.stmt, flags: int) -> int:
        """Gives the compiler's flags for the statements that follow."""
        code = compile_statement(statement, path, flags)
        try:
            exec(code, vars(module))
        except (NameError, TypeError, AttributeError):
            if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                raise
            # From Python 3.14 on, a wrong annotation does no harm, so its author may never have seen it fail.
            exec(compile_statement(statement, path, flags | _LAZY_ANNOTATIONS), vars(module))
        # This happens at once, because `from .helpers import name` copies the binding.
        if self.substitutes and isinstance(statement, ast.FunctionDef | ast.Assign):
            for name in self.substitutes.keys() & set(names_bound(statement)):
                if callable(vars(module)[name]):
                    vars(module)[name] = self.substitutes[name]
        return flags | code.co_flags & _LAZY_ANNOTATIONS

    def _cause(self, error: BaseException) -> Problem:
        if any(isinstance(finder, ImportRules) and finder.refused is error for finder in sys.meta_path):
            return problem(Kind.IT_IMPORTS_FORBIDDEN, text=str(error))
        if isinstance(error, SystemExit):
            return problem(Kind.IT_EXITS)
        if isinstance(error, EOFError):
            return problem(Kind.IT_ASKS_FOR_INPUT)
        if isinstance(error, Fault):
            return problem(Kind.IT_CALLS_BROKEN_CODE, cause=error.problem)
        if type(error) is ImportError and "'" in str(error) and error.name in sys.modules:
            name = str(error).split("'")[1]
            advice = self.why_missing(sys.modules[error.name], name)
            return problem(Kind.IT_IMPORTS_MISSING_NAME, module=error.name, name=name, advice=advice)
        try:
            text = str(error)[:_LONGEST_MESSAGE].replace(self.folder + os.sep, "")
        except BaseException:
            text = ""
        return problem(Kind.IT_RAISED, text=f"{type(error).__name__}{': ' if text else ''}{text}")

    def why_missing(self, module: ModuleType, name: str) -> str:
        import difflib

        if reason := self.unbound.get((module.__name__, name)):
            return reason
        for other in list(sys.modules.values()):
            if other is not module and self.owns(getattr(other, "__dict__", {})) and name in vars(other):
                return f"It is in {other.__name__}: import it into {module.__name__} too."
        names = {known.lower(): known for known in vars(module) if not known.startswith("__")}
        near = difflib.get_close_matches(name.lower(), list(names), n=1, cutoff=0.7)
        return f"There is a {names[near[0]]}: is that a misspelling of {name}?" if near else ""


def _broken(file: str, damage: Damage) -> NoReturn:
    place = Frame(file, damage.line, damage.name or "")
    raise Fault("failed", problem(Kind.SYNTAX, name=damage.name or file, error=damage.problem), (place,))


class _StatementLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, loader: Loader) -> None:
        super().__init__(name, path)
        self._loader = loader

    def exec_module(self, module: ModuleType) -> None:
        self._loader.run(module, self.path)
