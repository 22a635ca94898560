"""What the similarity check gives back, and what it stores."""

from pathlib import Path

from pydantic import BaseModel

REFERENCE = "(reference solution)"  # stands where a student's id would
TOO_SHORT = "too short to be evidence"
TOO_USUAL = "too usual to be evidence"


class Pair(BaseModel):
    a: str
    b: str  # work of an earlier term is called FOLDER/SUBMISSION, and the reference is REFERENCE
    similarity: float  # from 0 to 1
    identical: bool = False  # the files are the same, byte for byte
    wrong_answers: list[str] = []  # the tests in which both give a wrong answer that is rare in the class
    note: str = ""  # TOO_SHORT or TOO_USUAL, if the shared code is no evidence for that reason

    @property
    def with_reference(self) -> bool:
        return self.b == REFERENCE


class Lines(BaseModel):
    """Lines count from 1, and `last` is included."""

    file: str
    first: int
    last: int


class Match(BaseModel):
    a: Lines
    b: Lines


class Side(BaseModel):
    student: str
    files: dict[str, str]  # the Python files as text, with plain line ends


class Comparison(BaseModel):
    a: Side
    b: Side
    matches: list[Match]


class Compared(BaseModel):
    """Where the files are that were compared under some name."""

    digest: str
    folder: Path | None = None  # of an earlier term


class SimilarityRun(BaseModel):
    format: int = 1
    work: dict[str, Compared]
    pairs: list[Pair]
