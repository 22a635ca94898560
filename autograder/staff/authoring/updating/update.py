"""Bring the installed course's changes into one's own copy, as a three-way merge."""

import difflib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from autograder.errors import InputError
from autograder.files import decode
from autograder.staff.authoring import stubs, upstream
from autograder.staff.authoring.arrangement import arrange, names_of, planned_changes, sound_weeks
from autograder.staff.authoring.generated import RECORD, write_stubs_and_lab
from autograder.staff.authoring.handouts.rewriting import WeekNames, updated
from autograder.staff.authoring.released_stubs import keep_stubs
from autograder.staff.authoring.texts import rewritten
from autograder.staff.authoring.upstream import Files
from autograder.staff.authoring.verify.layout import CONFLICT
from autograder.trusted.course import Course, Week, bundled_root, find_course
from autograder.trusted.course.find import week_number
from autograder.trusted.intake.released import RELEASED
from autograder.trusted.intake.target import Target
from autograder.writing import Writer

from .holding_back import HeldBack, hold_back, week_of
from .merging import merged, refuse_conflicts

Action = Literal["added", "changed", "merged", "removed", "conflict", "kept"]


@dataclass(frozen=True)
class FileChange:
    path: str
    action: Action  # "kept": one side removed the file and the other changed it, or it is not text
    old: bytes | None
    new: bytes | None

    @property
    def week(self) -> str:
        return week_of(self.path)

    def diff(self) -> str:
        old, new = (
            decode(data or b"", errors="replace").splitlines(keepends=True) for data in (self.old, self.new)
        )
        return "".join(difflib.unified_diff(old, new, self.path, self.path))


@dataclass
class Update:
    files: list[FileChange] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)  # the weeks that have changes for a later update


def _packages(files: Files) -> dict[str, str]:
    manifests = (
        (re.fullmatch(r"assignments/([^/]+)/assignment\.yaml", path), data) for path, data in files.items()
    )
    found = (
        (path, re.search(r"(?m)^package: *[\"']?(\w+)", decode(data))) for path, data in manifests if path
    )
    return {path[1]: package[1] for path, package in found if package}


def _homes(course: Course, base: Files, new: Files) -> dict[str, str]:
    """The folder of each package in this course. A new week keeps its name unless its number is taken."""
    own = course.packages()
    if repeated := [package for package in _packages(new).values() if list(own.values()).count(package) > 1]:
        raise InputError(
            f"Several weeks have the package {repeated[0]}, so it is not clear which one to update."
        )
    homes, had = {package: name for name, package in own.items()}, set(_packages(base).values())
    if not had & homes.keys():
        raise InputError(f"{course.root} has no week of the installed course, so there is nothing to update.")
    for name, package in _packages(new).items():
        if package not in homes and package not in had:
            taken = [week_number(each) or 0 for each in homes.values()]
            free = week_number(name) not in taken
            homes[package] = name if free else re.sub(r"\d+", f"{max(taken) + 1:02}", name, count=1)
    return homes


def _is_generated(path: str, homes: Mapping[str, str]) -> bool:
    top, week, inside = (*path.split("/", 2), "", "")[:3]
    packages = [package for package, home in homes.items() if home == week]
    if top == "solutions":
        return inside in (RECORD, "generated.journal", RELEASED)
    return top == "assignments" and any(
        inside.partition("/")[0] in ("lab.ipynb", package, f"{package}.py") for package in packages
    )


def _as_here(files: Files, homes: Mapping[str, str], weeks: Mapping[str, Week]) -> Files:
    """The files with this course's folders and numbers, so that a rename or new points are not seen as edits."""
    packages = _packages(files)
    names = WeekNames(
        {home: package for package, home in homes.items()},
        {name: homes[package] for name, package in packages.items() if package in homes},
    )
    moved = {}
    for path, data in files.items():
        parts = path.split("/")
        if parts[0] in ("assignments", "solutions") and parts[1] in packages:
            if packages[parts[1]] not in homes:
                continue
            parts[1] = homes[packages[parts[1]]]
        if path.endswith((".md", "/lab.py")):
            data = updated(decode(data, errors="replace"), names, weeks.get(parts[1])).encode()
        moved["/".join(parts)] = data
    return moved


def _change(path: str, own: bytes | None, base: bytes | None, new: bytes | None) -> FileChange | None:
    plain = own and own.replace(b"\r\n", b"\n")
    if new in (base, own, plain):
        return None
    if base in (own, plain) or path.endswith("/fingerprints.json"):  # that file is only a cache
        return FileChange(path, "removed" if new is None else "added" if own is None else "changed", own, new)
    if own is None or new is None or b"\0" in new:
        return FileChange(path, "kept", own, own)
    # If `own` is not UTF-8, `_in_own_form` stops the update.
    text = merged(decode(own, "replace"), decode(base or b""), decode(new), is_yaml=path.endswith(".yaml"))
    action: Action = "conflict" if CONFLICT in text else "merged"
    return None if text.encode() == plain else FileChange(path, action, own, text.encode())


def _in_own_form(change: FileChange, own: Files, base: Files) -> FileChange:
    """The change with the line ends that the lecturer's file has."""
    path = change.path
    if change.new is None or change.action in ("added", "kept") or own[path] == base.get(path):
        return change
    return replace(change, new=rewritten(path, own[path], decode(change.new)))


