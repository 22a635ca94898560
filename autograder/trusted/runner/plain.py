"""Run a suite of plain test functions without pytest, whose own work is half of the time of a small suite.

The run on the reference always uses pytest, and notes whether every test is a function that needs no fixture.
Later runs import the same files in the same order, and call those functions. If a student's code makes a file look
different in any way, pytest takes over with the same worker.
"""

import inspect
import marshal
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from types import FunctionType
from typing import Any

import pytest
from _pytest.python import async_fail

from autograder.trusted.results.evidence import TestKey

from .collected import Attempt, CollectedTest
from .plan import PlainFile, PlainFunction
from .suite import Suite

_MARKERS = {"parametrize", "speed", "weight"}  # those that need no plugin
_MARSHAL_VERSION = 2  # the last in which equal values give equal bytes


class NeedsPytest(Exception):
    """A test file is not as it was with the reference."""


def _marks(function: FunctionType) -> list[pytest.Mark]:
    return list(vars(function).get("pytestmark", ()))


def _marks_as_bytes(function: FunctionType) -> bytes | None:
    """None unless the marks hold only built-in data. Unlike pickle, marshal calls no method of a value."""
    try:
        return marshal.dumps([(m.name, m.args, m.kwargs) for m in _marks(function)], _MARSHAL_VERSION)
    except ValueError:
        return None


def _cases(function: FunctionType) -> list[dict[str, Any]]:
    """The arguments of each of the function's tests, in pytest's order."""
    cases: list[dict[str, Any]] = [{}]
    for mark in _marks(function):
        if mark.name == "parametrize":
            names, rows = mark.args[:2]
            if isinstance(names, str) and "," not in names:
                rows = [[value] for value in rows]
            if isinstance(names, str):
                names = names.replace(",", " ").split()
            cases = [case | dict(zip(names, row, strict=False)) for case in cases for row in rows]
    return cases


def _is_plain(item: pytest.Function) -> bool:
    function, marks = item.obj, list(item.iter_markers())
    if type(item) is not pytest.Function or item.cls or item.getparent(pytest.Package):
        return False
    if type(function) is not FunctionType or inspect.iscoroutinefunction(function):
        return False
    if marks != _marks(function) or not _marks_as_bytes(function):
        return False
    for mark in marks:
        if mark.name not in _MARKERS:
            return False
        if mark.name == "parametrize" and (len(mark.args) != 2 or mark.kwargs.keys() - {"ids"}):
            return False
    return set(item.fixturenames) == set(_arguments(item))


def _arguments(item: pytest.Function) -> dict[str, object]:
    return item.callspec.params if hasattr(item, "callspec") else {}


def _identities(arguments: Mapping[str, object]) -> dict[str, int]:
    return {name: id(value) for name, value in arguments.items()}


def plain_files(items: Mapping[pytest.Function, TestKey]) -> list[PlainFile] | None:
    """The files of the tests that pytest has collected from one folder. None if any of the tests needs pytest."""
    if not all(map(_is_plain, items)):
        return None
    files = []
    for module, in_file in groupby(items, lambda item: item.module):
        if "pytest_generate_tests" in vars(module):
            return None
        functions = []
        for name, in_function in groupby(in_file, lambda item: item.originalname):
            tests, function = list(in_function), vars(module)[name]
            if [_identities(_arguments(test)) for test in tests] != list(map(_identities, _cases(function))):
                return None
            functions.append(PlainFunction(name, _marks_as_bytes(function), [items[test] for test in tests]))
        key = functions[0].keys[0]
        files.append(PlainFile(key.hidden, key.id.partition("::")[0], frozenset(vars(module)), functions))
    return files


@contextmanager
def _own_warnings() -> Iterator[None]:
    """As in pytest, warnings are not shown, and a change of their filters ends with the test or the import."""
    with warnings.catch_warnings(record=True):
        if not sys.warnoptions:
            warnings.filterwarnings("always", category=DeprecationWarning)
            warnings.filterwarnings("always", category=PendingDeprecationWarning)
        yield


class _PlainTest(CollectedTest):
    def __init__(self, key: TestKey, name: str, function: FunctionType, arguments: dict[str, Any]) -> None:
        super().__init__(key, name)
        self._function, self._arguments = function, arguments

    @property
    def function(self) -> FunctionType:
        return self._function

    def marker(self, name: str) -> pytest.Mark | None:
        return next((mark for mark in _marks(self._function) if mark.name == name), None)

    def run(self, attempt: Attempt, body: Callable[..., None] | None, following: object) -> None:
        attempt.session.launcher.share_scratch()
        with _own_warnings():
            try:
                result = (body or self._function)(**self._arguments)
                if hasattr(result, "__await__") or hasattr(result, "__aiter__"):
                    async_fail(self.key.id)
            except (KeyboardInterrupt, pytest.exit.Exception):
                raise KeyboardInterrupt from None
            except BaseException as error:
                attempt.fail(error)


def _tests_in(file: PlainFile, suite: Suite) -> Iterator[CollectedTest]:
    try:
        names = vars(suite.load(file.hidden, file.path))
    except KeyboardInterrupt:
        raise
    except BaseException:
        raise NeedsPytest from None
    if not names.keys() <= file.names:
        raise NeedsPytest
    for known in file.functions:
        if known.name not in names:
            continue  # its definition has failed, and the suite knows why
        function = names[known.name]
        if type(function) is not FunctionType or _marks_as_bytes(function) != known.marks:
            raise NeedsPytest
        for key, arguments in zip(known.keys, _cases(function), strict=True):
            yield _PlainTest(key, known.name, function, arguments)


def collect_plain(files: list[PlainFile], suite: Suite) -> list[CollectedTest]:
    with _own_warnings():
        return [test for file in files for test in _tests_in(file, suite)]
