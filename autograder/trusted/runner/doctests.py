"""Let `doctest` run the course's examples on the student's code.

The examples come from the course, and never from the student's docstrings. Each one runs in the worker, and `doctest`
compares what it prints in the tests' process, so the worker is not told the expected output.
"""

import doctest
import importlib
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from types import CodeType, ModuleType
from typing import Any

from autograder.sandbox.protocol.faults import Unsupported
from autograder.testing.doctests import output_mismatch
from autograder.trusted.host.proxy_classes import is_students
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call

from .replacing import replaced

_NO_EXAMPLES = "Write them in the docstring, in the reference, or give `doctest` the whole module."


class _Globals(dict[str, Any]):
    """The globals of one docstring's examples. The real ones are in the worker."""

    def __init__(self, remote: Remote, test: doctest.DocTest, module: ModuleType | None) -> None:
        super().__init__(test.globs)
        self._remote = remote
        self._test = test
        self._module = module
        self._namespace: Any = None

    def clear(self) -> None:
        """`doctest` does this after each run."""
        self._namespace = None

    def run(self, code: CodeType) -> None:
        if self._namespace is None:
            words = set(re.findall(r"\w+", " ".join(example.source for example in self._test.examples)))
            names = {name: value for name, value in self.items() if name in words}
            self._namespace = self._remote.ask("namespace", self._module, names)
        number = int(code.co_filename.rpartition("[")[2].rstrip("]>"))
        self._remote.ask("example", self._namespace, self._test.examples[number].source)


def _is_named(value: Any, module: str, name: str) -> bool:
    """The name that the student's object gives itself is not asked, since the student chooses it."""
    with suppress(AttributeError, ImportError):
        named = reduce(getattr, filter(None, name.split(".")), importlib.import_module(module))
        return named is value
    return False


class _Doctests:
    def __init__(self, remote: Remote, docstrings: Mapping[str, str]) -> None:
        self._remote = remote
        self._docstrings = docstrings

    def _places(self, value: Any, recurse: bool) -> list[str]:
        """The docstrings of an object and of what it holds, each as `module:name`."""
        places = []
        for place in self._docstrings:
            module, _, name = place.partition(":")
            parts = name.split(".") if name else []
            holders = [".".join(parts[:end]) for end in range(len(parts) + 1)] if recurse else [name]
            if any(_is_named(value, module, holder) for holder in holders):
                places.append(place)
        return places

    def find(self, original: Callable[..., list[doctest.DocTest]]) -> Callable[..., list[doctest.DocTest]]:
        def find(
            finder: Any,
            obj: Any,
            name: str | None = None,
            module: Any = None,
            globs: dict[str, Any] | None = None,
            extraglobs: dict[str, Any] | None = None,
        ) -> list[doctest.DocTest]:
            if not is_students(obj):
                return original(finder, obj, name, module, globs, extraglobs)
            places = self._places(obj, finder._recurse)
            if not places:
                self._remote.fail(Unsupported("runs doctests of code that has no examples", _NO_EXAMPLES))
            names = {**(globs or {}), **(extraglobs or {})}
            tests = []
            for place in places:
                module_name, _, inner_name = place.partition(":")
                # `doctest` starts a test's name from the object that it was given.
                full_name = (
                    f"{module_name}.{inner_name}".rstrip(".") if isinstance(obj, ModuleType) else inner_name
                )
                test = finder._parser.get_doctest(
                    self._docstrings[place], names, full_name, f"{module_name}.py", 0
                )
                test.globs = _Globals(
                    self._remote, test, importlib.import_module(module_name) if globs is None else None
                )
                tests.append(test)
            return sorted(tests)

        return find

    def noting(self, original: Callable[..., None]) -> Callable[..., None]:
        """A test sees only how many examples failed. Log the first one, so that a finding can show it."""

        def report(
            runner: Any, out: Any, test: doctest.DocTest, example: doctest.Example, result: Any
        ) -> None:
            calls = self._remote.session.calls
            if isinstance(test.globs, _Globals) and not (calls and calls[-1].error):
                last = next(index for index, each in enumerate(test.examples) if each is example)
                call = Call.written(*(each.source.rstrip() for each in test.examples[: last + 1]))
                if isinstance(result, str):
                    mismatch = output_mismatch(example, result)
                    call.error = mismatch
                    call.result = mismatch.got
                else:
                    call.error = result[1]
                    call.result = result[1]
                calls.append(call)
            original(runner, out, test, example, result)

        return report


def _execute(code: CodeType, names: dict[str, Any]) -> None:
    if isinstance(names, _Globals):
        names.run(code)
    else:
        exec(code, names)


@contextmanager
def running_doctests(remote: Remote) -> Iterator[None]:
    doctests = _Doctests(remote, remote.session.reference.docstrings)
    finder, runner = doctest.DocTestFinder, doctest.DocTestRunner
    with ExitStack() as stack:
        stack.enter_context(replaced(finder, "find", doctests.find(finder.find)))
        for name in ("report_failure", "report_unexpected_exception"):
            stack.enter_context(replaced(runner, name, doctests.noting(getattr(runner, name))))
        # `doctest` has no hook for running an example, but it looks `exec` up among its own names first.
        stack.enter_context(replaced(doctest, "exec", _execute))
        yield
