"""Write or update the students' repository."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.authoring.handouts.schedule import PAGE as SCHEDULE
from autograder.staff.authoring.released_stubs import keep_released
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import STUDENT_KIT, in_order, week_number
from autograder.trusted.intake.notebook import ANSWER
from autograder.writing import Writer

from . import corrections, kit
from .folder import as_released, belongs_to, files_on_disk, is_edited_by_students, open_folder, released_weeks
from .repository import all_files, refuse_leaks


@dataclass
class Changes:
    weeks: list[str] = field(default_factory=list)  # all that the folder now has
    new_weeks: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unreleased: list[str] = field(default_factory=list)


def _chosen(course: Course, writer: Writer, through: str | None, *, everything: bool) -> list[Week]:
    """The weeks that are out already and those asked for. A course of one week need not name it."""
    weeks = course.weeks()
    released = released_weeks(writer)
    if not weeks:
        raise InputError("The course has no week yet. `autograder new NAME` adds one.")
    if through:
        asked = weeks[: weeks.index(course.week(through)) + 1]
    elif everything or (len(weeks) == 1 and not writer.recorded()):
        asked = weeks
    else:
        asked = []
    if not (chosen := [week for week in weeks if week in asked or week.name in released]):
        raise InputError(
            f"No week of the course is released in {writer.folder} yet. Say which weeks students may see: "
            f"--through {weeks[0].name} releases the weeks up to that one, and --all releases every week."
        )
    return chosen


def _apply(writer: Writer, files: Mapping[str, bytes | None], changes: Changes) -> Changes:
    for path in writer.write(files):
        if files[path] is None:
            changes.removed.append(path)
        else:
            changes.written.append(path)
    return changes


def _corrections(
    course: Course, writer: Writer, wanted: Mapping[str, bytes | None], weeks: list[str], note: str
) -> dict[str, bytes | None]:
    """The page is only ever added to, so the instructor's own edits of it stay."""
    path = writer.folder / corrections.PAGE
    old = path.read_bytes() if path.is_file() else None
    changed = [name for name, data in wanted.items() if not writer.holds(name, data)]
    if not (page := corrections.with_entry(old, weeks, changed, note)):
        return {}
    refuse_leaks(course, {corrections.PAGE: page})
    if old is not None:
        writer.claim(corrections.PAGE, old)
    return {corrections.PAGE: page}


def _lacking_questions(folder: Path, week: Week, files: Mapping[str, bytes]) -> list[str]:
    """A warning for each question of the week that the students' lab does not have."""
    path = f"{week.name}/lab.ipynb"
    if path not in files or not (folder / path).is_file():
        return []
    released = ANSWER.findall((folder / path).read_text("utf-8", "replace"))
    return [
        f"The question `{name}` is graded, but the students' {path} does not have it. If you renamed it, change "
        "the name back. If it is new, remove it, or send it out with --update-stubs."
        for name in ANSWER.findall(files[path].decode())
        if name not in released
    ]


def _to_write(
    writer: Writer, files: Mapping[str, bytes], weeks: list[Week], changes: Changes, *, update_stubs: bool
) -> dict[str, bytes | None]:
    """The files to write, with None for those to remove. What the lecturer or students may have edited is left out."""
    has_other_weeks = len(changes.weeks) > len(weeks)
    begun = [week for week in weeks if week.name not in changes.new_weeks]
    wanted: dict[str, bytes | None] = {}
    for path in sorted({*files, *writer.recorded()} - {corrections.PAGE}):
        new = files.get(path)
        is_framework = path.startswith(f"{STUDENT_KIT}/autograder/")
        is_current = is_framework or any(belongs_to(path, week.name) for week in weeks)
        if new is None and has_other_weeks and not is_current:
            continue  # it belongs to another week, or is shared code that one may need
        replaces = not writer.holds(path, new) and not writer.holds(path, None)
        if replaces and not writer.may_replace(path):
            if new is None or not writer.last_wrote(path, new):
                changes.warnings.append(f"Kept your own {path}. Delete it to get the course's.")
            continue
        if replaces and any(is_edited_by_students(path, week) for week in begun):
            if not update_stubs:
                changes.warnings.append(
                    f"Kept {path} as it was released, because students may have edited it. "
                    "The course now makes another version of it. --update-stubs sends that out, and they may "
                    "then have a conflict to merge."
                )
                continue
            changes.warnings.append(f"Changed {path}, which students may have edited. Tell them.")
        wanted[path] = new
    return wanted


