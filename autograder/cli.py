"""The `autograder` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from . import __version__
from .errors import GraderError, InputError, LeakError
from .student import commands as student


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Tokengrade {__version__}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(
        False, "--version", is_eager=True, callback=_show_version, help="Show the version."
    ),
) -> None:
    """Tokengrade: check your own work, or grade a class."""


def _avoid_slow_start() -> None:
    # Start-up is mostly imports. Collecting garbage during them, or at exit, takes time and frees almost nothing.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # pydantic would read the metadata of every installed package in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Where nbgrader is installed, nbformat would spend two seconds on a grammar of URIs that no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _make_app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback()(_root)
    for command in student.COMMANDS:
        app.command()(command)
    if find_spec("autograder.staff"):  # a students' repository does not have the staff's commands
        import_module("autograder.staff.commands").add_to(app)
    return app


def main() -> None:
    _avoid_slow_start()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app = _make_app()
    try:
        app(prog_name="autograder")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except LeakError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except GraderError as error:
        print(f"The grader failed: {error}", file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        print(f"{error.filename or 'Stopped'}: {error.strerror or error}", file=sys.stderr)
        sys.exit(2)
