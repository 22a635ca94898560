"""The command that makes questions on each student's own code."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.student.options import CourseOption

from .arguments import WeekOrFolder
from .output import progress

_FULL_SHEET = 3  # questions


def viva(
    week: WeekOrFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the sheets and the key.")],
    sample: Annotated[int | None, typer.Option(metavar="N", help="Draw this many students by lot.")] = None,
    student: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Draw this student. Can be repeated.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="How many sheets are made at once.")] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Go on even if students' code cannot be confined.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Write a sheet of questions on each student's own code, and a key for the staff."""
    from autograder.display import counted, visible
    from autograder.staff.workflows.viva import viva as make_sheets

    with progress("Making questions") as advance:
        done = make_sheets(
            week,
            out,
            sample=sample,
            students=student or (),
            jobs=jobs,
            unconfined=unconfined,
            course=course,
            progress=advance,
        )
    for name, sheet in done.sheets.items():
        if not sheet.questions:
            print(visible(f"{name} has no sheet. {sheet.why_none}"))
        elif len(sheet.questions) < _FULL_SHEET:
            print(visible(f"{name} has only {counted(len(sheet.questions), 'question')}."))
    for name in done.replaced:
        print(
            visible(
                f"Another version of {name}'s work counts now. Throw away the sheet that you printed before."
            )
        )
    for name, fault in done.failed.items():
        print(visible(f"{name} has no sheet, because {fault}. Run this command again."))
    if done.without_code:
        print(f"{counted(len(done.without_code), 'student')} had no graded code, and could not be drawn.")
    count = sum(bool(sheet.questions) for sheet in done.sheets.values())
    print(
        f"Wrote {counted(count, 'sheet')} to {out}. The answers are in key.html, which is for the staff only."
    )
    if done.failed:
        raise typer.Exit(1)
