"""Commands for grading a class."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from autograder.student.options import WEEK_HELP, CourseOption, JobsOption

from .export import export, show_changes
from .output import console, progress, table

if TYPE_CHECKING:
    from autograder.staff.workflows.grading import GradedClass

_LISTED = 50


def _summarise(graded: "GradedClass") -> None:
    from autograder.display import clip, number, visible
    from autograder.staff.workflows.arguments import as_given

    book, out = graded.written.book, as_given(graded.written.results.path)
    rows = book.rows
    shown = rows if len(rows) <= _LISTED else [row for row in rows if row.grade.score is None][:_LISTED]
    room = console().width - max((len(row.student) for row in shown), default=0) - len("  missing  ...")
    lines = []
    for row in shown:
        remarks = [
            *map(str, row.to_look_at),
            *(finding.topic for finding in (row.work.findings if row.work else ())),
            *row.arithmetic,
            "",
        ]
        remark = clip(visible(remarks[0]).replace("\n", " "), max(20, min(64, room)))
        score = number(row.grade.score) or row.grade.status
        if row.grade.score is None and row.grade.status == "graded":
            score = f"{number(row.grade.so_far)} so far" if row.state == "to be marked" else "no grade"
        lines.append([visible(row.student), score, remark])
    if lines:
        table(["student", "score", "remark"], lines, range(1, 2))
    show_changes(graded.written.changes)
    scores = [row.grade.score for row in rows if row.grade.score is not None]
    print(
        f"\n{len(scores)} of {len(rows)} graded"
        + (f", mean {sum(scores) / len(scores):.1f}." if scores else ".")
    )
    if unmarked := sum(row.waits_for_marks for row in rows):
        print(f"The written answers of {unmarked} are still to be marked.")
    waiting: dict[str, list[str]] = {}
    for row in rows:
        for reason in row.to_look_at:
            if reason.kind == "unlisted" or (
                reason.role == "hold" and reason.kind not in ("nothing", "ungraded", "untouched")
            ):
                waiting.setdefault(str(reason), []).append(row.student)
    for text, students in list(waiting.items())[:_LISTED]:
        print(visible(f"{clip(', '.join(students), 60)}: {text}"))
    print(*map(visible, book.remarks), f"Report: {out / 'report.html'}", sep="\n")
    if graded.weakness:
        typer.echo(f"Student code was not confined here: {graded.weakness}.", err=True)
    if graded.faults:
        typer.echo(
            f"{graded.faults} could not be graded, through a fault of the grader. Run the command again.",
            err=True,
        )
        raise typer.Exit(1)


def _own_file(what: str, usual: str) -> Any:
    return typer.Option(metavar="FILE", help=f"{what} [default: as last time, or the course's {usual}]")


def grade(
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    source: Annotated[
        Path | None,
        typer.Argument(
            help="An LMS download, or a folder with an entry for each student. [default: what was collected]"
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where results and reports go. [default: results/WEEK in the course]"
        ),
    ] = None,
    jobs: JobsOption = None,
    one: Annotated[bool, typer.Option("--one", help="SOURCE is a single submission.")] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Go on even if files cannot be hidden.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this dask cluster.")
    ] = None,
    unencrypted: Annotated[
        bool, typer.Option("--unencrypted", help="Send the solutions to the cluster even without TLS.")
    ] = False,
    policy: Annotated[list[Path] | None, _own_file("Due dates and penalties.", "policy.yaml")] = None,
    roster: Annotated[
        list[Path] | None, _own_file("The class, with extensions; may be repeated.", "roster.csv")
    ] = None,
    marks: Annotated[
        list[Path] | None, _own_file("Marks for written answers; may be repeated.", "marks.csv")
    ] = None,
    overrides: Annotated[
        list[Path] | None, _own_file("Grades set by hand; may be repeated.", "overrides.csv")
    ] = None,
    course: CourseOption = None,
) -> None:
    """Grade a class. Run it again to go on after a stop, or to take in changes."""
    from autograder.staff.workflows.arguments import open_course
    from autograder.staff.workflows.graders import GraderOptions
    from autograder.staff.workflows.grading import grade_class

    named: Any = {"policy": policy, "roster": roster, "marks": marks, "overrides": overrides}
    where = GraderOptions(jobs, unconfined, scheduler, unencrypted)
    with progress("Grading") as advance:
        graded = grade_class(open_course(course), week, source, out, named, where, one=one, progress=advance)
    _summarise(graded)


def _this_command() -> str:
    """What to type for `autograder`, which after `make demo` is not on the PATH."""
    own = Path(sys.executable).with_name("autograder")
    return (
        "autograder" if shutil.which("autograder") or not own.exists() else shlex.quote(os.path.relpath(own))
    )


def demo(
    week: Annotated[str | None, typer.Argument(help=f"{WEEK_HELP} [default: the third]")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the class and its results go.")] = Path(
        "tokengrade-demo"
    ),
    jobs: JobsOption = None,
    course: CourseOption = None,
) -> None:
    """Make up a class, grade it, and say where the report is."""
    from autograder.staff.workflows.demo import ADDRESS, demo_links
    from autograder.staff.workflows.demo import demo as run_demo

    with progress("Grading") as advance:
        graded = run_demo(week, out, course, jobs, advance)
    print(f"A made-up class for {graded.written.book.about.name} is in {out / 'class'}. Its grades:\n")
    _summarise(graded)
    serve = f"{_this_command()} serve {shlex.quote(str(out / 'graded'))}"
    student, lecturer = demo_links(graded, course)
    print(f"To open the marking desk, run: {serve}")
    print(f"\nTo try the course server, run: {serve} --address {ADDRESS}")
    print(f"Then sign in as a student: {student}\nOr as the lecturer: {lecturer}")


COMMANDS = (demo, grade, export)
