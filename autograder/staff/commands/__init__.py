"""The staff's commands. They parse arguments, call the workflows, and print."""

from typing import Any

import typer

from autograder.student.briefing_source import briefing_makers

from . import adapt, author, instructor, messages, serve, similar, site, status, term, viva


def _make_briefing(week: Any) -> Any:
    from autograder.staff.workflows.authoring import make_briefing

    return make_briefing(week)


def add_to(app: typer.Typer) -> None:
    briefing_makers.append(_make_briefing)
    for command in (
        status.status,
        *instructor.COMMANDS,
        *term.COMMANDS,
        serve.serve,
        *messages.COMMANDS,
        *similar.COMMANDS,
        viva.viva,
        *author.COMMANDS,
        *site.COMMANDS,
        *adapt.COMMANDS,
    ):
        app.command()(command)
