"""The page that shows the most similar pairs side by side."""

import statistics
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from autograder.display import clip, visible
from autograder.staff.gradebook.about import About
from autograder.staff.similarity.models import Comparison, Lines, Pair, Side

from .pages import templates

SHOWN = 50
_CONTEXT = 12  # lines on each side of a match; longer stretches with no match are left out
_LONGEST = 2000  # lines of one file
_WIDTH = 300


class Stretch(NamedTuple):
    match: int  # counts from 1; 0 for lines with no match
    lines: list[tuple[int | None, str]]  # a line with no number says how many are left out


def _stretches(text: str, ranges: dict[int, Lines]) -> Iterator[Stretch]:
    lines = text.rstrip("\n").split("\n")
    marks = {number: match for match, span in ranges.items() for number in range(span.first, span.last + 1)}
    for match, group in groupby(enumerate(lines[:_LONGEST], 1), lambda line: marks.get(line[0], 0)):
        numbered: list[tuple[int | None, str]] = [
            (number, visible(clip(line.expandtabs(4), _WIDTH))) for number, line in group
        ]
        if not match and (hidden := len(numbered) - 2 * _CONTEXT) > 1:
            numbered[_CONTEXT:-_CONTEXT] = [(None, f"{hidden} lines with no match are not shown.")]
        yield Stretch(match, numbered)
    if len(lines) > _LONGEST:
        yield Stretch(0, [(None, f"The rest of the file, up to line {len(lines)}, is not shown.")])


def _files(side: Side, ranges: list[Lines]) -> dict[str, list[Stretch]]:
    """The files that have a match, or all of them if none has."""
    files = {}
    for name, text in side.files.items():
        matches = {match: span for match, span in enumerate(ranges, 1) if span.file == name}
        if matches or not ranges:
            files[name] = list(_stretches(text, matches))
    return files


def weak_pairs(pairs: list[Pair]) -> str:
    """Says how many pairs are no evidence. It is empty if there is none."""
    weak = sum(1 for pair in pairs if pair.note)
    if not weak:
        return ""
    if weak == len(pairs):
        return "In every pair, the shared code is too short or too usual to be evidence of copying."
    return (
        f"In {weak} of the {len(pairs)} pairs, the shared code is too short or too usual to be evidence. "
        "Such pairs come last."
    )


def similar_page(
    about: About,
    pairs: list[Pair],
    shown: list[tuple[Pair, Comparison]],
    labels: Mapping[str, str],
    compared: int,
    remarks: list[str],
) -> str:
    sections = [
        (pair, _files(both.a, [m.a for m in both.matches]), _files(both.b, [m.b for m in both.matches]))
        for pair, both in shown
    ]
    return (
        templates()
        .get_template("similar.html")
        .render(
            about=about,
            sections=sections,
            labels=labels,
            compared=compared,
            remarks=remarks,
            weak=weak_pairs(pairs),
            listed=len(pairs),
            median=statistics.median(pair.similarity for pair in pairs) if pairs else None,
        )
    )
