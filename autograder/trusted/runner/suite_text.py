"""The text of a week's tests, which is searched to see what they need."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from autograder.trusted.course import Week

_IMPORT = re.compile(r"(?m)^\s*(?:from ([\w.]+) import \(?([\w\s,]+)|import ([\w.]+))")


@cache
def suite_source(week: Week) -> str:
    """The text of the week's tests, and of the shared modules that they import."""
    files = [file for folder in week.test_folders().values() for file in sorted(folder.rglob("*.py"))]
    source = "\n".join(_texts(files))
    return "\n".join([source, *_texts(_shared_files(week, source))])


def _texts(files: Iterable[Path]) -> list[str]:
    return [file.read_text(encoding="utf-8", errors="replace") for file in files]


def _shared_files(week: Week, source: str) -> list[Path]:
    """The course's files that the source imports, without the student's package."""
    candidates: set[Path] = set()
    for package, names, module in _IMPORT.findall(source):
        parts = [part for part in (package or module).split(".") if part]
        if parts[:1] == [week.package]:
            continue
        for folder in (week.public.parent, week.public):
            base = folder.joinpath(*parts)
            candidates |= {base.with_suffix(".py"), base / "__init__.py"}
            candidates |= {base / f"{name}.py" for name in re.findall(r"\w+", names)}
    return [file for file in sorted(candidates) if file.is_file()]
