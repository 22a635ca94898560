"""Run the course's `site/build.py`, which adds pages of its own."""

import base64
from pathlib import PurePosixPath

from autograder.errors import InputError
from autograder.staff.authoring.references import run_with_references
from autograder.trusted.course import Course, Week

FOLDER = "site"
SECONDS = 600
_PROGRAM = """
import base64, runpy
sys.path.append(given["folder"])
files = runpy.run_path(given["script"])["build"](given["weeks"])
answer = {
    path: base64.b64encode(data.encode() if isinstance(data, str) else data).decode() for path, data in files.items()
}
"""


def added_files(course: Course, weeks: list[Week]) -> dict[str, bytes]:
    """The script can import the references of these weeks, and of no others."""
    if not (script := course.root / FOLDER / "build.py").is_file():
        return {}
    arguments = {
        "script": str(script),
        "folder": str(script.parent),
        "weeks": {week.package: week.name for week in weeks},
    }
    files = run_with_references(weeks, _PROGRAM, arguments, what=str(script), seconds=SECONDS)
    for path in files:
        parts = PurePosixPath(path).parts
        if (
            len(parts) < 2
            or any(part.startswith(("/", ".", "_")) for part in parts)
            or parts[0] in course.week_names()
        ):
            raise InputError(
                f"{script} made the file {path!r}. Put each file in a folder that is not a week's, as in "
                "playground/index.md, and start no name with a dot or an underscore."
            )
    return {path: base64.b64decode(data) for path, data in files.items()}
