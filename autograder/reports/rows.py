"""A class at a glance: one small row for each student, so that thousands fit in memory."""

from collections import Counter
from dataclasses import dataclass, field

from ..grading.result import Result


@dataclass
class Row:
    student: str
    status: str
    score: float | None
    max_score: float
    exercises: dict[str, float] = field(default_factory=dict)
    diagnoses: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)  # why a person should look


def row_of(result: Result) -> Row:
    outcomes = Counter(test.outcome for exercise in result.exercises for test in exercise.tests)
    concerns = list(result.notes[-1:]) if result.score is None else []
    concerns += [note for note in result.notes if "which differs" in note or "not an allowed import" in note]
    for outcome, words in (("timeout", "ran out of time"), ("crashed", "crashed")):
        if count := outcomes[outcome]:  # type: ignore[index]
            concerns.append(f"{count} test{'s' * (count > 1)} {words}.")
    if result.score == 0:
        concerns.append("The stubs are untouched." if set(outcomes) == {"unwritten"} else "No test passed.")
    return Row(
        student=result.student,
        status=result.status,
        score=result.score,
        max_score=result.max_score,
        exercises={exercise.id: exercise.score for exercise in result.exercises},
        diagnoses={exercise.id: exercise.diagnosis for exercise in result.exercises if exercise.diagnosis},
        notes=result.notes,
        concerns=concerns,
    )
