"""Group an exercise's failed tests into findings: what is wrong, where it is, and what it cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from autograder.display import counted
from autograder.sandbox.protocol.problems import Kind
from autograder.trusted.course.models import Feedback
from autograder.trusted.results.evidence import (
    TEST_DIGITS,
    ConfirmedLine,
    Contrast,
    Evidence,
    Record,
    TestKey,
)
from autograder.trusted.results.result import ExerciseResult, Finding, Remark, TestResult

from .diagnosis import KnownMistake
from .wording import contrast_text, forgotten_return, function_text, line_text, topic_text, worded

MANY = 4  # failed test functions, from which on their rules are not reported one by one


class Lost(NamedTuple):
    """A failed test. `shown` holds only what the level of feedback allows."""

    record: Record
    shown: TestResult
    share: Fraction  # of the exercise, that it did not earn


class Confirmed(NamedTuple):
    """What further runs of the code showed about one exercise."""

    lines: list[ConfirmedLine]
    contrasts: list[Contrast]
    mistakes: dict[TestKey, KnownMistake]  # by the tests that they explain


def _is_public(tests: Iterable[TestKey]) -> bool:
    return not any(test.hidden for test in tests)


def confirmed_for(
    exercise: str, evidence: Evidence, known: Iterable[KnownMistake], level: Feedback
) -> Confirmed:
    """Only what the level of feedback allows. A contrast tells of an input, and a line or a mistake does not."""
    lines = [line for line in evidence.lines if line.exercise == exercise]
    contrasts = [contrast for contrast in evidence.contrasts if contrast.exercise == exercise]
    matches = [match for match in evidence.matched if match.exercise == exercise]
    if level != "full":
        contrasts = [contrast for contrast in contrasts if _is_public(contrast.tests)]
    if level == "score":
        lines = [replace(line, tests=tuple(test for test in line.tests if not test.hidden)) for line in lines]
        matches = [match for match in matches if _is_public(match.tests)]
    by_id = {mistake.id: mistake for mistake in known if mistake.exercise == exercise}
    mistakes: dict[TestKey, KnownMistake] = {}
    for match in reversed(matches):  # so that the first match of a test wins
        if match.id in by_id:
            mistakes |= dict.fromkeys(match.tests, by_id[match.id])
    return Confirmed(lines, contrasts, mistakes)


def most_fail(tests: list[TestResult], failed: list[TestResult], least: int = 1) -> bool:
    """Whether at least `least` test functions, and more than half of them all, give a wrong answer."""
    wrong = {test.key.function for test in failed if test.outcome == "failed"}
    return len(wrong) >= least and 2 * len(wrong) > len({test.key.function for test in tests})


def findings_of(
    exercise: ExerciseResult,
    lost: list[Lost],
    mistakes: list[tuple[KnownMistake, frozenset[str]]],
    confirmed: Confirmed,
    waits_on: list[str],
    *,
    checkpoints: bool,
) -> list[Finding]:
    """One for each named mistake or test with partial credit, and one for the rest. The costs add up to the loss.

    Failed checkpoints cost nothing, so they make a finding of their own only with `checkpoints`.
    """
    findings = []
    points_left = exercise.max_score - exercise.score
    share_left = sum((loss.share for loss in lost), Fraction(0))
    for mistake, group in _grouped(lost, mistakes, confirmed):
        if not checkpoints and not any(loss.record.weight for loss in group):
            continue
        share = sum(loss.share for loss in group)
        cost = round(points_left, 6) if share == share_left else round(points_left * share / share_left, 2)
        points_left -= cost
        share_left -= share
        findings.append(_finding(exercise, group, mistake, confirmed, cost, waits_on))
    return findings


def _grouped(
    lost: list[Lost], mistakes: list[tuple[KnownMistake, frozenset[str]]], confirmed: Confirmed
) -> list[tuple[KnownMistake | None, list[Lost]]]:
    """The failed tests of each finding, with the mistake that explains them."""
    groups: dict[KnownMistake | None, list[Lost]] = {}
    partial: dict[TestKey, list[Lost]] = {}
    for loss in lost:
        if loss.record.credit is not None:
            partial.setdefault(loss.record.key.function, []).append(loss)
            continue
        mistake = _explanation(loss.record, mistakes) or confirmed.mistakes.get(loss.record.key)
        groups.setdefault(mistake, []).append(loss)
    # Hidden properties have no fingerprint. They go with the unexplained failures, or else with the first mistake.
    if mistakes and all(loss.record.generated and loss.record.key.hidden for loss in groups.get(None, ())):
        groups.setdefault(mistakes[0][0], []).extend(groups.pop(None, ()))
    return [*groups.items(), *((None, group) for group in partial.values())]


def _explanation(record: Record, mistakes: list[tuple[KnownMistake, frozenset[str]]]) -> KnownMistake | None:
    """The mistake that gives the same wrong answer, or else one that fails the same test."""
    for mistake, failures in mistakes:
        if record.fingerprint in failures:
            return mistake
    test = record.fingerprint[:TEST_DIGITS]
    for mistake, failures in mistakes:
        if test and any(failure.startswith(test) for failure in failures):
            return mistake
    return None


def _example(lost: list[Lost], cured: tuple[TestKey, ...], *, is_one_fault: bool) -> Lost:
    """The smallest failure, and a public one if there is one."""
    lost = [loss for loss in lost if loss.shown.outcome != "unwritten"] or lost
    # Checkpoints are steps, so the first counts.
    if steps := [loss for loss in lost if not loss.shown.weight and loss.shown.message]:
        return steps[0]
    # The function is the one that raised, or else the one that gave the wrong answer, in most of these tests.
    places = Counter((loss.shown.file, loss.shown.function) for loss in lost if loss.shown.file)
    commonest = None if is_one_fault else max(places, key=places.__getitem__, default=None)

    def rank(loss: Lost) -> tuple[int, ...]:
        test = loss.shown
        failure = test.failure
        return (
            not test.message,
            test.hidden,
            loss.record.key not in cured,
            commonest is not None and (test.file, test.function) != commonest,
            failure is not None and failure.problem.kind == Kind.NO_ERROR,
            failure is not None and not failure.call,
            len(test.example),
        )

    return min(lost, key=rank)


def _confirmed_remarks(record: Record, contrasts: list[Contrast], line: ConfirmedLine | None) -> list[Remark]:
    """What further runs showed. `record` is the test that serves as the example."""
    remarks = []
    if contrasts:
        contrast = min(contrasts, key=lambda each: (record.key not in each.tests, not _is_public(each.tests)))
        remarks.append(Remark(text=contrast_text(contrast), hidden=not _is_public(contrast.tests)))
    if line and line.exact:
        remarks.append(Remark(text=line_text(line.file, line.line, line.function, len(line.tests))))
    elif line:
        remarks.append(Remark(text=function_text(line.file, line.function, len(line.tests))))
    return remarks


def _count_unexplained(tests: list[TestResult], example: TestResult, explained: Iterable[TestKey]) -> int:
    """How many other test functions may have failed for another reason than the example."""
    others = {test.key.function for test in tests if test.weight and test.cause != example.cause}
    return len(others - {key.function for key in explained})


def _finding(
    exercise: ExerciseResult,
    lost: list[Lost],
    mistake: KnownMistake | None,
    confirmed: Confirmed,
    cost: float,
    waits_on: list[str],
) -> Finding:
    keys = {loss.record.key for loss in lost if loss.shown.outcome != "unwritten"}
    lines = [line for line in confirmed.lines if keys.intersection(line.tests)]
    line = max(lines, key=lambda each: len(keys.intersection(each.tests)), default=None)
    cured = line.tests if line else ()
    record, example, _ = _example(lost, cured, is_one_fault=bool(mistake))
    index = next(index for index, test in enumerate(exercise.tests) if test is example)
    tests = [loss.shown for loss in lost if loss.record.key in keys or not keys]
    if mistake or most_fail(exercise.tests, tests, MANY):
        for test in tests:
            test.shown_by = index

    remarks = []
    cause = mistake.message if mistake else forgotten_return(example.failure)
    if cause:
        remarks.append(Remark(text=cause, hidden=example.hidden and not mistake))
    contrasts = [contrast for contrast in confirmed.contrasts if keys.intersection(contrast.tests)]
    remarks += _confirmed_remarks(record, contrasts, line)
    if keys and example.rule and not mistake:
        others = _count_unexplained(tests, example, (record.key, *cured))
        if others and not cause:
            remarks.append(
                Remark(text=f"{counted(others, 'other test')} failed too, perhaps for another reason.")
            )
        if waits_on:
            remarks.append(Remark(text=f"The cause may be in {' or '.join(waits_on)}, so fix that first."))

    place = line or example
    finding = Finding(
        message="",
        topic=cause or topic_text(example),
        remarks=remarks,
        exercise=exercise.id,
        cost=cost,
        file=place.file,
        function=place.function or None,
        line=place.line,
        exact=line is not None and line.exact,
        mistake=mistake.id if mistake else None,
        test=index,
    )
    return worded(finding, example)
