"""Decide which known mistakes some code has, from the answers that each gives to the same calls."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from autograder.trusted.feedback.diagnosis import KnownMistake
from autograder.trusted.results.evidence import MatchedMistake

LEAST_CALLS = 10  # different calls; one small example fits too many mistakes
Answers = Sequence[str | None]  # one for each question, or None where it is not known


class AskedCall(NamedTuple):
    """A call that a test made."""

    function: str
    call: str  # equal for equal calls
    expected: str | None  # the reference's answer


def recurs(questions: Sequence[AskedCall], theirs: Answers, students: Answers) -> bool:
    """Whether the code gives every wrong answer that the mistake gives."""
    return all(
        answer == students_answer
        for question, answer, students_answer in zip(questions, theirs, students, strict=True)
        if question.expected is not None and answer != question.expected
    )


def shared(questions: Sequence[AskedCall], theirs: Answers, students: Answers) -> set[int]:
    """The questions to which both give the same wrong answer.

    An answer that the code also gives wrongly where the mistake does not proves nothing. Code that always gives an
    empty list would else have every mistake that sometimes does.
    """
    wrong = [
        number
        for number, question in enumerate(questions)
        if question.expected is not None and students[number] not in (None, question.expected)
    ]
    common = {
        (questions[number].function, students[number])
        for number in wrong
        if students[number] != theirs[number]
    }
    return {number for number in wrong if (questions[number].function, students[number]) not in common}


def named(questions: Sequence[AskedCall], fitting: Mapping[str, set[int]]) -> dict[str, set[int]]:
    """Of the mistakes that recur, those with enough calls that no other explains, unless it explains just the same."""
    widest = {
        name: numbers
        for name, numbers in fitting.items()
        if not any(numbers < other for other in fitting.values())
    }
    mistakes = {}
    for name, numbers in widest.items():
        alone = numbers.difference(*(other for other in widest.values() if other != numbers))
        if len({questions[number].call for number in alone}) >= LEAST_CALLS:
            mistakes[name] = numbers
    return mistakes


def undisputed(matched: Collection[MatchedMistake], known: Collection[KnownMistake]) -> list[MatchedMistake]:
    """Without those that explain the same tests as one with another hint. Hints may change after the run."""
    hints = {mistake.id: mistake.message for mistake in known}
    return [
        match
        for match in matched
        if len({hints.get(other.id) for other in matched if other.tests == match.tests}) == 1
    ]
