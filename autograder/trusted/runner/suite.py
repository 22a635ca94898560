"""Import test files so that a statement that the student's code breaks costs only the tests that need it."""

import ast
import builtins
import importlib.util
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.sandbox.worker.statements import names_bound, one_name_each
from autograder.testing.mismatch import ABSENT
from autograder.trusted.course import Week
from autograder.trusted.host.new_modules import forgetting_new_modules
from autograder.trusted.host.proxy_classes import link_of
from autograder.trusted.host.session import Session

_GUARD, _FAILED, _WATCH = "@guard", "@failed", "@watch"
WHOLE_FILE = "the file"  # stands for a name, where a failure is not that of one statement


class FailedAssert(AssertionError):
    """A plain `assert`, with the values that it looked at. `callees` names the functions that its operands call.

    `attribute` is the left operand's text if that is an attribute, such as `client.calls`.
    """

    def __init__(
        self,
        operator: str,
        callees: tuple[str, ...],
        left: Any,
        right: Any = ABSENT,
        message: Any = None,
        attribute: str = "",
    ) -> None:
        super().__init__(*([] if message is None else [message]))
        self.callees, self.attribute = callees, attribute
        self.operator, self.left, self.right, self.message = operator, left, right, message


class Broken(Fault):
    """A test needs a name whose definition failed with `error`."""

    def __init__(self, error: BaseException) -> None:
        super().__init__("failed", problem(Kind.NOT_SET_UP))
        self.error: BaseException = error.error if isinstance(error, Broken) else error


class _Rewriter(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.Attribute:
        """An assignment such as `builtins.input = fake` is a patch too."""
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = ast.Call(ast.Name(_WATCH, ast.Load()), [node.value, ast.Constant(node.attr)], [])
        return node

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        test = node.test
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            parts = [ast.copy_location(ast.Assert(value, node.msg), node) for value in test.values]
            return [statement for part in parts for statement in self.visit_Assert(part)]
        left, right = (ast.Name(name, ast.Load()) for name in ("@left", "@right"))
        check: ast.expr
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            operator, check = type(test.ops[0]).__name__, ast.Compare(left, test.ops, [right])
            values = {left: test.left, right: test.comparators[0]}
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            operator, check, values = "Not", ast.UnaryOp(ast.Not(), left), {left: test.operand}
        else:
            operator, check, values = "True", left, {left: test}
        keywords = [ast.keyword("message", node.msg)] if node.msg else []
        match values[left]:
            case ast.Attribute(ast.Name(owner), name):
                keywords.append(ast.keyword("attribute", ast.Constant(f"{owner}.{name}")))
        called = (each.func for each in values.values() if isinstance(each, ast.Call))
        callees = ast.Tuple(
            [ast.Constant(getattr(f, "attr", getattr(f, "id", ""))) for f in called], ast.Load()
        )
        failure = ast.Call(
            ast.Name(_FAILED, ast.Load()), [ast.Constant(operator), callees, *values], keywords
        )
        statements: list[ast.stmt] = [ast.Assign([ast.Name(k.id, ast.Store())], v) for k, v in values.items()]
        statements.append(ast.If(check, [ast.Pass()], [ast.Raise(failure)]))
        return [ast.copy_location(statement, node) for statement in statements]


def _guarded(body: list[ast.stmt], prefix: str = "") -> list[ast.stmt]:
    """Each statement as `with guard(line, names) as replay: replay(); statement`."""
    result: list[ast.stmt] = []
    for whole in body:
        future = isinstance(whole, ast.ImportFrom) and whole.module == "__future__"
        if future or (isinstance(whole, ast.Expr) and isinstance(whole.value, ast.Constant)):
            result.append(whole)
            continue
        if isinstance(whole, ast.ClassDef):
            whole.body = _guarded(whole.body, f"{prefix}{whole.name}::")
        for statement in one_name_each(whole):
            names = tuple(prefix + name for name in names_bound(statement))
            arguments: list[ast.expr] = [ast.Constant(statement.lineno), ast.Constant(names)]  # type: ignore[arg-type]
            guard = ast.Call(ast.Name(_GUARD, ast.Load()), arguments, [])
            replay = ast.Expr(ast.Call(ast.Attribute(guard, "replay", ast.Load()), [], []))
            result.append(ast.copy_location(ast.With([ast.withitem(guard)], [replay, statement]), statement))
    return result


@cache
def compiled(path: str) -> CodeType:
    tree = _Rewriter().visit(ast.parse(Path(path).read_bytes(), path))
    tree.body = _guarded(tree.body)
    code: CodeType = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    return code


@cache
def suite_source(week: Week) -> str:
    """The text of the week's tests, and of the shared modules that they import."""
    files = [file for folder in week.test_folders().values() for file in sorted(folder.rglob("*.py"))]
    source = "\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files)
    shared: set[Path] = set()
    for package, names, module in re.findall(
        r"(?m)^\s*(?:from ([\w.]+) import \(?([\w\s,]+)|import ([\w.]+))", source
    ):
        parts = [part for part in (package or module).split(".") if part]
        for folder in () if parts[:1] == [week.package] else (week.public.parent, week.public):
            base = folder.joinpath(*parts)
            shared |= {
                base.with_suffix(".py"),
                base / "__init__.py",
                *(base / f"{name}.py" for name in re.findall(r"\w+", names)),
            }
    return "\n".join(
        [
            source,
            *(
                file.read_text(encoding="utf-8", errors="replace")
                for file in sorted(shared)
                if file.is_file()
            ),
        ]
    )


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
        self.folders, self._shared, self.session, self._seeds = folders, shared, session, seeds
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
        if isinstance(loaded := self._loaded[file], BaseException):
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
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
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
        suite, path = self._suite, self.path
        failures = suite.failures[path] = {}

        class Guard:
            def __init__(self, line: int, names: tuple[str, ...]) -> None:
                self.line, self.names = line, names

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

        vars(module).update({_GUARD: Guard, _FAILED: FailedAssert, "__builtins__": _Names(failures)})
        vars(module)[_WATCH] = suite.session.watcher.watch
        with chance.seeded(suite.seed_of(path)):
            exec(compiled(path), vars(module))


def _reason(error: BaseException) -> BaseException:
    """`from package import name` loses the worker's explanation of a missing name, so ask for it again."""
    if type(error) is ImportError and link_of(module := sys.modules.get(error.name or "")):
        try:
            getattr(module, str(error).split("'")[1])
        except (AttributeError, IndexError, Fault) as better:
            return better
    return error.error if isinstance(error, Broken) else error
