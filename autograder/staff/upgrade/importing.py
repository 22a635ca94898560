"""Find what earlier versions stored for a course, and import each thing once. The old files stay where they are."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from autograder.errors import InputError
from autograder.files import digest, nearby
from autograder.ignoring import keep_out_of_git
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Import, OldResults, ResultsFolder, WorkFolder
from autograder.staff.record.places import first_of, places
from autograder.staff.reports.view import ABOUT, Stamp, View
from autograder.trusted.course import Course
from autograder.writing import OWN_FOLDER, Writer

from . import desk
from .old_files import COLLECTED, OldFolder, is_old_results_folder, is_old_work_folder
from .repositories import import_work, refuse_earlier_term, stamp_work
from .results import ResultsImport, claim_files

_SEARCH = "the folders near the course"


def _is_imported(record: TermRecord, what: str) -> bool:
    return any(fact.what == what for fact in record.facts(Import))


def _original(old: OldFolder, course: Course) -> Path | None:
    """The place that the folder was written to, if it still exists. Version 0.1 did not store it."""
    home = old.about.home
    return home and first_of(home, old.about.sources.folder, course.root, Path.is_dir)


def _old_folders(course: Course) -> Iterator[OldFolder]:
    """The course's own results folders, without those that are known to be copies."""
    listed = []
    with suppress(OSError, ValueError, LookupError, TypeError):
        listed = list(
            map(Path, json.loads((course.root / OWN_FOLDER / "results.json").read_bytes())["folders"])
        )
    near = nearby([course.root, course.root.parent, Path.cwd()], ABOUT)
    for path in dict.fromkeys(folder.resolve() for folder in (*listed, *near) if folder.name != OWN_FOLDER):
        with suppress(InputError):
            if not is_old_results_folder(path):
                continue
            old = OldFolder(path)
            if old.course() != course.root or old.demo_home():
                continue
            if _original(old, course) in (None, path):
                yield old


def old_files_in(home: Path) -> list[Path]:
    """The files of earlier versions that belong to the term, and not to the course."""
    return [path for path in (home / desk.FILE, home / OWN_FOLDER / "results.json") if path.exists()]


def ignore_old_marks(home: Path) -> None:
    """Version 0.2 did not keep the desk's marks out of git."""
    if (home / desk.FILE).exists():
        keep_out_of_git(home, desk.FILE)


def import_term(record: TermRecord, course: Course, ids: Mapping[str, str]) -> list[ResultsFolder]:
    """Gives the results folders that were imported. One that has a fault is reported when a command opens it."""
    folders = []
    if not record.began and record.home == course.root and not _is_imported(record, _SEARCH):
        with Writer(
            record.home, "import", private=True, for_git=True
        ):  # a second command waits, and then finds it done
            if not _is_imported(record, _SEARCH):
                folders = _import_nearby(record, course, ids)
    if (record.home / desk.FILE).exists():
        with record.writing():
            if not _is_imported(record, desk.FILE):
                ignore_old_marks(record.home)
                desk.import_desk(record, record.home / desk.FILE, _weeks_by_package(record, course, ids))
                record.add(Import(what=desk.FILE))
    return folders


def _import_nearby(record: TermRecord, course: Course, ids: Mapping[str, str]) -> list[ResultsFolder]:
    folders = []
    found = [old for old in _old_folders(course) if old.about.name in ids]
    counts = Counter(old.about.name for old in found)
    for old in found:
        if counts[old.about.name] > 1 and not _original(old, course):
            record.add(OldResults(week=ids[old.about.name], path=old.path, home=record.home))
            continue
        with suppress(InputError):
            folders.append(import_results(record, course, ids, old.path))
    for path in filter(is_old_work_folder, nearby([course.root], COLLECTED)):
        with suppress(InputError, ValueError, LookupError):
            week = course.week(json.loads((path / COLLECTED).read_bytes())["week"])
            if "terms" not in path.relative_to(course.root).parts:
                stamp_work(record, import_work(record, week, ids[week.name], path))
    record.add(Import(what=_SEARCH))
    return folders


def _weeks_by_package(
    record: TermRecord, course: Course, ids: Mapping[str, str]
) -> dict[str, dict[str, str]]:
    """Of weeks that share a package, only one that has been graded can have been at the desk."""
    graded = {folder.week for folder in (*places(record, ResultsFolder), *record.facts(OldResults))}
    weeks: dict[str, dict[str, str]] = {}
    for name, package in course.packages().items():
        weeks.setdefault(package, {})[name] = ids[name]
    for package, ids_by_name in weeks.items():
        if graded_weeks := {name: week for name, week in ids_by_name.items() if week in graded}:
            weeks[package] = graded_weeks
    return weeks


def import_results(record: TermRecord, course: Course, ids: Mapping[str, str], path: Path) -> ResultsFolder:
    old = OldFolder(path)
    name = old.about.name
    graded_in = old.course()
    if name not in ids:
        raise InputError(f"{path} holds the results of {name}, and {course.root} has no such week.")
    has_marks = graded_in and not old.demo_home() and (graded_in / desk.FILE).exists()
    if has_marks and not (record.home / desk.FILE).exists():
        raise InputError(
            f"{path} was graded in {graded_in}, which has the desk's marks in {desk.FILE}. "
            f"{course.root} lacks them, so use that course."
        )
    refuse_earlier_term(record, old.about_file, path)
    what = f"results {path} {digest({'': old.about_file.read_bytes()})}"
    with View(path) as view:
        claim_files(old, view)
        with record.writing():
            if done := next((fact for fact in record.facts(Import) if fact.what == what), None):
                folder = next(
                    folder for folder in places(record, ResultsFolder) if folder.folder == done.folder
                )
            else:
                folder = ResultsImport(record, old, course.week(name), ids[name]).run()
                record.add(Import(what=what, folder=folder.folder))
        for work in places(record, WorkFolder):
            if work.folder in folder.work_folders and is_old_work_folder(work.path):
                stamp_work(record, work)
        stamp = Stamp(
            name=name,
            course=course.root,
            term=record.home,
            home=path,
            record=record.id,
            folder=folder.folder,
            state=record.state(),
        )
        view.write_stamp(stamp)
    return folder
