"""The command that opens the marking desk, or runs the course server."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from autograder.errors import InputError
from autograder.student.options import CourseOption

from .arguments import WeeksOrFolders


def serve(
    weeks: WeeksOrFolders = None,
    port: Annotated[
        int,
        typer.Option(
            min=0,
            max=65535,
            help="The port on 127.0.0.1. [default: the term's usual one, or a free one; 8700 behind a proxy]",
            show_default=False,
        ),
    ] = 0,
    address: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Run the course server, which students and staff reach at this address."
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="New hand-ins to test at once. [default: the processors]"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Test hand-ins on this dask cluster.")
    ] = None,
    unencrypted: Annotated[
        bool, typer.Option("--unencrypted", help="Send the solutions to the cluster even without TLS.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Open the marking desk on these weeks, or on all that are graded. With --address, run the course server."""
    from autograder.staff.web import server
    from autograder.staff.workflows.desk import Desk
    from autograder.staff.workflows.graders import GraderOptions
    from autograder.staff.workflows.server import CourseServer

    say = partial(print, flush=True)
    if not address:
        if jobs or scheduler or unencrypted:
            raise InputError("The desk runs no tests. --jobs, --scheduler and --unencrypted need --address.")
        server.serve(Desk(weeks, course), port, say)
        return
    results = weeks[0] if weeks else None  # the demo's term is known only by its results folder
    if weeks and (len(weeks) > 1 or not Path(weeks[0], "about.json").is_file()):
        raise InputError("The course server serves the whole term. Name no week with --address.")
    options = GraderOptions(jobs, scheduler=scheduler, unencrypted=unencrypted)
    server.serve_course(CourseServer(address, course, results=results, report=say), port, options, say)
