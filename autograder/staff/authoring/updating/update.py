"""Bring the installed course's changes into one's own copy, as a three-way merge."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from autograder.errors import InputError
from autograder.staff.authoring import stubs, upstream
from autograder.staff.authoring.arrangement import arrange, names_of, planned_changes, sound_weeks
from autograder.staff.authoring.generated import RECORD, write_stubs_and_lab
from autograder.staff.authoring.released_stubs import keep_stubs
from autograder.staff.authoring.upstream import Files
from autograder.trusted.course import Course, bundled_root, find_course
from autograder.trusted.intake.target import Target
from autograder.writing import Writer

from .changes import FileChange, after_changes, change_of, with_your_line_ends
from .holding_back import HeldBack, hold_back, week_of
from .layout import in_course_layout, is_generated, packages_in, week_folders
from .merging import refuse_conflicts


@dataclass
class Update:
    files: list[FileChange] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)  # the weeks that have changes for a later update


def _next_base(base: Files, installed: Files, folders: Mapping[str, str], held: HeldBack) -> Files:
    """What is held back keeps its old version here, so that a later update still sees the change."""

    def held_paths(files: Files) -> set[str]:
        held_folders = {
            name for name, package in packages_in(files).items() if folders.get(package) in held.weeks
        }
        return {path for path in files if path in held.shared or week_of(path) in held_folders}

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


def _write(course: Course, changes: list[FileChange], next_base: Files) -> None:
    files = upstream.course_tree(course.root)
    with Writer(course.root, private=True, for_git=True) as writer:
        for change in changes:
            if change.path in files:
                writer.claim(change.path, files[change.path])
        # A manifest makes its folder a week, so it comes last.
        ordered = sorted(changes, key=lambda change: change.path.endswith("assignment.yaml"))
        writer.write({change.path: change.new for change in ordered if change.action != "kept"})
        writer.replace(course.root / upstream.BASE, upstream.packed(next_base))


def _generate_again(course: Course, outcome: Update) -> None:
    arrange(course)
    # A week that is held back keeps its sources, but this version may generate other files from them.
    touched = {*outcome.held_back, *(change.week for change in outcome.files)}
    for week in sound_weeks(course):
        if week.name in touched:
            try:
                write_stubs_and_lab(week)
            except InputError as error:
                outcome.remarks.append(str(error))


def update(course: Course, *, dry_run: bool, released: Collection[str] = ()) -> Update:
    """The weeks that are named in `released` keep their rules."""
    if course.root == bundled_root():
        raise InputError(
            "This is the installed course itself. Update a copy that `autograder init` has made."
        )
    yours = upstream.course_tree(course.root)
    refuse_conflicts(course.root)
    weeks = {week.name: week for week in course.weeks()}
    if names_of(course).former:
        raise InputError("A week's folder was renamed. Run `autograder verify --fix` first.")
    base, installed = upstream.base_of(course.root), upstream.installed()
    folders = week_folders(course, base, installed)
    # The lecturer's own texts get the true numbers too, as they would from `verify --fix`.
    current, old, new = (in_course_layout(files, folders, weeks) for files in (yours, base, installed))
    paths = (path for path in sorted({*old, *new}) if not is_generated(path, folders))
    changes = list(
        filter(None, (change_of(path, current.get(path), old.get(path), new.get(path)) for path in paths))
    )
    held = hold_back(current, after_changes(current, changes, new), set(folders.values()), released)
    outcome = Update(
        [with_your_line_ends(change, yours, old) for change in changes if not held.has(change.path)]
    )
    outcome.held_back = sorted(held.weeks & {change.week for change in changes if change.action != "kept"})
    outcome.remarks += _held_remarks(held, outcome.held_back)
    planned_changes(course)  # this stops the update if a handout cannot be rewritten
    if left_out := [name for name, package in packages_in(installed).items() if package not in folders]:
        outcome.remarks.append(f"These weeks stay removed: {', '.join(left_out)}.")
    if dry_run:
        return outcome
    _record_generated(course, yours, old, folders)
    for week in weeks.values():  # the copy of the installed course is about to be replaced
        target = Target.of(week)
        keep_stubs(week, [stub for stub in target.stubs[1:] if stub != target.stub])
    arrange(course)  # while the manifests still have the exercises that the handouts list
    _write(course, outcome.files, _next_base(base, installed, folders, held))
    if all(change.action != "conflict" for change in outcome.files):
        _generate_again(find_course(course.root), outcome)
    return outcome


def _record_generated(course: Course, yours: Files, old: Files, folders: Mapping[str, str]) -> None:
    """Version 0.1 kept no record of generated files. While their sources are as they were, they can be recognised."""
    for week in course.weeks():
        assert week.private
        prefix = f"assignments/{week.name}/"
        if not (week.private / RECORD).exists() and any(path.startswith(prefix) for path in old):
            made = {prefix + path: data for path, data in (stubs.generate(week) or {}).items()}
            with Writer(course.root, week.private / RECORD) as writer:
                for path in (
                    path for path in yours if path.startswith(prefix) and is_generated(path, folders)
                ):
                    if yours[path] in (old.get(path), made.get(path)):
                        writer.claim(path, yours[path])
                writer.presume([f"{prefix}lab.ipynb"])
