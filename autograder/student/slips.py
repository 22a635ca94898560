"""Slips in a student's folders that no test can show: changed tests, work in the wrong file, and hidden modules."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from autograder import shadows
from autograder.files import read_tree
from autograder.trusted.course import Week
from autograder.trusted.course.docstrings import examples_in
from autograder.trusted.intake import notebook
from autograder.trusted.intake.tree import Unreadable
from autograder.trusted.intake.unwritten import functions_in
from autograder.trusted.runner.supplied import supplied_modules

MAX_FILE = 5 * 2**20  # bytes; a larger file is not searched for work
_MOST_NOTES = 3  # on work in the wrong file


def digests_of_tests(files: Mapping[str, bytes]) -> dict[str, str]:
    """Line ends do not count, since git and editors change them."""
    return {
        path: hashlib.sha256(b"\n".join(data.splitlines()).rstrip()).hexdigest()[:16]
        for path, data in files.items()
        if path.endswith(".py")
    }


def changed_tests(week: Week, released: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Notes on the course's test files that are edited or gone, and notes on the student's own."""
    current = digests_of_tests(read_tree(week.public / "tests"))
    changed = []
    for name, digest in released.items():
        path = f"{week.name}/tests/{name}"
        if current.get(name) != digest:
            changed.append(
                f"{path} {'has been changed' if name in current else 'is missing'}, so this result may be wrong. "
                f"The grader uses the course's tests. `git restore {path}` undoes a change that you have not "
                "committed. Otherwise, copy the file from the course's repository."
            )
    added = [
        f"{week.name}/tests/{name} is not one of the course's files. The grader does not use it."
        for name in sorted(current.keys() - released.keys())
    ]
    return changed, added


def hidden_modules(week: Week) -> Iterator[str]:
    supplied = supplied_modules(week)
    for name in shadows.hiding_files(str(week.public)):
        if name.removesuffix(".py") not in supplied:
            yield shadows.warning(f"{week.name}/{name}")
    yield from map(shadows.warning, shadows.hiding_files(str(week.public.parent)))


def _written_in(file: Path) -> set[str]:
    sources = []
    with suppress(OSError, Unreadable):
        if file.stat().st_size > MAX_FILE:
            return set()
        if file.suffix == ".py":
            sources = [file.read_bytes()]
        else:
            cells = notebook.cells(file.name, file.read_bytes())
            sources = [cell["source"].encode(errors="replace") for cell in cells]
    functions = functions_in({f"{place}.py": source for place, source in enumerate(sources)})
    return {name for name, is_unwritten in functions.items() if not is_unwritten}


def _nearby_files(week: Week) -> Iterator[Path]:
    root = week.public.parent
    for pattern in ("[!.]*.py", "[!.]*.ipynb"):
        for folder in (root, week.public, root / week.package, *sorted(week.public.glob("[!.]*/"))):
            if folder != week.public / "tests":
                yield from sorted(folder.glob(pattern))
    yield from (root / "notebooks").glob(f"{week.name}*.ipynb")


def misplaced_work(
    week: Week, files: Mapping[str, bytes], unwritten: Collection[tuple[str, str]]
) -> list[str]:
    """`unwritten` has the file and the name of each function in which a test met code that is not written."""
    wanted = {}  # the file of each such function, by its full name
    for path, function in sorted(unwritten):
        for name in functions_in({path: files.get(path, b"")}):
            if name.rpartition(".")[2] == function:
                wanted[name] = path
    if not wanted:
        return []
    notes = []
    for file in _nearby_files(week):
        names = sorted(
            name for name in _written_in(file) & wanted.keys() if file != week.public / wanted[name]
        )
        if names:
            homes = dict.fromkeys(f"{week.name}/{wanted[name]}" for name in names)
            notes.append(
                f"You have written {', '.join(names)} in {file.relative_to(week.public.parent).as_posix()}, "
                f"but the tests use the code in {' and '.join(homes)}. Move your code there."
            )
    return notes[:_MOST_NOTES]


def changed_examples(files: Mapping[str, bytes], released: Mapping[str, str]) -> list[str]:
    """The docstrings whose examples are no longer the course's."""
    import doctest  # it is slow to import, and few weeks need it

    def examples(text: str) -> list[tuple[str, str]] | None:
        try:
            return [(example.source, example.want) for example in doctest.DocTestParser().get_examples(text)]
        except ValueError:
            return None

    current = examples_in(files, {})
    return [
        place.partition(":")[2] or place.partition(":")[0]
        for place, text in released.items()
        if examples(current.get(place, "")) != examples(text)
    ]
