"""What a run of the tests found. It holds no points and no English of ours."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from autograder.display import Values, number
from autograder.sandbox.protocol.problems import Kind, Problem, problem

from .edits import CodeEdit
from .notes import Note
from .observations import Observation
from .scripts import Answer, Script

Outcome = Literal["passed", "failed", "unwritten", "timeout", "crashed"]
TEST_DIGITS = 4  # the digits at the start of a record's fingerprint that stand for its test


class TestKey(NamedTuple):
    hidden: bool
    id: str  # file.py::test[case]

    @property
    def function(self) -> "TestKey":
        if "[" not in self.id:
            return self
        return TestKey(self.hidden, self.id.partition("[")[0])

    def __str__(self) -> str:
        return f"{'hidden' if self.hidden else 'public'} {self.id}"


class Place(NamedTuple):
    """A line of the student's code."""

    file: str
    line: int
    function: str = ""
    source: str = ""


@dataclass(frozen=True)
class Figure:
    """A number that a test measured. The name and the unit are the test's own words."""

    name: str
    value: float
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {number(self.value)} {self.unit}".rstrip()


def share_problem(share: float) -> Problem:
    """The percentage is rounded down, so that a share under 1 never reads as 100%."""
    return problem(Kind.PARTIAL, percent=number(round(share * 10**9) // 10**5 / 100))


class Difference(NamedTuple):
    """How a wrong value differs from the right one. The values are Python text, or the names of types."""

    kind: Literal[
        "item", "missing", "extra", "missing-key", "extra-key", "order", "type", "one-more", "one-less"
    ]
    path: str = ""  # the indexes and keys that lead to it, such as [2]['a']
    got: str = ""
    expected: str = ""


@dataclass(frozen=True)
class Failure:
    """Why a test failed. It holds the test's inputs, and text that the student's code made."""

    problem: Problem
    calls: tuple[str, ...] = ()  # Python that repeats it
    values: Values = Values()
    remarks: tuple[str, ...] = ()  # what the test added to an exception
    stack: tuple[Place, ...] = ()
    place: Place | None = None  # the best line to open
    cause: str = ""  # equal for failures that have one reason
    printed: bool = False  # by the last of the calls
    output: str = ""  # what the calls printed; only `check` keeps it
    call: str = ""  # the one of `calls` that gave the wrong value or raised, if that is known
    called: tuple[Place, ...] = ()  # if it is not known, where the functions of `calls` start
    difference: Difference | None = None


@dataclass
class Record:
    """How one test case went."""

    key: TestKey
    outcome: Outcome
    rule: str = ""
    failure: Failure | None = None
    fingerprint: str = ""  # a digest of the test, its input and the wrong answer
    raised: bool = False  # there was no answer
    seconds: float = 0.0
    generated: bool = False  # it is a property test
    timed: bool = False  # its limit is a multiple of the reference's time
    # It is "here" if a condition decides, which may differ between machines.
    skipped: Literal["", "always", "here"] = ""
    free: bool = False  # the stub passes it too
    weight: float = 1  # of its test function
    substituted: tuple[str, ...] = ()  # the exercises whose functions were the reference's in this run of it
    figures: tuple[Figure, ...] = ()
    credit: float | None = None  # the share that it earned, if it failed only because that is under 1
    # The calls of each example that failed, the smallest first, if the run was asked for them. They are not stored.
    scripts: Annotated[tuple[Script, ...], Field(exclude=True)] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class ConfirmedLine:
    """A line at which a small edit made failing tests pass, and broke none. The edit is never kept."""

    exercise: str
    file: str
    line: int
    function: str
    tests: tuple[TestKey, ...]  # the failing cases that passed with the edit
    exact: bool = True  # False if edits at several lines did so; `line` is then the function's first


@dataclass(frozen=True)
class Cure:
    """An edit that a search found. It is not confirmed yet."""

    exercise: str
    edit: CodeEdit
    tests: tuple[TestKey, ...]  # the failing cases that passed with it


Condition = Literal[
    "empty",
    "not-empty",
    "given",
    "omitted",
    "equal",
    "not-equal",
    "at-least",
    "at-most",
    "longer",
    "shorter",
    "ascii",
]


@dataclass(frozen=True)
class Contrast:
    """Failing calls of `function` became right when only `argument` was changed so that `right_when` holds."""

    exercise: str
    function: str
    argument: str  # the name of the parameter
    right_when: Condition
    tests: tuple[TestKey, ...]  # the failing cases whose calls were changed
    # Python text: what the argument is compared with. For "longer" and "shorter" it is a length.
    value: str = ""


@dataclass(frozen=True)
class MatchedMistake:
    """A known mistake that gives the same wrong answers on the inputs that this code failed on."""

    exercise: str
    id: str
    tests: tuple[TestKey, ...]  # the failing cases that it explains
    stamp: str | None = None  # of the mistake as it was then; the match does not hold for other edits


@dataclass(frozen=True)
class JudgedExample:
    """One of the examples that a student has written."""

    place: Place
    verdict: Literal["valid", "slip", "differs", "raises", "unspecified", "object", "no-answer"]
    detail: str = ""  # the slip, or the reference's answer or exception
    catches: tuple[str, ...] = ()  # the ids of mistakes


@dataclass(frozen=True)
class Review:
    """How a student's examples did against the reference, the variants and the chosen mistakes."""

    exercise: str
    examples: tuple[JudgedExample, ...]
    caught: tuple[str, ...]
    missed: tuple[str, ...]


@dataclass
class Evidence:
    records: list[Record] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    substituted: list[str] = field(default_factory=list)  # the reference's functions that were called
    lines: list[ConfirmedLine] = field(default_factory=list)
    contrasts: list[Contrast] = field(default_factory=list)
    matched: list[MatchedMistake] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    # What each step of `Selection.replay` gave. It is not stored.
    answers: Annotated[list[list[Answer]], Field(exclude=True)] = field(default_factory=list)
    # What each experiment of `Selection.observe` showed. It is not stored.
    observations: Annotated[list[Observation | None], Field(exclude=True)] = field(default_factory=list)
    # The best edits that `Selection.search` found. They are not stored.
    cures: Annotated[list[Cure], Field(exclude=True)] = field(default_factory=list)
    # Whether the run was given up because of `Selection.budget`, and so is incomplete. It is not stored.
    is_over_budget: Annotated[bool, Field(exclude=True)] = False
    # What the tests read, as `grading.reads` names it. It is not stored here.
    reads: set[str] = field(default_factory=set, compare=False)
