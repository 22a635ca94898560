"""A results folder on disk. It shows what the record holds, and can be deleted and written again."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from autograder.staff.formats.stored import Damaged, read_json
from autograder.trusted.results.result import Result
from autograder.writing import OWN_FOLDER, Writer

ABOUT = "about.json"
ABOUT_COPY = f"{OWN_FOLDER}/{ABOUT}"
USE_OVERRIDES = "To change a grade, add a row to overrides.csv. It then reaches every report and export."


class Stamp(BaseModel):
    """`about.json`, which names the record that the folder was written from."""

    format: int = 3
    name: str  # of the week
    course: Path
    term: Path  # the folder that holds the record
    home: Path  # where this folder was, to find what has moved along with it
    # The instructor's files that were named. This is only for people to read.
    sources: dict[str, tuple[Path, ...]] = {}
    record: str
    folder: str
    state: str = ""  # of the record
    shows: str = ""  # a digest of the grades and their reasons


def read_stamp(path: Path) -> Stamp | None:
    """None if it is lost or damaged. The record still knows the folder by its path."""
    for name in (ABOUT, ABOUT_COPY):
        with suppress(FileNotFoundError, NotADirectoryError, Damaged):
            return read_json(path / name, Stamp)
    return None


def result_name(student: str) -> str:
    return f"results/{student}.json"


class View:
    """Use it in a `with` block, which keeps other runs out of the folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = Writer(path, "grade", private=True, wait=False)

    def __enter__(self) -> Self:
        self.writer.__enter__()
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        self.writer.__exit__(failure)

    def check(self, names: Iterable[str] = ()) -> None:
        """Stop unless these files, and all that were written here, may be replaced. A damaged one may."""
        names = dict.fromkeys(["grades.csv", "report.html", ABOUT, *self.writer.recorded(), *names])
        changed = [name for name in names if not self.writer.may_replace(name)]
        self.writer.presume(filter(self._is_damaged, changed))
        self.writer.check(changed, USE_OVERRIDES)

    def _is_damaged(self, name: str) -> bool:
        if name == ABOUT:
            return name in self.writer.recorded()
        if not name.startswith("results/"):
            return False
        try:
            read_json(self.path / name, Result)
        except Damaged:
            return True
        return False

    def deleted_results(self) -> list[str]:
        """The students whose result has been deleted from a folder that is otherwise whole."""
        written = [name for name in self.writer.completed if name.startswith("results/")]
        gone = [Path(name).stem for name in written if not (self.path / name).exists()]
        is_whole = (self.path / "grades.csv").exists() and (self.path / "results").is_dir()
        # If all of several results are gone, the folder was cleared, and nobody meant to drop those students.
        is_cleared = len(gone) > 1 and len(gone) == len(written)
        return sorted(gone) if is_whole and not is_cleared else []

    def write_stamp(self, stamp: Stamp) -> None:
        text = stamp.model_dump_json(indent=1).encode() + b"\n"
        self.writer.replace(self.path / ABOUT_COPY, text)
        self.writer.write({ABOUT: text})
