"""The arithmetic of an exercise's points."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Protocol

from autograder.trusted.results.evidence import Outcome, TestKey


class ScoredCase(Protocol):
    """A record of a test, or its stored result."""

    outcome: Outcome
    free: bool
    weight: float
    credit: float | None

    @property
    def key(self) -> TestKey: ...


def earned(case: ScoredCase) -> Fraction:
    """How much of its own share a case earned, from 0 to 1."""
    return Fraction(1) if case.outcome == "passed" else Fraction(str(case.credit or 0))


def shares(cases: Sequence[ScoredCase], not_run: float = 0) -> list[Fraction]:
    """Each case's share of its exercise. `not_run` is the weight of further test functions.

    Test functions share the exercise by their weights, and a function's cases share its part equally. A case that the
    stub passes counts only if it failed.
    """
    functions: dict[TestKey, list[int]] = defaultdict(list)
    for index, case in enumerate(cases):
        if not (case.free and case.outcome == "passed"):
            functions[case.key.function].append(index)
    weights = {function: Fraction(str(cases[indexes[0]].weight)) for function, indexes in functions.items()}
    total = sum(weights.values(), Fraction(str(not_run)))
    case_shares = [Fraction(0)] * len(cases)
    for function, indexes in functions.items():
        for index in indexes:
            case_shares[index] = weights[function] / (total or 1) / len(indexes)
    return case_shares


def part_of(most: float, parts: Iterable[Fraction]) -> float:
    """The points for these shares, rounded down so that only full marks show as such."""
    share = sum(parts, Fraction(0))
    return most if share == 1 else math.floor(share * Fraction(str(most)) * 100) / 100


def points(most: float, cases: Sequence[ScoredCase], not_run: float = 0) -> float:
    pairs = zip(cases, shares(cases, not_run), strict=True)
    return part_of(most, (share * earned(case) for case, share in pairs))