def _refuse_earlier_leaks(course: Course, writer: Writer, folder: Path, wanted: Container[str]) -> None:
    """Search the files that the folder has already, and that this release leaves as they are."""
    staying = {
        path: (writer.folder / path).read_bytes()
        for path in files_on_disk(writer.folder)
        if path not in wanted
    }
    refuse_leaks(
        course,
        staying,
        f"\nThese files are in {folder} already. Delete them there, or replace released stubs with --update-stubs. "
        "If you have pushed them, they are in the history of the repository too.",
    )


def release(
    course: Course,
    folder: Path,
    through: str | None = None,
    *,
    everything: bool = False,
    update_stubs: bool = False,
    only: str | None = None,
    note: str = "",
) -> Changes:
    with open_folder(course, folder) as writer:
        released = released_weeks(writer)
        weeks = _chosen(course, writer, through, everything=everything)
        if only:
            weeks = [course.week(only)]
            if weeks[0].name not in released:
                raise InputError(
                    f"{weeks[0].name} is not released in {folder}, so it cannot be corrected. Use --through."
                )
        names = [week.name for week in weeks]
        new_weeks = [name for name in names if f"{name}/assignment.yaml" not in writer.completed]
        changes = Changes(in_order({*released, *names}), new_weeks)
        others = as_released(writer.folder, set(released) - set(names))
        files = all_files(course, weeks, others, changes.weeks)
        changes.warnings += [
            f"Kept {name} as it was released, though the course no longer has it. --withdraw {name} takes it back."
            for name in released
            if name not in course.week_names()
        ]
        wanted = _to_write(writer, files, weeks, changes, update_stubs=update_stubs)
        wanted = _corrections(course, writer, wanted, sorted(set(names) - set(new_weeks)), note) | wanted
        _refuse_earlier_leaks(course, writer, folder, wanted)
        keep_released(weeks, writer.folder)
        _apply(writer, wanted, changes)
        for week in weeks:
            changes.warnings += _lacking_questions(writer.folder, week, files)
        return changes


def withdraw(course: Course, folder: Path, week: str) -> Changes:
    """Take one week back, and change nothing else. The course need not be sound, nor have the week any more."""
    with open_folder(course, folder) as writer:
        released = released_weeks(writer)
        packages = course.packages()
        matches = [name for name in released if name == Path(week).name]
        if not matches:
            matches = [name for name in released if week in (packages.get(name), str(week_number(name)))]
        if len(matches) != 1:
            raise InputError(f"Name one of the weeks that {folder} has: {', '.join(released) or 'none'}.")
        (withdrawn,) = matches
        changes = Changes([name for name in released if name != withdrawn])
        wanted: dict[str, bytes | None] = {
            path: None for path in writer.recorded() if belongs_to(path, withdrawn)
        }
        writer.check(path for path in files_on_disk(writer.folder) if belongs_to(path, withdrawn))
        settings = kit.settings(course, changes.weeks)
        wanted |= {path: data for path, data in settings.items() if writer.may_replace(path)}
        for name in (SCHEDULE, "README.md"):  # each has a table with a row for the week
            if name in writer.recorded() and writer.may_replace(name) and not writer.holds(name, None):
                lines = (writer.folder / name).read_bytes().splitlines(keepends=True)
                row = re.compile(rb"\|.*\]\(%s/" % re.escape(withdrawn.encode()))
                wanted[name] = b"".join(line for line in lines if not row.match(line))
        changes.warnings.append(
            f"Withdrew {withdrawn}. If you have pushed it, it stays in the history of the repository, "
            "and students who have begun it keep the files that they changed."
        )
        return _apply(writer, wanted, changes)
