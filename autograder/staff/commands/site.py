"""The command that builds the course's site."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from autograder.student.options import CourseOption


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    through: Annotated[
        str | None,
        typer.Option(
            metavar="WEEK",
            help="Show the weeks up to this one. [default: the first week at first, and later no new week]",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every week.")] = False,
    like: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Show the weeks that this students' repository has.")
    ] = None,
    serve: Annotated[bool, typer.Option("--serve", help="Then serve the site to this machine only.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --serve.")] = 8000,
    course: CourseOption = None,
) -> None:
    """Write or update the course's web site."""
    from autograder.staff.workflows import site as workflow

    built = workflow.site(folder, through=through, everything=everything, like=like, course=course)
    for warning in built.warnings:
        print(warning)
    print(f"Weeks on the site: {', '.join(built.weeks)}.")
    if built.unpublished:
        print(f"Weeks that are not on it: {len(built.unpublished)}. --through WEEK or --all adds them.")
    print(f"{folder}: {len(built.written)} files written, {len(built.removed)} removed.")
    print("Checked: no solution, hidden test or grading seed is in the folder.")
    if serve:
        with workflow.site_server(folder, port) as server, suppress(KeyboardInterrupt):
            print(
                f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl+C stops the server.",
                flush=True,
            )
            server.serve_forever()


COMMANDS = (site,)
