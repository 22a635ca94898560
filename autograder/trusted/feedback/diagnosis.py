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
    of_exercise = [record for record in records if exercise.owns(record.key.function.id)]
    return sorted(of_exercise, key=lambda record: record.key.hidden)


def fingerprint(exercise: Exercise, records: list[Record], *, hidden: bool) -> frozenset[str]:
    failures = set()
    for record in records_of(exercise, records):
        if record.key.hidden != hidden or (hidden and record.generated):
            continue
        if record.outcome != "passed" and record.credit is None:
            failures.add(record.fingerprint)
    return frozenset(failures)


def is_distinctive(exercise: Exercise, records: list[Record]) -> bool:
    """False for code that raises in every test, since many different mistakes do that."""
    return any(record.outcome == "passed" or not record.raised for record in records_of(exercise, records))


def diagnose(
    week: Week, exercise: Exercise, known: Iterable[KnownMistake], records: list[Record]
) -> list[tuple[KnownMistake, frozenset[str]]]:
    """The known mistakes that the exercise clearly has, each with its fingerprint. A wrong name is worse than none."""
    use_hidden = week.feedback != "score" and any(record.key.hidden for record in records)
    failures = fingerprint(exercise, records, hidden=False)
    if use_hidden:
        failures |= fingerprint(exercise, records, hidden=True)
    if not failures or not is_distinctive(exercise, records):
        return []
    fingerprints = {}
    for mistake in known:
        if mistake.exercise == exercise.id:
            fingerprints[mistake] = mistake.public | mistake.hidden if use_hidden else mistake.public
    return [(mistake, fingerprints[mistake]) for mistake in _matching(failures, fingerprints)]


def _matching(
    failures: frozenset[str], fingerprints: dict[KnownMistake, frozenset[str]]
) -> list[KnownMistake]:
    likeness = {
        mistake: len(failures & theirs) / len(failures | theirs) for mistake, theirs in fingerprints.items()
    }
    highest = max(likeness.values(), default=0)
    likeliest = [mistake for mistake in likeness if likeness[mistake] == highest]
    # A tie between mistakes with different messages names none of them.
    best = likeliest[:1] if len({mistake.message for mistake in likeliest}) == 1 else []
    if highest == 1:
        return best
    several = _contained(failures, fingerprints)
    explained = frozenset().union(*(fingerprints[mistake] for mistake in several))
    are_separate = sum(len(fingerprints[mistake]) for mistake in several) == len(explained)
    if len(several) > 1 and are_separate and len(explained) >= SURE * len(failures):
        return several
    if highest >= SURE:
        return best
    return [mistake for mistake in several if are_separate and len(fingerprints[mistake]) >= ENOUGH]


def _contained(
    failures: frozenset[str], fingerprints: dict[KnownMistake, frozenset[str]]
) -> list[KnownMistake]:
    """With several mistakes, each of them fails here just as it does alone. The largest comes first."""
    inside = {mistake: theirs for mistake, theirs in fingerprints.items() if theirs and theirs <= failures}
    largest = {}
    for mistake, theirs in inside.items():
        if not any(other.message != mistake.message and theirs <= inside[other] for other in inside):
            largest[mistake.message] = mistake
    return sorted(largest.values(), key=lambda mistake: (-len(inside[mistake]), mistake.id))
