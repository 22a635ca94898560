"""Fetch the repositories of a class, several at once."""

import shutil
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal

from autograder.errors import InputError
from autograder.staff.grading.pool import as_they_come
from autograder.staff.lms.models import Person
from autograder.staff.record.collected import name_of
from autograder.trusted.intake.tree import Unreadable, is_junk

from . import git
from .recording import FetchRecorder
from .work_folder import WorkView

Found = git.FetchedRepository | Unreadable | None


@dataclass
class Fetched:
    student: str
    state: Literal["new", "unchanged", "empty", "failed"]
    commit: str = ""
    remarks: list[str] = field(default_factory=list)


def wanted_paths(week: str, weeks: list[str], paths: list[str]) -> list[str]:
    """The paths that may hold this week's work: those of no other week, hidden folder or virtual environment."""
    if "assignments/course.yaml" in paths and any(path.startswith("solutions/") for path in paths):
        raise Unreadable("the repository is a course with its solutions, and not a student's")
    paths = [path for path in paths if path == week or path not in weeks]  # a link or a submodule
    others = [start for name in weeks if name != week for start in (f"{name}/", f"notebooks/{name}.ipynb")]
    unwanted = (*others, *(path.removesuffix("pyvenv.cfg") for path in paths if path.endswith("/pyvenv.cfg")))
    return [
        path for path in paths if not path.startswith(unwanted) and not any(map(is_junk, path.split("/")))
    ]


def _address(person: Person) -> str:
    """A relative path starts at the roster's folder, or else at the current one."""
    places = [*([person.line.path.parent] if person.line else []), Path.cwd()]
    try:
        local = (place / Path(person.repo).expanduser() for place in places)
        return str(next((path.resolve() for path in local if path.exists()), person.repo))
    except (OSError, ValueError, RuntimeError):
        return person.repo


def fetch_all(
    repositories: dict[str, list[Person]],
    wanted: Callable[[list[str]], list[str]],
    since: datetime | None,
    recorder: FetchRecorder,
    view: WorkView,
    jobs: int,
) -> Generator[Fetched, None, None]:
    """`repositories` has the students of each address. Commits that are dated after `since` are looked at too."""
    if not shutil.which("git"):
        raise InputError("`collect` needs git, which is not installed here.")
    ids = {address: [person.ids for person in people] for address, people in repositories.items()}
    known = {address: recorder.known_commit(address, ids[address]) for address in repositories}
    stop = threading.Event()
    fetch_one = partial(git.fetch, wanted=wanted, since=since, stop=stop)

    def fetch(address: str) -> tuple[str, Found]:
        try:
            return address, fetch_one(_address(repositories[address][0]), known=known[address])
        except Unreadable as error:
            return address, error

    with ThreadPoolExecutor(jobs) as threads:
        try:
            for address, found in as_they_come(threads, fetch, repositories, jobs):
                hand_in = recorder.add(address, ids[address], found)
                for person in repositories[address]:
                    fetched = _described(person.id, found, known[address])
                    if hand_in and isinstance(found, git.FetchedRepository):
                        fetched.remarks += view.check_out(name_of(person.ids), found.head, hand_in)
                    yield fetched
        finally:
            stop.set()


def _described(student: str, found: Found, known: str) -> Fetched:
    if isinstance(found, git.FetchedRepository):
        fetched = Fetched(student, "unchanged" if found.head.id == known else "new", found.head.id)
        if left_out := ", ".join(found.head.left_out[:5]):
            fetched.remarks.append(
                f"Links, submodules and paths that cannot be stored are left out: {left_out}."
            )
        return fetched
    cause = str(found) if found else "the repository is empty"
    fetched = Fetched(student, "failed" if found else "empty", remarks=[f"{cause[0].upper()}{cause[1:]}."])
    if known:
        fetched.remarks.append("The commit that was fetched earlier is kept.")
    return fetched
