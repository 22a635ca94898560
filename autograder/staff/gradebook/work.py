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
    """The same for a text before and after a trip through a spreadsheet, which does not take it for a number."""
    kept = "".join(char for char in text.removeprefix("'") if char.isprintable() and not char.isspace())
    return "t" + digest({"": kept.encode()})[:10]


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
    broken: tuple[
        tuple[str, str], ...
    ] = ()  # the exercise and the rule of each test that written code failed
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
    return bool(
        kind == Kind.SKIPPED
        and isinstance(cause := details["cause"], list | tuple)
        and cause[0] == Kind.IT_IMPORTS_FORBIDDEN
    )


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
    """Nobody can know what work that was not run would have earned."""
    for note in notes:
        if (hold_conflicts and _is_conflict(note)) or note in unread:
            yield because("not-all-run", note=note_text(note))
        elif _is_conflict(note) or _needs_a_look(note):
            yield because("result", note=note_text(note))


def work_of(
    stored: Result, questions: Mapping[str, float], waive: Collection[str] = (), fetched: Sequence[Note] = ()
) -> Work:
    """`fetched` has the notes of the latest fetch, if the work came from a repository."""
    result = waived(stored, waive)
    notes = [*fetched, *result.note_data]
    is_elsewhere = any(note.kind in ELSEWHERE for note in notes)
    tests = [test for exercise in result.exercises for test in exercise.tests]
    outcomes = Counter[str](test.outcome for test in tests)
    status, reasons = str(result.status), []
    is_stub = result.untouched and not result.answers
    unread = _unread(notes, stored, questions)
    if unread and (is_stub or status == "missing"):
        status = "error"
    elif result.score is None:
        reasons = [because("ungraded", note=result.notes[-1] if result.notes else "Not graded.")]
    elif is_stub:
        status, reasons = "missing", [because("untouched")]
    else:
        reasons += [
            because(kind, tests=counted(outcomes[kind], "test")) for kind in _FAULTS if outcomes[kind]
        ]
        reasons += [because("zero")] if result.score == 0 else []
        reasons += _gains(stored, result, waive)
    reasons[:0] = _concerns(
        notes,
        unread,
        hold_conflicts=any(exercise.score < exercise.max_score for exercise in result.exercises),
    )
    counts = status == "graded"
    guarded = while_open(result).findings if result.findings else []
    findings = [
        Loss(each.exercise, each.heading, each.cost, each.message, safe.message)
        for each, safe in zip(result.findings, guarded, strict=True)
    ]
    return Work(
        id=result.student,
        record=result.record,
        status=status,
        score=stored.score if counts else None,
        exercises={exercise.id: exercise.score for exercise in result.exercises if counts},
        answers=_answer_ids(result.answers, questions),
        waits=result.our_fault,
        is_elsewhere=is_elsewhere,
        may_lack_answers=_may_lack_answers(result, notes, questions),
        notes=tuple(dict.fromkeys([*map(note_text, fetched), *result.notes])),
        findings=tuple(findings if counts else ()),
        reasons=tuple({str(reason): reason for reason in reasons}.values()),
        figures={
            f"{exercise.id}: {figure.name}{f' ({figure.unit})' if figure.unit else ''}": figure.value
            for exercise in result.exercises
            for figure in exercise.figures
        },
        waivers=tuple(each for each in waive if any(names_test(each, test.id) for test in tests)),
        broken=tuple(
            dict.fromkeys(
                (exercise.id, test.rule or test.key.function.id)
                for exercise in result.exercises
                for test in exercise.tests
                if counts and test.outcome not in ("passed", "unwritten")
            )
        ),
    )
