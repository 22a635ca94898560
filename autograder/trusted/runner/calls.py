"""The calls that led to a failure, as Python that a student can paste and run."""

import re
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.display import library_source, show
from autograder.trusted.host.callback_guard import is_mock
from autograder.trusted.host.proxy_classes import link_of
from autograder.trusted.host.session import MAX_LOGGED, Call

from .history import earlier_changes

MAX_CALLS = 8
_CALLS_OF_A_FUNCTION = 3
_SHORT_HISTORY = 3  # earlier calls on one object; so few are all shown
_SCALARS = (str, bytes, int, float, bool, type(None))
MAX_VALUE = 600
MAX_SCRIPT = 2500  # characters, if there are earlier calls to show
_CUT = "# The test made more calls before these, too many to show. Without them you may get another result."
_OPERATORS = dict(
    zip(
        "add sub mul matmul truediv floordiv mod pow lshift rshift and xor or lt le gt ge".split(),  # noqa: SIM905
        "+ - * @ / // % ** << >> & ^ | < <= > >=".split(),  # noqa: SIM905
        strict=True,
    )
)
_FUNCTIONS = (
    "len",
    "abs",
    "str",
    "int",
    "float",
    "bool",
    "round",
    "iter",
    "next",
    "reversed",
    "format",
    "hash",
)
_IMPORTS = {
    "Counter(": "from collections import Counter",
    "OrderedDict(": "from collections import OrderedDict",
    "deque(": "from collections import deque",
    "Fraction(": "from fractions import Fraction",
    "Decimal(": "from decimal import Decimal",
    "subprocess.run(": "import subprocess",
    "datetime.": "import datetime",
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "scipy.sparse.": "import scipy.sparse",
    "torch.": "import torch",
}


def _is_data(value: Any) -> bool:
    return type(value) in (list, tuple, dict, str, bytes) and len(value) > 0


def _alike(a: Any, b: Any) -> bool:
    return a is b or (_is_data(a) and _is_data(b) and show(a) == show(b))


def _inputs(call: Call) -> list[Any]:
    if call.operation not in ("call", "live", "method", "special"):
        return []
    *_, args, kwargs = call.arguments()
    return [*args, *(kwargs or {}).values()]


def _is_copy(result: Any, value: Any) -> bool:
    """Whether `value` holds the same plain data. Tests read tuples as lists, and all mappings as dicts."""
    if type(result) in (list, tuple) and type(value) in (list, tuple):
        return len(result) == len(value) and all(map(_is_copy, result, value))
    if type(result) in (dict, Counter, defaultdict, OrderedDict) and type(value) is dict:
        return result.keys() == value.keys() and all(_is_copy(result[key], value[key]) for key in value)
    return type(result) in _SCALARS and type(value) in _SCALARS and bool(result == value)


def givers(calls: list[Call], value: Any, expected: Any = None) -> list[Call]:
    """The calls that may have given or raised `value`. Of a call that was repeated, only the last.

    If a call gave `expected` too, the test compares two results, and either may be the wrong one.
    """
    giving = [call for call in calls if call.result is value]
    if not giving and type(value) in (list, tuple, dict):
        giving = [call for call in calls if _is_copy(call.result, value)]
    if giving and _is_data(expected):
        giving = [call for call in calls if call.result is expected or any(call is giver for giver in giving)]
    return _distinct(giving)


def _distinct(calls: list[Call]) -> list[Call]:
    def is_repeated(call: Call, later: Call) -> bool:
        same_objects = list(map(id, call.others)) == list(map(id, later.others))
        return same_objects and (call.nodes, call.case) == (later.nodes, later.case)

    distinct = []
    for index, call in enumerate(calls):
        if not any(is_repeated(call, later) for later in calls[index + 1 :]):
            distinct.append(call)
    return distinct


def latest_of_each(calls: list[Call]) -> list[Call]:
    """The last few calls of each function, so that one that was called often does not hide the others."""
    seen: Counter[tuple[int, str]] = Counter()
    chosen = []
    for call in reversed(calls):
        name = "" if call.operation in ("call", "live") else str(call.nodes[1:2])
        function = (id(call.others[0]) if call.others else 0, name)
        seen[function] += 1
        if seen[function] <= _CALLS_OF_A_FUNCTION:
            chosen.append(call)
    return chosen[:MAX_CALLS][::-1]


def question(calls: list[Call], got: Any, expected: Any) -> list[Call]:
    """The calls that a fingerprint is made from. They need not have given `got`, so they are never shown."""
    recent = calls[-MAX_CALLS:]
    if not recent:
        return []
    main = next((call for call in reversed(recent) if _alike(call.result, got)), recent[-1])
    return _relevant(recent, main, expected, calls)


def leading_to(calls: list[Call], main: Call, expected: Any) -> list[Call]:
    """The calls that `main` may depend on, and then `main`."""
    before = calls[: 1 + next(at for at, call in enumerate(calls) if call is main)]
    return _relevant(before[-MAX_CALLS:], main, expected, before)


def _relevant(recent: list[Call], main: Call, expected: Any, calls: list[Call]) -> list[Call]:
    if any(call.operation.startswith("live") for call in recent):
        return recent
    chosen = [main]
    wanted = _inputs(main)
    # Earlier calls may have changed the object. Where there are many, the test is only asking it questions.
    subject = main.others[0] if main.others and main.operation != "call" else None
    history = [call for call in calls if call is not main and call.others and call.others[0] is subject]
    for call in reversed([call for call in recent if call is not main]):
        gave_an_input = any(
            _alike(call.result, value) for value in wanted if type(value) not in (bool, int, type(None))
        )
        changed = any(call is earlier for earlier in history) and (
            call.result is None or len(history) <= _SHORT_HISTORY
        )
        repeated = (call.nodes, call.case) == (main.nodes, main.case)
        if gave_an_input or changed or repeated or (call.result is expected and _is_data(expected)):
            chosen.append(call)
            wanted += _inputs(call)
    return [call for call in recent if any(call is picked for picked in chosen)]


