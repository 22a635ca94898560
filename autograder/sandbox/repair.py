"""Cut what does not compile out of a source file, keeping all else on the lines where it was."""

import re
import warnings
from dataclasses import dataclass

HOOK = "__tokengrade_broken__"
_DEFINITION = re.compile(r"\s*(?:async\s+)?(def|class)\s+(\w+)")
_MEMBER = re.compile(r"\s*(@|(async\s+)?def\s|class\s)")
_CONTINUES = re.compile(r"(else|elif|except|finally)\b|[)\]}#]")
_UNFINISHED = ("never closed", "unterminated triple", "unexpected EOF", "expected an indented block")
_MAX_SPAN = 400


@dataclass(frozen=True)
class Damage:
    """A piece that was cut out. Calling what stands in its place gives `HOOK(its index)`."""

    name: str | None
    line: int
    problem: str


def repair(source: str) -> tuple[str, list[Damage]]:
    if _error(source) is None:
        return source, []
    lines = source.split("\n")
    damages: list[Damage] = []
    starts = [i for i, line in enumerate(lines) if line[:1].strip() and not _CONTINUES.match(line)]
    _mend(lines, sorted({0, *starts}), len(lines), "", damages)
    return "\n".join(lines), damages


def _error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "<submission>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("Python cannot read this code")
    return None


def _check(lines: list[str], start: int, end: int, indent: str) -> SyntaxError | None:
    """The error in these lines alone, with the line numbers of the whole file."""
    head = "class _:" + "\n" * start if indent else "\n" * start
    return _error(head + "\n".join(lines[start:end]) + "\n")


def _mend(lines: list[str], starts: list[int], end: int, indent: str, damages: list[Damage]) -> None:
    """Check each piece that begins at one of `starts`, and replace those that are broken."""
    bounds = [*starts, end]
    index = 0
    while index < len(starts):
        first = index
        while index + 1 < len(starts) and lines[bounds[index]].lstrip().startswith("@"):
            index += 1
        start, head = bounds[first], bounds[index]
        index += 1
        error = later = _check(lines, start, bounds[index], indent)
        # What looked like the start of the next piece may be the inside of a string or a bracket.
        for further in range(index + 1, min(len(bounds), index + _MAX_SPAN)):
            if later is None or not any(words in later.msg for words in _UNFINISHED):
                break
            if (later := _check(lines, start, bounds[further], indent)) is None:
                index, error = further, None
        if error:
            _replace(lines, start, head, bounds[index], indent, error, damages)


def _replace(
    lines: list[str], start: int, head: int, end: int, indent: str, error: SyntaxError, damages: list[Damage]
) -> None:
    definition = _DEFINITION.match(lines[head])
    if definition and definition[1] == "class" and _mend_class(lines, start, head, end, indent, damages):
        return
    name = definition[2] if definition and definition[2].isidentifier() else None
    damages.append(Damage(name, min(error.lineno or head + 1, end), f"{type(error).__name__}: {error.msg}"))
    decorators = lines[start:head]
    lines[start:end] = [""] * (end - start)
    lines[head] = f"{indent}def {name}(*args, **kwargs): {HOOK}({len(damages) - 1})"
    if name is None or _check(lines, start, end, indent):
        lines[head] = f"{indent}pass"
        return
    lines[start:head] = decorators
    if _check(lines, start, end, indent):
        lines[start:head] = [""] * len(decorators)


def _mend_class(lines: list[str], start: int, head: int, end: int, outer: str, damages: list[Damage]) -> bool:
    """Mend a class member by member. False if that is not enough, and then nothing has changed."""
    members = [i for i in range(head + 1, end) if _MEMBER.match(lines[i])]
    if not members:
        return False
    body = next(i for i in range(head + 1, end) if lines[i].strip() and not lines[i].lstrip().startswith("#"))
    indent = lines[body][: len(lines[body]) - len(lines[body].lstrip())]
    if len(indent) <= len(outer):
        return False
    # A method that is indented a little too far is still a method; one a whole level in is nested.
    step = len(indent) - len(outer)
    starts = [i for i in members if len(lines[i]) - len(lines[i].lstrip()) < len(indent) + step]
    trial, known = list(lines), len(damages)
    _mend(trial, sorted({body, *starts}), end, indent, damages)
    for member in starts:
        if trial[member].strip() and trial[member][: -len(trial[member].lstrip())] != indent:
            after = min([i for i in starts if i > member], default=end)
            error = IndentationError(
                "this line is not indented like the other methods", ("", member + 1, 0, "")
            )
            _replace(trial, member, member, after, indent, error, damages)
    if _check(trial, start, end, outer):
        del damages[known:]
        return False
    lines[:] = trial
    return True
