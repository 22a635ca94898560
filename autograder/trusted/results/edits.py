"""Small edits of a student's code. They pass between the grader's processes, and are never stored or shown."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    """A function or method that is not inside another function."""

    file: str
    name: str
    owner: str  # its class, if it has one
    line: int  # of its first decorator, or else of `def`
    start: int  # its lines in the file, in bytes
    end: int


@dataclass(frozen=True)
class CodeEdit:
    """Put `text` in the place of the bytes from `start` to `end` of the function's file."""

    function: Function
    line: int
    start: int
    end: int
    text: bytes

    def function_source(self, files: Mapping[str, bytes]) -> bytes:
        data = files[self.function.file]
        return data[self.function.start : self.start] + self.text + data[self.end : self.function.end]

    def applied(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        data = files[self.function.file]
        return {**files, self.function.file: data[: self.start] + self.text + data[self.end :]}
