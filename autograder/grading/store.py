"""A folder of results."""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from ..errors import InputError, refuse_newer
from ..files import write_atomically
from .result import FORMAT, Result

M = TypeVar("M", bound=BaseModel)


class Damaged(InputError):
    pass


def read_json(file: Path, model: type[M]) -> M:
    try:
        data = json.loads(file.read_bytes())
        refuse_newer(file, data["format"], FORMAT)
        return model.model_validate(data)
    except (ValueError, LookupError, TypeError):
        raise Damaged(f"{file} is damaged. Delete it, and grade again.") from None


class Store:
    def __init__(self, out: Path) -> None:
        self.out, self._folder = out, out / "results"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lifts the lock when its holder dies, so a killed run leaves nothing to clear up."""
        self.out.mkdir(parents=True, exist_ok=True)
        with open(self.out / ".lock", "w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"Another run is using {self.out}. Wait for it to finish.") from None
            yield

    def save(self, result: Result) -> None:
        write_atomically(self._folder / f"{result.student}.json", result.model_dump_json(indent=1) + "\n")

    def students(self) -> list[str]:
        return sorted(file.stem for file in self._folder.glob("[!.]*.json"))

    def load(self, student: str) -> Result:
        return read_json(self._folder / f"{student}.json", Result)

    def previous(self, student: str) -> Result | None:
        """A result that is absent or damaged is simply made again."""
        try:
            return self.load(student)
        except (FileNotFoundError, Damaged):
            return None
