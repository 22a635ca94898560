"""A failed comparison, and how it reads."""

import os
import unicodedata
from typing import Any

from ..display import clip, show

ABSENT: Any = object()
_WIDTH = 100


class Mismatch(AssertionError):
    """What a comparison found: a sentence, and the values where there are any."""

    __module__ = "builtins"  # or pytest would print a path into the framework before each message

    def __init__(self, problem: str = "", *, got: Any = ABSENT, expected: Any = ABSENT) -> None:
        super().__init__(problem)
        self.problem, self.got, self.expected = problem, got, expected

    def __str__(self) -> str:
        lines = [self.problem]  # even if empty: pytest puts the exception's name on the first line
        if self.expected is not ABSENT:
            lines += side_by_side(show(self.expected), show(self.got))
        elif self.got is not ABSENT:
            lines.append(f"got       {clip(show(self.got), 3 * _WIDTH)}")
        return "\n".join(lines)


def side_by_side(expected: str, got: str) -> list[str]:
    """The two, one above the other, cut to the part around their first difference, which is marked."""
    at = len(os.path.commonprefix([expected, got]))
    start = at - _WIDTH // 2 if at > _WIDTH - 20 else 0
    lead = "..." if start else ""
    lines = [
        f"expected  {lead}{clip(expected[start:], _WIDTH)}",
        f"got       {lead}{clip(got[start:], _WIDTH)}",
    ]
    if at and expected != got:
        columns = sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in lead + got[start:at])
        lines.append(" " * (10 + columns) + "^ first difference")
    return lines
