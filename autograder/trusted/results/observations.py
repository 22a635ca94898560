"""Short calls of a student's code, and what its probes saw. The questions of a viva are made from these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Experiment:
    """Lines of Python. The last is an expression, whose value is the result."""

    lines: tuple[str, ...]
    names: tuple[tuple[str, str], ...]  # each name that the lines use, after its module
    change: int | None = None  # the change of the code that is switched on
    fresh: bool = False  # import the package again first


@dataclass(frozen=True)
class Observation:
    """A value is given as a student would write it, or as None if it cannot be written down."""

    seen: tuple[tuple[int, str | None], ...]  # each probe that was passed, with its value
    functions: frozenset[int]  # those that were called
    changes: frozenset[int]  # those whose place was reached
    steps: int
    result: str | None
    raised: bool
    lazy: bool  # the call gave an iterator, and `result` is the list of its items
