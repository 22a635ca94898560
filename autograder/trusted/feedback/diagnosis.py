"""Recognise a known mistake by how a submission fails, never by its source.

A mistake's fingerprint holds, for each test of its exercise that it fails, a digest of the input and of the
answer. Hidden properties are left out, so that a fingerprint does not depend on the grading seed.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from autograder.trusted.course import Exercise, Week
from autograder.trusted.results.evidence import Record

ENOUGH = 3  # equal failures that prove a mistake, when there are others that nothing explains
SURE = 0.75  # the share of failures, the submission's and the mistake's together, that must be the same


@dataclass(frozen=True)
class KnownMistake:
    id: str
    exercise: str
    message: str
    public: frozenset[str]
    hidden: frozenset[str]


def records_of(exercise: Exercise, records: list[Record]) -> list[Record]:
    """With the public tests first."""
    return sorted((r for r in records if exercise.owns(r.key.function.id)), key=lambda r: r.key.hidden)


def fingerprint(exercise: Exercise, records: list[Record], *, hidden: bool) -> frozenset[str]:
    own = [
        r for r in records_of(exercise, records) if r.key.hidden == hidden and not (hidden and r.generated)
    ]
    return frozenset(
        record.fingerprint for record in own if record.outcome != "passed" and record.credit is None
    )


def is_distinctive(exercise: Exercise, records: list[Record]) -> bool:
    """False for code that raises in every test, since many different mistakes do that."""
    return any(r.outcome == "passed" or not r.raised for r in records_of(exercise, records))


def diagnose(
    week: Week, exercise: Exercise, known: Iterable[KnownMistake], records: list[Record]
) -> list[tuple[KnownMistake, frozenset[str]]]:
    """The known mistakes that the exercise clearly has, each with its fingerprint. A wrong name is worse than none."""
    use_hidden = week.feedback != "score" and any(record.key.hidden for record in records)
    own = fingerprint(exercise, records, hidden=False)
    own |= fingerprint(exercise, records, hidden=True) if use_hidden else frozenset()
    if not own or not is_distinctive(exercise, records):
        return []
    prints = {
        each: each.public | each.hidden if use_hidden else each.public
        for each in known
        if each.exercise == exercise.id
    }
    likeness = {each: len(own & theirs) / len(own | theirs) for each, theirs in prints.items()}
    best = max(likeness, key=likeness.__getitem__, default=None)
    if best and likeness[best] == 1:
        alone = all(each.message == best.message for each in likeness if likeness[each] == 1)
        return [(best, prints[best])] if alone else []
    # With several mistakes, each of them fails here just as it does alone.
    inside = [each for each, theirs in prints.items() if theirs and theirs <= own]
    largest = {
        each.message: each
        for each in inside
        if not any(other.message != each.message and prints[each] <= prints[other] for other in inside)
    }
    several = sorted(largest.values(), key=lambda each: (-len(prints[each]), each.id))
    explained = frozenset().union(*(prints[each] for each in several))
    separate = sum(len(prints[each]) for each in several) == len(explained)
    if len(several) > 1 and separate and len(explained) >= SURE * len(own):
        return [(each, prints[each]) for each in several]
    if best and likeness[best] >= SURE:
        alone = all(each.message == best.message for each in likeness if likeness[each] == likeness[best])
        return [(best, prints[best])] if alone else []
    return [(each, prints[each]) for each in several if separate and len(prints[each]) >= ENOUGH]
