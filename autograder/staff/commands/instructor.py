"""Commands for grading a class."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from autograder.display import clip, number, visible
from autograder.student.options import WEEK_HELP, CourseOption, JobsOption

from .export import export, show_changes
from .output import NAMES_WIDTH, console, progress, table

if TYPE_CHECKING:
    from autograder.staff.workflows.desk import Row
    from autograder.staff.workflows.grading import GradedClass

_LISTED = 50  # students, and reasons
_NARROWEST_REMARK, _WIDEST_REMARK = 20, 64  # characters


def _score_text(row: "Row") -> str:
    grade = row.grade
    if grade.score is None and grade.status == "graded":
        return f"{number(grade.so_far)} so far" if row.state == "to be marked" else "no grade"
    return number(grade.score) or grade.status


def _first_remark(row: "Row") -> str:
    remarks = list(map(str, row.to_look_at))
    if row.work:
        remarks += [finding.topic for finding in row.work.findings]
    remarks += row.arithmetic
    return visible(remarks[0]).replace("\n", " ") if remarks else ""


def _show_scores(rows: "list[Row]") -> None:
    """Of a large class, this lists only those who have no grade."""
    if len(rows) > _LISTED:
        rows = [row for row in rows if row.grade.score is None][:_LISTED]
    if not rows:
        return
    room = console().width - max(len(row.student) for row in rows) - len("  missing  ...")
    width = max(_NARROWEST_REMARK, min(_WIDEST_REMARK, room))
    lines = [[visible(row.student), _score_text(row), clip(_first_remark(row), width)] for row in rows]
    table(["student", "score", "remark"], lines, range(1, 2))


def _show_counts(rows: "list[Row]") -> None:
    scores = [row.grade.score for row in rows if row.grade.score is not None]
    mean = f", mean {sum(scores) / len(scores):.1f}" if scores else ""
    print(f"\n{len(scores)} of {len(rows)} graded{mean}.")
    if unmarked := sum(row.waits_for_marks for row in rows):
        print(f"The written answers of {unmarked} are still to be marked.")


def _show_what_waits_for_the_staff(rows: "list[Row]") -> None:
    waiting: dict[str, list[str]] = {}
    for row in rows:
        for reason in row.to_look_at:
            needs_staff = reason.role == "hold" and reason.kind not in ("nothing", "ungraded", "untouched")
            if needs_staff or reason.kind == "unlisted":
                waiting.setdefault(str(reason), []).append(row.student)
    for text, students in list(waiting.items())[:_LISTED]:
        print(visible(f"{clip(', '.join(students), NAMES_WIDTH)}: {text}"))


def _summarise(graded: "GradedClass") -> None:
    from autograder.staff.workflows.arguments import as_given

    book = graded.written.book
    _show_scores(book.rows)
    show_changes(graded.written.changes)
    _show_counts(book.rows)
    _show_what_waits_for_the_staff(book.rows)
    report = as_given(graded.written.results.path) / "report.html"
    print(*map(visible, book.remarks), f"Report: {report}", sep="\n")
    if graded.weakness:
        typer.echo(f"Student code was not confined here: {graded.weakness}.", err=True)
    if graded.faults:
        typer.echo(
            f"{graded.faults} could not be graded, through a fault of the grader. Run the command again.",
            err=True,
        )
        raise typer.Exit(1)


def _file_option(what: str, default_name: str) -> Any:
    return typer.Option(
        metavar="FILE", help=f"{what} [default: as last time, or the course's {default_name}]"
    )


def grade(
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    source: Annotated[
        Path | None,
        typer.Argument(
            help="An LMS download, or a folder with an entry for each student. "
            "[default: what was collected, and the hand-ins on the course server]"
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
    policy: Annotated[list[Path] | None, _file_option("Due dates and penalties.", "policy.yaml")] = None,
    roster: Annotated[
        list[Path] | None, _file_option("The class, with extensions; may be repeated.", "roster.csv")
    ] = None,
    marks: Annotated[
        list[Path] | None, _file_option("Marks for written answers; may be repeated.", "marks.csv")
    ] = None,
    overrides: Annotated[
        list[Path] | None, _file_option("Grades set by hand; may be repeated.", "overrides.csv")
    ] = None,
    course: CourseOption = None,
) -> None:
    """Grade a class. Run it again to go on after a stop, or to take in changes."""
    from autograder.staff.workflows.arguments import open_course
    from autograder.staff.workflows.graders import GraderOptions
    from autograder.staff.workflows.grading import grade_class

    files: Any = {"policy": policy, "roster": roster, "marks": marks, "overrides": overrides}
    options = GraderOptions(jobs, unconfined, scheduler, unencrypted)
    with progress("Grading") as advance:
        graded = grade_class(
            open_course(course), week, source, out, files, options, one=one, progress=advance
        )
    _summarise(graded)


def _this_command() -> str:
    """What to type for `autograder`, which after `make demo` is not on the PATH."""
    installed = Path(sys.executable).with_name("autograder")
    if shutil.which("autograder") or not installed.exists():
        return "autograder"
    return shlex.quote(os.path.relpath(installed))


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
