"""Decide which known mistakes some code has, from the answers that each gives to the same calls."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from autograder.trusted.feedback.diagnosis import KnownMistake
from autograder.trusted.results.evidence import MatchedMistake

LEAST_CALLS = 10  # different calls; one small example fits too many mistakes
Answers = Sequence[str | None]  # one for each question, or None where it is not known


class Question(NamedTuple):
    """A call that a test made."""

    function: str
    call: str  # equal for equal calls
    expected: str | None  # the reference's answer


def recurs(questions: Sequence[Question], theirs: Answers, own: Answers) -> bool:
    """Whether the code gives every wrong answer that the mistake gives."""
    return all(
        answer == given
        for question, answer, given in zip(questions, theirs, own, strict=True)
        if question.expected is not None and answer != question.expected
    )


def shared(questions: Sequence[Question], theirs: Answers, own: Answers) -> set[int]:
    """The questions to which both give the same wrong answer.

    An answer that the code also gives wrongly where the mistake does not proves nothing. Code that always gives an
    empty list would else have every mistake that sometimes does.
    """
    wrong = [
        number
        for number, question in enumerate(questions)
        if question.expected is not None and own[number] not in (None, question.expected)
    ]
    common = {(questions[number].function, own[number]) for number in wrong if own[number] != theirs[number]}
    return {number for number in wrong if (questions[number].function, own[number]) not in common}


def named(questions: Sequence[Question], fitting: Mapping[str, set[int]]) -> dict[str, set[int]]:
    """Of the mistakes that recur, those with enough calls that no other explains, unless it explains just the same."""
    widest = {
        name: own for name, own in fitting.items() if not any(own < other for other in fitting.values())
    }
    found = {}
    for name, own in widest.items():
        alone = own.difference(*(other for other in widest.values() if other != own))
        if len({questions[number].call for number in alone}) >= LEAST_CALLS:
            found[name] = own
    return found


def undisputed(matched: Collection[MatchedMistake], known: Collection[KnownMistake]) -> list[MatchedMistake]:
    """Without those that explain the same tests as one with another hint. Hints may change after the run."""
    hints = {each.id: each.message for each in known}
    return [
        each
        for each in matched
        if len({hints.get(other.id) for other in matched if other.tests == each.tests}) == 1
    ]
