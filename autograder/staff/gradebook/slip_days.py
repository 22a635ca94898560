"""Carry one student's slip days through the weeks, in the order of their due times."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from autograder.errors import InputError

from .case import Balance, Case, Outcome
from .dropping import best_weeks, mean
from .reasons import because


class Step(NamedTuple):
    """One student's week."""

    week: str
    cases: tuple[tuple[str, Case], ...] = ()  # one for each results folder that has them, with its path
    is_known: bool = True  # False if the week is not graded, or if the student cannot be recognised in it


class Passage(NamedTuple):
    """How the student's term goes."""

    outcomes: dict[Case, Outcome]
    conflicts: dict[str, str]  # for each week whose folders disagree, their paths


def _walk(steps: Sequence[Step], allowed: int, choices_of: Mapping[Case, Outcome] | None = None) -> Passage:
    passage, balance = Passage({}, {}), Balance(frozenset({allowed}))
    for step in steps:
        for _, case in step.cases:
            passage.outcomes[case] = case.outcome(balance, choices_of[case].choices if choices_of else None)
        found = {passage.outcomes[case].spent for _, case in step.cases}
        if len(found) > 1:
            passage.conflicts[step.week] = " and ".join(path for path, _ in step.cases)
        spent = set().union(*found) or {0}
        fewest, most = (min(spent), max(spent)) if step.is_known else (0, allowed)
        left = frozenset(range(max(0, min(balance.left) - most), max(0, max(balance.left) - fewest) + 1))
        unknown = (*balance.unknown, step.week) if fewest != most else balance.unknown
        balance = Balance(left, unknown if len(left) > 1 else ())
    return passage


def _is_lower(steps: Sequence[Step], one: Passage, other: Passage) -> bool:
    """Whether `one` gives the lower total. Only weeks that have a grade in both are compared."""
    shares: tuple[dict[str, Fraction], dict[str, Fraction]] = ({}, {})
    weights, drops = {}, 0
    for week, case in ((step.week, case) for step in steps for _, case in step.cases[:1]):
        terms, rows = case.situation.terms, [passage.outcomes[case].row for passage in (one, other)]
        if all(row.grade.score is not None or row.is_absent for row in rows):
            weights[week], drops = Fraction(str(terms.week.weight)), terms.policy.drop_lowest
            for own, row in zip(shares, rows, strict=True):
                own[week] = Fraction(str(row.grade.score or 0)) / Fraction(str(terms.max_score))
    if not weights:
        return False
    first, second = (mean(best_weeks(own, weights, max(1, len(own) - drops)), own, weights) for own in shares)
    return first < second


def passage_of(steps: Sequence[Step], allowed: int) -> Passage:
    """Each week takes its best version, with the slip days that are left.

    A late version can win only because of one more slip day, and then use days that a later week needed more. So that
    one more slip day never lowers a total, the student then keeps the versions that they would have had without it.
    """
    if not any(len(case.contenders) > 1 for step in steps for _, case in step.cases):
        return _walk(steps, allowed)
    best = usual = _walk(steps, 0)
    for days in range(1, allowed + 1):
        usual = _walk(steps, days)
        best = _walk(steps, days, best.outcomes) if _is_lower(steps, usual, best) else usual
    for case, outcome in best.outcomes.items():
        if (
            max(outcome.spent) < max(usual.outcomes[case].spent)
            and outcome.choices != usual.outcomes[case].choices
        ):
            grade = replace(
                outcome.row.grade, reasons=(*outcome.row.grade.reasons, because("slip-days-kept"))
            )
            best.outcomes[case] = outcome._replace(row=replace(outcome.row, grade=grade))
    return best


def refuse_conflicts(passage: Passage, case: Case) -> None:
    """Stop if this grade depends on a week for which two results folders disagree."""
    for reason in passage.outcomes[case].row.grade.reasons:
        for week, paths in passage.conflicts.items() if reason.kind == "slip-days-unknown" else ():
            if week in reason.details["weeks"].split(" and "):
                raise InputError(
                    f"{paths} both hold {week}, and disagree about the slip days that {case.person.id} used there. "
                    "Retire the one that does not count, with `autograder forget DIR`."
                )
