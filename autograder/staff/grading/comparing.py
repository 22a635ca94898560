"""Replay the tests' calls on a submission, on the reference and on known mistakes, to explain its wrong answers.

Every limit here is a count, and what is kept for a batch depends only on its key. So the order of students makes no
difference.
"""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, combinations, islice, zip_longest

from autograder.display import show
from autograder.errors import GraderError, InputError
from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.mistakes import edited, read_mistakes
from autograder.trusted.feedback.diagnosis import fingerprint, is_distinctive, records_of
from autograder.trusted.results.evidence import (
    TEST_DIGITS,
    Contrast,
    Evidence,
    MatchedMistake,
    Record,
    TestKey,
)
from autograder.trusted.results.scripts import Script
from autograder.trusted.runner.locating import Run
from autograder.trusted.runner.plan import Selection

from .calls import Form, alone, answer_text, signatures
from .contrasts import Arguments, JudgedCall, confirmed
from .fingerprints import Fingerprints
from .follow_through import functions_of
from .matching import LEAST_CALLS, Answers, AskedCall, named, recurs, shared
from .materials import reference_files

MOST_EXERCISES = 3  # of one submission
MOST_SAMPLE_STEPS = 300  # of the calls that the tests make on the reference
MOST_OWN_STEPS = 120  # of the calls that the submission failed on
MOST_PAIRS = 2  # of known mistakes that are tried together
LONGEST_SCRIPT = 3000  # characters

Group = tuple[str, ...]  # the ids of the mistakes that are made in the reference


class Calls:
    """Some scripts, and each of their steps in one row. It is equal to another with the same scripts."""

    def __init__(self, scripts: Sequence[Script]) -> None:
        self.scripts = tuple(scripts)
        self._text = repr(scripts)
        self.steps = [alone(script, number) for script in scripts for number in range(len(script))]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Calls) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


@dataclass
class AnswerSheet:
    """How a submission answers the calls of one exercise: the samples first, and then those that it failed on."""

    samples: Calls
    failing: Calls
    questions: list[AskedCall]
    answers: Answers
    places: dict[TestKey, list[range]]  # for each failed case, the questions of each of its scripts


