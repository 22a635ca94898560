"""Coloured tokens, tables and labelled plots, alike in every lab."""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display_html
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter, StrMethodFormatter

_SHADES = ("#cfe3ff", "#ffe0b8", "#cdeccb", "#f5cfe6", "#e4dcff", "#fff3a8")
# These are safe for colour-blind eyes.
_INKS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_SPACES = {" ": "␣", "\n": "↵", "\t": "⇥"}


def _visible(token: str) -> str:
    shown = "".join(
        _SPACES.get(char) or (char if char.isprintable() else ascii(char)[1:-1]) for char in token
    )
    return escape(f"◌{shown}" if token and unicodedata.category(token[0])[0] == "M" else shown)


def _html(markup: str) -> None:
    display_html(markup, raw=True)  # type: ignore[no-untyped-call]


def tokens(rows: Mapping[str, Iterable[str]], most: int = 120) -> None:
    """A row for each label: how many tokens there are, and the first `most`, each in a colour of its own."""
    lines = []
    for label, pieces in rows.items():
        listed = list(pieces)
        boxes = "".join(
            f'<span style="background:{_SHADES[index % len(_SHADES)]};color:#111;padding:1px 3px;margin:1px;'
            f'border-radius:3px;display:inline-block;white-space:pre">{_visible(token)}</span>'
            for index, token in enumerate(listed[:most])
        )
        boxes += " …" * (len(listed) > most)
        cells = f'<td>{len(listed)}</td><td style="text-align:left;font-family:monospace">{boxes}</td>'
        lines.append(
            f'<tr class="tex2jax_ignore mathjax_ignore"><th style="text-align:left">{escape(label)}</th>{cells}</tr>'
        )
    _html(f"<table><tr><th></th><th>tokens</th><th></th></tr>{''.join(lines)}</table>")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers get thousands separators, so give ids as strings."""

    def cell(value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, int | float):
            return f'<td style="text-align:left">{escape(str(value))}</td>'
        if isinstance(value, int):
            return f"<td>{value:,}</td>"
        return f"<td>{value:,.{1 if abs(value) >= 100 else 3}f}</td>"

    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    _html(f'<table class="tex2jax_ignore mathjax_ignore"><tr>{head}</tr>{body}</table>')


def _axes(title: str, height: float) -> Axes:
    _, axes = plt.subplots(figsize=(7.5, height), layout="constrained")
    axes.set_title(title, loc="left", fontweight="bold", parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return axes


def lines(
    series: Mapping[str, Mapping[Any, float]],
    *,
    title: str,
    x: str,
    y: str,
    log_x: bool = False,
    log_y: bool = False,
) -> None:
    """One line for each label, from x values to y values. Infinite values are left out, and the legend says so."""
    axes = _axes(title, 4.2)
    for index, (label, points) in enumerate(series.items()):
        finite = {key: value for key, value in points.items() if math.isfinite(value)}
        label += " (infinite elsewhere)" * (len(finite) < len(points))
        marker = "osD^vP*"[index % 7] if len(finite) <= 20 else ""
        axes.plot(list(finite), list(finite.values()), marker=marker, color=_INKS[index % 7], label=label)
    axes.set(xlabel=x, ylabel=y, xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")
    for axis, logarithmic in ((axes.xaxis, log_x), (axes.yaxis, log_y)):
        if logarithmic:
            low, high = axis.get_view_interval()
            steps = (1, 2, 5) if high / low < 1000 else (1,)
            axis.set_ticks(
                [
                    tick
                    for power in range(-9, 10)
                    for step in steps
                    if low <= (tick := step * 10.0**power) <= high
                ]
            )
            axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
            axis.set_minor_formatter(NullFormatter())
        elif axis.get_view_interval()[1] >= 10_000:
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    if len(ticks := sorted({key for points in series.values() for key in points})) <= 6 and not log_x:
        axes.set_xticks(ticks)
    axes.grid(alpha=0.3)
    if len(series) > 1:
        axes.legend(frameon=False)
    plt.show()


def bars(series: Mapping[str, Mapping[str, float]], *, title: str, x: str, form: str = "{:,.0f}") -> None:
    """Horizontal bars with their values. Each series maps the same names, in Latin letters, to values."""
    names = list(next(iter(series.values())))
    axes = _axes(title, 1.3 + 0.27 * len(names) * max(1, 0.8 * len(series)))
    thickness = 0.8 / len(series)
    for index, (label, values) in enumerate(series.items()):
        places = [row - 0.4 + thickness * (index + 0.5) for row in range(len(names))]
        drawn = axes.barh(
            places, [values[name] for name in names], thickness, color=_INKS[index % 7], label=label
        )
        axes.bar_label(drawn, fmt=form, padding=3, fontsize=9)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(xlabel=x, ylim=(len(names) - 0.4, -0.6))
    axes.margins(x=0.1)
    if len(series) > 1:
        axes.legend(frameon=False)
    plt.show()