def script(calls: list[Call], chosen: list[Call], yielded: dict[int, list[Any]], code: Path) -> list[str]:
    """Python for the chosen calls, after the earlier ones that they need. It says so if those do not fit."""
    if not chosen:
        return []
    earlier = earlier_changes(calls, chosen, code)
    needed = {id(call) for call in (*earlier, *chosen)}
    lines = ScriptWriter(yielded).write([call for call in calls if id(call) in needed])
    is_whole = len(calls) < MAX_LOGGED or not any(call is calls[0] for call in earlier)
    if not earlier or (is_whole and sum(map(len, lines)) <= MAX_SCRIPT):
        return lines
    return [_CUT, *ScriptWriter(yielded).write(chosen)]


class ScriptWriter:
    """Writes calls as lines of Python. `yielded` has the items that each of the test's iterators gave, by its id."""

    def __init__(self, yielded: dict[int, list[Any]]) -> None:
        self._yielded = yielded
        self._imports: dict[str, list[str]] = {}
        self._lines: list[str] = []
        self._variables: dict[int, str] = {}  # by the id of the call that gave the value

    def write(self, calls: list[Call]) -> list[str]:
        links = [link_of(other) for call in calls for other in call.others]
        used_later = {id(link.origin) for link in links if link}
        for call in calls:
            if id(call) not in self._variables:
                self._add(call, assign=id(call) in used_later)
        extra = [
            line
            for mark, line in _IMPORTS.items()
            if any(re.search(rf"\b{re.escape(mark)}", code) for code in self._lines)
        ]
        imports = [f"from {module} import {', '.join(names)}" for module, names in self._imports.items()]
        return [*extra, *imports, *self._lines]

    def _add(self, call: Call, *, assign: bool) -> str:
        if call.operation == "written":
            self._lines += call.nodes
            return self._lines[-1]
        source = f"await {self._expression(call)}" if call.awaited else self._expression(call)
        if not assign:
            self._lines.append(source)
            return source
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*", type(call.result).__name__)
        kind = words[-1].lower() if words and len(words[-1]) > 2 else "object"
        name = f"my_{kind}"
        count = sum(known.rstrip("0123456789") == name for known in self._variables.values())
        if count:
            name += str(count + 1)
        self._variables[id(call)] = name
        self._lines.append(f"{name} = {source}")
        return name

    def _expression(self, call: Call) -> str:
        target, *rest = call.arguments()
        subject = self._value(target)
        if call.operation in ("get", "live_get"):
            return f"{subject}.{rest[0]}"
        if call.operation == "set":
            return f"{subject}.{rest[0]} = {self._value(rest[1])}"
        if call.operation == "each":  # it was cut short, so any of its calls may be to blame
            function = subject if rest[0] is None else f"{subject}.{rest[0]}"
            return f"[{function}(*arguments) for arguments in {self._value(rest[1])}]"
        if call.operation not in ("call", "live", "method", "special"):
            return subject
        values = [
            *map(self._value, rest[-2]),
            *(f"{key}={self._value(value)}" for key, value in (rest[-1] or {}).items()),
        ]
        if call.operation in ("call", "live"):
            return f"{subject}({', '.join(values)})"
        name = rest[0].strip("_") if call.operation == "special" else ""
        if name in _OPERATORS and len(values) == 1:
            return f"{subject} {_OPERATORS[name]} {values[0]}"
        if name in _FUNCTIONS:
            return f"{name}({', '.join([subject, *values])})"
        if name == "contains":
            return f"{values[0]} in {subject}"
        if name == "getitem":
            return f"{subject}[{values[0]}]"
        return f"{subject}.{rest[0]}({', '.join(values)})"

    def _value(self, value: Any) -> str:
        text = show(self._named(value))
        return text if len(text) <= MAX_VALUE else f"{text[:MAX_VALUE]} ... (too long to show whole)"

    def _named(self, value: Any) -> Any:
        """`value`, with source text in place of everything that is not plain data."""
        if type(value) in (list, tuple):
            return type(value)(map(self._named, value[:MAX_VALUE]))
        if type(value) is dict:
            return {key: self._named(item) for key, item in list(value.items())[:MAX_VALUE]}
        if link := link_of(value):
            return _Source(self._proxy(value, link.origin))
        if source := library_source(value):
            return _Source(source)
        if is_mock(type(value)):
            return _Source("a_mock")
        if isinstance(value, Iterator):
            return _Source(f"iter({self._value(self._yielded.get(id(value), []))})")
        if callable(value):
            return _Source(getattr(value, "__name__", "function"))
        if type(value).__name__ == "ndarray":
            return _Source(f"np.array({show(value.tolist())}, dtype='{value.dtype}')")
        if type(value).__name__ in ("mappingproxy", "defaultdict"):
            return self._named(dict(value))
        return value

    def _proxy(self, value: Any, origin: Call | None) -> str:
        if isinstance(value, ModuleType):
            return value.__name__
        if origin is None or origin.result is not value:
            return value.__name__ if isinstance(value, type) else f"<a {type(value).__name__}>"
        if origin.operation == "get" and isinstance(origin.others[0], ModuleType):
            names = self._imports.setdefault(origin.others[0].__name__, [])
            name = origin.arguments()[1]
            if name not in names:
                names.append(name)
            return str(name)
        if origin.operation == "get" and id(origin) not in self._variables:
            return self._expression(origin)
        return self._variables.get(id(origin)) or self._add(origin, assign=True)


class _Source:
    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text
