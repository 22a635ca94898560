"""Prove an exercise of students' examples: the model set earns all, and copying or many tries earn little."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from autograder.staff.grading.calls import alone
from autograder.staff.grading.examples import Judge
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.feedback.reviews import review_lines
from autograder.trusted.intake.examples import LONGEST, Slip, WrittenExample, read_examples, script_of
from autograder.trusted.intake.target import Target
from autograder.trusted.results.evidence import Place
from autograder.trusted.results.scripts import Script
from autograder.trusted.runner.examples import each_answer
from autograder.trusted.runner.locating import Run
from autograder.trusted.runner.plan import Selection

COPIED_SHARE = 0.25
TRIES = 2  # examples for each mistake


def _calls_in(text: str, package: str, allowed: tuple[str, ...]) -> Iterator[Script]:
    """The calls with plain arguments that stand anywhere in a text."""
    names = "|".join(re.escape(name.partition(".")[0]) for name in allowed)
    for start in re.finditer(rf"\b(?:{names})[(.]", text):
        rest = text[start.start() : start.start() + LONGEST]
        for end in re.finditer(r"\)", rest):
            with suppress(SyntaxError, Slip), warnings.catch_warnings(action="ignore"):
                yield script_of(ast.parse(rest[: end.end()], mode="eval").body, package, allowed)


def _copied(week: Week, exercise: Exercise, run: Run) -> list[WrittenExample]:
    """Every call of the public example tests, the handout and the stub, with the reference's answer."""
    subject, reference, stub = week.subject_of(exercise), reference_files(week), Target.of(week).stub
    records = run(reference, Selection(frozenset({subject.id}), hidden=False, samples=True)).records
    made = [script for record in records if not record.generated for script in record.scripts]
    scripts = [alone(script, number) for script in made for number in range(len(script))]
    handout = [path.read_bytes() for path in week.public.glob("README.md")]
    for data in (*handout, *stub.values()):
        scripts += _calls_in(data.decode(errors="replace"), week.package, subject.definitions)
    calls = [
        WrittenExample(Place("", 0), script) for script in {repr(each): each for each in scripts}.values()
    ]
    return [
        replace(call, value=answer.value, error=answer.error)
        for call, answer in zip(calls, each_answer(run, reference, calls), strict=True)
        if answer.known and not answer.is_object
    ]


def examples_problems(week: Week, exercise: Exercise, run: Run) -> list[str]:
    judge, name, problems = Judge(week, exercise), exercise.definitions[0], []
    if not solutions_in(week, "variants"):
        problems.append(
            f"{exercise.id} needs a variant, to tell the handout's rules from the reference's habits"
        )
    if exercise.most_examples > (most := TRIES * len(judge.mistakes)):
        problems.append(
            f"{exercise.id} counts {exercise.most_examples} examples, so many tries could beat a few good ones: "
            f"set `most_examples` to at most {most}, or choose more mistakes"
        )
    target = Target.of(week)
    if others := [other.name for other in target.other_weeks if name in other.names]:
        problems.append(
            f"{others[0]} has a {name} too, and its file could be taken for this week's: rename one"
        )
    if read_examples(week, exercise, target.stub):
        problems.append(f"the stub's {name} holds examples: put the model set between the solution markers")
    if not (model := read_examples(week, exercise, reference_files(week))):
        return [
            *problems,
            f"the reference has no function {name} with a model set of examples for {exercise.id}",
        ]
    review = judge.review(run, model)
    if review.missed or any(each.verdict != "valid" for each in review.examples):
        lines = "".join(f"\n    {line}" for line in review_lines(review))
        problems.append(
            f"the model examples of {exercise.id} must all be valid, and catch every mistake:{lines}"
        )
    caught = sorted({name for names in judge.caught_by(run, _copied(week, exercise, run)) for name in names})
    if len(caught) >= COPIED_SHARE * len(judge.mistakes):
        problems.append(
            f"examples that are copied from the public tests, the handout or the stub catch {', '.join(caught)}. "
            f"That must stay under {COPIED_SHARE:.0%} of {exercise.id}, so choose other mistakes"
        )
    return problems
