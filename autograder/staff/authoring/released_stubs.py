"""Keep each stub that students may have, so that it still counts as the stub after the course has changed."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from autograder.files import read_package
from autograder.staff.collecting import git
from autograder.trusted.course import Week, bundled_root
from autograder.trusted.intake.released import (
    RELEASED,
    Stub,
    code_of,
    kept_stubs,
    solving_nothing,
    stubs_text,
)
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import Unreadable
from autograder.writing import Writer


def keep_stubs(week: Week, stubs: Iterable[Stub]) -> None:
    """Add these to the week's stored stubs. The installed course is never written to."""
    assert week.private
    course = week.public.parents[1]
    stored = kept_stubs(week.private)
    old_count = len(stored)
    for stub in stubs:
        if (code := code_of(stub, week.package)) and code not in stored:
            stored.append(code)
    if len(stored) > old_count and course != bundled_root():
        with Writer(course) as writer:
            writer.replace(week.private / RELEASED, stubs_text(stored))


def _history(folder: Path, weeks: Collection[Week]) -> list[dict[str, bytes]]:
    """The stubs in the commits of the students' repository."""
    starts = tuple(f"{week.name}/{week.package}" for week in weeks)

    def wanted(paths: list[str]) -> list[str]:
        return [path for path in paths if path.startswith(starts) and path.endswith(".py")]

    if weeks and (folder / ".git").exists():
        with suppress(Unreadable):
            if history := git.fetch(str(folder), wanted, since=datetime.fromtimestamp(0, UTC)):
                return [commit.files for commit in (*history.earlier, history.head)]
    return []


def keep_released(weeks: Collection[Week], folder: Path) -> None:
    """Call this before a release changes `folder`. It also finds the stubs that were released there earlier."""
    history = _history(folder, weeks)
    for week in weeks:
        earlier_stubs = [code_of(files, week.package, f"{week.name}/") for files in history]
        if package := week.package_in(folder / week.name):
            earlier_stubs.append(read_package(package))
        stub = Target.of(week).stub
        keep_stubs(week, [*solving_nothing(earlier_stubs, stub), stub])
