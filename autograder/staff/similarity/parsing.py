"""Parse as much of a source file as possible, with every line where it was."""

import ast
import warnings
from functools import partial

from autograder.files import decode
from autograder.sandbox.repair import repair

_REPAIRS = 12  # single lines; after that, each broken definition is cut out whole
_OPENERS = ("def ", "class ", "if ", "elif ", "else", "for ", "while ", "with ", "try", "except")


def text_of(data: bytes) -> str:
    return decode(data, errors="replace")


def parse(source: str) -> tuple[ast.Module, dict[int, str]]:
    """The tree, and the lines that had to be left out of it, by their numbers."""
    original = source.split("\n")
    lines = list(original)
    for _ in range(_REPAIRS):
        tree = _parsed(lines)
        if isinstance(tree, ast.Module):
            break
        at = min(max(tree, 1), len(lines)) - 1
        trials = ([*lines[:at], line, *lines[at + 1 :]] for line in _replacements(lines[at]))
        lines = max(trials, key=partial(_progress, at + 1))
    else:
        lines = repair(source)[0].split("\n")
        tree = _parsed(lines)
        if not isinstance(tree, ast.Module):
            tree = ast.Module([], [])
            lines = [""] * len(original)
    pairs = enumerate(zip(original, lines, strict=True), 1)
    return tree, {number: old for number, (old, new) in pairs if old.strip() and not new.startswith(old)}


def _parsed(lines: list[str]) -> ast.Module | int:
    """The tree, or the line of the first error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(lines))
    except SyntaxError as error:
        return error.lineno or 0
    except (ValueError, RecursionError, MemoryError):
        return 0


def _progress(changed: int, lines: list[str]) -> int:
    """How far the parser now gets. An error on an earlier line is one that the changed line was hiding."""
    error_line = _parsed(lines)
    if not isinstance(error_line, int):
        return len(lines) + 2  # further than any error can be
    return -1 if error_line == changed else error_line


def _replacements(line: str) -> list[str]:
    """What may stand for a broken line, with the smallest change first."""
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    replacements = [f"{line}:", f"{line})"]
    if code.startswith(_OPENERS):
        replacements += [f"{indent}{code.partition('(')[0]}(*_):", f"{indent}if _:"]
    return [*replacements, f"{indent}pass", ""]
