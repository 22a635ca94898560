"""Keep one's own copy of the course up to date."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from autograder.errors import InputError
from autograder.files import nearby
from autograder.staff.authoring.updating import update as updating
from autograder.staff.authoring.updating.changes import FileChange
from autograder.staff.grading.materials import affects_grading
from autograder.staff.record.database import TermRecord, has_record
from autograder.staff.record.facts import HandIn, Release, ResultsFolder, WeekSeen
from autograder.staff.record.places import location, places
from autograder.staff.record.uploads import Upload
from autograder.staff.record.weeks import released_weeks
from autograder.trusted.course import Course
from autograder.trusted.course.find import STUDENT_KIT

from .arguments import PathLike, open_course
from .file_errors import reports_file_errors


@dataclass(frozen=True)
class Affected:
    week: str
    tests_changed: bool
    released_in: list[Path]  # the students' repositories near the course that have this week
    graded_in: list[Path]


@dataclass(frozen=True)
class Updated:
    files: list[FileChange]
    weeks: list[Affected]
    remarks: list[str]
    held_back: list[str]  # the weeks that have changes for a later update

    @property
    def conflicts(self) -> list[str]:
        return [change.path for change in self.files if change.action == "conflict"]


def _record(course: Course) -> TermRecord | None:
    """It is only read, so that a dry run changes nothing. A clone has none, and can be updated all the same."""
    with suppress(InputError):
        if has_record(course.root):
            return TermRecord(course.root)
    return None


def _graded(record: TermRecord) -> dict[Path, str]:
    """Each results folder, with its week."""
    names = {week.week: week.name for week in record.facts(WeekSeen)}
    folders = (folder for folder in places(record, ResultsFolder) if folder.has_results)
    return {location(folder, record.home): names[folder.week] for folder in folders}


def _repositories(course: Course, record: TermRecord | None) -> list[Path]:
    """This term's students' repositories. Earlier versions kept no record, so those nearby count too."""
    marker = f"{STUDENT_KIT}/release.json"
    repositories = set(nearby([course.root, course.root.parent, Path.cwd()], marker))
    if record and record.began:
        repositories = {
            folder
            for folder in repositories
            if datetime.fromtimestamp((folder / marker).stat().st_mtime, UTC) >= record.began
        }
    recorded = [release.path for release in record.facts(Release)] if record else []
    return sorted(repositories.union(filter(Path.is_dir, recorded)))


def _packages_in_use(record: TermRecord) -> set[str]:
    """Those of the weeks that are released, or that have work. A package stays when its week is renamed."""
    released = released_weeks(record)
    released |= {folder.week for folder in record.facts(ResultsFolder)}
    released |= {upload.week for upload in record.facts(Upload)}
    released |= {hand_in.week for hand_in in record.facts(HandIn)}
    return {seen.package for seen in record.facts(WeekSeen) if seen.week in released}


def _released(course: Course, record: TermRecord | None, repositories: list[Path]) -> set[str]:
    in_use = _packages_in_use(record) if record else set()
    return {
        name
        for name, package in course.packages().items()
        if package in in_use or any((folder / name / "assignment.yaml").is_file() for folder in repositories)
    }


@reports_file_errors
def update(
    *,
    course: PathLike | None = None,
    dry_run: bool = False,
    change_rules: Iterable[str | int] = (),
    keep_rules: Iterable[str | int] = (),
) -> Updated:
    """Merge the installed course's changes into one's own, as `autograder update` does.

    A released week keeps its rules, unless `change_rules` names it. So does a week that `keep_rules` names.
    """
    opened = open_course(course)
    record = _record(opened)
    repositories = _repositories(opened, record)
    results_folders = _graded(record) if record else {}
    to_change = {opened.week(str(week)).name for week in change_rules}
    to_keep = {opened.week(str(week)).name for week in keep_rules}
    released = (_released(opened, record, repositories) - to_change) | to_keep
    names = opened.week_names()  # before the update adds any
    done = updating.update(opened, dry_run=dry_run, released=released)
    changes = [change for change in done.files if change.action != "kept"]
    shared_code_changed = _changes_shared_code(changes, names)
    weeks = []
    for name in names:
        # A path is assignments/WEEK/PART/... or solutions/WEEK/PART/...
        parts = [change.path.split("/")[2] for change in changes if change.week == name]
        if name in released or name in done.held_back or not (parts or shared_code_changed):
            continue
        weeks.append(
            Affected(
                week=name,
                tests_changed=shared_code_changed or any(map(_is_part_of_the_tests, parts)),
                released_in=[folder for folder in repositories if (folder / name).is_dir()],
                graded_in=[folder for folder, week in results_folders.items() if week == name],
            )
        )
    return Updated(done.files, weeks, done.remarks, done.held_back)


def _changes_shared_code(changes: list[FileChange], week_names: list[str]) -> bool:
    """Whether a file has changed that lies outside all weeks, and that their tests may use."""
    weeks = {*week_names, *(change.week for change in changes if change.path.endswith("/assignment.yaml"))}
    return any(
        change.path.startswith("assignments/")
        and change.week not in weeks
        and not change.path.endswith(".md")
        for change in changes
    )


def _is_part_of_the_tests(name: str) -> bool:
    """`name` is that of a file or a folder in a week's folder."""
    return name == "assignment.yaml" or (name != "images" and affects_grading(name))
