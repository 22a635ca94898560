"""One student's files in a download, and how they become a submission."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from autograder.trusted.results.notes import Note, NoteKind, note
from autograder.trusted.results.origin import LmsRecord

from .archives import ARCHIVE_ENDING, MAX_NESTING, is_archive, open_archives
from .attachments import attachments_in
from .candidates import PackageCandidate
from .copies import ungraded_copies
from .locate import Finder
from .strays import Strays, short_list
from .submission import Submission
from .target import Target
from .tree import Tree, Unreadable, check_size, list_folder, on_disk, printable
from .written import written_answers

_LONGEST_ID = 200  # bytes; it must fit into the name of a file
_MOST_OTHER_WEEKS = 3  # that get a note


@dataclass
class Entry:
    student: str  # an id, which names the result's file
    files: Callable[[], Tree]
    notes: list[Note] = field(default_factory=list)
    record: LmsRecord = field(default_factory=LmsRecord)

    def __post_init__(self) -> None:
        self.student = file_name(self.student)


def file_name(student: str) -> str:
    safe = re.sub(r"[/\\]|^\.", "_", printable(student))
    return safe if len(safe.encode()) <= _LONGEST_ID else f"{safe[:40]}-{zlib.crc32(safe.encode()):08x}"


def stem(name: str) -> str:
    """A file's name without its extension, which may be a double one."""
    with_one_ending = re.sub(r"(?i)\.(py|ipynb)\.txt$", ".txt", ARCHIVE_ENDING.sub(".zip", name))
    return with_one_ending.rpartition(".")[0] or name


def entry_at(path: Path, package: str) -> Entry:
    """A folder or a file as one student's work."""
    name = printable(path.name)
    if not path.is_dir():
        return Entry(stem(name), lambda: {name: on_disk(path)})
    prefix = f"{name}/" if name == package else ""
    return Entry(name, lambda: {prefix + inner: file for inner, file in list_folder(path).items()})


def open_entry(entry: Entry, target: Target) -> Submission:
    """This never raises, so that no submission stops a batch."""
    try:
        return _open(entry, target)
    except Exception as error:
        return Submission(entry.student, notes=[note(NoteKind.OUR_FAULT, cause=error)], status="error")


def _misplaced(entry: Entry, tree: Tree, copy: str, target: Target) -> Submission:
    """The only work is in a file that the tests would not run."""
    answers, remarks = written_answers(tree, target)
    cause = f"the work seems to be in {copy}, which the tests do not run; move it to its proper file and grade again"
    notes = [*entry.notes, *remarks, note(NoteKind.UNREADABLE, cause=cause)]
    attachments = attachments_in(tree, target, has_answers=bool(answers))
    return Submission(entry.student, notes=notes, status="error", answers=answers, attachments=attachments)


def _with_package(
    entry: Entry, tree: Tree, package: PackageCandidate, strays: Strays, target: Target, *, is_nested: bool
) -> Submission:
    strays.require_work(None if package.untouched else package.where)
    if copy := next(ungraded_copies(tree, package.files, target), None):
        if package.untouched:
            return _misplaced(entry, tree, copy, target)
        if not any(each.kind == NoteKind.OTHER_VERSION for each in package.notes):
            package.notes.append(note(NoteKind.OTHER_VERSION, path=package.where, other=copy))
    answers, remarks = written_answers(tree, target)
    notes = list(entry.notes)
    if is_nested:
        notes.append(note(NoteKind.NESTED, path=package.where))
    notes += [*package.notes, *strays.notes(), *remarks]
    distinct = list({repr(each): each for each in notes}.values())
    attachments = attachments_in(tree, target, has_answers=bool(answers))
    return Submission(
        entry.student, package.files, distinct, "graded", answers, package.untouched, attachments
    )


def _without_package(entry: Entry, tree: Tree, reasons: list[Note], target: Target) -> Submission:
    answers, remarks = written_answers(tree, target)
    if tree:
        missing = note(NoteKind.NO_PACKAGE, name=target.package, files=short_list(sorted(tree)))
    else:
        missing = note(NoteKind.NOTHING)
    notes = [*entry.notes, *reasons, *remarks, missing]
    attachments = attachments_in(tree, target, has_answers=bool(answers))
    return Submission(entry.student, notes=notes, status="missing", answers=answers, attachments=attachments)


def _open(entry: Entry, target: Target) -> Submission:
    strays = Strays(target)
    try:
        tree = entry.files()
        check_size(tree)
        for depth in range(MAX_NESTING + 1):
            tree = strays.taken_from(tree)
            finder = Finder(tree, target)
            if package := finder.find():
                return _with_package(entry, tree, package, strays, target, is_nested=depth > 1)
            if not any(map(is_archive, tree)):
                break
            if depth == MAX_NESTING:
                raise Unreadable(f"it holds archives inside archives more than {MAX_NESTING} deep")
            tree = open_archives(tree)
        strays.require_work(None)
        if copy := next(ungraded_copies(tree, {}, target), None):
            return _misplaced(entry, tree, copy, target)
    except (Unreadable, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError):
            cause = f"{Path(error.filename or '').name}: {error.strerror}"
        notes = [*entry.notes, note(NoteKind.UNREADABLE, cause=cause)]
        return Submission(entry.student, notes=notes, status="error")
    return _without_package(
        entry, tree, [*finder.of_other_weeks[:_MOST_OTHER_WEEKS], *strays.notes()], target
    )
