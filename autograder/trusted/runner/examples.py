"""Try a student's examples on some code."""

from collections.abc import Iterator, Mapping, Sequence

from autograder.display import Values, compared
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.testing.compare import expect, expect_counts
from autograder.testing.mismatch import Mismatch
from autograder.trusted.course import Exercise, Week
from autograder.trusted.intake.examples import WrittenExample, read_examples
from autograder.trusted.results.evidence import Failure, Place, Record, TestKey
from autograder.trusted.results.scripts import Answer

from .locating import Run
from .plan import Selection

_RULE = "Each example is a call with its answer, and your own code agrees with it."
_UNKNOWN = Answer(known=False)


def _answers_to(
    run: Run, files: Mapping[str, bytes], examples: Sequence[WrittenExample], seconds: float | None
) -> list[Answer]:
    """What each call gave. After a call that has passed a limit, no further answer is known."""
    scripts = tuple(example.script for example in examples)
    answers = run(files, Selection(replay=scripts, seconds=seconds)).answers
    if not answers:  # the run has reached its end time
        return [_UNKNOWN] * len(examples)
    return [next((step for step in steps if step.error), steps[-1]) for steps in answers]


def each_answer(
    run: Run, files: Mapping[str, bytes], examples: Sequence[WrittenExample], seconds: float | None = None
) -> list[Answer]:
    """After a call that has passed a limit, the others are made in a new worker."""
    answers: list[Answer] = []
    while len(answers) < len(examples):
        for answer in _answers_to(run, files, examples[len(answers) :], seconds):
            answers.append(answer)
            if not answer.known:
                break
    return answers


def agrees(exercise: Exercise, example: WrittenExample, answer: Answer) -> bool:
    """Values are compared as in the tests, so a list is as good as a tuple."""
    if example.error:
        return example.error in answer.error_classes
    if not answer.known or answer.error or answer.is_object:
        return False
    are_counts = exercise.counts and isinstance(answer.value, dict) and isinstance(example.value, dict)
    compare = expect_counts if are_counts else expect
    try:
        compare(answer.value, example.value)
    except Mismatch:
        return False
    return True


def unwritten(key: TestKey, rule: str, exercise: Exercise, weight: float) -> Record:
    failure = Failure(problem(Kind.UNWRITTEN, function=exercise.definitions[0]))
    return Record(key, "unwritten", rule, failure, weight=weight)


def _disagreement(example: WrittenExample, answer: Answer) -> tuple[str, Values]:
    advice = "Use the handout's rules to decide whether the example or your code is wrong."
    if not answer.known:
        return "Your code gave no answer. It passed a limit of time or memory.", Values()
    if answer.error:
        return f"Your code raised {answer.error}, which the example does not expect. {advice}", Values()
    if answer.is_object:
        return (
            "The call gives an object. Call one of its methods, so that the answer is plain data.",
            Values(),
        )
    if example.error:
        return f"The example expects {example.error}, but your code raised nothing. {advice}", Values()
    return f"Your code gives another answer. {advice}", compared(answer.value, example.value)


def _record(exercise: Exercise, key: TestKey, example: WrittenExample, answer: Answer) -> Record:
    place = example.place
    if not example.slip and agrees(exercise, example, answer):
        return Record(key, "passed", _RULE, weight=0)
    if answer.error == "NotImplementedError":
        name = example.script[0].name
        failure = Failure(problem(Kind.UNWRITTEN, function=name), place=Place("", 0, name))
        return Record(key, "unwritten", _RULE, failure, weight=0)
    text, values = (example.slip, Values()) if example.slip else _disagreement(example, answer)
    message = problem(Kind.MESSAGE, text=f"{place.file}, line {place.line}: {text}")
    return Record(key, "failed", _RULE, Failure(message, (place.source,), values, place=place), weight=0)


def _records_of_examples(
    week: Week, exercise: Exercise, run: Run, files: Mapping[str, bytes]
) -> Iterator[Record]:
    name = f"{exercise.id}::agree_with_your_code"
    examples = read_examples(week, exercise, files)
    if not examples:
        yield unwritten(TestKey(False, name), _RULE, exercise, weight=0)
    answers = iter(each_answer(run, files, [each for each in examples if not each.slip], week.time_limit))
    for number, example in enumerate(examples, 1):
        answer = _UNKNOWN if example.slip else next(answers)
        yield _record(exercise, TestKey(False, f"{name}[{number}]"), example, answer)


def on_own_code(week: Week, run: Run, files: Mapping[str, bytes]) -> list[Record]:
    """A public record for each example. They carry no points, and need nothing that a student may not have."""
    records: list[Record] = []
    for exercise in week.exercises:
        if exercise.examples_of:
            records += _records_of_examples(week, exercise, run, files)
    return records
