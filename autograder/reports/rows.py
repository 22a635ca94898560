"""A class at a glance: one small row for each student, so that thousands fit in memory."""

from collections import Counter
from dataclasses import dataclass, field

from ..display import counted
from ..grading.result import Result
from ..intake.submission import LmsRecord
from ..policy.register import Register
from ..policy.roster import Person
from ..policy.seating import Seat
from .failures import number


@dataclass
class Row:
    student: str
    person: Person
    record: LmsRecord
    submission: str | None  # whose result this is
    status: str
    earned: float | None  # by the tests
    score: float | None  # the grade: with marks, lateness and any override
    max_score: float
    written: float | None = None
    penalty: float = 0
    exercises: dict[str, float] = field(default_factory=dict)
    marks: dict[str, float] = field(default_factory=dict)  # by question
    diagnoses: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)  # why a person should look

    @property
    def name(self) -> str:
        return self.person.name or self.record.name


def _concerns(result: Result) -> list[str]:
    outcomes = Counter[str](test.outcome for exercise in result.exercises for test in exercise.tests)
    concerns = list(result.notes[-1:]) if result.score is None else []
    concerns += [note for note in result.notes if "which differs" in note or "not an allowed import" in note]
    for outcome, words in (("timeout", "ran out of time"), ("crashed", "crashed")):
        if count := outcomes[outcome]:
            concerns.append(f"{counted(count, 'test')} {words}.")
    if result.score == 0:
        concerns.append("The stubs are untouched." if set(outcomes) == {"unwritten"} else "No test passed.")
    return concerns


def row_of(result: Result, seat: Seat, register: Register) -> Row:
    score, penalty = (
        register.final(seat, result.score),
        register.penalty(seat) if result.score is not None else 0,
    )
    notes = [
        *seat.notes,
        *(
            f"Written answer{f' ({mark.text})' if mark.text else ''}: {number(mark.points)}."
            for mark in seat.marks
        ),
    ]
    if seat.lateness.note and result.score is not None:
        notes.append(
            seat.lateness.note + (f" That costs {number(penalty)}%." if penalty and not seat.override else "")
        )
    concerns = [*_concerns(result), *seat.concerns, *filter(None, [seat.lateness.concern])]
    if seat.override:
        notes.append(f"The instructor set the grade to {number(score)}: {seat.override.text}")
        concerns = []
    elif score is None and result.score is not None:
        concerns.append("The written answers are not marked yet.")
    return Row(
        student=seat.student,
        person=seat.person,
        record=result.record,
        submission=seat.submission,
        status=result.status,
        earned=result.score,
        score=score,
        max_score=register.max_score,
        written=round(sum(mark.points for mark in seat.marks), 6) if seat.marks else None,
        penalty=penalty,
        exercises={exercise.id: exercise.score for exercise in result.exercises},
        marks={mark.question: mark.points for mark in seat.marks},
        diagnoses={exercise.id: exercise.diagnosis for exercise in result.exercises if exercise.diagnosis},
        notes=result.notes + notes,
        concerns=concerns,
    )
