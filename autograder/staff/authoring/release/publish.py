"""Write or update the students' repository."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import InputError, LeakError
from autograder.staff.authoring.arrangement import stale_texts
from autograder.staff.authoring.generated import stale_files
from autograder.staff.authoring.handouts.schedule import PAGE as SCHEDULE
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.authoring.notebooks.cells import notebook_text
from autograder.staff.authoring.notebooks.week_notebook import week_cells
from autograder.staff.authoring.released_stubs import keep_released
from autograder.trusted.course import Course, Week, find_course
from autograder.trusted.course.find import STUDENT_KIT, in_order, week_number
from autograder.trusted.intake.notebook import ANSWER
from autograder.trusted.intake.target import Target
from autograder.writing import Writer, listing

from . import corrections, kit
from .content import course_files, undeclared
from .leaks import find_leaks

_NOT_PUBLISHED = (".git", "__pycache__", ".hypothesis", ".pytest_cache")


@dataclass
class Changes:
    weeks: list[str] = field(default_factory=list)  # all that the folder now has
    new_weeks: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unreleased: list[str] = field(default_factory=list)


def _refuse_leaks(course: Course, files: Mapping[str, bytes], advice: str = "") -> None:
    if leaks := list(find_leaks(course, files)):
        raise LeakError(f"Nothing was released, because secrets would leak:{listing(leaks)}{advice}")


def repository_files(course: Course, weeks: list[Week], others: Collection[Week] = ()) -> dict[str, bytes]:
    """A working repository of these weeks. It is proved to be sound, and free of secrets."""
    if stale := [
        f"{week.name}: {problem}"
        for week in weeks
        for problem in (*stale_texts(course, week), *stale_files(week))
    ]:
        raise InputError(f"Nothing was released:{listing(stale)}")
    if strays := undeclared(course, weeks):
        raise LeakError(
            f"Nothing was released, because the course does not declare these files:{listing(strays)}\n"
            "Move them out of assignments/. If students should get them, list them under `files` in the "
            "assignment.yaml or course.yaml beside them."
        )
    files = course_files(course, weeks, others)
    briefings, problems = kit.briefings(weeks, CourseSchedule(course))
    files |= briefings  # which hold the mistakes' hints, and so are checked too
    _refuse_leaks(course, files)
    if problems:
        raise LeakError(
            f"Nothing was released, because the course is not sound:{listing(problems)}\n"
            "Fix that, and run `autograder verify`."
        )
    return files | kit.tools(course, [week.name for week in weeks])


def _writer(course: Course, folder: Path) -> Writer:
    folder = folder.resolve()
    if course.root.is_relative_to(folder):
        raise InputError(f"{folder} holds the course with its solutions. Release to a folder of its own.")
    parts = (course.public, course.private, course.root / "student_template")
    if any(folder.is_relative_to(part) for part in parts if part):
        raise InputError(f"{folder} is part of the course. Release to a folder of its own.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Release to a folder.")
    if (folder / "solutions").is_dir() and (folder / "assignments").is_dir():
        raise InputError(f"{folder} holds a course with its solutions. Release to a folder of its own.")
    return Writer(folder, "release")


def _released(writer: Writer) -> list[str]:
    parts = (path.partition("/") for path in writer.recorded())
    return in_order(week for week, _, rest in parts if rest == "assignment.yaml")


def _as_released(folder: Path, names: Collection[str]) -> list[Week]:
    """These weeks as students have them."""
    present = [name for name in names if (folder / name / "assignment.yaml").is_file()]
    return [find_course(folder, for_student=True).week(name) for name in present]


def _belongs_to(path: str, week: str) -> bool:
    return path.startswith(f"{week}/") or path in (
        f"notebooks/{week}.ipynb",
        f"{STUDENT_KIT}/weeks/{week}.json",
    )


def _is_students_own(path: str, week: Week) -> bool:
    """Whether students edit this file, so that changing it could conflict with their work."""
    inside = path.removeprefix(f"{week.name}/").partition("/")[0]
    return _belongs_to(path, week.name) and (
        path.endswith(".ipynb") or inside in (week.package, f"{week.package}.py")
    )


def _on_disk(folder: Path) -> list[str]:
    paths = []
    for top, folders, names in os.walk(folder):
        ignored = (
            name for name in folders if name in _NOT_PUBLISHED or Path(top, name, "pyvenv.cfg").exists()
        )
        folders[:] = sorted(set(folders) - set(ignored))
        paths += [
            Path(top, name).relative_to(folder).as_posix() for name in names if Path(top, name).is_file()
        ]
    return sorted(paths)


def _chosen(course: Course, writer: Writer, through: str | None, *, everything: bool) -> list[Week]:
    """The weeks that are out already and those asked for. A course of one week need not name it."""
    weeks, released = course.weeks(), _released(writer)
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
        (changes.removed if files[path] is None else changes.written).append(path)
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
    _refuse_leaks(course, {corrections.PAGE: page})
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
    with _writer(course, folder) as writer:
        released, weeks = _released(writer), _chosen(course, writer, through, everything=everything)
        if only and (weeks := [course.week(only)])[0].name not in released:
            raise InputError(
                f"{weeks[0].name} is not released in {folder}, so it cannot be corrected. Use --through."
            )
        changes = Changes(
            in_order({*released, *(week.name for week in weeks)}),
            [week.name for week in weeks if f"{week.name}/assignment.yaml" not in writer.completed],
        )
        others = _as_released(writer.folder, set(released) - {week.name for week in weeks})
        files = repository_files(course, weeks, others)
        cells = {week.name: week_cells(course, week, Target.of(week).stub, files) for week in weeks}
        files |= {f"notebooks/{name}.ipynb": notebook_text(own).encode() for name, own in cells.items()}
        files |= kit.settings(course, changes.weeks)
        files[SCHEDULE] = CourseSchedule(course).page(
            sorted([*weeks, *others], key=lambda week: changes.weeks.index(week.name))
        )
        dropped = [name for name in released if name not in cells]
        changes.warnings += [
            f"Kept {name} as it was released, though the course no longer has it. --withdraw {name} takes it back."
            for name in dropped
            if name not in course.week_names()
        ]
        wanted: dict[str, bytes | None] = {}
        for path in sorted({*files, *writer.recorded()} - {corrections.PAGE}):
            new = files.get(path)
            replaces = not writer.holds(path, new) and not writer.holds(path, None)
            current = path.startswith(f"{STUDENT_KIT}/autograder/") or any(
                _belongs_to(path, name) for name in cells
            )
            if new is None and dropped and not current:
                continue  # it belongs to a dropped week, or is shared code that one may need
            if replaces and not writer.may_replace(path):
                if new is None or not writer.last_wrote(path, new):
                    changes.warnings.append(f"Kept your own {path}. Delete it to get the course's.")
                continue
            if replaces and any(
                _is_students_own(path, week) for week in weeks if week.name not in changes.new_weeks
            ):
                if not update_stubs:
                    changes.warnings.append(
                        f"Kept {path} as it was released, because students may have edited it. "
                        "--update-stubs changes it, and they may then have a conflict to merge."
                    )
                    continue
                changes.warnings.append(f"Changed {path}, which students may have edited. Tell them.")
            wanted[path] = new
        wanted = (
            _corrections(course, writer, wanted, sorted(set(cells) - set(changes.new_weeks)), note) | wanted
        )
        _refuse_leaks(
            course,
            {
                path: (writer.folder / path).read_bytes()
                for path in _on_disk(writer.folder)
                if path not in wanted
            },
            f"\nThese files are in {folder} already. Delete them there, or replace released stubs with --update-stubs. "
            "If you have pushed them, they are in the history of the repository too.",
        )
        keep_released(weeks, writer.folder)
        _apply(writer, wanted, changes)
        for week in weeks:
            changes.warnings += _lacking_questions(writer.folder, week, files)
        return changes


def withdraw(course: Course, folder: Path, week: str) -> Changes:
    """Take one week back, and change nothing else. The course need not be sound, nor have the week any more."""
    with _writer(course, folder) as writer:
        released, packages = _released(writer), course.packages()
        found = [name for name in released if name == Path(week).name] or [
            name for name in released if week in (packages.get(name), str(week_number(name)))
        ]
        if len(found) != 1:
            raise InputError(f"Name one of the weeks that {folder} has: {', '.join(released) or 'none'}.")
        changes = Changes([name for name in released if name != found[0]])
        wanted: dict[str, bytes | None] = {
            path: None for path in writer.recorded() if _belongs_to(path, found[0])
        }
        writer.check(path for path in _on_disk(writer.folder) if _belongs_to(path, found[0]))
        settings = kit.settings(course, changes.weeks)
        wanted |= {path: data for path, data in settings.items() if writer.may_replace(path)}
        for name in (SCHEDULE, "README.md"):  # each has a table with a row for the week
            if name in writer.recorded() and writer.may_replace(name) and not writer.holds(name, None):
                lines = (writer.folder / name).read_bytes().splitlines(keepends=True)
                row = re.compile(rb"\|.*\]\(%s/" % re.escape(found[0].encode()))
                wanted[name] = b"".join(line for line in lines if not row.match(line))
        changes.warnings.append(
            f"Withdrew {found[0]}. If you have pushed it, it stays in the history of the repository, "
            "and students who have begun it keep the files that they changed."
        )
        return _apply(writer, wanted, changes)
