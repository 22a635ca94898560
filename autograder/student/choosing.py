"""Find the exercise that a student means by a word."""

import re
from pathlib import PurePath

from autograder.trusted.course import Week


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def exercise_named(week: Week, word: str) -> str | None:
    """By its id, its title, one of its test files, its place in the list, or a function or class that it tests."""
    ids = [each.id for each in week.exercises]
    if word in ids:
        return word
    if word.isdecimal():
        return {str(place): name for place, name in enumerate(ids, 1)}.get(word.lstrip("0"))
    for each in week.exercises:
        if _plain(word) and _plain(word) in map(_plain, (each.id, each.title, *each.definitions)):
            return each.id
    name = word.removesuffix("()").rpartition(".")[2]
    tested = []
    for file in sorted((tests := week.public / "tests").rglob("*.py")):
        source = file.read_text(encoding="utf-8", errors="replace")
        for test in re.split(r"(?m)^def (?=test)", source)[1:]:
            for owner in week.exercises_of(f"{file.relative_to(tests).as_posix()}::{test.partition('(')[0]}"):
                if PurePath(word).name in (file.name, file.stem):
                    return owner.id
                tested += [owner.id] * bool(re.search(rf"\b{re.escape(name)}\(", test))
    package = week.package_in(week.public)
    files = [package, *package.rglob("*.py")] if package else week.public.glob(f"{week.package}.ipynb")
    defined = re.compile(rf"(?:def|class) {re.escape(name)}\b".encode())
    if (
        not tested
        or not name
        or not any(file.is_file() and defined.search(file.read_bytes()) for file in files)
    ):
        return None
    # Later exercises may use it too, so it belongs to the first one that tests it.
    return min(tested, key=ids.index)
