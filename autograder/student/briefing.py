"""What `release` tells `check` about a week, in place of the solution that it cannot have."""

import hashlib
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from autograder.errors import InputError
from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.docstrings import examples_in
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.course.models import Format
from autograder.trusted.feedback.diagnosis import KnownMistake
from autograder.trusted.host.session import ReferenceBehaviour
from autograder.trusted.intake.unreachable import unreachable
from autograder.trusted.results.evidence import TestKey
from autograder.trusted.runner.plan import Plan


class Due(BaseModel):
    model_config = ConfigDict(defer_build=True)

    section: str = ""
    time: datetime
    text: str  # on the course's clock, since a student's machine may have no table of time zones

    def __str__(self) -> str:
        return f"section {self.section}: {self.text}" if self.section else self.text


class Briefing(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: Format = 1
    rules: dict[str, str]  # the public test functions
    uncounted: list[str]
    weights: dict[str, float] = {}
    hidden: dict[str, float]  # the weight of each exercise's hidden tests
    star_names: dict[str, list[str]]
    comparisons: dict[str, bool] = {}
    data_classes: list[str] = []
    functions: list[str] = []
    docstrings: dict[str, str] = {}  # the stub's examples
    changed_files: list[str] = []
    prints: bool
    dues: list[Due] = []
    stub: str  # a digest
    unreachable: list[str] = []  # the stub's own code below a `raise`
    tests: dict[str, str] | None = None  # a digest of each public test file, as it was released
    mistake_ids: list[str] = []
    mistakes: list[tuple[str, str, str]]  # exercise, message, and the public part of the fingerprint

    @classmethod
    def of(cls, week: Week, plan: Plan, known: list[KnownMistake], stub: Mapping[str, bytes]) -> "Briefing":
        comparisons = plan.reference.comparisons
        public_mistakes = [mistake for mistake in known if mistake.public]
        return cls(
            rules={key.id: rule for key, rule in plan.rules.items() if not key.hidden},
            uncounted=sorted(key.id for key in plan.uncounted if not key.hidden),
            weights={key.id: weight for key, weight in plan.weights.items() if not key.hidden},
            hidden={exercise.id: _hidden_weight(exercise, plan) for exercise in week.exercises},
            star_names=plan.reference.star_names,
            comparisons={
                test: outcome for test, outcome in comparisons.items() if not test.startswith("hidden")
            },
            data_classes=plan.reference.data_classes,
            functions=plan.reference.functions,
            docstrings=examples_in(stub, {}) if plan.reference.docstrings else {},
            changed_files=plan.reference.changed_files,
            prints=plan.prints,
            stub=code_digest(stub),
            unreachable=sorted(unreachable(stub)),
            mistake_ids=[mistake.id for mistake in public_mistakes],
            mistakes=[
                (mistake.exercise, mistake.message, " ".join(sorted(mistake.public)))
                for mistake in public_mistakes
            ],
        )

    def plan(self) -> Plan:
        return Plan(
            rules={TestKey(False, name): rule for name, rule in self.rules.items()},
            weights={TestKey(False, name): weight for name, weight in self.weights.items()},
            uncounted={TestKey(False, name) for name in self.uncounted},
            reference=ReferenceBehaviour(
                dict(self.star_names),
                self.comparisons,
                self.data_classes,
                self.functions,
                self.docstrings,
                self.changed_files,
            ),
            prints=self.prints,
        )

    def known(self) -> list[KnownMistake]:
        """A briefing of version 0.1 has no ids, and fingerprints that no longer match."""
        pairs = zip(self.mistake_ids, self.mistakes, strict=False)
        return [
            KnownMistake(mistake_id, exercise, message, frozenset(public.split()), frozenset())
            for mistake_id, (exercise, message, public) in pairs
        ]


def _hidden_weight(exercise: Exercise, plan: Plan) -> float:
    if exercise.examples_of:
        return 1
    tests = [key for key in plan.rules if key.hidden and exercise.owns(key.id)]
    return round(sum(plan.weights.get(key, 1) for key in tests), 6)


def code_digest(files: Mapping[str, bytes]) -> str:
    """A digest that ignores white space, since editors change line ends."""
    lines = [(name, data.split()) for name, data in sorted(files.items()) if name.endswith(".py")]
    return hashlib.sha256(repr(lines).encode()).hexdigest()[:16]


def briefing_path(week: Week) -> Path:
    return Path(STUDENT_KIT, "weeks", f"{week.name}.json")


def read_briefing(week: Week) -> Briefing:
    path = week.public.parent / briefing_path(week)
    try:
        return Briefing.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise InputError(
            f"{path} is missing, damaged or too new. Get it again from the course's repository."
        ) from None
