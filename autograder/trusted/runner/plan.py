"""What a run is given: the plan that the reference's run made, and which tests to run."""

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any

from autograder.trusted.host.session import ReferenceBehaviour
from autograder.trusted.results.evidence import Evidence, TestKey
from autograder.trusted.results.observations import Experiment
from autograder.trusted.results.scripts import Script


@dataclass(frozen=True)
class PlainFunction:
    name: str
    marks: bytes | None  # to tell whether they are the same with a student's code
    keys: list[TestKey]  # of its cases


@dataclass(frozen=True)
class PlainFile:
    """A file whose tests are all functions that need no fixture."""

    hidden: bool
    path: str  # within its folder of tests
    names: frozenset[str]  # all that it defines
    functions: list[PlainFunction]


@dataclass(frozen=True)
class Plan:
    """What the tests did on the reference. It is made once for a whole class."""

    rules: Mapping[TestKey, str] = field(default_factory=dict)  # the test functions that count, in order
    weights: Mapping[TestKey, float] = field(default_factory=dict)  # of the functions that do not have 1
    uncounted: Set[TestKey] = frozenset()  # cases that the suite itself skips
    seconds: Mapping[TestKey, float] = field(default_factory=dict)  # the reference's, for each case
    spent: Mapping[TestKey, float] = field(default_factory=dict)  # the same, with any further workers
    examples: Mapping[TestKey, list[Any]] = field(default_factory=dict)  # what each property drew
    answers: dict[bytes, bytes] = field(default_factory=dict)  # of `remembered` functions
    reference: ReferenceBehaviour = field(default_factory=ReferenceBehaviour)
    free: Set[TestKey] = frozenset()  # cases that the stub passes
    prints: bool = False
    hash_seeds: Set[int] = frozenset()
    modules: tuple[str, ...] = ()  # what the tests import, to be loaded ahead
    plain_files: tuple[PlainFile, ...] = ()  # all the test files, or none if the suite needs pytest
    evidence: Evidence = field(default_factory=Evidence)  # how the reference itself did


@dataclass(frozen=True)
class Case:
    """An exercise that has lost points."""

    exercise: str
    failing: tuple[TestKey, ...]
    passing: tuple[TestKey, ...]
    properties: frozenset[TestKey]  # those of its tests that draw many examples
    proven: tuple[str, ...]  # the definitions of the exercises that passed all their tests


@dataclass(frozen=True)
class Search:
    """An order to try small edits of these files, which are the ones that the run is given."""

    files: Mapping[str, bytes]
    cases: tuple[Case, ...]
    work: int  # the most that it may do


@dataclass(frozen=True)
class Selection:
    exercises: frozenset[str] | None = None  # None for all
    tests: frozenset[TestKey] | None = None  # cases or whole functions; None for all
    substitutions: frozenset[str] = frozenset()  # the functions that the reference's take the place of
    hidden: bool = True
    until_failure: bool = False
    shrink: bool = True
    output: bool = False  # keep what failing calls printed
    shortcuts: bool = True  # use the plan's examples, answers and plain files, and a prepared pytest session
    provisional_limits: bool = True  # code that finishes no test gets very short limits
    seed: int | None = None  # in place of the usual ones, and then nothing is replayed
    scripts: bool = False  # keep the calls of the failing tests
    samples: bool = False  # keep the calls of the passing tests
    replay: tuple[Script, ...] | None = None  # make these calls, and run no test
    observe: tuple[Experiment, ...] | None = None  # make these calls of code with probes, and run no test
    search: Search | None = None  # try edits on the tests, and keep no record of them
    seconds: float | None = None  # the most for any test, and for importing the code
    end_time: float | None = None  # when the run must be over, in seconds since 1970
    # The seconds that the code may use in the whole run, counted as for a test's limit. Then the run is given up.
    budget: float = math.inf
