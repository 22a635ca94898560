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
from .unread import MAX_NAMED
from .work_folder import WorkView

FetchOutcome = git.FetchedRepository | Unreadable | None  # None for an empty repository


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
    other_weeks = [name for name in weeks if name != week]
    unwanted = (
        *(f"{name}/" for name in other_weeks),
        *(f"notebooks/{name}.ipynb" for name in other_weeks),
        *(path.removesuffix("pyvenv.cfg") for path in paths if path.endswith("/pyvenv.cfg")),
    )
    return [
        path for path in paths if not path.startswith(unwanted) and not any(map(is_junk, path.split("/")))
    ]


def _address(person: Person) -> str:
    """A relative path starts at the roster's folder, or else at the current one."""
    places = [person.line.path.parent, Path.cwd()] if person.line else [Path.cwd()]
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

    def fetch(address: str) -> tuple[str, FetchOutcome]:
        try:
            return address, fetch_one(_address(repositories[address][0]), known=known[address])
        except Unreadable as error:
            return address, error

    with ThreadPoolExecutor(jobs) as threads:
        try:
            for address, outcome in as_they_come(threads, fetch, repositories, jobs):
                hand_in = recorder.add(address, ids[address], outcome)
                for person in repositories[address]:
                    fetched = _described(person.id, outcome, known[address])
                    if hand_in and isinstance(outcome, git.FetchedRepository):
                        fetched.remarks += view.check_out(name_of(person.ids), outcome.head, hand_in)
                    yield fetched
        finally:
            stop.set()


def _described(student: str, outcome: FetchOutcome, known: str) -> Fetched:
    if isinstance(outcome, git.FetchedRepository):
        fetched = Fetched(student, "unchanged" if outcome.head.id == known else "new", outcome.head.id)
        if left_out := ", ".join(outcome.head.left_out[:MAX_NAMED]):
            fetched.remarks.append(
                f"Links, submodules and paths that cannot be stored are left out: {left_out}."
            )
        return fetched
    cause = str(outcome) if outcome else "the repository is empty"
    fetched = Fetched(student, "failed" if outcome else "empty", remarks=[f"{cause[0].upper()}{cause[1:]}."])
    if known:
        fetched.remarks.append("The commit that was fetched earlier is kept.")
    return fetched
