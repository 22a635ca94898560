"""Carry one student's slip days through the weeks, in the order of their due times."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from autograder.errors import InputError

from .case import Balance, CaseOutcome, StudentCase
from .dropping import best_weeks, exact, mean
from .reasons import because


class TermStep(NamedTuple):
    """One student's week."""

    week: str
    cases: tuple[
        tuple[str, StudentCase], ...
    ] = ()  # one for each results folder that has them, with its path
    is_known: bool = True  # False if the week is not graded, or if the student cannot be recognised in it


class TermOutcome(NamedTuple):
    """The outcomes of all of one student's weeks."""

    outcomes: dict[StudentCase, CaseOutcome]
    conflicts: dict[str, str]  # for each week whose folders disagree, their paths


def _walk(
    steps: Sequence[TermStep], allowed: int, choices_of: Mapping[StudentCase, CaseOutcome] | None = None
) -> TermOutcome:
    """Go through the weeks with `allowed` slip days. With `choices_of`, the same versions count as there."""
    term = TermOutcome({}, {})
    balance = Balance(frozenset({allowed}))
    for step in steps:
        for _, case in step.cases:
            term.outcomes[case] = case.outcome(balance, choices_of[case].choices if choices_of else None)
        spent_by_folder = {term.outcomes[case].spent for _, case in step.cases}
        if len(spent_by_folder) > 1:
            term.conflicts[step.week] = " and ".join(path for path, _ in step.cases)
        if step.is_known:
            spent = set().union(*spent_by_folder) or {0}
            fewest, most = min(spent), max(spent)
        else:
            fewest, most = 0, allowed
        fewest_left = max(0, min(balance.left) - most)
        most_left = max(0, max(balance.left) - fewest)
        left = frozenset(range(fewest_left, most_left + 1))
        unknown = (*balance.unknown, step.week) if fewest != most else balance.unknown
        balance = Balance(left, unknown if len(left) > 1 else ())
    return term


def _is_lower(steps: Sequence[TermStep], one: TermOutcome, other: TermOutcome) -> bool:
    """Whether `one` gives the lower total. Only weeks that have a grade in both are compared."""
    shares_of_one: dict[str, Fraction] = {}
    shares_of_other: dict[str, Fraction] = {}
    weights = {}
    drops = 0
    for step in steps:
        if not step.cases:
            continue
        _, case = step.cases[0]
        terms = case.situation.terms
        rows = (one.outcomes[case].row, other.outcomes[case].row)
        if all(row.grade.score is not None or row.is_absent for row in rows):
            weights[step.week] = exact(terms.week.weight)
            drops = terms.policy.drop_lowest
            for shares, row in zip((shares_of_one, shares_of_other), rows, strict=True):
                shares[step.week] = exact(row.grade.score or 0) / exact(terms.max_score)
    if not weights:
        return False

    def total(shares: Mapping[str, Fraction]) -> Fraction:
        return mean(best_weeks(shares, weights, max(1, len(shares) - drops)), shares, weights)

    return total(shares_of_one) < total(shares_of_other)


def term_outcome(steps: Sequence[TermStep], allowed: int) -> TermOutcome:
    """Each week takes its best version, with the slip days that are left.

    A late version can win only because of one more slip day, and then use days that a later week needed more. So that
    one more slip day never lowers a total, the student then keeps the versions that they would have had without it.
    """
    if not any(len(case.contenders) > 1 for step in steps for _, case in step.cases):
        return _walk(steps, allowed)
    greedy = _walk(steps, 0)  # each week takes its best version, whatever that costs later
    best = greedy
    for days in range(1, allowed + 1):
        greedy = _walk(steps, days)
        best = _walk(steps, days, best.outcomes) if _is_lower(steps, greedy, best) else greedy
    for case, outcome in best.outcomes.items():
        alternative = greedy.outcomes[case]
        if max(outcome.spent) < max(alternative.spent) and outcome.choices != alternative.choices:
            reasons = (*outcome.row.grade.reasons, because("slip-days-kept"))
            grade = replace(outcome.row.grade, reasons=reasons)
            best.outcomes[case] = outcome._replace(row=replace(outcome.row, grade=grade))
    return best


def refuse_conflicts(term: TermOutcome, case: StudentCase) -> None:
    """Stop if this grade depends on a week for which two results folders disagree."""
    for reason in term.outcomes[case].row.grade.reasons:
        if reason.kind != "slip-days-unknown":
            continue
        for week, paths in term.conflicts.items():
            if week in reason.details["weeks"].split(" and "):
                raise InputError(
                    f"{paths} both hold {week}, and disagree about the slip days that {case.person.id} used there. "
                    "Retire the one that does not count, with `autograder forget DIR`."
                )
