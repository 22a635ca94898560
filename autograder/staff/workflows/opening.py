"""Find the term and the results folders that a command means, by a week's name or by a path."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from autograder.errors import InputError
from autograder.ignoring import GITIGNORE, add_patterns
from autograder.staff.record.database import FILE, MARKER, NOT_FOR_GIT, TermRecord, has_record
from autograder.staff.record.facts import ResultsFolder
from autograder.staff.record.places import first_of, location, places
from autograder.staff.reports.view import Stamp, read_stamp
from autograder.staff.upgrade import importing
from autograder.staff.upgrade.old_files import course_of_old_folder, is_course, is_old_results_folder
from autograder.trusted.course import Course, find_course

from .arguments import PathLike, open_course, optional_path
from .term import Term

Weeks = PathLike | int | Iterable[PathLike | int] | None  # weeks, or results folders


class Opened(NamedTuple):
    folder: ResultsFolder
    path: Path


def open_term(course: Course, home: Path | None = None) -> Term:
    """The record is made when it is first needed, and takes in what earlier releases have stored."""
    home = home or course.root
    if not has_record(home):
        if lost := next(filter(read_stamp, sorted(home.glob("results/*"))), None):
            raise InputError(
                f"The term's record, {home / FILE}, is missing, and {lost} was written from it. Restore it from a "
                "backup. To begin an empty record instead, move the results away."
            )
        if (home / GITIGNORE).is_file():
            add_patterns(home / GITIGNORE, NOT_FOR_GIT)
    record = TermRecord.create(home)
    _require_newest(record)
    term = Term(course, record)
    term.remember_all(importing.import_term(record, course, term.ids))
    return term


def _require_newest(record: TermRecord) -> None:
    """Refuse a record that is older than any of its results folders, since slip days and totals join the weeks."""
    known = (location(folder, record.home) for folder in places(record, ResultsFolder))
    for path in sorted({*known, *record.home.glob("results/*")}):
        if (stamp := read_stamp(path)) and stamp.record == record.id and not record.has_state(stamp.state):
            raise _outdated_record_error(record, path)


def _outdated_record_error(record: TermRecord, path: Path) -> InputError:
    return InputError(
        f"{record.path} lacks changes that {path} was written from, so it is a backup or another copy. "
        "Use the newest record. If you have restored this one on purpose, move that folder away and grade again."
    )


def _term_of(path: Path, stamp: Stamp, course_path: Path | None) -> Term:
    """The course that is given, or else the one that has the folder's record, wherever the two have moved."""

    def has_this_record(home: Path) -> bool:
        with suppress(InputError):
            return has_record(home) and TermRecord(home).id == stamp.record
        return False

    if stamp.term != stamp.course:  # the demo keeps its record beside its results
        home = first_of(stamp.term, stamp.home, path, has_this_record)
        return open_term(
            find_course(course_path or first_of(stamp.course, stamp.home, path, is_course)), home
        )
    around = (place for place in (*path.parents, Path.cwd(), *Path.cwd().parents) if has_this_record(place))
    root = course_path or first_of(stamp.term, stamp.home, path, has_this_record) or next(around, None)
    root = root or first_of(stamp.term, stamp.home, path, is_course)
    if not root:
        raise InputError(
            f"The course is no longer at {stamp.term}, and the grades in {path} are made from its record. "
            "Say where it is now with --course."
        )
    if not has_record(root):
        raise _other_record_error(path, stamp, find_course(root).root)
    return open_term(find_course(root))


def _other_record_error(path: Path, stamp: Stamp, home: Path) -> InputError:
    return InputError(
        f"{path} was written from the record {stamp.term / FILE}, and the course at {home} does not have that record. "
        "It may be a clone, which lacks the marks and adjustments, or it may have begun a new term. Use the course "
        f"that has the record, or copy {FILE} and {MARKER} from there."
    )


def term_of_folder(path: Path, course: PathLike | None) -> Term:
    course_path = optional_path(course)
    if is_old_results_folder(path):
        root, home = course_of_old_folder(path, course_path)
        return open_term(find_course(root), home)
    if stamp := read_stamp(path):
        return _term_of(path, stamp, course_path)
    try:
        return open_term(open_course(course))
    except InputError:
        raise _no_results_error(path) from None


def _no_results_error(path: Path) -> InputError:
    return InputError(
        f"{path} holds no results: it has no about.json. Give a week, or a folder that `grade` wrote."
    )


