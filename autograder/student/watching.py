"""`check --watch`: check again whenever the student saves a file."""

import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from autograder.errors import InputError
from autograder.trusted.course import Course
from autograder.trusted.runner.run import forget_tests

from .checking import Preparation
from .choosing import choose
from .running import check_and_show

_SHORTEST_PAUSE = 0.025  # seconds
# A pause is this many times as long as a look at the files, so that watching costs little CPU.
_PAUSE_FACTOR = 25


def _file_stamps(folders: Iterable[Path]) -> dict[str, tuple[int, int]]:
    """The time and size of each Python file."""
    stamps = {}
    for top in folders:
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = [name for name in subfolders if not name.startswith((".", "__pycache__"))]
            for path in (os.path.join(folder, name) for name in names if name.endswith(".py")):
                try:
                    details = os.stat(path)
                except OSError:  # an editor is in the middle of saving
                    continue
                stamps[path] = details.st_mtime_ns, details.st_size
    return stamps


def _wait_for_change(folders: list[Path], seen: dict[str, tuple[int, int]]) -> list[Path]:
    """Gives the files that differ from `seen`."""
    while True:
        start = time.process_time()
        now = _file_stamps(folders)
        if now != seen:
            return [Path(path) for path in now.keys() | seen.keys() if now.get(path) != seen.get(path)]
        time.sleep(max(_SHORTEST_PAUSE, _PAUSE_FACTOR * (time.process_time() - start)))


def watch_and_check(course: Course, week: str | None, exercise: str | None, *, as_json: bool) -> None:
    """The next check is prepared while the student types. Each check still has a new worker and a new session."""
    weeks, _ = choose(course, week, exercise)
    folders = [watched.public for watched in (weeks if week else course.weeks())]
    preparation: Preparation | None = None
    try:
        while True:
            seen = _file_stamps(folders)
            if sys.stdout.isatty() and not as_json:
                print("\n" + "-" * 30 + time.strftime(" %H:%M:%S"))
            try:
                weeks, exercise_id = choose(course, week, exercise)
                check_and_show(weeks, exercise_id, as_json=as_json, preparation=preparation)
            except InputError as error:
                print(error, file=sys.stderr)
            if preparation:
                preparation.close()
            preparation = Preparation(weeks[-1], ahead=True)
            print("\nWatching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
            changed = _wait_for_change(folders, seen)
            if any(path.is_relative_to(top / "tests") for path in changed for top in folders):
                forget_tests()
                preparation.session = None
    finally:
        if preparation:
            preparation.close()
