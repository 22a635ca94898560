"""Find the solutions in a reference, between `### BEGIN SOLUTION` and `### END SOLUTION`.

A course's own markers are first turned into these, line for line, so that all other code reads one kind.
"""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Mapping

from autograder.errors import InputError
from autograder.trusted.course.models import SOLUTION_MARKERS, Week, marker_words

MARKER = re.compile(r"\s*#+\s*(BEGIN|END) SOLUTION\b")
_ADVICE = "on a line of its own, or correct `solution_markers` in course.yaml."
# Comments that other courses use as markers. They never make a region: they only stop a release.
_LOOKALIKE = re.compile(
    r"""\#[\W_]*(
        (begin|start|end)[\W_]+(of\ )?(your\ )?(solution|code|problem|answer|question)
        | (your\ )?(solution|code|answer)[\W_]+(begin|start|end)s?
        | your\ (solution|code|answer)(\ goes)?\ here
        | (?-i:SOLUTION)
    )(\ here)?(\ \w?\d\w*)?[\W_]*(\(.*\)\W*)?$""",
    re.IGNORECASE | re.VERBOSE,
)


def _pattern(marker: str) -> str:
    return r"#+\s*" + r"\s+".join(map(re.escape, marker_words(marker))) + r"(?!\w)"


def holds_markers(week: Week, text: str) -> bool:
    return any(
        all(re.search(_pattern(marker), text) for marker in pair)
        for pair in (SOLUTION_MARKERS, week.solution_markers)
    )


def standard(week: Week, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files with the standard markers in place of the week's own."""
    pairs = list(zip(map(_pattern, week.solution_markers), SOLUTION_MARKERS, strict=True))
    pairs.sort(
        key=lambda pair: -len(pair[0])
    )  # one marker may be the start of the other, so the longer comes first

    def standard_line(line: str) -> str:
        for pattern, marker in pairs:
            if match := re.match(rf"(\s*){pattern}", line):
                return match[1] + marker
        return line

    converted = dict(files)
    for path, data in files.items():
        if path.endswith(".py"):
            converted[path] = "\n".join(map(standard_line, data.decode().split("\n"))).encode()
    return converted


def unknown_markers(name: str, source: str) -> Iterator[tuple[int, str]]:
    """The line and text of each comment outside the solutions that looks like a marker."""
    parsed(name, source)
    inside = {index for begin, end in regions(name, source) for index in range(begin, end + 1)}
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and _LOOKALIKE.match(token.string):
            index = token.start[0] - 1
            # A prompt such as `# YOUR CODE HERE` may stand on the line before a solution.
            is_prompt = index + 1 in inside and token.line.lstrip()[0] == "#" and not is_closing(token.string)
            if index not in inside and not is_prompt:
                yield token.start[0], token.string.strip()


def is_closing(comment: str) -> bool:
    return bool(re.search(r"(?i)(?<![a-z])ends?(?![a-z])", comment))


def regions(name: str, source: str) -> Iterator[tuple[int, int]]:
    """The first and last line, counted from 0, of each solution region with its markers."""
    begin = None
    for index, line in enumerate(source.split("\n")):
        if not (marker := MARKER.match(line)):
            continue
        place = f"{name}, line {index + 1}"
        if marker[1] == "BEGIN":
            if begin is not None:
                raise InputError(
                    f"{place}: a solution begins inside the one from line {begin + 1}. "
                    f"Put the closing marker before it, {_ADVICE}"
                )
            begin = index
        elif begin is None:
            raise InputError(
                f"{place}: a solution ends that has not begun. Put the opening marker before it, {_ADVICE}"
            )
        else:
            yield begin, index
            begin = None
    if begin is not None:
        raise InputError(
            f"{name}, line {begin + 1}: this solution has no end. Put the closing marker after it, {_ADVICE}"
        )


def parsed(name: str, source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: {error.msg}") from None
