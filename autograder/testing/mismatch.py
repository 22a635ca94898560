"""A failed comparison."""

from typing import Any

from autograder.display import Values, compared, shown_alone
from autograder.sandbox.protocol.problems import Kind, Problem

ABSENT: Any = object()


class Mismatch(AssertionError):
    """What a comparison found, with the values if there are any."""

    __module__ = "builtins"  # or pytest would print a path into the framework before each message

    def __init__(self, kind: Kind, *, got: Any = ABSENT, expected: Any = ABSENT, **details: Any) -> None:
        super().__init__(kind)
        self.problem = Problem(kind, details)
        self.got = got
        self.expected = expected
        self.originals = got, expected  # the objects that they were read from

    def values(self) -> Values:
        if self.got is ABSENT:
            return Values()
        if self.expected is ABSENT:
            return shown_alone(self.got)
        return compared(self.got, self.expected)

    def __str__(self) -> str:
        # The first line stays even if it is empty, since pytest puts the exception's name there.
        return "\n".join([str(self.problem), *self.values().lines()])