def folder_at(term: Term, path: Path, week: str | None = None) -> ResultsFolder | None:
    """The folder that was written at this path, even if it has since been deleted."""
    if is_old_results_folder(path):
        term.remember_all([importing.import_results(term.record, term.course, term.ids, path)])
    folders = places(term.record, ResultsFolder)
    if not (stamp := read_stamp(path)):
        here = [
            folder for folder in folders if folder.progress != "forgotten" and term.path_of(folder) == path
        ]
        here = [
            folder for folder in here if folder.week in term.names and week in (None, term.names[folder.week])
        ]
        return max(here, key=lambda folder: folder.id, default=None)
    if week and stamp.record != term.record.id and stamp.name != week:
        raise InputError(f"{path} holds the results of {stamp.name}. Give {week} a folder of its own.")
    if stamp.record != term.record.id:
        raise _other_record_error(path, stamp, term.record.home)
    folder = next((folder for folder in folders if folder.folder == stamp.folder), None)
    if not folder or not term.record.has_state(stamp.state):
        raise _outdated_record_error(term.record, path)
    if folder.week not in term.names:
        raise InputError(f"{path} holds the results of {stamp.name}, which the course no longer has.")
    if week not in (None, term.names[folder.week]):
        raise InputError(
            f"{path} holds the results of {term.names[folder.week]}. Give {week} a folder of its own."
        )
    return folder


def is_at(folder: ResultsFolder, path: Path) -> bool:
    return bool((stamp := read_stamp(path)) and stamp.folder == folder.folder)


def is_copy(term: Term, folder: ResultsFolder, path: Path) -> bool:
    return term.path_of(folder) != path and is_at(folder, term.path_of(folder))


def folder_of_week(term: Term, week: str) -> Opened | None:
    """The term's own place for the week, or else the week's only results folder."""
    term.require_named([week])
    folders = term.folders(week)
    if in_usual_place := [folder for folder in folders if folder.usual]:
        folders = in_usual_place
    elif for_whole_class := [folder for folder in folders if folder.whole_class]:
        folders = for_whole_class
    if len(folders) > 1:
        paths = " and ".join(str(term.path_of(folder)) for folder in folders)
        raise InputError(
            f"{week} has results in {paths}. Name the folder that you mean, or retire the other with "
            "`autograder forget DIR`."
        )
    if not folders:
        return None
    (folder,) = folders
    path = term.path_of(folder)
    if read_stamp(path) and not is_at(folder, path):
        # The folder was deleted, and other results are now in its place.
        path = term.usual_path("results", week)
    return Opened(folder_at(term, path, week) or folder, path)


def _is_folder(argument: PathLike | int) -> bool:
    """A week's own folder in `assignments/` stands for the week."""
    path = Path(str(argument))
    if read_stamp(path) or is_old_results_folder(path):
        return True
    is_path = isinstance(argument, os.PathLike) or len(path.parts) > 1
    return is_path and not (path / "assignment.yaml").exists()


def _by_path(term: Term, path: Path) -> Opened:
    if not (folder := folder_at(term, path)) or folder.progress == "new":
        raise _no_results_error(path)
    if folder.progress == "forgotten":
        raise InputError(f"{path} was retired with `forget`. Grade into it again, or name another folder.")
    return Opened(folder if is_copy(term, folder, path) else term.moved(folder, path), path)


def _by_argument(term: Term, argument: PathLike | int) -> Opened:
    path = Path(str(argument)).resolve()
    if _is_folder(argument) or folder_at(term, path):
        return _by_path(term, path)
    try:
        week = term.course.week(str(argument)).name
    except InputError:
        if path.is_dir():
            raise _no_results_error(path) from None
        raise
    if not (opened := folder_of_week(term, week)):
        raise InputError(f"{week} has not been graded yet. Run `autograder grade {argument}` first.")
    return opened


def select(weeks: Weeks, course: PathLike | None) -> tuple[Term, list[Opened]]:
    """With no week or folder, this gives every week that has been graded."""
    arguments = [weeks] if isinstance(weeks, str | int | os.PathLike) else list(weeks or ())
    if folders := list(filter(_is_folder, arguments)):
        term = term_of_folder(Path(str(folders[0])).resolve(), course)
    else:
        term = open_term(open_course(course))
    if arguments:
        return term, [_by_argument(term, argument) for argument in arguments]
    opened = list(filter(None, (folder_of_week(term, week) for week in term.ids)))
    if not opened:
        raise InputError("No week has been graded yet. `autograder status` shows what to do next.")
    return term, opened


def select_one(week: PathLike | int, course: PathLike | None) -> tuple[Term, Opened]:
    term, (opened,) = select([week], course)
    return term, opened
