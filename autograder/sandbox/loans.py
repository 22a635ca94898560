"""Things of the test's own that it passes to the student's code. They can be called or advanced, no more."""

from collections.abc import Iterator
from types import TracebackType
from typing import Any

from .atoms import WireError
from .exports import DATA_BASES
from .peer import standard_name
from .wire import Exchange


class Loans:
    def __init__(self) -> None:
        self.objects: list[Any] = []
        self.yielded: dict[int, list[Any]] = {}  # by an iterator's id: its first items, for showing the call
        self._numbers: dict[int, int] = {}
        self._uses: dict[int, str] = {}

    def _lend(self, value: Any, use: str = "") -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self.objects)
            self._uses[len(self.objects)] = use
            self.objects.append(value)
        return self._numbers[id(value)]

    def _write_class(self, kind: type) -> list[Any]:
        if name := standard_name(kind):
            return ["standard", name]
        base = next(base for base in kind.__bases__ if issubclass(base, BaseException))
        return ["error class", self._lend(kind), kind.__name__, self._write_class(base)]

    def write(self, exchange: Exchange, value: Any) -> Any:
        if isinstance(value, TracebackType):
            return None
        if base := next((base for base in DATA_BASES.values() if isinstance(value, base)), None):
            return exchange.write(
                str.__str__(value) if base is str else dict(value) if issubclass(base, dict) else base(value)
            )
        exchange.others.append(value)
        if isinstance(value, type) and issubclass(value, BaseException):
            return self._write_class(value)
        if isinstance(value, BaseException):
            args = [arg if type(arg) in (str, int, float, bool) else repr(arg) for arg in value.args]
            return ["error", self._lend(value), self._write_class(type(value)), *exchange.write_all(args)]
        if callable(value):
            name, doc = getattr(value, "__name__", "function"), getattr(value, "__doc__", None)
            return ["function", self._lend(value, "call"), str(name), doc if type(doc) is str else None]
        if isinstance(value, Iterator):
            if id(value) not in self.yielded and type(value) in (type(iter([])), type(iter(()))):
                self.yielded[id(value)] = list(value.__reduce__()[1][0])
            return ["iterator", self._lend(value, "next")]
        if type(value) is object:
            return ["token", self._lend(value)]
        raise WireError(f"is a {type(value).__name__} of the test's own")

    def use(self, operation: str, number: int, args: Any = (), kwargs: Any = None) -> Any:
        if self._uses.get(number) != operation or not operation:
            raise TypeError("that is not something that the test has lent")
        lent = self.objects[number]
        if operation == "call":
            return lent(*args, **kwargs)
        item = next(lent)
        if (
            type(lent) not in (type(iter([])), type(iter(())))
            and len(self.yielded.setdefault(id(lent), [])) < 1000
        ):
            self.yielded[id(lent)].append(item)
        return item