class Comparer:
    """One for a batch."""

    def __init__(self, week: Week, run: Run, fingerprints: Fingerprints) -> None:
        self._week = week
        self._run = run
        self._fingerprints = fingerprints
        self._mistakes = {mistake.id: mistake for mistake in read_mistakes(week)}
        self._reference = reference_files(week)
        self._samples: dict[str, Calls] = {}
        self._sampling = threading.Lock()
        self._known_answers = lru_cache(maxsize=1024)(self._answers_with)

    def explain(self, files: Mapping[str, bytes], evidence: Evidence) -> None:
        """Add the matched mistakes and the contrasts. The records must have their scripts."""
        by_exercise = {exercise: records_of(exercise, evidence.records) for exercise in self._week.exercises}
        chosen = [exercise for exercise, records in by_exercise.items() if _is_comparable(exercise, records)]
        for exercise in sorted(chosen, key=lambda each: -each.points)[:MOST_EXERCISES]:
            # As for follow-through credit, an earlier exercise's mistake is kept out of the matching.
            substitutions: frozenset[str] = frozenset()
            for earlier in self._week.foundations(exercise):
                if any(record.failure for record in by_exercise[earlier]):
                    substitutions |= set(functions_of(earlier))
            ask = partial(self._answers, files)
            with suppress(GraderError):  # the score stands without an explanation
                sheet = self._sheet(exercise, by_exercise[exercise], ask)
                evidence.contrasts += self._contrasts(exercise, sheet, ask)
                if substitutions:
                    sheet = self._sheet(
                        exercise, by_exercise[exercise], partial(ask, substitutions=substitutions)
                    )
                evidence.matched += self._matched(exercise, by_exercise[exercise], sheet)

    def _answers(
        self,
        files: Mapping[str, bytes],
        scripts: Sequence[Script],
        substitutions: frozenset[str] = frozenset(),
    ) -> Answers:
        answers = self._run(files, Selection(replay=tuple(scripts), substitutions=substitutions)).answers
        if len(answers) != len(scripts):
            raise GraderError("the run reached its end time")
        return [answer_text(answer) for script in answers for answer in script]

    def _answers_with(self, group: Group, calls: Calls) -> Answers:
        edits = [edit for name in group for edit in self._mistakes[name].edits]
        try:
            files = edited(self._reference, self._week.package, edits)
        except InputError:  # two mistakes change the same text
            return [None] * len(calls.steps)
        return self._answers(files, calls.scripts)

    def _samples_of(self, exercise: Exercise) -> Calls:
        with self._sampling:
            if exercise.id not in self._samples:
                selection = Selection(frozenset({exercise.id}), shrink=False, samples=True)
                records = self._run(self._reference, selection).records
                self._samples[exercise.id] = _some_of(records, MOST_SAMPLE_STEPS)
            return self._samples[exercise.id]

    def _sheet(
        self, exercise: Exercise, records: list[Record], ask: Callable[[Sequence[Script]], Answers]
    ) -> AnswerSheet:
        samples = self._samples_of(exercise)
        failing = _some_of(records, MOST_OWN_STEPS)
        expected = [*self._known_answers((), samples), *self._known_answers((), failing)]
        questions = [
            AskedCall(call[-1].name, repr(call), answer)
            for call, answer in zip([*samples.steps, *failing.steps], expected, strict=True)
        ]
        ranges = {}
        start = len(samples.steps)
        for script in failing.scripts:
            ranges[repr(script)] = range(start, start + len(script))
            start += len(script)
        places = {
            record.key: [ranges[text] for text in map(repr, record.scripts) if text in ranges]
            for record in records
        }
        return AnswerSheet(samples, failing, questions, ask([*samples.scripts, *failing.scripts]), places)

    def _matched(self, exercise: Exercise, records: list[Record], sheet: AnswerSheet) -> list[MatchedMistake]:
        questions = sheet.questions
        students = sheet.answers
        count = len(sheet.samples.steps)
        wrong = {
            question.call
            for question, answer in zip(questions, students, strict=True)
            if answer != question.expected
        }
        candidates = self._candidates(exercise, records) if len(wrong) >= LEAST_CALLS else []

        def on_samples(*group: str) -> Answers:
            return self._known_answers(group, sheet.samples)

        def on_all(*group: str) -> Answers:
            return [*on_samples(*group), *self._known_answers(group, sheet.failing)]

        def fits(*group: str) -> bool:
            # The samples are the same for the whole class, so they rule out most mistakes at no further cost.
            if not recurs(questions[:count], on_samples(*group), students[:count]):
                return False
            return recurs(questions, on_all(*group), students)

        fitting = [name for name in candidates if fits(name)]
        pairs = _pairs(questions[:count], {name: on_samples(name) for name in candidates}, students[:count])
        for pair in islice((pair for pair in pairs if not set(pair) <= set(fitting)), MOST_PAIRS):
            if fits(*pair):
                fitting += pair
        explained = named(questions, {name: shared(questions, on_all(name), students) for name in fitting})
        matched = []
        for name, numbers in sorted(explained.items()):
            tests = tuple(key for key, scripts in sheet.places.items() if scripts and numbers & {*scripts[0]})
            if tests:
                matched.append(MatchedMistake(exercise.id, name, tests, self._fingerprints.stamp(name)))
        return matched

    def _candidates(self, exercise: Exercise, records: list[Record]) -> list[str]:
        """The mistakes that fail no test which this code passes. None if the fingerprints leave no question."""
        failures = fingerprint(exercise, records, hidden=False) | fingerprint(exercise, records, hidden=True)
        mistakes = self._fingerprints.known(self._run, [exercise])
        known = {mistake.id: mistake.public | mistake.hidden for mistake in mistakes}
        if failures and failures in known.values():
            return []
        return sorted(name for name, theirs in known.items() if _tests_in(theirs) <= _tests_in(failures))

    def _contrasts(
        self, exercise: Exercise, sheet: AnswerSheet, ask: Callable[[Sequence[Script]], Answers]
    ) -> list[Contrast]:
        calls = [*sheet.samples.steps, *sheet.failing.steps]
        right = [
            answer == question.expected
            for question, answer in zip(sheet.questions, sheet.answers, strict=True)
        ]
        failing: dict[TestKey, Script] = {}
        for key, scripts in sheet.places.items():
            # A test stops at its failure, so that is the last wrong answer.
            if wrong := [number for script in scripts[:1] for number in script if not right[number]]:
                failing[key] = calls[wrong[-1]]
        if not failing:
            return []
        smallest = min(failing.values(), key=lambda call: len(repr(call)))
        form = Form(smallest, signatures(self._reference))
        first = form.arguments(smallest)
        if first is None:
            return []
        seen = []
        for call, question, is_right in zip(calls, sheet.questions, right, strict=True):
            arguments = form.arguments(call)
            if arguments is not None:
                seen.append(JudgedCall(arguments, is_right, _accepted(question.expected)))
        claim = confirmed(first, seen, form.defaults, partial(self._attempt, form, len(smallest), ask))
        if not claim:
            return []
        tests = tuple(key for key, call in failing.items() if form.arguments(call) is not None)
        value = show(claim.value) if claim.right_when in ("not-equal", "at-least") else ""
        argument = claim.argument.partition(".")[2]
        return [Contrast(exercise.id, smallest[-1].name, argument, claim.right_when, tests, value)]

    def _attempt(
        self, form: Form, steps: int, ask: Callable[[Sequence[Script]], Answers], varied: list[Arguments]
    ) -> list[JudgedCall]:
        """Make a call of this form with each set of arguments. Of its `steps`, the last one gives the answer."""
        scripts = [form.call(arguments) for arguments in varied]
        last = slice(steps - 1, None, steps)
        expected = self._known_answers((), Calls(scripts))[last]
        answers = ask(scripts)
        if None in answers[::steps]:  # the code was stopped, so its later answers prove nothing
            return [JudgedCall(arguments, False, None) for arguments in varied]
        return [
            JudgedCall(arguments, answer == right, _accepted(right))
            for arguments, answer, right in zip(varied, answers[last], expected, strict=True)
        ]


