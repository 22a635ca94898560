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
    exercises, findings = [], list[Finding]()
    for exercise in week.exercises:
        own, unseen = records_of(exercise, evidence.records), (not_run or {}).get(exercise.id, 0)
        if exercise.bonus and all(map(_is_absent, own)):
            own = [replace(record, outcome="unwritten") for record in own]
        tests = at_level([_test_result(week, exercise, record) for record in own], week.feedback)
        parts = shares(own, unseen)
        # The first hint is about how to begin. It does not help with one broken rule, a crash or a missing return.
        wrong = [
            test
            for test, record in zip(tests, own, strict=True)
            if test.message
            and record.credit is None
            and not record.raised
            and not forgotten_return(record.failure)
        ]
        result = ExerciseResult(
            id=exercise.id,
            title=exercise.title,
            score=points(exercise.points, own, unseen),
            max_score=part_of(exercise.points, parts) if unseen else exercise.points,
            bonus=exercise.bonus,
            hint=exercise.hints[0] if exercise.hints and most_fail(tests, wrong) else None,
            tests=tests,
        )
        for review in evidence.reviews:
            if review.exercise == exercise.id and week.feedback == "full":
                result.review = review_lines(review)
        lost = [
            Lost(record, test, part * (1 - earned(record)))
            for record, test, part in zip(own, tests, parts, strict=True)
            if record.failure
        ]
        # `check` and timed tests cannot prove that an earlier mistake is the cause, so they say that it may be.
        unproved = not_run is not None or all(each.record.timed for each in lost)
        failed = {finding.exercise for finding in findings}
        waits_on = [each.id for each in week.foundations(exercise) if each.id in failed and unproved]
        mistakes = diagnose(week, exercise, known, evidence.records)
        confirmed = confirmed_for(exercise.id, evidence, known, week.feedback)
        found = findings_of(result, lost, mistakes, confirmed, waits_on, checkpoints=not_run is not None)
        result.diagnosis = " ".join(each.topic for each in found if each.mistake) or None
        _credit(findings, exercise, [(r, part) for r, part in zip(own, parts, strict=True) if not r.failure])
        exercises.append(result)
        findings += [] if exercise.bonus and is_unwritten(result) else found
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


def _credit(findings: list[Finding], exercise: Exercise, passed: list[tuple[Record, Fraction]]) -> None:
    """Note the exercise's follow-through credit on the earlier finding that it is for."""
    causes = {name for record, _ in passed for name in record.substituted}
    if cause := max(
        (each for each in findings if each.exercise in causes), key=lambda each: each.cost, default=None
    ):
        cause.forgiven[exercise.id] = part_of(
            exercise.points, (part for record, part in passed if record.substituted)
        )


def _names(exercise: Exercise) -> set[str]:
    return {name.rpartition(".")[2] for name in exercise.functions or (exercise.id,)}


def _place(failure: Failure, own: set[str], of_others: set[str]) -> Place | None:
    """If no call is known to be wrong, the exercise's own function is named, and never another exercise's."""
    if not failure.called:
        return failure.place
    places = [place for place in reversed(failure.called) if place.function not in of_others]
    return min(places, key=lambda place: place.function not in own, default=None)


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
        result.rule, result.detail, result.failure = record.rule, failure_text(failure), failure
        result.message, result.cause = f"{result.rule}\n{result.detail}", failure.cause
        own = _names(exercise)
        of_others = {name for each in week.exercises for name in _names(each)} - own
        if place := _place(failure, own, of_others):
            result.file, result.line, result.function = place.file, place.line, place.function or None
        if record.outcome != "unwritten":
            # Calls that all belong to other exercises would point away from the fault.
            result.example = example_text(
                failure if place or not failure.called else replace(failure, calls=())
            )
        elif place and place.function not in own:
            is_needed = exercise.examples_of or place.function in of_others or len(failure.stack) > 1
            result.needs = place.function if is_needed else ""
    return result
