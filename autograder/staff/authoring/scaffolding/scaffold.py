"""Start a course, or a week."""

import keyword
import re
import secrets
import sys
from pathlib import Path

from autograder.errors import InputError
from autograder.files import read_tree
from autograder.staff.authoring import upstream
from autograder.staff.record.database import NOT_FOR_GIT, TermRecord
from autograder.staff.record.facts import NewCourse
from autograder.trusted.course import Course
from autograder.trusted.course.models import FORMAT
from autograder.writing import Writer

from .term_files import POLICY, ROSTER, STAFF

_SAMPLE = Path(__file__).with_name("sample_week")
_SEEDS = range(10**8, 10**9)  # nine digits, so that `release` can tell the seed from other numbers
_PYTHON = b'python: "%d.%d"  # the version that grades; `check` holds students to its syntax\n'


def new_seed() -> bytes:
    """The text of `grading.yaml`."""
    seed = secrets.choice(_SEEDS)
    return f"# Seeds the examples of hidden tests. Keep it from students.\nformat: {FORMAT}\nseed: {seed}\n".encode()


def init(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(path.name != ".git" for path in folder.iterdir())):
        raise InputError(f"{folder} is not empty. Give a new or empty folder.")
    files = upstream.installed()
    files[upstream.BASE] = upstream.packed(files)
    files |= {
        "solutions/grading.yaml": new_seed(),
        ".gitignore": "".join(
            f"{line}\n" for line in ("__pycache__/", ".hypothesis/", *NOT_FOR_GIT)
        ).encode(),
        "policy.yaml": POLICY.encode(),
        "roster.csv": ROSTER.encode(),
        "staff.csv": STAFF.encode(),
    }
    # This file makes the folder a course, so it comes last: a stopped run leaves no course with parts missing.
    files["assignments/course.yaml"] = files.pop("assignments/course.yaml") + _PYTHON % sys.version_info[:2]
    with Writer(folder, private=True, for_git=True) as writer:
        writer.write(files)
    TermRecord.create(folder).add(NewCourse())


def new_week(course: Course, name: str) -> str:
    """Add a sample week that passes `verify --fix`. Gives its package's name."""
    assert course.private
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
        raise InputError(
            f"{name!r} cannot be the name of a week. Use letters, digits and underscores, as in week09_units."
        )
    if taken := [path for path in (course.public / name, course.private / name) if path.exists()]:
        raise InputError(f"{taken[0]} exists already.")
    package = re.sub(r"^[a-z]*\d+_(?=[a-z])", "", name.lower().replace("-", "_"))
    packages = {week.package for week in course.weeks()}
    while package in (name, *packages, *sys.stdlib_module_names) or keyword.iskeyword(package):
        package += "_work"

    def filled(text: str) -> str:
        return text.replace("WEEK", name).replace("PACKAGE", package)

    sample = {
        filled(path).removesuffix(".txt"): filled(data.decode()).encode()
        for path, data in read_tree(_SAMPLE).items()
    }
    with Writer(course.root) as writer:
        writer.write(sample)
    return package
