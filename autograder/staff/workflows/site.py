"""Build the course's site, and show it on this machine."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.authoring.site.publish import Site, publish
from autograder.trusted.course import find_course

from .arguments import PathLike, open_course
from .file_errors import reports_file_errors


@reports_file_errors
def site(
    folder: PathLike,
    *,
    through: str | int | None = None,
    everything: bool = False,
    like: PathLike | None = None,
    course: PathLike | None = None,
) -> Site:
    """Write or update the course's static site, as `autograder site` does."""
    if sum([through is not None, everything, like is not None]) > 1:
        raise InputError("Give only one of --through, --all and --like.")
    opened = open_course(course)
    names = opened.week_names() if everything else None
    if through is not None:
        all_names = opened.week_names()
        names = all_names[: all_names.index(opened.week(str(through)).name) + 1]
    if like is not None:
        students = find_course(Path(like), for_student=True)
        if students.private:
            raise InputError(f"{like} is a course. Give --like the folder that `autograder release` wrote.")
        names = students.week_names()
    return publish(opened, Path(folder), names)


def site_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that only this machine can reach. The caller starts it."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(SimpleHTTPRequestHandler, directory=folder))
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        ) from None
