"""Start a new term. The last one keeps its record, its results and its collected work, in a course of its own."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.authoring.scaffolding.new_term import TermChange
from autograder.staff.collecting.work_folder import read_work_stamp
from autograder.staff.gradebook.sources import KINDS
from autograder.staff.record.database import FILE, MARKER, TermRecord
from autograder.staff.record.facts import RecordedFolder, ResultsFolder, WorkFolder
from autograder.staff.record.places import location, places
from autograder.staff.reports.view import View, read_stamp
from autograder.staff.upgrade.importing import old_files_in
from autograder.staff.upgrade.old_files import is_old_results_folder
from autograder.trusted.course import find_course

from .arguments import PathLike, Paths, open_course, path_list
from .file_errors import reports_file_errors
from .opening import folder_at, open_term
from .term import Term


@reports_file_errors
def new_term(
    name: str, *, first_due: str | None = None, results: Paths = None, course: PathLike | None = None
) -> list[str]:
    """Set the term `name` aside and prepare the next, as `autograder new-term` does. Gives what was done.

    The record moves first, and then brings its folders after it. So a run that was stopped can be finished.
    """
    opened = open_course(course)
    change = TermChange(opened, name, first_due)
    root = opened.root
    archive = change.archive
    if not (archive / FILE).exists():
        named = list(map(_results_folder, path_list(results)))
        term = open_term(opened)
        _note_places(term, named)
        term.require_named(term.ids)
        change.copy_course()
        for path in old_files_in(root):
            (archive / path.relative_to(root)).parent.mkdir(exist_ok=True)
            path.replace(archive / path.relative_to(root))
        with term.record.writing():  # no other command is in the middle of a change
            term.record.path.rename(archive / FILE)
    if not (root / FILE).exists():
        (root / MARKER).unlink(missing_ok=True)
    ended = Term(find_course(archive), TermRecord.create(archive))
    moves = _archive_results(ended, root) + _archive_work(ended, root)
    TermRecord.create(root, began=datetime.now(UTC))
    change.finish()
    return [
        f"The last term is in {archive}, as a course of its own. This course has a new seed.",
        *moves,
        *change.remarks,
    ]


def _results_folder(path: Path) -> Path:
    if not read_stamp(path) and not is_old_results_folder(path):
        raise InputError(f"{path} holds no results. Give the folder that `grade --out` wrote.")
    return path.resolve()


def _note_places(term: Term, named: list[Path]) -> None:
    """Record where each folder is, since the record is about to move without them."""
    for path in named:
        if (folder := folder_at(term, path)) and not read_stamp(term.path_of(folder)):
            term.moved(folder, path)
    for folder in places(term.record, ResultsFolder):
        term.moved(folder, term.path_of(folder))
    for work in places(term.record, WorkFolder):
        term.record.add(
            work.model_copy(update={"path": location(work, term.record.home), "home": term.record.home})
        )


def _unused_path(path: Path) -> Path:
    """The path itself if nothing is there, or else the first of NAME-2, NAME-3 and so on."""
    candidate = path
    number = 1
    while candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.name}-{number}")
    return candidate


def _move(place: RecordedFolder, parent: Path) -> tuple[Path, list[str]]:
    """Gives the folder's new path. One that was deleted stays so, and can be written again there."""

    def is_this_folder(path: Path) -> bool:
        stamp = read_stamp(path) if isinstance(place, ResultsFolder) else read_work_stamp(path)
        return bool(stamp and stamp.folder == place.folder)

    if not is_this_folder(place.path):
        return next(filter(is_this_folder, parent.glob("*")), _unused_path(parent / place.path.name)), []
    parent.mkdir(0o700, exist_ok=True)
    target = Path(shutil.move(place.path, _unused_path(parent / place.path.name)))
    return target, [f"Moved {place.path} to {target}."]


def _archive_work(term: Term, root: Path) -> list[str]:
    remarks = []
    archive = term.record.home
    for folder in places(term.record, WorkFolder):
        if folder.home != root:  # a stopped run has moved it already
            continue
        target, moved = _move(folder, archive / "work")
        term.record.add(folder.model_copy(update={"path": target, "home": archive}))
        remarks += moved
    return remarks


def _archive_results(term: Term, root: Path) -> list[str]:
    remarks = []
    archive = term.record.home
    for folder in places(term.record, ResultsFolder):
        if folder.home != root:
            continue
        if folder.progress == "forgotten" and not folder.path.is_relative_to(root):
            continue
        target, moved = _move(folder, archive / "results")
        named = _copy_named_files(folder, target, archive)
        folder = term.update(folder, path=target, home=archive, named=named)
        if target.exists() and folder.week in term.names:
            with View(target) as view:
                view.writer.presume(["about.json"])
                view.write_stamp(term.stamp(folder, target))
        remarks += moved
    return remarks


def _copy_named_files(folder: ResultsFolder, target: Path, archive: Path) -> dict[str, tuple[Path, ...]]:
    """The next term may change a file that was named with an option, so the last term gets a copy."""
    copies = archive / "files" / target.name

    def archived(path: Path) -> Path:
        if path.is_relative_to(folder.path):
            return target / path.relative_to(folder.path)
        if path.parent == folder.home and (archive / path.name).exists():
            return archive / path.name
        if not path.exists():
            return path
        copies.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy2(path, _unused_path(copies / path.name)))

    named = {kind: tuple(map(archived, paths)) for kind, paths in folder.named.items()}
    # Files beside a policy that lies outside the course apply without being named.
    for policy in folder.named.get("policy", ()):
        if policy.parent == folder.home:
            continue
        for path in policy.parent.glob("*.*"):
            if path.stem.lower() in set(KINDS) - named.keys():
                archived(path)
    return named
