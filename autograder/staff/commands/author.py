"""Commands for making and changing a course."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from autograder.student.options import WEEK_HELP, CourseOption, JobsOption

from .output import progress, table

_FIRST_PUSH = """
The folder is not a git repository yet. Make an empty repository on your git host that students can read, and run:
  cd {folder}
  git init -b main
  git add -A
  git commit -m "Release the course"
  git remote add origin COURSE-ADDRESS
  git push -u origin main
Then tell students that address, and the accounts of the staff who need access to their repositories."""


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Copy the bundled course out, to adapt it."""
    from autograder.staff.workflows import authoring

    authoring.init(folder)
    print(
        f"The course is in {folder}, with a grading seed of its own. Keep it private: it holds the solutions."
    )
    print("Write your rules into its policy.yaml, and your class into its roster.csv.")
    print(f"Next: cd {folder} && autograder release ../students --through 1")


def new(
    name: Annotated[str, typer.Argument(help="Such as week09_units.")], course: CourseOption = None
) -> None:
    """Add a working sample week to the course."""
    from autograder.staff.workflows import authoring

    package = authoring.new_week(name, course)
    print(f"Added assignments/{name} and solutions/{name}, with the package {package}.")
    print(f"Edit them, then run: autograder verify {name} --fix")


def verify(
    week: Annotated[str | None, typer.Argument(help=f"{WEEK_HELP} [default: all]")] = None,
    fix: Annotated[
        bool,
        typer.Option("--fix", help="Write the generated files again: stubs, lab notebooks and fingerprints."),
    ] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Leave out the known mistakes and the other seeds.")
    ] = False,
    labs: Annotated[
        bool, typer.Option("--labs", help="Also run each lab on the reference, and check its claims.")
    ] = False,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --labs: save the notebooks and plots.")
    ] = None,
    jobs: JobsOption = None,
    course: CourseOption = None,
) -> None:
    """Check that the course grades fairly."""
    from autograder.staff.workflows import authoring

    def report(verdict: Any) -> None:
        for line in (*verdict.remarks, *verdict.problems):
            print(f"{verdict.week}: {line}".rstrip(), flush=True)

    with progress("Checking") as advance:
        verdicts = authoring.verify(
            week,
            course=course,
            fix=fix,
            quick=quick,
            labs=labs,
            keep=keep,
            jobs=jobs,
            progress=advance,
            report=report,
        )
    rows = [
        [
            verdict.week,
            str(verdict.tests),
            *map(str, verdict.tallies.values()),
            f"{verdict.seconds:.0f} s",
            "FAILED" if verdict.problems else "ok",
        ]
        for verdict in verdicts
    ]
    table(
        ["week", "tests", "mistakes caught", "variants accepted", "lazy refused", "time", ""],
        rows,
        range(1, 6),
    )
    if any(verdict.problems for verdict in verdicts):
        raise typer.Exit(1)


def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    through: Annotated[
        str | None,
        typer.Option(
            metavar="WEEK",
            help="Add the weeks up to this one. [default: no new week]",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Add every week.")] = False,
    withdraw: Annotated[str | None, typer.Option(metavar="WEEK", help="Take this week back.")] = None,
    only: Annotated[
        str | None, typer.Option(metavar="WEEK", help="Correct this week, and leave the others as they are.")
    ] = None,
    note: Annotated[
        str, typer.Option(metavar="TEXT", help="Tell students what changed, in CORRECTIONS.md.")
    ] = "",
    update_stubs: Annotated[
        bool,
        typer.Option("--update-stubs", help="Also change stubs and notebooks that students already have."),
    ] = False,
    course: CourseOption = None,
) -> None:
    """Write or update the students' repository."""
    from autograder.display import counted
    from autograder.staff.workflows import authoring

    changes = authoring.release(
        folder,
        through=through,
        everything=everything,
        withdraw=withdraw,
        only=only,
        note=note,
        update_stubs=update_stubs,
        course=course,
    )
    for warning in changes.warnings:
        print(warning)
    weeks = [f"{name} (new)" if name in changes.new_weeks else name for name in changes.weeks]
    print(f"Released weeks: {', '.join(weeks) or 'none'}.")
    if waiting := changes.unreleased:
        print(f"Not released yet: {counted(len(waiting), 'week')}. --through WEEK or --all adds them.")
    print(f"{folder}: {len(changes.written)} files written, {len(changes.removed)} removed.")
    if not withdraw:
        print("Checked: no solution, hidden test or grading seed is in the folder.")
    if not (folder / ".git").exists():
        print(_FIRST_PUSH.format(folder=shlex.quote(str(folder.resolve()))))


class Platform(StrEnum):
    gradescope = "gradescope"
    nbgrader = "nbgrader"


def bundle(
    platform: Annotated[Platform, typer.Argument(metavar="PLATFORM", help=", ".join(Platform))],
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    out: Annotated[Path, typer.Option(metavar="PATH", help="Gradescope's zip, or nbgrader's course folder.")],
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Grade there even if files cannot be hidden.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Pack a week for another platform."""
    from autograder.staff.workflows import authoring

    path, advice = authoring.bundle(platform, week, out, course, unconfined=unconfined)
    print(f"Wrote {path}.", "\n".join(advice))


COMMANDS = (init, new, verify, release, bundle)
