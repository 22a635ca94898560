"""Turn test records into points, and into as much feedback as the course allows."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction

from autograder.sandbox.protocol.problems import Kind
from autograder.trusted.course import Exercise, Week
from autograder.trusted.results.evidence import Evidence, Failure, Place, Record
from autograder.trusted.results.result import ExerciseResult, Finding, Result, TestResult

from .diagnosis import KnownMistake, diagnose, records_of
from .examples import example_text
from .findings import Lost, confirmed_for, findings_of, most_fail
from .groups import is_unwritten
from .levels import at_level
from .points import earned, part_of, points, shares
from .reviews import review_lines
from .wording import failure_text, forgotten_return, note_text


def score(
    week: Week,
    evidence: Evidence,
    known: Collection[KnownMistake] = (),
    not_run: Mapping[str, float] | None = None,
) -> Result:
    """The points and the feedback, with nothing about the student.

    `not_run` is for `check`. It gives the weight of each exercise's hidden tests, whose share of the points is then in
    neither the score nor the maximum.
    """
    exercises = []
    findings: list[Finding] = []
    is_check = not_run is not None
    for exercise in week.exercises:
        records = records_of(exercise, evidence.records)
        if exercise.bonus and all(map(_is_absent, records)):
            records = [replace(record, outcome="unwritten") for record in records]
        unseen = not_run.get(exercise.id, 0) if not_run else 0
        parts = shares(records, unseen)
        result = _exercise_result(week, exercise, evidence, records, unseen)
        lost = [
            Lost(record, test, part * (1 - earned(record)))
            for record, test, part in zip(records, result.tests, parts, strict=True)
            if record.failure
        ]
        waits_on = []
        # `check` and timed tests cannot prove that an earlier mistake is the cause, so they say that it may be.
        if is_check or all(loss.record.timed for loss in lost):
            failed = {finding.exercise for finding in findings}
            waits_on = [earlier.id for earlier in week.foundations(exercise) if earlier.id in failed]
        mistakes = diagnose(week, exercise, known, evidence.records)
        confirmed = confirmed_for(exercise.id, evidence, known, week.feedback)
        new_findings = findings_of(result, lost, mistakes, confirmed, waits_on, checkpoints=is_check)
        result.diagnosis = " ".join(finding.topic for finding in new_findings if finding.mistake) or None
        _credit(findings, exercise, records, parts)
        exercises.append(result)
        if not (exercise.bonus and is_unwritten(result)):
            findings += new_findings
    return Result(
        assignment=week.name,
        title=week.title,
        student="",
        status="graded",
        score=round(sum(each.score for each in exercises), 6),
        max_score=round(sum(each.max_score for each in exercises if not each.bonus), 6),
        notes=list(map(note_text, evidence.notes)),
        note_data=evidence.notes,
        exercises=exercises,
        findings=sorted(findings, key=lambda finding: -finding.cost),
        feedback=week.feedback,
    )


def _exercise_result(
    week: Week, exercise: Exercise, evidence: Evidence, records: list[Record], unseen: float
) -> ExerciseResult:
    """`unseen` is the weight of the exercise's tests that were not run."""
    tests = at_level([_test_result(week, exercise, record) for record in records], week.feedback)
    result = ExerciseResult(
        id=exercise.id,
        title=exercise.title,
        score=points(exercise.points, records, unseen),
        max_score=part_of(exercise.points, shares(records, unseen)) if unseen else exercise.points,
        bonus=exercise.bonus,
        hint=_first_hint(exercise, tests, records),
        tests=tests,
    )
    for review in evidence.reviews:
        if review.exercise == exercise.id and week.feedback == "full":
            result.review = review_lines(review)
    return result


def _first_hint(exercise: Exercise, tests: list[TestResult], records: list[Record]) -> str | None:
    """The first hint is about how to begin. It does not help with one broken rule, a crash or a missing return."""
    wrong = []
    for test, record in zip(tests, records, strict=True):
        if (
            test.message
            and record.credit is None
            and not record.raised
            and not forgotten_return(record.failure)
        ):
            wrong.append(test)
    return exercise.hints[0] if exercise.hints and most_fail(tests, wrong) else None


def _credit(
    findings: list[Finding], exercise: Exercise, records: list[Record], parts: list[Fraction]
) -> None:
    """Note the exercise's follow-through credit on the earlier finding that it is for."""
    substituted: set[str] = set()
    forgiven = []
    for record, part in zip(records, parts, strict=True):
        if record.substituted and not record.failure:
            substituted.update(record.substituted)
            forgiven.append(part)
    if causes := [finding for finding in findings if finding.exercise in substituted]:
        costliest = max(causes, key=lambda finding: finding.cost)
        costliest.forgiven[exercise.id] = part_of(exercise.points, forgiven)


def _names(exercise: Exercise) -> set[str]:
    return {name.rpartition(".")[2] for name in exercise.functions or (exercise.id,)}


def _place(failure: Failure, of_exercise: set[str], of_others: set[str]) -> Place | None:
    """If no call is known to be wrong, the exercise's own function is named, and never another exercise's."""
    if not failure.called:
        return failure.place
    places = [place for place in reversed(failure.called) if place.function not in of_others]
    return min(places, key=lambda place: place.function not in of_exercise, default=None)


def _is_absent(record: Record) -> bool:
    """Whether the test needs a name of which the work has no trace, as when the stub is older than the exercise.

    If the name is misspelled or in another module, the message goes on with advice, which the student should see.
    """
    if not record.failure or record.failure.problem.kind != Kind.MISSING_NAME:
        return False
    return re.fullmatch(r"\S+ has no \w+\.", str(record.failure.problem.details["text"])) is not None


def _test_result(week: Week, exercise: Exercise, record: Record) -> TestResult:
    result = TestResult(
        id=record.key.id,
        hidden=record.key.hidden,
        outcome=record.outcome,
        free=record.free,
        weight=record.weight,
        substituted=record.substituted,
        figures=record.figures,
        credit=record.credit,
    )
    if failure := record.failure:
        result.rule = record.rule
        result.detail = failure_text(failure)
        result.message = f"{result.rule}\n{result.detail}"
        result.failure = failure
        result.cause = failure.cause
        of_exercise = _names(exercise)
        of_others = {name for other in week.exercises for name in _names(other)} - of_exercise
        if place := _place(failure, of_exercise, of_others):
            result.file = place.file
            result.line = place.line
            result.function = place.function or None
        if record.outcome != "unwritten":
            # Calls that all belong to other exercises would point away from the fault.
            result.example = example_text(
                failure if place or not failure.called else replace(failure, calls=())
            )
        elif place and place.function not in of_exercise:
            is_needed = exercise.examples_of or place.function in of_others or len(failure.stack) > 1
            result.needs = place.function if is_needed else ""
    return result
