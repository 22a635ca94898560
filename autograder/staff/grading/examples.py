"""Judge a student's examples: which are valid, and which of the chosen mistakes they catch.

The student chooses the inputs, so the reference, the variants and the mistakes run as a submission does, confined.
"""

import math
from collections.abc import Mapping, Sequence

from autograder.display import show
from autograder.errors import InputError
from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.mistakes import mistakes_to_catch, with_mistake
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.intake.examples import WrittenExample, read_examples
from autograder.trusted.results.evidence import (
    Evidence,
    Failure,
    JudgedExample,
    Record,
    Review,
    TestKey,
    share_problem,
)
from autograder.trusted.results.scripts import Answer
from autograder.trusted.runner.examples import agrees, each_answer, unwritten
from autograder.trusted.runner.locating import Run

from .materials import reference_files

_RULE = "Your valid examples catch each of the mistakes that the course has chosen."


class Judge:
    """For one exercise in which students write examples."""

    def __init__(self, week: Week, exercise: Exercise) -> None:
        self._week = week
        self._exercise = exercise
        self._reference = reference_files(week)
        self._variants = solutions_in(week, "variants")
        chosen = mistakes_to_catch(week, exercise)
        self.mistakes = {mistake.id: with_mistake(week, self._reference, mistake) for mistake in chosen}
        if not self.mistakes:
            raise InputError(
                f"{week.name}: {exercise.id} has no mistake to catch. In mistakes.yaml, give some mistakes of "
                f"{exercise.examples_of} the key `to_catch: true`."
            )

    def add_to(self, evidence: Evidence, run: Run, files: Mapping[str, bytes]) -> None:
        """One hidden record holds the share, so that its outcome says nothing about any one example."""
        key = TestKey(True, f"{self._exercise.id}::catch_the_mistakes")
        examples = read_examples(self._week, self._exercise, files)
        if not examples:
            evidence.records.append(unwritten(key, _RULE, self._exercise, weight=1))
            return
        review = self.review(run, examples)
        evidence.reviews.append(review)
        if not review.missed:
            evidence.records.append(Record(key, "passed", _RULE))
            return
        # Points are rounded down, and a third of 6 must still be 2.
        share = math.ceil(10**9 * len(review.caught) / len(self.mistakes)) / 10**9
        evidence.records.append(Record(key, "failed", _RULE, Failure(share_problem(share)), credit=share))

    def review(self, run: Run, examples: Sequence[WrittenExample]) -> Review:
        judged = {}
        valid = {}
        for number, example in enumerate(examples):
            if example.slip:
                judged[number] = JudgedExample(example.place, "slip", example.slip)
            else:
                valid[number] = example
        for files in (self._reference, *self._variants.values()):
            for number, answer in zip(list(valid), each_answer(run, files, [*valid.values()]), strict=True):
                if fault := self._fault(valid[number], answer, is_reference=files is self._reference):
                    judged[number] = fault
                    del valid[number]
        caught = self.caught_by(run, list(valid.values()))
        for (number, example), mistakes in zip(valid.items(), caught, strict=True):
            judged[number] = JudgedExample(example.place, "valid", catches=mistakes)
        names = {name for mistakes in caught for name in mistakes}
        return Review(
            self._exercise.id,
            tuple(judged[number] for number in sorted(judged)),
            caught=tuple(name for name in self.mistakes if name in names),
            missed=tuple(name for name in self.mistakes if name not in names),
        )

    def caught_by(self, run: Run, valid: Sequence[WrittenExample]) -> list[tuple[str, ...]]:
        """The mistakes that each example catches. A time-out catches none, or a slow input could win by chance."""
        answers = {name: each_answer(run, files, valid) for name, files in self.mistakes.items()}

        def catches(example: WrittenExample, answer: Answer) -> bool:
            return answer.known and not agrees(self._exercise, example, answer)

        return [
            tuple(name for name, of_mistake in answers.items() if catches(example, of_mistake[number]))
            for number, example in enumerate(valid)
        ]

    def _fault(self, example: WrittenExample, answer: Answer, *, is_reference: bool) -> JudgedExample | None:
        """Why this answer of a right solution makes the example invalid."""
        place = example.place
        if not answer.known:
            return JudgedExample(place, "no-answer")
        if answer.error and not self._is_promised(answer):
            return JudgedExample(place, "unspecified")
        if agrees(self._exercise, example, answer):
            return None
        if not is_reference:
            return JudgedExample(place, "unspecified")
        if answer.error:
            return JudgedExample(place, "raises", answer.error)
        if answer.is_object:
            return JudgedExample(place, "object")
        return JudgedExample(place, "differs", show(answer.value))

    def _is_promised(self, answer: Answer) -> bool:
        """An exception that the reference never raises itself comes from an input that the rules do not cover."""
        code = b"\n".join(self._reference.values())
        return any(f"raise {name}".encode() in code for name in answer.error_classes)