def _after(files: Files, changes: list[FileChange], new: Files) -> Files:
    """The files after these changes. Conflict marks are no code, so the installed version stands for them."""
    after = files | {each.path: new[each.path] if each.action == "conflict" else each.new for each in changes}
    return {path: data for path, data in after.items() if data is not None}


def _next_base(base: Files, installed: Files, homes: Mapping[str, str], held: HeldBack) -> Files:
    """What is held back keeps its old version here, so that a later update still sees the change."""

    def held_paths(files: Files) -> set[str]:
        folders = {name for name, package in _packages(files).items() if homes.get(package) in held.weeks}
        return {path for path in files if path in held.shared or week_of(path) in folders}

    left_out = held_paths(installed)
    taken = {path: data for path, data in installed.items() if path not in left_out}
    return taken | {path: base[path] for path in held_paths(base)}


def _held_remarks(held: HeldBack, weeks: list[str]) -> list[str]:
    remarks = []
    if released := [name for name in weeks if name not in held.waiting]:
        remarks.append(
            f"These weeks are released, so they keep their rules: {', '.join(released)}. Their changes come with "
            f"an update in the next term. To take them now, name each week, as in --change-rules {released[0]}."
        )
    remarks += [
        f"{name} is not updated yet: it needs the new {path}, which would change a released week's rules."
        for name, path in held.waiting.items()
    ]
    if held.shared:
        remarks.append(
            f"These shared files stay as they are, for those weeks: {', '.join(sorted(held.shared))}."
        )
    return remarks


def update(course: Course, *, dry_run: bool, released: Collection[str] = ()) -> Update:
    """The weeks that are named in `released` keep their rules."""
    if course.root == bundled_root():
        raise InputError(
            "This is the installed course itself. Update a copy that `autograder init` has made."
        )
    own = upstream.course_tree(course.root)
    refuse_conflicts(course.root)
    weeks = {week.name: week for week in course.weeks()}
    if names_of(course).former:
        raise InputError("A week's folder was renamed. Run `autograder verify --fix` first.")
    base, installed = upstream.base_of(course.root), upstream.installed()
    homes = _homes(course, base, installed)
    old, new = (_as_here(files, homes, weeks) for files in (base, installed))
    # One's own texts get the true numbers too, as they would from `verify --fix`.
    current = _as_here(own, homes, weeks)
    paths = (path for path in sorted({*old, *new}) if not _is_generated(path, homes))
    found = (_change(path, current.get(path), old.get(path), new.get(path)) for path in paths)
    changes = [change for change in found if change]
    held = hold_back(current, _after(current, changes, new), set(homes.values()), released)
    done = Update([_in_own_form(change, own, old) for change in changes if not held.has(change.path)])
    done.held_back = sorted(held.weeks & {change.week for change in changes if change.action != "kept"})
    done.remarks += _held_remarks(held, done.held_back)
    planned_changes(course)
    left_out = [name for name, package in _packages(installed).items() if package not in homes]
    done.remarks += [f"These weeks stay removed: {', '.join(left_out)}."] if left_out else []
    if dry_run:
        return done
    _record_generated(course, own, old, homes)
    for week in weeks.values():  # the copy of the installed course is about to be replaced
        keep_stubs(week, [stub for stub in Target.of(week).stubs[1:] if stub != Target.of(week).stub])
    arrange(course)  # while the manifests still have the exercises that the handouts list
    own = upstream.course_tree(course.root)
    with Writer(course.root, private=True) as writer:
        for change in done.files:
            if change.path in own:
                writer.claim(change.path, own[change.path])
        # A manifest makes its folder a week, so it comes last.
        ordered = sorted(done.files, key=lambda change: change.path.endswith("assignment.yaml"))
        writer.write({change.path: change.new for change in ordered if change.action != "kept"})
        writer.replace(course.root / upstream.BASE, upstream.packed(_next_base(base, installed, homes, held)))
    if all(change.action != "conflict" for change in done.files):
        arrange(course := find_course(course.root))
        # A week that is held back keeps its sources, but this version may generate other files from them.
        touched = {*done.held_back, *(change.week for change in done.files)}
        for week in (week for week in sound_weeks(course) if week.name in touched):
            try:
                write_stubs_and_lab(week)
            except InputError as error:
                done.remarks.append(str(error))
    return done


def _record_generated(course: Course, own: Files, old: Files, homes: Mapping[str, str]) -> None:
    """Version 0.1 kept no record of generated files. While their sources are as they were, they can be recognised."""
    for week in course.weeks():
        assert week.private
        prefix = f"assignments/{week.name}/"
        if not (week.private / RECORD).exists() and any(path.startswith(prefix) for path in old):
            made = {prefix + path: data for path, data in (stubs.generate(week) or {}).items()}
            with Writer(course.root, week.private / RECORD) as writer:
                for path in (path for path in own if path.startswith(prefix) and _is_generated(path, homes)):
                    if own[path] in (old.get(path), made.get(path)):
                        writer.claim(path, own[path])
                writer.presume([f"{prefix}lab.ipynb"])
