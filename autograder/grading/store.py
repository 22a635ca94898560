"""The `results` folder."""

import json
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from ..files import write_atomically
from .result import FORMAT, Result


class Store:
    def __init__(self, out: Path) -> None:
        self.out, self._folder = out, out / "results"

    def save(self, result: Result) -> None:
        write_atomically(self._folder / f"{result.student}.json", result.model_dump_json(indent=1) + "\n")

    def students(self) -> list[str]:
        return sorted(file.stem for file in self._folder.glob("*.json"))

    def load(self, student: str) -> Result:
        file = self._folder / f"{student}.json"
        try:
            data = json.loads(file.read_bytes())
            if data["format"] > FORMAT:
                raise InputError(f"{file} has format {data['format']}, and needs a newer Tokengrade.")
            return Result.model_validate(data)
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{file} is damaged. Delete it, and grade again.") from None

    def __iter__(self) -> Iterator[Result]:
        return map(self.load, self.students())
