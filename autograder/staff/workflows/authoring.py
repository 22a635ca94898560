"""Make, check and release a course."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.authoring.arrangement import arrange, order_problems, planned_changes, stale_texts
from autograder.staff.authoring.bundles import gradescope, nbgrader
from autograder.staff.authoring.generated import write_stubs_and_lab
from autograder.staff.authoring.release import publish
from autograder.staff.authoring.release.kit import brief
from autograder.staff.authoring.release.publish import Changes
from autograder.staff.authoring.scaffolding import new_exercise, scaffold
from autograder.staff.authoring.updating.merging import refuse_conflicts
from autograder.staff.authoring.verify.lab_runs import require_kernel, run_lab
from autograder.staff.authoring.verify.trials import Verdict
from autograder.staff.authoring.verify.week import verify_week
from autograder.staff.grading.pool import default_jobs
from autograder.staff.record.database import has_record
from autograder.staff.record.facts import Release
from autograder.student.briefing import Briefing
from autograder.trusted.course import Course, Week
from autograder.writing import require_unpublished, write_zip

from .arguments import PathLike, Progress, open_course, optional_path, silent
from .file_errors import reports_file_errors
from .opening import open_term


@reports_file_errors
def verify(
    week: str | int | None = None,
    *,
    course: PathLike | None = None,
    fix: bool = False,
    quick: bool = False,
    labs: bool = False,
    keep: PathLike | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
    report: Callable[[Verdict], None] = lambda verdict: None,
) -> list[Verdict]:
    """Check one week or all of them, as `autograder verify` does. A week is sound if its verdict has no problems.

    `report` is given each verdict as soon as it is ready.
    """
    if labs:
        if keep:
            require_unpublished(Path(keep))  # now, and not after minutes of checking
        require_kernel()
    opened = open_course(course)
    refuse_conflicts(opened.root)
    arranged = arrange(opened) if fix else []
    weeks = opened.weeks() if week is None else [opened.week(str(week))]
    if not weeks:
        raise InputError(f"{opened.public} has no week: no folder there holds an assignment.yaml.")
    verdicts: list[Verdict] = []
    for chosen in weeks:
        verdict = verify_week(
            chosen, jobs or default_jobs(), fix=fix, quick=quick, advance=partial(progress, chosen.name)
        )
        if not verdicts:  # what was changed in the whole course is reported once
            verdict.remarks[:0] = arranged
        verdict.problems += [*stale_texts(opened, chosen), *order_problems(opened, chosen)]
        if labs:
            remarks, problems = run_lab(opened, chosen, optional_path(keep))
            verdict.remarks += remarks
            verdict.problems += problems
        report(verdict)
        verdicts.append(verdict)
    return verdicts


@reports_file_errors
def release(
    folder: PathLike,
    *,
    through: str | int | None = None,
    everything: bool = False,
    withdraw: str | int | None = None,
    only: str | int | None = None,
    note: str = "",
    update_stubs: bool = False,
    course: PathLike | None = None,
) -> Changes:
    """Write or update the students' repository, as `autograder release` does."""
    asked = [through is not None, everything, withdraw is not None, only is not None]
    if sum(asked) > 1 or (withdraw is not None and (update_stubs or note)):
        raise InputError(
            "Give only one of --through, --all, --only and --withdraw, and give --withdraw with nothing else."
        )
    opened = open_course(course)
    if withdraw is not None:
        changes = publish.withdraw(opened, Path(folder), str(withdraw))
    else:
        refuse_conflicts(opened.root)
        changes = publish.release(
            opened,
            Path(folder),
            None if through is None else str(through),
            everything=everything,
            update_stubs=update_stubs,
            only=None if only is None else str(only),
            note=note,
        )
    changes.unreleased = [name for name in opened.week_names() if name not in changes.weeks]
    _record_release(opened, Path(folder).resolve(), changes.weeks)
    return changes


def _record_release(course: Course, folder: Path, weeks: list[str]) -> None:
    """This is for `status` and the course server. A week can also be released from a clone, which lacks the record."""
    with suppress(InputError):
        if has_record(course.root):
            term = open_term(course)
            term.record.add(
                Release(path=folder, weeks=tuple(term.ids[name] for name in weeks if name in term.ids))
            )


@reports_file_errors
def init(folder: Path) -> None:
    scaffold.init(folder)


@reports_file_errors
def new_week(name: str, course: Path | None) -> str:
    """Gives the name of the new week's package."""
    opened = open_course(course)
    planned_changes(opened)  # this raises any error now, before a file is written
    package = scaffold.new_week(opened, name)
    arrange(opened)
    verify_week(opened.week(name), 1, fix=True)
    return package


@reports_file_errors
def add_exercise(week: str, name: str, points: float, course: Path | None) -> tuple[str, list[str]]:
    """Gives the week's name, and the files that were written."""
    opened = open_course(course)
    chosen = opened.week(week)
    planned_changes(opened)
    written = new_exercise.add(opened, chosen, name, points)
    arrange(opened)
    write_stubs_and_lab(opened.week(chosen.name))
    return chosen.name, written


@reports_file_errors
def bundle(
    platform: str, week: str, out: Path, course: Path | None, *, unconfined: bool
) -> tuple[Path, list[str]]:
    """Gives what was written, and what to do with it."""
    opened = open_course(course)
    chosen = opened.week(week)
    if platform == "nbgrader":
        remarks = nbgrader.bundle(opened, chosen, out, unconfined=unconfined)
        return out, [f"There, run: nbgrader generate_assignment {chosen.name}", *remarks]
    path = out / f"{chosen.name}-gradescope.zip" if out.is_dir() else out
    minutes, megabytes = gradescope.container_needs(chosen)
    write_zip(path, gradescope.bundle(opened, chosen, minutes, unconfined=unconfined))
    return path, [
        "It holds the solution: upload it as the autograder, and to nowhere else.",
        f"In Gradescope, give the container at least {megabytes} MB of memory.",
        f"Its timeout must be at least {minutes} minutes, and the default is {gradescope.DEFAULT_MINUTES}.",
    ]


def make_briefing(week: Week) -> Briefing:
    return brief(week)
