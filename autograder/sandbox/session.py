"""One submission's workers, and what is known of them across restarts."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from .faults import Fault
from .launch import Launcher
from .wire import Exchange

MAX_NOTES = 20


@dataclass
class Call:
    """A request that a test made, as it was sent."""

    operation: str
    nodes: list[Any]
    others: list[Any]
    result: Any = None
    case: int | None = None  # which of the calls that an "each" request made this is

    def part(self, case: int, result: Any) -> "Call":
        """One call of an "each" request, as if it had been made alone."""
        return Call("call" if self.nodes[1] is None else "method", self.nodes, self.others, result, case)

    def arguments(self) -> list[Any]:
        """Copies of the arguments as they were then. Stand-ins and lent objects are themselves."""
        others = iter(self.others)

        def read_other(exchange: Exchange, node: list[Any]) -> Any:
            other = next(others)
            if node[0] == "data":
                exchange.read_contents([], node[2:])
            return other

        arguments = Exchange(lambda exchange, value: [], read_other).read_all(self.nodes)
        if self.case is None:
            return arguments
        target, name, cases = arguments
        return [target, *([] if name is None else [name]), cases[self.case], None]


@dataclass
class Session:
    launcher: Launcher
    import_limit: float
    limit: float = 0.0  # seconds, for the current test
    fault: Fault | None = None  # the current test's first, kept here in case the test swallows it
    calls: deque[Call] = field(default_factory=lambda: deque(maxlen=40))
    skipped: dict[tuple[str, int], str] = field(default_factory=dict)  # statements that killed a worker
    notes: list[str] = field(default_factory=list)
    taking_notes: bool = True  # until the code has seen a hidden test's input, which a note could give away
    printed: bool = False
    hash_seeds: set[int] = field(default_factory=set)
    star_names: dict[str, list[str]] = field(default_factory=dict)  # what `import *` takes from each module

    def note(self, text: str) -> None:
        if self.taking_notes and text not in self.notes and len(self.notes) < MAX_NOTES:
            self.notes.append(text)
