"""Commands for running a term."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from autograder.student.options import WEEK_HELP, CourseOption

from .arguments import WeekOrFolder, WeeksOrFolders
from .export import show_changes
from .output import progress

StudentsOption = Annotated[
    list[str] | None, typer.Option("--student", metavar="ID", help="Only this student; may be repeated.")
]
WhyOption = Annotated[str, typer.Option(metavar="TEXT", help="Your reason, for the record.")]


def collect(
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the students' files go. [default: work/WEEK in the course]"),
    ] = None,
    roster: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="With a column `repo`. [default: the course's roster.csv]"),
    ] = None,
    students: StudentsOption = None,
    on_time: Annotated[
        bool,
        typer.Option(
            "--on-time", help="Count work as on time where no fetch or date shows that it was late."
        ),
    ] = False,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", min=1, help="How many repositories to fetch at once.")
    ] = 8,
    course: CourseOption = None,
) -> None:
    """Fetch each student's repository. Run it at the due time, and at the same time on each late day."""
    from autograder.display import visible
    from autograder.staff.workflows import collecting
    from autograder.staff.workflows.arguments import as_given

    with progress("Fetching") as advance:
        done = collecting.collect(
            week,
            out=out,
            roster=roster,
            course=course,
            students=students or (),
            on_time=on_time,
            jobs=jobs,
            progress=advance,
        )
    states = Counter(fetched.state for fetched in done.students)
    lines = [
        f"{fetched.student}: {' '.join(fetched.remarks)}" for fetched in done.students if fetched.remarks
    ]
    lines += [
        *done.remarks,
        "Repositories: " + ", ".join(f"{count} {state}" for state, count in states.items()) + ".",
    ]
    lines.append(f"The commits and times are in {as_given(done.path) / 'collected.csv'}.")
    if failed := [fetched.student for fetched in done.students if fetched.state == "failed"]:
        lines.append(
            f"To fetch one repository again, run this command with --student {shlex.quote(failed[0])}."
        )
    if len(failed) < len(done.students):
        lines.append(f"Next: autograder grade {shlex.quote(week)}")
    print(*map(visible, lines), sep="\n")
    if failed:
        raise typer.Exit(1)


def settle(
    week: WeekOrFolder,
    students: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="[default: all whose time is in doubt]")
    ] = None,
    on_time: Annotated[
        bool, typer.Option("--on-time", help="Take the earliest time at which the work can have come.")
    ] = False,
    late: Annotated[bool, typer.Option("--late", help="Take the latest such time.")] = False,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="Take this time.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take earlier decisions back.")] = False,
    why: WhyOption = "",
    course: CourseOption = None,
) -> None:
    """Decide when work came, where its grade depends on that. With no option, list what is in doubt."""
    from autograder.display import visible
    from autograder.staff.workflows import deciding

    done = deciding.settle(
        week, students or (), on_time=on_time, late=late, at=at, undo=undo, why=why, course=course
    )
    names = ", ".join(done.students)
    if not done.students:
        lines = ["Nothing has been settled." if undo else "No grade is held because of a time."]
    elif undo:
        lines = [f"The decisions for {names} are taken back."]
    elif on_time or late or at is not None:
        lines = [
            f"Settled for {names}. To take that back, run this command with --undo in place of the decision."
        ]
    else:
        lines = [f"{student}: {' '.join(doubts)}" for student, doubts in done.students.items()]
        lines += [
            "",
            "Run this command again with --on-time to take the earliest possible time, or with --late to take the "
            "latest. Name students to decide only for them. For one student you can also give --at TIME.",
        ]
    print(*map(visible, [*lines, *done.remarks]), sep="\n")
    show_changes(done.changes)


def forget(
    week: WeekOrFolder,
    students: StudentsOption = None,
    source: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Only what came from this download or folder.")
    ] = None,
    why: WhyOption = "",
    course: CourseOption = None,
) -> None:
    """Retire a source, a student's result, or a results folder that was only a trial."""
    from autograder.display import visible
    from autograder.staff.workflows import deciding

    done = deciding.forget(week, students=students or (), source=source, why=why, course=course)
    if students or source:
        print("That work no longer counts. To bring it back, grade its source again.")
    for remark in done.remarks:
        print(visible(remark))
    show_changes(done.changes)


def report(
    weeks: WeeksOrFolders = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the page goes.")] = Path("term.html"),
    course: CourseOption = None,
) -> None:
    """Write the term report: totals, who is falling behind, and the hardest rules."""
    from autograder.staff.workflows import term_report

    print(f"Wrote {term_report.report(weeks, out=out, course=course)}.")


def explain(
    student: Annotated[str, typer.Argument(help="An id on the roster, or a full name.")],
    weeks: WeeksOrFolders = None,
    course: CourseOption = None,
) -> None:
    """Show how one student's total is made."""
    from autograder.display import visible
    from autograder.staff.workflows import term_report

    print(visible(term_report.explain(student, weeks, course=course)))


COMMANDS = (collect, settle, forget, report, explain)
