"""Keep one's own copy of the course up to date."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.authoring.updating import update as updating
from autograder.staff.authoring.updating.changes import FileChange
from autograder.staff.grading.materials import affects_grading
from autograder.staff.record.database import TermRecord, has_record
from autograder.staff.record.facts import HandIn, NewCourse, Release, ResultsFolder, WeekSeen
from autograder.staff.record.places import location, places
from autograder.staff.record.uploads import Upload
from autograder.staff.record.weeks import released_weeks
from autograder.staff.upgrade.importing import ignore_old_marks
from autograder.trusted.course import Course

from .arguments import PathLike, open_course
from .file_errors import reports_file_errors
from .students_repositories import find_repositories, weeks_in

_ALL = "all"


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


def _packages_in_use(record: TermRecord) -> set[str]:
    """Those of the weeks that are released, or that have work. A package stays when its week is renamed."""
    released = released_weeks(record)
    released |= {folder.week for folder in record.facts(ResultsFolder)}
    released |= {upload.week for upload in record.facts(Upload)}
    released |= {hand_in.week for hand_in in record.facts(HandIn)}
    return {seen.package for seen in record.facts(WeekSeen) if seen.week in released}


def _released(course: Course, record: TermRecord | None, repositories: list[Path]) -> set[str]:
    in_use = _packages_in_use(record) if record else set()
    recorded = {name for name, package in course.packages().items() if package in in_use}
    return recorded | weeks_in(repositories, course)


def _releases_are_known(course: Course, record: TermRecord | None, repositories: list[Path]) -> bool:
    """Results are not enough, because a week is released some time before it is graded."""
    if record and (record.began or any(record.facts(kind) for kind in (NewCourse, Release))):
        return True
    return bool(weeks_in(repositories, course))


def _refuse_to_guess(course: Course, released: set[str], to_change: set[str]) -> None:
    """Stop if the update depends on whether any further week is released."""
    perhaps_released = set(course.week_names()) - to_change
    if perhaps_released == released:
        return
    boldest = updating.update(course, dry_run=True, released=released)
    safest = updating.update(course, dry_run=True, released=perhaps_released)
    if boldest.files != safest.files:
        raise InputError(
            "Nothing was updated, because it is not known which weeks students already have. This course is from "
            "an earlier version or is a clone, and no students' repository is near it.\n"
            "Name each released week, as in `--keep-rules 1 --keep-rules 2`. Those weeks keep their rules, and the "
            f"others are updated. If no week is released, use `--change-rules {_ALL}`."
        )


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
    If nothing shows which weeks are released, name them in `keep_rules`, or give `change_rules=["all"]`.
    """
    opened = open_course(course)
    record = _record(opened)
    repositories = find_repositories(opened, record)
    results_folders = _graded(record) if record else {}
    names = opened.week_names()  # before the update adds any
    asked = list(map(str, change_rules))
    to_change = set(names) if _ALL in asked else {opened.week(week).name for week in asked}
    to_keep = {opened.week(str(week)).name for week in keep_rules}
    released = (_released(opened, record, repositories) - to_change) | to_keep
    if not to_keep and not _releases_are_known(opened, record, repositories):
        _refuse_to_guess(opened, released, to_change)
    done = updating.update(opened, dry_run=dry_run, released=released)
    if not dry_run:
        ignore_old_marks(opened.root)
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
