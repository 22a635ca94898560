"""Group an exercise's failed tests into findings: what is wrong, where it is, and what it cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from autograder.display import counted
from autograder.sandbox.protocol.problems import Kind
from autograder.trusted.course.models import Feedback
from autograder.trusted.results.evidence import ConfirmedLine, Contrast, Evidence, Record, TestKey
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
    lines = [each for each in evidence.lines if each.exercise == exercise]
    contrasts = [each for each in evidence.contrasts if each.exercise == exercise]
    matched = [each for each in evidence.matched if each.exercise == exercise]
    if level != "full":
        contrasts = [each for each in contrasts if _is_public(each.tests)]
    if level == "score":
        lines = [replace(each, tests=tuple(test for test in each.tests if not test.hidden)) for each in lines]
        matched = [each for each in matched if _is_public(each.tests)]
    by_id = {each.id: each for each in known if each.exercise == exercise}
    mistakes = {test: by_id[each.id] for each in reversed(matched) if each.id in by_id for test in each.tests}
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
    groups: dict[KnownMistake | None, list[Lost]] = {}
    partial: dict[TestKey, list[Lost]] = {}
    for each in lost:
        if each.record.credit is not None:
            partial.setdefault(each.record.key.function, []).append(each)
            continue
        mistake = _explanation(each.record, mistakes) or confirmed.mistakes.get(each.record.key)
        groups.setdefault(mistake, []).append(each)
    # Hidden properties have no fingerprint. They go with the unexplained failures, or else with the first mistake.
    if mistakes and all(each.record.generated and each.record.key.hidden for each in groups.get(None, ())):
        groups.setdefault(mistakes[0][0], []).extend(groups.pop(None, ()))
    shown = [
        (mistake, own)
        for mistake, own in (*groups.items(), *((None, own) for own in partial.values()))
        if checkpoints or any(each.record.weight for each in own)
    ]
    findings, left, whole = (
        [],
        exercise.max_score - exercise.score,
        sum((each.share for each in lost), Fraction(0)),
    )
    for mistake, own in shown:
        share = sum(each.share for each in own)
        cost = round(left, 6) if share == whole else round(left * share / whole, 2)
        left, whole = left - cost, whole - share
        findings.append(_finding(exercise, own, mistake, confirmed, cost, [] if mistake else waits_on))
    return findings


def _explanation(record: Record, mistakes: list[tuple[KnownMistake, frozenset[str]]]) -> KnownMistake | None:
    """The mistake that gives the same wrong answer, or else one that fails the same test."""
    same = (mistake for mistake, prints in mistakes if record.fingerprint in prints)
    test = record.fingerprint[:4]
    alike = (
        mistake for mistake, prints in mistakes if test and any(each.startswith(test) for each in prints)
    )
    return next(same, None) or next(alike, None)


def _example(lost: list[Lost], cured: tuple[TestKey, ...], *, is_one_fault: bool) -> Lost:
    """The smallest failure, and a public one if there is one."""
    lost = [each for each in lost if each.shown.outcome != "unwritten"] or lost
    # Checkpoints are steps, so the first counts.
    if steps := [each for each in lost if not each.shown.weight and each.shown.message]:
        return steps[0]
    # The function is the one that raised, or else the one that gave the wrong answer, in most of these tests.
    places = Counter((each.shown.file, each.shown.function) for each in lost if each.shown.file)
    usual = None if is_one_fault else max(places, key=places.__getitem__, default=None)

    def rank(each: Lost) -> tuple[int, ...]:
        test, failure = each.shown, each.shown.failure
        return (
            not test.message,
            test.hidden,
            each.record.key not in cured,
            usual is not None and (test.file, test.function) != usual,
            failure is not None and failure.problem.kind == Kind.NO_ERROR,
            failure is not None and not failure.call,
            len(test.example),
        )

    return min(lost, key=rank)


def _finding(
    exercise: ExerciseResult,
    lost: list[Lost],
    mistake: KnownMistake | None,
    confirmed: Confirmed,
    cost: float,
    waits_on: list[str],
) -> Finding:
    keys = {each.record.key for each in lost if each.shown.outcome != "unwritten"}
    lines = [each for each in confirmed.lines if keys.intersection(each.tests)]
    line = max(lines, key=lambda each: len(keys.intersection(each.tests)), default=None)
    record, example, _ = _example(lost, line.tests if line else (), is_one_fault=bool(mistake))
    index = next(index for index, test in enumerate(exercise.tests) if test is example)
    tests = [each.shown for each in lost if each.record.key in keys or not keys]
    for test in tests if mistake or most_fail(exercise.tests, tests, MANY) else ():
        test.shown_by = index

    remarks = []
    if cause := mistake.message if mistake else forgotten_return(example.failure):
        remarks.append(Remark(text=cause, hidden=example.hidden and not mistake))
    contrasts = [each for each in confirmed.contrasts if keys.intersection(each.tests)]
    if contrasts:
        contrast = min(contrasts, key=lambda each: (record.key not in each.tests, not _is_public(each.tests)))
        remarks.append(Remark(text=contrast_text(contrast), hidden=not _is_public(contrast.tests)))
    if line and line.exact:
        remarks.append(Remark(text=line_text(line.file, line.line, line.function, len(line.tests))))
    elif line:
        remarks.append(Remark(text=function_text(line.file, line.function, len(line.tests))))
    if keys and example.rule and not mistake:
        explained = {record.key.function, *(test.function for test in (line.tests if line else ()))}
        others = {
            test.key.function for test in tests if test.weight and test.cause != example.cause
        } - explained
        if others and not cause:
            text = f"{counted(len(others), 'other test')} failed too, perhaps for another reason."
            remarks.append(Remark(text=text))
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
