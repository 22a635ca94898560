"""Find the folders that `collect` writes."""

import secrets
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.collecting.work_folder import WorkView, read_work_stamp
from autograder.staff.record.facts import WorkFolder
from autograder.staff.record.places import location, places
from autograder.staff.upgrade.old_files import is_old_work_folder
from autograder.staff.upgrade.repositories import import_work, stamp_work
from autograder.trusted.course import Week
from autograder.trusted.intake.target import Target
from autograder.writing import require_unpublished

from .term import Term


def work_folders(term: Term, week: Week) -> dict[Path, WorkFolder]:
    return {
        location(folder, term.record.home): folder
        for folder in places(term.record, WorkFolder, term.ids[week.name])
    }


def _is_at(folder: WorkFolder, path: Path) -> bool:
    return bool((stamp := read_work_stamp(path)) and stamp.folder == folder.folder)


def work_folder_at(term: Term, week: Week, path: Path) -> WorkFolder | None:
    """None if `collect` has never written there."""
    if is_old_work_folder(path):
        stamp_work(term.record, import_work(term.record, week, term.ids[week.name], path))
    if not (stamp := read_work_stamp(path)):
        return None
    folder = next(
        (folder for folder in places(term.record, WorkFolder) if folder.folder == stamp.folder), None
    )
    if stamp.record != term.record.id or not folder:
        raise InputError(
            f"{path} was collected with another record than {term.record.path}, so it belongs to another term or "
            "another copy of the course. Use that course, or collect into a new folder."
        )
    if folder.week != term.ids[week.name]:
        other = term.names.get(folder.week, "another week")
        raise InputError(f"{path} holds the work for {other}. Give {week.name} a folder of its own.")
    known_path = location(folder, term.record.home)
    if known_path == path:
        return folder
    if _is_at(folder, known_path):
        raise InputError(f"{path} is a copy of {known_path}, and may hold older commits. Use that folder.")
    return term.record.add(folder.model_copy(update={"path": path, "home": term.record.home}))


def folder_to_collect_into(term: Term, week: Week, out: Path | None, rosters: tuple[Path, ...]) -> WorkFolder:
    known = work_folders(term, week)
    default_path = next(
        (path for path, folder in known.items() if folder.usual), term.usual_path("work", week.name)
    )
    path = out.resolve() if out else default_path
    if path.is_file() or (path / "about.json").exists():
        raise InputError(f"{path} cannot take the repositories. Give --out a folder of its own.")
    require_unpublished(path)  # before the record names the folder
    folder = work_folder_at(term, week, path) or known.get(path)
    new = WorkFolder(
        week=term.ids[week.name],
        folder=folder.folder if folder else secrets.token_hex(4),
        path=path,
        home=term.record.home,
        usual=path == default_path,
        rosters=rosters,
    )
    return folder if folder and new.says_the_same(folder) else term.record.add(new)


def view_of(term: Term, week: Week, folder: WorkFolder) -> WorkView | None:
    """None if the folder is no longer on disk. The record has the work all the same."""
    path = location(folder, term.record.home)
    return WorkView(term.record, folder, path, Target.of(week)) if _is_at(folder, path) else None
