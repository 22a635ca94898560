"""Recognise which system a download comes from, and split it into one entry for each attempt."""

import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from autograder.errors import InputError
from autograder.trusted.course import Week
from autograder.trusted.intake.archives import is_archive, list_archive
from autograder.trusted.intake.entry import Entry
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import Unreadable

from . import blackboard, brightspace, canvas, folder, gradescope, moodle, nbgrader
from .items import Item, folder_items, tree_items
from .models import Context

_NOT_STUDENTS = re.compile(
    r"index\.html|readme\.md|(collected|scores|roster|marks|overrides)\.(csv|xlsx)|policy\.ya?ml",
    re.IGNORECASE,
)


def _students(items: list[Item]) -> list[Item]:
    return [item for item in items if not _NOT_STUDENTS.fullmatch(item.name)]


def _from_lms(items: list[Item], context: Context) -> list[Entry] | None:
    """The entries if the items are the download of a system that we know, and otherwise None."""
    for item in items:
        if item.name == "submitted" and item.is_folder:
            return nbgrader.read(item.children(), context)
    if any(item.name == gradescope.METADATA for item in items):
        return gradescope.read(items, context)
    for system in (moodle, blackboard, brightspace, canvas):
        claimed = [item for item in items if system.claims(item)]
        if 2 * len(claimed) > len(items):
            # Whatever the instructor has added to a download is accounted for too.
            added = folder.read([item for item in items if not system.claims(item)])
            entries: list[Entry] | None = system.read(claimed, context)
            return entries + added if entries else entries
    return None


def _entries(items: list[Item], week: Week, context: Context, *, archived: bool) -> list[Entry]:
    items = _students(items)
    if (entries := _from_lms(items, context)) is not None:
        return entries
    names = {item.name for item in items}
    code_names = {week.package, f"{week.package}.py"}
    is_alone_or_with_tests = len(names) == 1 or {"tests", "assignment.yaml"} & names
    if code_names & names and is_alone_or_with_tests:
        raise InputError("That looks like one submission, not a class. Add --one to grade it.")
    if len(items) == 1 and items[0].is_folder:
        try:
            inside = _students(items[0].children())
        except OSError:
            inside = []
        if (entries := _from_lms(inside, context)) is not None:
            return entries
        # An archive often has one folder around the whole class. If that folder has code, it is one student's.
        has_code = any(item.name in {*code_names, week.name, "__init__.py"} for item in inside)
        if archived and not has_code:
            return folder.read(inside)
    return folder.read(items)


def added_by_hand(work_folder: Path, fetched: Collection[str], ignore: Path) -> list[Entry]:
    """What the instructor has put beside the students' folders that `collect` wrote."""
    items = [item for item in _students(folder_items(work_folder, ignore)) if item.name not in fetched]
    return folder.one_each(folder.read(items))


@contextmanager
def open_class(
    source: Path,
    week: Week,
    *,
    known: frozenset[str] = frozenset(),
    ignore: Path | None = None,
) -> Iterator[list[Entry]]:
    """The entries of a folder or an archive. `known` are the ids on the roster."""
    context = Context(Target.of(week), known)
    with ExitStack() as stack:
        if source.is_dir():
            items = folder_items(source, ignore)
        elif is_archive(source.name):
            try:
                stream = stack.enter_context(source.open("rb"))
                items = tree_items(list_archive(source.name, stream, whole_class=True))
            except Unreadable as error:
                raise InputError(f"{error}. Download it again, or unpack it yourself.") from None
        else:
            raise InputError(
                f"{source} is neither a folder nor an archive. Add --one to grade it as one submission."
            )
        if source.name == "submitted":
            entries = nbgrader.read(items, context)
        else:
            entries = _entries(items, week, context, archived=not source.is_dir())
        if not entries:
            raise InputError(f"{source} holds no submissions.")
        yield folder.one_each(entries)
