"""Give each pair of submissions a similarity from 0 to 1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from autograder.trusted.results.evidence import Evidence

from .baseline import Baseline
from .models import TOO_SHORT, TOO_USUAL, Pair
from .overlap import Numbers, Overlap, holders_of

MOST_PAIRS = 5000
_EXPECTED = 0.4  # the weight of code that the reference or a variant has too
_ENOUGH = 0.25  # of the size of the reference; sharing less code than this lowers the similarity
_NEAR_COPY = 0.6  # submissions that are this alike count as one when we ask how common something is
_NO_ACCIDENT = 150  # hashes that near copies must also share; independent work often shares fewer
_SHORT = 100  # hashes, or about 20 statements; a smaller submission is no evidence
_EVIDENCE = 40  # unusual hashes that a pair must share
_USUAL = 0.1  # of the class; a hash that more have is usual
_FEW = 3  # students; what only so many have is not usual, however small the class is
_RARE = 0.05  # of the class, for a wrong answer
_WRONG_ANSWER = 0.2  # the most that a shared wrong answer adds, as a share of the distance to 1
_EMPTY_ANSWERS = (None, "None", "True", "False", "0", "0.0", "''", "[]", "()", "{}")
_ROUNDING = 1e-3  # of a sum of votes
_SCORED = np.dtype(
    [
        ("a", np.int32),
        ("b", np.int32),
        ("strength", np.float32),  # infinite for every pair that can be evidence
        ("similarity", np.float32),
        ("identical", bool),
        ("short", bool),
        ("usual", bool),
    ]
)


@dataclass(frozen=True)
class Sample:
    """One submission, as it is compared."""

    name: str
    hashes: frozenset[int]
    digest: str = ""
    team: str = ""  # those of one team are not compared with each other, and neither are two of earlier terms
    wrong: dict[str, str] = field(default_factory=dict)  # from `wrong_answers`


def wrong_answers(evidence: Evidence) -> dict[str, str]:
    """A digest of each input and its wrong answer, with the test. Errors and empty answers have too many causes."""
    answers = {}
    for record in evidence.records:
        if record.outcome != "failed" or not record.failure or record.raised or record.timed:
            continue
        if record.credit is None and record.failure.values.got not in _EMPTY_ANSWERS:
            answers[record.fingerprint] = record.key.function.id
    return answers


def _cosine(shared: Numbers, totals: Numbers, rows: slice) -> Numbers:
    """The weight that each pair shares, over the geometric mean of their totals."""
    lengths = np.sqrt(np.maximum(totals, 1e-9))
    return (shared / lengths / lengths[rows, None]).astype(np.float32)


def _votes(overlap: Overlap, sizes: Numbers) -> Numbers:
    """How much each submission counts when we ask how common something is. Near copies share one vote.

    Otherwise five copies of one solution would make its code look like what everyone writes.
    """
    copies = np.ones_like(sizes)
    for rows, (amount,) in overlap.shared(np.ones(len(overlap.holders), np.float32)):
        near = (_cosine(amount, sizes, rows) >= _NEAR_COPY) & (amount >= _NO_ACCIDENT)
        copies[rows] += near.sum(axis=1)
        copies += near.sum(axis=0)
    return np.reciprocal(copies)


class _RareAnswers:
    def __init__(self, samples: Sequence[Sample], votes: Numbers) -> None:
        self._samples = samples
        self._holders = holders_of(sample.wrong for sample in samples)
        self._boosts: dict[str, float] = {}
        most = max(_RARE * float(votes.sum()), 2) + _ROUNDING
        for answer, indexes in self._holders.items():
            if len(indexes) < 2:
                continue
            sharing = max(float(votes[indexes].sum()), 2)
            if sharing <= most:
                self._boosts[answer] = _WRONG_ANSWER * 2 / sharing

    def boost(self, rows: slice) -> Numbers:
        table = np.zeros((rows.stop - rows.start, len(self._samples)), np.float32)
        for line, sample in zip(table, self._samples[rows], strict=True):
            for answer in sample.wrong.keys() & self._boosts.keys():
                indexes = self._holders[answer]
                line[indexes] = np.maximum(line[indexes], self._boosts[answer])
        return table

    def tests(self, a: Sample, b: Sample) -> list[str]:
        return sorted({a.wrong[answer] for answer in a.wrong.keys() & b.wrong.keys() & self._boosts.keys()})


def _numbered(texts: list[str]) -> NDArray[np.intp]:
    """A number for each text, which is the same for equal texts."""
    return np.unique(texts, return_inverse=True)[1]


class _ClassStatistics:
    """What the whole class says about each hash and each wrong answer."""

    def __init__(self, samples: Sequence[Sample], baseline: Baseline) -> None:
        self._overlap = Overlap([sample.hashes for sample in samples])
        self._sizes = np.array([len(sample.hashes) for sample in samples], np.float32)
        self._enough = max(_ENOUGH * baseline.size, 1)
        holders = self._overlap.holders
        votes = _votes(self._overlap, self._sizes)
        # What only one submission has weighs no more than what two have, so padding cannot outweigh copied code.
        frequency = np.array([max(votes[indexes].sum(), 2) for indexes in holders.values()])
        discount = np.array([_EXPECTED if key in baseline.expected else 1 for key in holders])
        self._weights = (np.log((votes.sum() + 2) / frequency) * discount).astype(np.float32)
        self._unusual = (frequency <= max(_USUAL * votes.sum(), _FEW) + _ROUNDING).astype(np.float32)
        self._teams = _numbered([sample.team or f"alone {sample.name}" for sample in samples])
        self._digests = _numbered([sample.digest or sample.name for sample in samples])
        self.answers = _RareAnswers(samples, votes)

    def pairs(self) -> Iterator[NDArray[np.void]]:
        """All pairs, a part at a time, with the fields of `_SCORED`."""
        totals = self._overlap.totals(self._weights)
        tables = self._overlap.shared(np.ones_like(self._weights), self._weights, self._unusual)
        for rows, (amount, weight, unusual) in tables:
            similarity = _cosine(weight, totals, rows) * np.minimum(amount / self._enough, 1)
            similarity += (1 - similarity) * self.answers.boost(rows)
            similarity = np.round(np.minimum(similarity, 1), 3)
            too_short = (np.minimum(self._sizes, self._sizes[rows, None]) < _SHORT) | (amount < _EVIDENCE)
            too_usual = unusual < _EVIDENCE
            wanted = np.triu(self._teams != self._teams[rows, None], rows.start + 1)
            part = np.zeros(wanted.sum(), _SCORED)
            part["a"], part["b"] = np.nonzero(wanted)
            part["a"] += rows.start
            part["strength"] = np.where(too_short | too_usual, similarity * unusual, np.inf)[wanted]
            part["similarity"] = similarity[wanted]
            part["short"] = too_short[wanted]
            part["usual"] = too_usual[wanted]
            part["identical"] = self._digests[part["a"]] == self._digests[part["b"]]
            yield part


def _note(scored: np.void) -> str:
    if scored["short"]:
        return TOO_SHORT
    return TOO_USUAL if scored["usual"] else ""


def rank(samples: Sequence[Sample], baseline: Baseline, most: int = MOST_PAIRS) -> list[Pair]:
    """The most similar pairs, with the highest first. In each, `a` is the one that comes first in `samples`.

    Pairs whose code is too short or too usual to be evidence come last, in the order of the unusual code they share.
    """
    statistics = _ClassStatistics(samples, baseline)
    best = np.zeros(0, _SCORED)
    for part in statistics.pairs():
        both = np.concatenate([best, part])
        best = both[np.lexsort((~both["identical"], -both["similarity"], -both["strength"]))[:most]]
    return [
        Pair(
            a=samples[scored["a"]].name,
            b=samples[scored["b"]].name,
            similarity=round(float(scored["similarity"]), 3),
            identical=bool(scored["identical"]),
            wrong_answers=statistics.answers.tests(samples[scored["a"]], samples[scored["b"]]),
            note=_note(scored),
        )
        for scored in best
    ]
