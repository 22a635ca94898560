"""One student's sheet, with its answers."""

from pydantic import BaseModel


class VivaQuestion(BaseModel):
    text: str  # with code between backticks
    answer: str
    changed_line: str = ""  # the line that the question asks the student to imagine


class Part(BaseModel):
    """A call, and the questions on it."""

    call: list[str]
    questions: list[VivaQuestion]
    steps: int  # the statements, conditions and items that the student follows for these questions


class Listing(BaseModel):
    """The lines of one file that the questions need, by their numbers."""

    file: str
    lines: list[tuple[int, str]]


class VivaSheet(BaseModel):
    code: list[Listing] = []
    parts: list[Part] = []
    why_none: str = ""  # why no question could be made

    @property
    def questions(self) -> list[VivaQuestion]:
        return [question for part in self.parts for question in part.questions]
