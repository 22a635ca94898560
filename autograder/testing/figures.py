"""Numbers that a test measures and reports, whether it passes or fails."""

import math

from autograder.trusted.results.evidence import Figure

from .shapes import is_number

_reported: dict[str, Figure] = {}


def report_figure(name: str, value: float, unit: str = "") -> None:
    """Show a number beside this test's verdict. It carries no points, and replaces an earlier one of that name."""
    if not (isinstance(name, str) and name and isinstance(unit, str)):
        raise TypeError("a figure needs a name, and its name and unit must be strings")
    if not (is_number(value) and math.isfinite(value)):
        raise ValueError(f"the figure {name!r} must be a finite number")
    _reported[name] = Figure(name, float(value), unit)


def take_figures() -> tuple[Figure, ...]:
    """The figures that were reported since the last call."""
    figures = tuple(_reported.values())
    _reported.clear()
    return figures
