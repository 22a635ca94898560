"""Run the desk or the course server on the loopback address."""

import logging
import secrets
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from waitress.server import create_server

from autograder.errors import InputError
from autograder.staff.workflows.desk import Desk
from autograder.staff.workflows.graders import GraderOptions
from autograder.staff.workflows.server import CourseServer, GradingProcess

from .app import make_app
from .course_app import make_course_app
from .handing_in import MAX_REQUEST_BYTES

SERVER_PORT = 8700
_DESK_PORTS = range(20_000, 30_000)


def _listen(app: Flask, ports: list[int], **settings: Any) -> Any:
    for port in ports:
        try:
            return create_server(app, host="127.0.0.1", port=port, **settings)
        except OSError as error:
            cause = error.strerror
    raise InputError(f"Port {port} cannot be used: {cause}. Give another with --port.")


def _stop_on_signals() -> None:
    """Let `kill` and a terminal that closes stop the server in the same way as Ctrl-C."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)


def _ignore_signals() -> None:
    """A terminal that closes sends two signals, and the second must not interrupt the work at the end."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)


def serve(desk: Desk, port: int, say: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. Pages and sheets that are out of date are written at the start and at the end."""
    token = secrets.token_urlsafe(24)
    # A term has a usual port, because the browser keeps unsaved text under the desk's address.
    usual_port = _DESK_PORTS[int(desk.term_id, 16) % len(_DESK_PORTS)]
    server = _listen(
        make_app(desk, token), [port] if port else [usual_port, 0], threads=8, max_request_body_size=2**20
    )
    if not port and int(server.effective_port) != usual_port:
        say(
            f"The desk's usual port, {usual_port}, is in use, so it has another this time. "
            "Save what you type before you stop it, because a desk on another port cannot restore it."
        )
    _write(desk, say)
    _stop_on_signals()
    say(f"The desk is at http://127.0.0.1:{server.effective_port}/?token={token}")
    say(
        "Anyone who has that address and can reach this machine's port can see and change grades. Ctrl-C stops it."
    )
    server.run()
    _ignore_signals()
    with desk.lock:
        _write(desk, say)


def serve_course(course: CourseServer, port: int, options: GraderOptions, say: Callable[[str], None]) -> None:
    """Serve until Ctrl-C, with a grading process beside this one."""
    course.accounts.everyone()  # a fault in the roster or the list of staff shows now
    address = urlsplit(course.address)
    if not port and address.scheme == "http":  # such an address has no proxy, so its port is ours
        port = address.port or 80
    elif not port:
        port = SERVER_PORT
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request waits
    with GradingProcess(course.term, options):
        server = _listen(
            make_course_app(course),
            [port],
            threads=16,
            connection_limit=500,
            asyncore_use_poll=True,
            # Up to here, the app itself tells the student what the limit is.
            max_request_body_size=4 * MAX_REQUEST_BYTES,
        )
        course.accounts.remember_address(course.address)
        _stop_on_signals()
        say(f"The course server is at {course.address}, and listens on 127.0.0.1:{port}. Ctrl-C stops it.")
        if weeks := course.released():
            say(f"These weeks are released: {', '.join(weeks)}.")
        else:
            say("The record shows no released week. Run `autograder release` in this course to open one.")
        server.run()
        _ignore_signals()


def _write(desk: Desk, say: Callable[[str], None]) -> None:
    """A week with a fault does not keep the others from being written, and the desk may be needed to undo it."""
    lines = []
    for week, folder in desk.folders.items():
        try:
            if not desk.is_written(week):
                desk.write(week)
                lines.append(f"Wrote the feedback and grades.csv in {folder}.")
        except InputError as error:
            lines.append(f"{week}: the feedback and grades.csv are not up to date. {error}")
    with suppress(OSError):  # the terminal may be gone
        for line in lines:
            say(line)
