"""Any value as text that is safe to print, and the same in every run."""

import math
import os
import unicodedata
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

_LONGEST = 200_000  # characters of one value's text
_WIDTH = 100  # characters of a value that are shown in a comparison
_CONTEXT = 20  # characters that must fit on the line after the first difference
_DEEPEST = 8  # levels of nested containers
_MOST_BITS = 10_000  # Python refuses to write a much longer integer in decimal
_MOST_CELLS = 10_000


def visible(text: str) -> str:
    """`text` with an escape for each character that cannot be seen, or that combines with its neighbour."""
    return "".join(
        char
        if char == "\n" or (char.isprintable() and not unicodedata.category(char).startswith("M"))
        else ascii(char)[1:-1]
        for char in text
    )


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width]}..."


def _show_container(value: Any, depth: int) -> str:
    if depth > _DEEPEST:
        return "..."
    kind = type(value)
    parts = []
    size = 0
    for item in islice(value, _LONGEST):
        part = show(item, depth + 1)
        if kind is dict:
            part += f": {show(value[item], depth + 1)}"
        parts.append(part)
        size += len(part)
        if size > _LONGEST:
            parts.append("...")
            break
    body = ", ".join(sorted(parts) if kind is set else parts)
    if kind is tuple:
        return f"({body},)" if len(value) == 1 else f"({body})"
    return f"[{body}]" if kind is list else f"{{{body}}}"


def show(value: Any, depth: int = 0) -> str:
    """`value` as Python, the same in every run."""
    kind = type(value)
    if kind in (list, tuple, dict, set) and value:
        return _show_container(value, depth)
    if kind is float:
        is_finite = value - value == 0  # false for inf and nan, which Python cannot read back
        return repr(value) if is_finite else f"float('{value}')"
    if kind is int and value.bit_length() > _MOST_BITS:
        return f"<a number of {value.bit_length():,} bits>"
    if kind is Fraction:
        return f"Fraction({show(value.numerator)}, {show(value.denominator)})"
    if source := library_source(value):
        return source
    return visible(repr(value[:_LONGEST] if kind in (str, bytes) else value))


def library_source(value: Any) -> str | None:
    """A tensor, a table or a sparse array as one line of Python. Their own texts round numbers and leave rows out."""
    kind = type(value)
    library = str(kind.__module__).partition(".")[0]
    name = kind.__name__
    if library not in ("torch", "pandas", "scipy") or "_class_link" in vars(kind):
        return None
    if name in ("Tensor", "Parameter") and value.numel() <= _MOST_CELLS:
        gradient = ", requires_grad=True" if value.requires_grad else ""
        return f"torch.tensor({show(value.tolist())}, dtype={value.dtype}{gradient})"
    if name in ("DataFrame", "Series") and value.size <= _MOST_CELLS:
        labels = value.index.tolist()
        index = "" if labels == list(range(len(labels))) else f", index={show(labels)}"
        if name == "Series":
            return f"pd.Series({show(value.tolist())}{index})"
        return f"pd.DataFrame({show({key: column.tolist() for key, column in value.items()})}{index})"
    if hasattr(kind, "toarray") and math.prod(value.shape) <= _MOST_CELLS:
        return f"scipy.sparse.{name}({show(value.toarray().tolist())})"
    return None


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def number(value: float | None) -> str:
    """Points as people write them. No score gives an empty text, and never 0."""
    return "" if value is None else f"{value:.6f}".rstrip("0").rstrip(".")


class Values(NamedTuple):
    """A wrong value and the right one as Python text, cut to the part around their first difference."""

    got: str | None = None
    expected: str | None = None
    column: int | None = None  # of that difference, in a terminal

    def lines(self) -> list[str]:
        lines = []
        if self.expected is not None:
            lines.append(f"expected  {self.expected}")
        if self.got is not None:
            lines.append(f"got       {self.got}")
        if self.column:
            lines.append(" " * (len("expected  ") + self.column) + "^ first difference")
        return lines + self._characters()

    def _characters(self) -> list[str]:
        """Different characters can look the same, so those at the first difference are named unless both are ASCII."""
        pairs = zip(self.expected or "", self.got or "", strict=False)
        pair = next(("".join(pair) for pair in pairs if pair[0] != pair[1]), "")
        if pair.isascii() or set(pair) & set("[](){}\\"):
            return []
        return [
            f"{side:9} U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()
            for side, char in zip(("should be", "but is"), pair, strict=True)
        ]


def shown_alone(value: Any) -> Values:
    """A wrong value for which there is no right one to show."""
    return Values(clip(show(value), 3 * _WIDTH))


def compared(value: Any, right: Any) -> Values:
    got, expected = show(value), show(right)
    difference = len(os.path.commonprefix([expected, got]))
    start = difference - _WIDTH // 2 if difference > _WIDTH - _CONTEXT else 0
    lead = "..." if start else ""
    column = None
    if expected != got:
        before = lead + got[start:difference]
        column = sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in before)
    return Values(lead + clip(got[start:], _WIDTH), lead + clip(expected[start:], _WIDTH), column)
