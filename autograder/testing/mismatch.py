"""A failed comparison, and how it reads."""

import os
import unicodedata
from fractions import Fraction
from itertools import islice
from typing import Any

ABSENT: Any = object()
_WIDTH = 100
_LONGEST = 200_000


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


def visible(text: str) -> str:
    """`text` with an escape for each character that cannot be seen, or that hides on its neighbour."""
    return "".join(
        char
        if char == "\n" or (char.isprintable() and not unicodedata.category(char).startswith("M"))
        else ascii(char)[1:-1]
        for char in text
    )


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width]}..."


def show(value: Any, depth: int = 0) -> str:
    """`value` as Python, the same in every run."""
    kind = type(value)
    if kind in (list, tuple, dict, set) and value:
        if depth > 8:
            return "..."
        parts, size = [], 0
        for item in islice(value, _LONGEST):
            part = show(item, depth + 1)
            parts.append(f"{part}: {show(value[item], depth + 1)}" if kind is dict else part)
            size += len(parts[-1])
            if size > _LONGEST:
                parts.append("...")
                break
        body = ", ".join(sorted(parts) if kind is set else parts)
        if kind is tuple:
            return f"({body},)" if len(value) == 1 else f"({body})"
        return f"[{body}]" if kind is list else f"{{{body}}}"
    if kind is float:
        return repr(value) if value - value == 0 else f"float('{value}')"
    if kind is int and value.bit_length() > 10_000:
        return f"<a number of {value.bit_length():,} bits>"
    if kind is Fraction:
        return f"Fraction({show(value.numerator)}, {show(value.denominator)})"
    return visible(repr(value[:_LONGEST] if kind in (str, bytes) else value))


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
