"""Recognise a known mistake by how a submission fails, never by its source.

A mistake's fingerprint holds, for each test of its exercise that it fails, a digest of the input and of the
answer. Hidden properties are left out, so that a fingerprint outlives a change of the grading seed.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..course import Exercise, Week
from ..course.mistakes import read_mistakes
from ..errors import InputError, refuse_newer
from .records import Record
from .score import records_of

FORMAT = 1
SURE = 0.75  # the share of failures, the submission's and the mistake's together, that must be the same


@dataclass(frozen=True)
class Known:
    exercise: str
    message: str
    public: frozenset[str]
    hidden: frozenset[str]


def fingerprint(exercise: Exercise, records: list[Record], *, hidden: bool) -> frozenset[str]:
    own = [
        r for r in records_of(exercise, records) if r.key.hidden == hidden and not (hidden and r.generated)
    ]
    return frozenset(record.fingerprint for record in own if record.outcome != "passed")


def is_telling(exercise: Exercise, records: list[Record]) -> bool:
    """Code that raises in every test behaves like any other that does."""
    return any(r.outcome == "passed" or not r.raised for r in records_of(exercise, records))


def fingerprints_path(week: Week) -> Path:
    assert week.private
    return week.private / "fingerprints.json"


def fingerprints_text(known: Mapping[str, Known]) -> str:
    rows = {
        name: [" ".join(sorted(part)) for part in (entry.public, entry.hidden)]
        for name, entry in known.items()
    }
    lines = [f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in sorted(rows.items())]
    return f'{{"format": {FORMAT}, "mistakes": {{\n' + ",\n".join(lines) + "\n}}\n"


def known_mistakes(week: Week) -> list[Known]:
    if not (path := fingerprints_path(week)).exists():
        return []
    try:
        data = json.loads(path.read_bytes())
        refuse_newer(path, data["format"], FORMAT)
        rows = {name: [frozenset(part.split()) for part in row] for name, row in data["mistakes"].items()}
        return [Known(m.exercise, m.hint.strip(), *rows[m.id]) for m in read_mistakes(week) if m.id in rows]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{path} is damaged. `autograder verify {week.name} --fix` writes it anew."
        ) from None


def diagnose(week: Week, known: Iterable[Known], records: list[Record]) -> dict[str, str]:
    """For each exercise that clearly behaves as one known mistake does, that mistake's message."""
    use_hidden = week.feedback != "score" and any(record.key.hidden for record in records)
    found = {}
    for exercise in week.exercises:
        own = fingerprint(exercise, records, hidden=False)
        own |= fingerprint(exercise, records, hidden=True) if use_hidden else frozenset()
        if not own or not is_telling(exercise, records):
            continue
        likeness: dict[str, float] = {}
        for entry in known:
            if entry.exercise == exercise.id:
                theirs = entry.public | entry.hidden if use_hidden else entry.public
                likeness[entry.message] = max(
                    likeness.get(entry.message, 0), len(own & theirs) / len(own | theirs)
                )
        best, second, *_ = [*sorted(likeness.values(), reverse=True), 0, 0]
        if best >= SURE and best > second:
            found[exercise.id] = max(likeness, key=likeness.__getitem__)
    return found
