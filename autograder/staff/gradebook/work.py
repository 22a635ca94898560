"""The part of a result that a grade depends on. It is small, so that thousands fit in memory."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from autograder.display import counted, number
from autograder.files import digest
from autograder.sandbox.protocol.problems import Kind
from autograder.sandbox.repair import CONFLICT
from autograder.staff.record.facts import HandIn, Run
from autograder.trusted.feedback.levels import while_open
from autograder.trusted.feedback.waivers import is_waived, names_test, waived
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.results.notes import ELSEWHERE, Note, NoteKind
from autograder.trusted.results.origin import LmsRecord
from autograder.trusted.results.result import Result

from .reasons import Reason, because

_FAULTS: tuple[Literal["timeout", "crashed"], ...] = ("timeout", "crashed")
_TO_LOOK_AT = ELSEWHERE | {
    NoteKind.OTHER_VERSION,
    NoteKind.OTHER_WEEK,
    NoteKind.TAKEN_FROM_OTHER_WEEK,
    NoteKind.ANSWERS_UNREAD,
}


def text_id(text: str) -> str:
    """A short hash of a text, which stays the same when a spreadsheet changes its spaces or adds an apostrophe.

    It begins with a letter, so that a spreadsheet does not take it for a number.
    """
    visible = "".join(char for char in text.removeprefix("'") if char.isprintable() and not char.isspace())
    return "t" + digest({"": visible.encode()})[:10]


class Loss(NamedTuple):
    """What is kept of a finding."""

    exercise: str
    topic: str
    cost: float
    message: str
    open_message: str  # for as long as the inputs of hidden tests must stay hidden


@dataclass(frozen=True)
class Work:
    id: str
    record: LmsRecord
    status: str = "graded"
    score: float | None = None  # before any waiver
    exercises: Mapping[str, float] = field(default_factory=dict)  # after them
    answers: Mapping[str, str] = field(default_factory=dict)  # the `text_id` of each written answer
    content: str = ""  # equal for equal code and answers
    notes: tuple[str, ...] = ()
    findings: tuple[Loss, ...] = ()
    reasons: tuple[Reason, ...] = ()
    waivers: tuple[str, ...] = ()  # the patterns that match one of its tests
    # The exercise and the rule of each failed test. Tests of code that is not written yet are left out.
    broken: tuple[tuple[str, str], ...] = ()
    figures: Mapping[str, float] = field(default_factory=dict)  # by their heading in `grades.csv`
    run: Run | None = None
    hand_in: int = 0  # the id of the one whose files these are
    waits: bool = False  # it has no score only because the tests must run, or run again
    is_elsewhere: bool = False  # some of it may be on another branch or in a nested repository
    may_lack_answers: bool = False  # its empty answers may not be empty, so only a marker may give them 0

    def answer_id(self, question: str) -> str:
        """A mark that is not for one answer is for all of them."""
        return self.answers.get(question) or text_id(repr(sorted(self.answers.items())))

    def as_stale(self, reason: Reason) -> "Work":
        return replace(
            self,
            status="stale",
            score=None,
            exercises={},
            findings=(),
            broken=(),
            figures={},
            reasons=(reason,),
            waits=True,
        )


def _answer_ids(answers: Mapping[str, str], questions: Mapping[str, float]) -> dict[str, str]:
    return {name: text_id(answers.get(name, "")) for name in (*questions, *answers)}


def _may_lack_answers(work: HandIn | Result, notes: Sequence[Note], questions: Mapping[str, float]) -> bool:
    """Some text could not be read or may be elsewhere, or it answers a question that the week does not have."""
    return (
        work.status == "error"
        or any(note.kind in {NoteKind.ANSWERS_UNREAD, *ELSEWHERE} for note in notes)
        or bool(questions and work.answers.keys() - questions.keys())
    )


def ungraded_work(name: str, hand_in: HandIn, questions: Mapping[str, float]) -> Work:
    work = Work(
        name,
        hand_in.origin,
        answers=_answer_ids(hand_in.answers, questions),
        content=hand_in.content,
        may_lack_answers=_may_lack_answers(hand_in, hand_in.notes, questions),
    )
    return work.as_stale(because("not-run"))


def _is_conflict(note: Note) -> bool:
    return note.kind == NoteKind.LOADING and note.details["problem"][1].get("error") == CONFLICT


def _needs_a_look(note: Note) -> bool:
    """Some of the work was passed over, or the code imports something that is not allowed."""
    if note.kind != NoteKind.LOADING:
        return note.kind in _TO_LOOK_AT
    kind, details = note.details["problem"]
    if kind != Kind.SKIPPED:
        return False
    cause = details["cause"]
    return isinstance(cause, list | tuple) and cause[0] == Kind.IT_IMPORTS_FORBIDDEN


def _gains(before: Result, after: Result, waive: Collection[str]) -> Iterator[Reason]:
    for old, new in zip(before.exercises, after.exercises, strict=True):
        if count := sum(is_waived(test, waive) for test in old.tests):
            points = number(new.score - old.score)
            yield because("waived", tests=counted(count, "test"), points=points, exercise=old.id)


def _unread(notes: list[Note], result: Result, questions: Mapping[str, float]) -> list[Note]:
    """The notes on work that was not read, if what was read earns nothing."""
    if result.score and not result.untouched:
        return []
    kinds = set(ELSEWHERE)
    if result.score == 0 and not result.untouched:
        kinds.add(NoteKind.OTHER_VERSION)
    elif questions and not result.answers:
        kinds.add(NoteKind.ANSWERS_UNREAD)
    # A lab that only lacks a question has been read in full.
    return [note for note in notes if note.kind in kinds and "question" not in note.details]


def _concerns(notes: list[Note], unread: list[Note], *, hold_conflicts: bool) -> Iterator[Reason]:
    """Work that was not run holds the grade, because nobody can know what it would have earned."""
    for note in notes:
        if (hold_conflicts and _is_conflict(note)) or note in unread:
            yield because("not-all-run", note=note_text(note))
        elif _is_conflict(note) or _needs_a_look(note):
            yield because("result", note=note_text(note))


def _status_and_reasons(
    stored: Result, result: Result, notes: list[Note], questions: Mapping[str, float], waive: Collection[str]
) -> tuple[str, tuple[Reason, ...]]:
    """`stored` is the result before the waivers, and `result` after them."""
    unread = _unread(notes, stored, questions)
    lost_points = any(exercise.score < exercise.max_score for exercise in result.exercises)
    reasons = list(_concerns(notes, unread, hold_conflicts=lost_points))
    status = str(result.status)
    is_stub = result.untouched and not result.answers
    if unread and (is_stub or status == "missing"):
        status = "error"
    elif result.score is None:
        reasons.append(because("ungraded", note=result.notes[-1] if result.notes else "Not graded."))
    elif is_stub:
        status = "missing"
        reasons.append(because("untouched"))
    else:
        outcomes = Counter[str](test.outcome for exercise in result.exercises for test in exercise.tests)
        for kind in _FAULTS:
            if outcomes[kind]:
                reasons.append(because(kind, tests=counted(outcomes[kind], "test")))
        if result.score == 0:
            reasons.append(because("zero"))
        reasons += _gains(stored, result, waive)
    by_text = {str(reason): reason for reason in reasons}
    return status, tuple(by_text.values())


def _losses(result: Result) -> tuple[Loss, ...]:
    if not result.findings:
        return ()
    return tuple(
        Loss(finding.exercise, finding.heading, finding.cost, finding.message, guarded.message)
        for finding, guarded in zip(result.findings, while_open(result).findings, strict=True)
    )


def _figures(result: Result) -> dict[str, float]:
    figures = {}
    for exercise in result.exercises:
        for figure in exercise.figures:
            unit = f" ({figure.unit})" if figure.unit else ""
            figures[f"{exercise.id}: {figure.name}{unit}"] = figure.value
    return figures


def _broken_rules(result: Result) -> tuple[tuple[str, str], ...]:
    rules = []
    for exercise in result.exercises:
        for test in exercise.tests:
            if test.outcome not in ("passed", "unwritten"):
                rules.append((exercise.id, test.rule or test.key.function.id))
    return tuple(dict.fromkeys(rules))


def work_of(
    stored: Result, questions: Mapping[str, float], waive: Collection[str] = (), fetched: Sequence[Note] = ()
) -> Work:
    """`fetched` has the notes of the latest fetch, if the work came from a repository."""
    result = waived(stored, waive)
    notes = [*fetched, *result.note_data]
    tests = [test for exercise in result.exercises for test in exercise.tests]
    status, reasons = _status_and_reasons(stored, result, notes, questions, waive)
    is_graded = status == "graded"
    return Work(
        id=result.student,
        record=result.record,
        status=status,
        score=stored.score if is_graded else None,
        exercises={exercise.id: exercise.score for exercise in result.exercises} if is_graded else {},
        answers=_answer_ids(result.answers, questions),
        waits=result.our_fault,
        is_elsewhere=any(note.kind in ELSEWHERE for note in notes),
        may_lack_answers=_may_lack_answers(result, notes, questions),
        notes=tuple(dict.fromkeys([*map(note_text, fetched), *result.notes])),
        findings=_losses(result) if is_graded else (),
        reasons=reasons,
        figures=_figures(result),
        waivers=tuple(pattern for pattern in waive if any(names_test(pattern, test.id) for test in tests)),
        broken=_broken_rules(result) if is_graded else (),
    )