def _tests_in(failures: frozenset[str]) -> set[str]:
    return {failure[:TEST_DIGITS] for failure in failures}


def _is_comparable(exercise: Exercise, records: list[Record]) -> bool:
    """Code that loops, crashes or is not written would cost time and show nothing."""
    finishes = all(record.outcome in ("passed", "failed") or record.timed for record in records)
    return (
        finishes
        and any(record.scripts and record.weight for record in records)
        and is_distinctive(exercise, records)
    )


def _some_of(records: list[Record], most_steps: int) -> Calls:
    """The first script of each test that costs points, then the second of each, and so on."""
    rounds = zip_longest(*(record.scripts for record in records if record.weight))
    chosen: dict[str, Script] = {}
    for script in filter(None, chain.from_iterable(rounds)):
        text = repr(script)
        if text not in chosen and len(text) <= LONGEST_SCRIPT and len(script) <= most_steps:
            chosen[text] = script
            most_steps -= len(script)
    return Calls(list(chosen.values()))


def _pairs(
    questions: Sequence[AskedCall], answers: Mapping[str, Answers], students: Answers
) -> Iterator[Group]:
    """The pairs whose wrong answers all recur, except where both are wrong. Those that explain most come first."""
    wrong = {
        name: {number for number, question in enumerate(questions) if theirs[number] != question.expected}
        for name, theirs in answers.items()
    }
    same = {name: shared(questions, theirs, students) for name, theirs in answers.items()}
    missed = {name: {n for n in wrong[name] if theirs[n] != students[n]} for name, theirs in answers.items()}
    pairs = [
        (a, b)
        for a, b in combinations(answers, 2)
        if missed[a] <= wrong[b] and missed[b] <= wrong[a] and same[a] - wrong[b] and same[b] - wrong[a]
    ]
    yield from sorted(pairs, key=lambda pair: -len(same[pair[0]] | same[pair[1]]))


def _accepted(answer: str | None) -> str | None:
    return None if answer is None or answer.startswith("raises ") else answer
