"""The one pure function that makes a grade. Every page and export shows what it gives."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.display import counted, number

from .marks import Mark
from .overrides import Override
from .policy import Terms
from .reasons import NO_WORK, Reason, Role, because
from .viva import Viva
from .work import Work, text_id


@dataclass(frozen=True)
class Facts:
    """What is known of one student in one week."""

    work: Work | None = None
    days_late: int = 0
    lateness: Sequence[Reason] = ()
    slip_days: int = 0  # those that are left
    marks: Sequence[Mark] = ()
    group_marks: Sequence[Mark] = ()  # those of the other members, for questions with no mark of one's own
    questions: Collection[str] = ()  # those that need a mark
    overrides: Sequence[Override] = ()
    reasons: Sequence[Reason] = ()
    zero_if_missing: bool = False
    viva: Viva = field(default_factory=Viva)


@dataclass(frozen=True)
class Grade:
    status: str  # graded, missing, error, stale or excused
    score: float | None  # None is never 0: there is no grade
    max_score: float
    reasons: tuple[Reason, ...]
    tests: float | None = None
    late_percent: float = 0
    exercises: dict[str, float] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    # What the work is worth before overrides of the whole grade. The two differ while marks or a run are lacking.
    at_least: float = -1
    at_most: float = -1
    answers: Mapping[str, str] = field(default_factory=dict)
    so_far: float | None = None  # the score, or what it would be if nothing held it

    @property
    def written(self) -> float | None:
        return round(sum(mark.points for mark in self.marks.values()), 6) if self.marks else None

    def said(self, *roles: Role) -> list[str]:
        return [str(reason) for role in roles for reason in self.reasons if reason.role == role]


def grade_of(terms: Terms, facts: Facts) -> Grade:
    """In order: exercises and their overrides, marks, the viva, the late penalty, overrides of the whole grade."""
    overrides = sorted(facts.overrides, key=lambda each: (each.action == "adjust", each))
    whole = [override for override in overrides if not override.exercise]
    grade = _of_the_work(terms, facts, [override for override in overrides if override.exercise])
    status, percent, reasons = grade.status, grade.late_percent, list(grade.reasons)
    holds = {reason.kind for reason in reasons if reason.role == "hold"}
    score = grade.score
    if is_settled(whole):
        score, percent = 0, 0
        reasons = [reason for reason in reasons if reason.role == "note" or reason.kind == "unlisted"]
    elif facts.zero_if_missing and status == "missing" and holds <= NO_WORK:
        score = 0
        reasons.append(because("missing-zero"))
    elif holds:
        score = None
    elif percent and score is not None:
        before, score = score, _after_penalty(score, percent)
        reasons.append(
            because("penalty", percent=number(percent), before=number(before), after=number(score))
        )
    so_far = score
    if score is None and grade.tests is not None:
        so_far = grade.at_least
    if whole and whole[0].action == "excused":
        status, so_far = "excused", None
        reasons.append(because("excused", reason=whole[0].reason))
    elif so_far is not None:
        for override in sorted(whole, key=lambda each: (each.action != "score", -each.points)):
            so_far = _applied(override, so_far, reasons)
    if score is not None:
        score = so_far
    return replace(
        grade, status=status, score=score, so_far=so_far, late_percent=percent, reasons=tuple(reasons)
    )


def _of_the_work(terms: Terms, facts: Facts, overrides: Iterable[Override]) -> Grade:
    """The points for the exercises and the written answers, and the penalty that is still to be taken."""
    work = facts.work
    reasons = [*(work.reasons if work else ()), *facts.reasons]
    if not work:
        if not any(reason.role == "hold" for reason in reasons):
            reasons.append(because("nothing"))
        return Grade("missing", None, terms.max_score, tuple(reasons))
    if work.score is None:
        return Grade(
            work.status, None, terms.max_score, tuple(reasons), at_most=math.inf if work.waits else -1
        )
    exercises = dict(work.exercises)
    for override in overrides:
        name = override.exercise
        exercises[name] = min(terms.exercises[name], _applied(override, exercises[name], reasons))
    marks = _marks(work, facts, reasons) if terms.written_points else {}
    parts = {"exercises": sum(exercises.values()), "written": sum(mark.points for mark in marks.values())}
    score = most = round(sum(parts.values()), 6)
    if parts["written"] > terms.written_points + 1e-6:
        reasons.append(because("marks-exceed"))
    elif marks:
        reasons.append(because("sum", total=number(score), **{k: number(v) for k, v in parts.items()}))
    is_blank = set(work.answers.values()) == {text_id("")} and not work.may_lack_answers
    if not is_blank and any(reason.kind in ("unmarked", "marks-differ") for reason in reasons):
        most = parts["exercises"] + terms.written_points
    if (at_stake := terms.week.viva_percent) and work.status != "missing":
        reasons.append(facts.viva.reason(at_stake, score))
        score, most = facts.viva.applied(at_stake, score), facts.viva.applied(at_stake, most)
    reasons += facts.lateness
    covered = 0 if is_settled(facts.overrides) else min(facts.days_late, facts.slip_days)
    if covered and facts.lateness:
        reasons.append(because("slip-days", days=counted(covered, "day")))
    percent = terms.late_percent(facts.days_late - covered)
    return Grade(
        work.status,
        score,
        terms.max_score,
        tuple(reasons),
        tests=work.score,
        late_percent=percent,
        exercises=exercises,
        marks=marks,
        at_least=_after_penalty(score, percent),
        at_most=_after_penalty(most, percent),
        answers=work.answers,
    )


def _after_penalty(points: float, percent: float) -> float:
    return math.floor(points * (100 - percent) + 1e-6) / 100 if percent else points


def is_settled(overrides: Iterable[Override]) -> bool:
    """Whether the instructor has set the whole grade, or excused the week. Nothing else then counts."""
    return any(not override.exercise and override.action != "adjust" for override in overrides)


def _applied(override: Override, points: float, reasons: list[Reason]) -> float:
    amount, name, reason = number(override.points), override.exercise, override.reason
    if override.action == "adjust":
        signed = amount if override.points < 0 else f"+{amount}"
        reasons.append(because("adjusted", what=name or "the grade", points=signed, reason=reason))
        return max(0, round(points + override.points, 6))
    reasons.append(because("exercise-set" if name else "set", exercise=name, points=amount, reason=reason))
    return override.points


def _by_question(marks: Iterable[Mark]) -> dict[str, list[Mark]]:
    found: dict[str, list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: (mark.question, -len(mark.comment), mark.comment)):
        found.setdefault(mark.question, []).append(mark)
    return found


def _marks(work: Work, facts: Facts, reasons: list[Reason]) -> dict[str, Mark]:
    """The marks that count. A mark belongs to the text that was marked, and lapses if that text changes."""
    everyones = [*facts.marks, *facts.group_marks]
    lapsed = [mark for mark in everyones if mark.answer != work.answer_id(mark.question)]
    own, shared = (
        _by_question(m for m in marks if m not in lapsed) for marks in (facts.marks, facts.group_marks)
    )
    # A mark for all the answers is never added to marks for single ones.
    given = own if own and ("" in own or "" in shared) else shared | own
    differing = [same for same in given.values() if len({mark.points for mark in same}) > 1]
    if "" in given and len(given) > 1:
        differing.append([same[0] for same in given.values()])
    reasons += [
        because("marks-differ", lines=" and ".join(sorted(mark.line for mark in same))) for same in differing
    ]
    marks = {question: same[0] for question, same in given.items() if same not in differing}
    for mark in marks.values():
        about = ": ".join(filter(None, (mark.question, mark.explanation)))
        reasons.append(because("mark", about=about and f" ({about})", points=number(mark.points)))
    lacking = [] if "" in given else sorted(set(facts.questions) - set(given))
    if lacking or not given:
        changed = sorted(mark.line for mark in lapsed if mark.question not in given)
        reasons += [because("answer-changed", line=line) for line in changed]
        reasons.append(because("unmarked", which=f" ({', '.join(lacking)})" if given else ""))
    return marks
