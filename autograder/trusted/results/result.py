"""A student's result, as it is stored in `results/STUDENT.json` or shown by `check`."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from .evidence import Failure, Figure, Outcome, TestKey
from .notes import Note
from .origin import LmsRecord

FORMAT = 1


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class TestResult(_Model):
    id: str
    hidden: bool
    outcome: Outcome
    rule: str = ""  # these three are empty if the test passed, or if the level of feedback hides them
    detail: str = ""
    message: str = ""  # the rule and the detail together
    example: str = ""  # the detail in a few sentences
    needs: str = ""  # the function that is not written, unless it is the exercise's own
    failure: Failure | None = Field(default=None, exclude=True)
    free: bool = False  # the stub passes it too, so it can cost points but not earn any
    cause: str = ""  # equal for failures that have one reason
    file: str | None = None
    line: int | None = None
    function: str | None = None
    weight: float = 1
    substituted: tuple[str, ...] = ()  # it ran with the reference's functions for these earlier exercises
    figures: tuple[Figure, ...] = ()
    credit: float | None = None  # the share that it earned, if it failed only because that is under 1
    shown_by: int | None = None  # which of the exercise's tests is the example of the same finding

    @property
    def key(self) -> TestKey:
        return TestKey(self.hidden, self.id)


class ExerciseResult(_Model):
    id: str
    title: str = ""
    score: float
    max_score: float
    bonus: bool = False  # its points are not in the week's maximum
    diagnosis: str | None = None
    hint: str | None = None
    tests: list[TestResult]
    review: list[str] = []  # of the student's own examples; it is withheld while the week is open

    @property
    def figures(self) -> list[Figure]:
        """The last one of each name."""
        return list({figure.name: figure for test in self.tests for figure in test.figures}.values())


class Remark(_Model):
    text: str
    hidden: bool = False  # it may reveal the input of a hidden test


class Finding(_Model):
    """One thing that is wrong. The costs of a result's findings add up to the points that it lost."""

    message: str  # the example, its rule and the remarks
    topic: str = ""  # the mistake or the rule, in the same words for everyone who has it
    remarks: list[Remark] = []
    exercise: str
    cost: float
    file: str | None = None
    function: str | None = None
    line: int | None = None  # a confirmed line, or where it raised or looped, or where the function starts
    exact: bool = False  # a change at that line makes failing tests pass
    mistake: str | None = None  # the id of a known mistake
    test: int = 0  # which of the exercise's tests shows it with the smallest call
    forgiven: dict[str, float] = {}  # the points that it did not cost in later exercises

    @property
    def heading(self) -> str:
        """What findings are grouped by. In older results the message is the topic."""
        return self.topic or self.message


class CheckedExercise(ExerciseResult):
    """An exercise's public tests alone: `max_score` is what they are worth."""

    hidden_points: float
    has_hints: bool = False
    is_examples: bool = False  # each test is one of the student's own examples


class Checked(_Model):
    """What `check` found in one week."""

    assignment: str
    title: str
    score: float
    max_score: float
    hidden_points: float
    passed: bool
    notes: list[str]
    exercises: list[CheckedExercise]
    findings: list[Finding]
    pytest_differs: bool = Field(default=False, exclude=True)  # it would run the student's own examples


class Reads(_Model):
    """What a run of the tests read. `grading.reads` says how each thing is named."""

    course: Path  # where the course lay then
    names: tuple[str, ...]


class Provenance(_Model):
    """What produced a result."""

    submission: str | None = None
    repairs: str | None = None  # a digest of the notes on how the work was found
    week: str  # a digest of the week's own files and settings
    reads: str = ""  # a digest of the files and libraries that this run read, wherever they lie
    scoring: str = ""  # a digest of the points, the hints and the level of feedback
    seed: int
    versions: dict[str, str]
    confinement: list[str] = []
    confined: bool = False


class Result(_Model):
    format: int = FORMAT
    assignment: str
    title: str = ""
    student: str
    status: Literal["graded", "missing", "error"]
    score: float | None
    max_score: float
    notes: list[str] = []
    note_data: list[Note] = []  # the same notes as kinds and fields
    exercises: list[ExerciseResult] = []
    findings: list[Finding] = []  # the most costly first
    feedback: Literal["full", "rule", "score"] = "full"
    our_fault: bool = False
    untouched: bool = False  # the code is the stub
    answers: dict[str, str] = {}  # to written questions
    record: LmsRecord = LmsRecord()
    produced_by: Provenance | None = None
