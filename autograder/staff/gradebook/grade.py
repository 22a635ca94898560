"""The one pure function that makes a grade. Every page and export shows what it gives."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.display import counted, number

from .marks import ALL_ANSWERS, Mark
from .overrides import Override
from .policy import Terms
from .reasons import NO_WORK, Reason, Role, because
from .viva import Viva
from .work import Work, text_id

_TOLERANCE = 1e-6  # for the rounding errors of floats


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
    # For work with no score they are -1, or `at_most` is infinite if its tests are still to run.
    at_least: float = -1
    at_most: float = -1
    answers: Mapping[str, str] = field(default_factory=dict)
    so_far: float | None = None  # the score, or what it would be if nothing held it

    @property
    def written(self) -> float | None:
        return round(sum(mark.points for mark in self.marks.values()), 6) if self.marks else None

    def said(self, *roles: Role) -> list[str]:
        """The texts of the reasons that have these roles."""
        texts = []
        for role in roles:
            texts += [str(reason) for reason in self.reasons if reason.role == role]
        return texts


def grade_of(terms: Terms, facts: Facts) -> Grade:
    """In order: exercises and their overrides, marks, the viva, the late penalty, overrides of the whole grade."""
    overrides = sorted(facts.overrides, key=lambda override: (override.action == "adjust", override))
    of_exercises = [override for override in overrides if override.exercise]
    of_whole_grade = [override for override in overrides if not override.exercise]
    grade = _of_the_work(terms, facts, of_exercises)
    status = grade.status
    score = grade.score
    percent = grade.late_percent
    reasons = list(grade.reasons)
    holds = {reason.kind for reason in reasons if reason.role == "hold"}
    if is_settled(of_whole_grade):
        score = 0
        percent = 0
        reasons = [reason for reason in reasons if reason.role == "note" or reason.kind == "unlisted"]
    elif facts.zero_if_missing and status == "missing" and holds <= NO_WORK:
        score = 0
        reasons.append(because("missing-zero"))
    elif holds:
        score = None
    elif percent and score is not None:
        before = score
        score = _after_penalty(before, percent)
        reasons.append(
            because("penalty", percent=number(percent), before=number(before), after=number(score))
        )
    so_far = score
    if score is None and grade.tests is not None:
        so_far = grade.at_least
    if of_whole_grade and of_whole_grade[0].action == "excused":
        status = "excused"
        so_far = None
        reasons.append(because("excused", reason=of_whole_grade[0].reason))
    elif so_far is not None:
        # Points are added before any are taken away, because a grade cannot go below 0 on the way.
        for override in sorted(of_whole_grade, key=lambda each: (each.action != "score", -each.points)):
            so_far = _applied(override, so_far, reasons)
    if score is not None:
        score = so_far
    return replace(
        grade, status=status, score=score, so_far=so_far, late_percent=percent, reasons=tuple(reasons)
    )


def _of_the_work(terms: Terms, facts: Facts, overrides: Iterable[Override]) -> Grade:
    """The points for the exercises and the written answers, and the penalty that is still to be taken."""
    work = facts.work
    if not work or work.score is None:
        return _without_score(terms, facts)
    reasons = [*work.reasons, *facts.reasons]
    exercises = dict(work.exercises)
    for override in overrides:
        name = override.exercise
        exercises[name] = min(terms.exercises[name], _applied(override, exercises[name], reasons))
    marks = _marks(work, facts, reasons) if terms.written_points else {}
    score, most = _points(terms, work, exercises, marks, reasons)
    viva_percent = terms.week.viva_percent
    if viva_percent and work.status != "missing":
        reasons.append(facts.viva.reason(viva_percent, score))
        score = facts.viva.applied(viva_percent, score)
        most = facts.viva.applied(viva_percent, most)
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


def _without_score(terms: Terms, facts: Facts) -> Grade:
    """The grade when there is no work, or when the tests gave it no score."""
    if work := facts.work:
        at_most = math.inf if work.waits else -1
        return Grade(work.status, None, terms.max_score, (*work.reasons, *facts.reasons), at_most=at_most)
    reasons = list(facts.reasons)
    if not any(reason.role == "hold" for reason in reasons):
        reasons.append(because("nothing"))
    return Grade("missing", None, terms.max_score, tuple(reasons))


def _points(
    terms: Terms, work: Work, exercises: Mapping[str, float], marks: Mapping[str, Mark], reasons: list[Reason]
) -> tuple[float, float]:
    """The sum of the points, and the most that it can be once all answers are marked. Adds to `reasons`."""
    for_exercises = sum(exercises.values())
    for_answers = sum(mark.points for mark in marks.values())
    score = round(for_exercises + for_answers, 6)
    if for_answers > terms.written_points + _TOLERANCE:
        reasons.append(because("marks-exceed"))
    elif marks:
        reasons.append(
            because("sum", total=number(score), exercises=number(for_exercises), written=number(for_answers))
        )
    is_blank = set(work.answers.values()) == {text_id("")} and not work.may_lack_answers
    if not is_blank and any(reason.kind in ("unmarked", "marks-differ") for reason in reasons):
        return score, for_exercises + terms.written_points
    return score, score


def _after_penalty(points: float, percent: float) -> float:
    """The points that are left are rounded down to hundredths."""
    if not percent:
        return points
    return math.floor(points * (100 - percent) + _TOLERANCE) / 100


def is_settled(overrides: Iterable[Override]) -> bool:
    """Whether the instructor has set the whole grade, or excused the week. Nothing else then counts."""
    return any(not override.exercise and override.action != "adjust" for override in overrides)


def _applied(override: Override, points: float, reasons: list[Reason]) -> float:
    """The points after the override. Adds its note to `reasons`."""
    amount = number(override.points)
    name = override.exercise
    reason = override.reason
    if override.action == "adjust":
        signed = amount if override.points < 0 else f"+{amount}"
        reasons.append(because("adjusted", what=name or "the grade", points=signed, reason=reason))
        return max(0, round(points + override.points, 6))
    reasons.append(because("exercise-set" if name else "set", exercise=name, points=amount, reason=reason))
    return override.points


def _by_question(marks: Iterable[Mark]) -> dict[str, list[Mark]]:
    """Of several marks for one question, the one with the longest comment comes first."""
    grouped: dict[str, list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: (mark.question, -len(mark.comment), mark.comment)):
        grouped.setdefault(mark.question, []).append(mark)
    return grouped


def _marks(work: Work, facts: Facts, reasons: list[Reason]) -> dict[str, Mark]:
    """The marks that count. Adds their notes and holds to `reasons`.

    A mark belongs to the text that was marked, and lapses if that text changes.
    """
    all_marks = [*facts.marks, *facts.group_marks]
    lapsed = [mark for mark in all_marks if mark.answer != work.answer_id(mark.question)]
    personal = _by_question(mark for mark in facts.marks if mark not in lapsed)
    of_group = _by_question(mark for mark in facts.group_marks if mark not in lapsed)
    # A mark for all the answers is never added to marks for single ones.
    cannot_be_combined = ALL_ANSWERS in personal or ALL_ANSWERS in of_group
    current = personal if personal and cannot_be_combined else of_group | personal
    differing = [same for same in current.values() if len({mark.points for mark in same}) > 1]
    if ALL_ANSWERS in current and len(current) > 1:
        differing.append([same[0] for same in current.values()])
    for same in differing:
        reasons.append(because("marks-differ", lines=" and ".join(sorted(mark.line for mark in same))))
    marks = {question: same[0] for question, same in current.items() if same not in differing}
    for mark in marks.values():
        about = ": ".join(filter(None, (mark.question, mark.explanation)))
        reasons.append(because("mark", about=f" ({about})" if about else "", points=number(mark.points)))
    lacking = [] if ALL_ANSWERS in current else sorted(set(facts.questions) - set(current))
    if lacking or not current:
        changed = sorted(mark.line for mark in lapsed if mark.question not in current)
        reasons += [because("answer-changed", line=line) for line in changed]
        reasons.append(because("unmarked", which=f" ({', '.join(lacking)})" if current else ""))
    return marks
