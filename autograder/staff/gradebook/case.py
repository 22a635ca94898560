"""One student in one week: their grade for each way in which the open questions could be answered."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, cached_property, partial
from typing import NamedTuple

from autograder.staff.lms.models import Person

from .book import Row, Upload
from .choosing import Choice, contenders, winners
from .deadlines import CLOSED, is_past
from .grade import Facts, Grade, grade_of, is_settled
from .marks import Mark
from .matching import Team
from .overrides import Override
from .policy import Terms
from .reasons import Reason, because
from .timing import Timed, Timeline, lateness_notes, sender_at
from .unfetched import Unfetched, was_fetched_since
from .viva import Viva


class Balance(NamedTuple):
    """The slip days that may be left when a week begins."""

    left: frozenset[int] = frozenset({0})
    unknown: tuple[str, ...] = ()  # the weeks in which it is not known how many were used


class Outcome(NamedTuple):
    row: Row
    spent: frozenset[int]  # the numbers of slip days that the week may use
    choices: frozenset[Choice | None]


@dataclass(frozen=True)
class Situation:
    """What the members of a team share."""

    terms: Terms
    team: Team
    timeline: Timeline
    unfetched: Unfetched | None
    week: str  # as a command names it
    now: datetime
    unmatched: tuple[str, ...] = ()  # the submissions that could be anyone's


@dataclass(frozen=True, eq=False)
class Case:
    situation: Situation
    person: Person
    marks: Sequence[Mark] = ()
    group_marks: Sequence[Mark] = ()
    questions: Collection[str] = ()
    overrides: Sequence[Override] = ()
    reasons: Sequence[Reason] = ()
    viva: Viva = field(default_factory=Viva)

    @property
    def slip_days(self) -> int:
        own = self.person.slip_days
        return self.situation.terms.policy.slip_days if own is None else own

    @cached_property
    def contenders(self) -> list[Choice]:
        return contenders(self.situation.timeline.senders)

    def outcome(self, balance: Balance, among: Collection[Choice | None] | None = None) -> Outcome:
        """With `among`, those versions count, and not the ones that are best for this balance."""
        grade = cache(self._grade)
        grades: dict[int, dict[Choice | None, Grade]] = {}
        for left in sorted(balance.left, reverse=True):
            worth = partial(lambda left, choice: grade(choice, left).at_most, left)
            found = among or winners(self.situation.timeline.senders, worth, left)
            grades[left] = {choice: grade(choice, left) for choice in found}
        most_left = max(balance.left)
        shown = max(grades[most_left], key=lambda choice: _preference(choice, grades[most_left][choice]))
        spent, holds = set[int](), list[Reason]()
        if is_settled(self.overrides):
            spent.add(0)
        else:
            for left, own in grades.items():
                for choice, winner in own.items():
                    rivals = [c for c in self.contenders if _may_overtake(grade(c, left), winner)]
                    spent |= {min(left, each.days) if each else 0 for each in (choice, *rivals)}
            holds = self._doubts(grades, balance)
            if missed := self._missed_work(grades[most_left], most_left):
                holds.append(missed)
                spent |= set(range(most_left + 1))
        final = self._grade(shown, most_left, holds) if holds else grades[most_left][shown]
        if self.slip_days and len(balance.left) == len(spent) == 1:
            left_after = because("slip-days-left", left=most_left - min(spent), allowed=self.slip_days)
            final = replace(final, reasons=(*final.reasons, left_after))
        choices = frozenset(choice for own in grades.values() for choice in own)
        return Outcome(self._row(shown, final, holds), frozenset(spent), choices)

    def _timed(self, choice: Choice | None) -> Timed | None:
        return choice.timed if choice else self.situation.timeline.without_work

    def _grade(self, choice: Choice | None, left: int, holds: Sequence[Reason] = ()) -> Grade:
        timed, deadline = self._timed(choice), self.situation.timeline.deadline
        is_time_known = choice and not any(hold.kind != "slip-days-unknown" for hold in holds)
        zero, zero_holds = self._zero(left) if not choice and not holds else (False, [])
        facts = Facts(
            work=timed.version.work if timed else None,
            days_late=choice.days if choice else 0,
            lateness=lateness_notes(choice.timed, choice.days, deadline) if choice and is_time_known else (),
            slip_days=left,
            marks=self.marks,
            group_marks=self.group_marks,
            questions=self.questions,
            overrides=self.overrides,
            reasons=[*self._notes(choice), *self.reasons, *holds, *zero_holds],
            zero_if_missing=zero,
            viva=self.viva,
        )
        return grade_of(self.situation.terms, facts)

    def _notes(self, choice: Choice | None) -> list[Reason]:
        team, timeline, timed = self.situation.team, self.situation.timeline, self._timed(choice)
        notes = list(team.reasons)
        if timed and len(team.members) > 1:
            notes.append(because("group", group=self.person.group))
        if timed and self.person.draft:
            notes.append(because("draft"))
        versions = [each for chains in timeline.senders for each in chains[0]]
        counting = {each.timed.version.graded.content for each in self.contenders}
        if choice and len(counting) > 1 and any(each.days for each in self.contenders):
            notes.append(because("best-version"))
        elif choice and not choice.timed.version.is_commit and len(versions) > 1:
            notes.append(because("latest-upload", count=len(versions)))
        if choice and len(timeline.senders) > 1 and len(counting) > 1:
            names = ", ".join(chains[0][0].sent.submissions.name for chains in timeline.senders)
            notes.append(because("chosen", submissions=names, chosen=choice.timed.version.work.id))
        unread = [c.timed.version for c in self.contenders if c.timed.version.graded.status == "error"]
        if choice and unread and choice.timed.version not in unread:
            notes.append(because("other-unreadable"))
        if timeline.deadline and any(each.first_day == CLOSED for each in versions):
            closing = timeline.deadline.text(timeline.deadline.boundary(CLOSED))
            notes.append(because("closed" if choice else "only-after-closing", time=closing))
        if timed and timed.version.is_commit:
            notes.append(because("commit", commit=timed.version.hand_in.origin.commit[:10]))
        return notes

    def _zero(self, left: int) -> tuple[bool, list[Reason]]:
        """Whether missing work gets 0, and what prevents that."""
        situation, deadline = self.situation, self.situation.timeline.deadline
        if situation.terms.policy.missing != "zero":
            return False, []
        if deadline:
            end = max(deadline.last_free_moment(left), deadline.closes or deadline.due)
            if not is_past(end, situation.now):
                return False, []
            if not was_fetched_since(situation.team, deadline.closes or deadline.boundary(left)):
                return False, [because("not-fetched", time=deadline.text(end), week=situation.week)]
        if situation.unmatched:
            return False, [because("may-be-unmatched", submissions=", ".join(situation.unmatched[:5]))]
        return True, []

    def _doubts(self, grades: Mapping[int, Mapping[Choice | None, Grade]], balance: Balance) -> list[Reason]:
        """Why there is no grade, if the possible grades differ."""
        results = [{_result(grade) for grade in own.values()} for own in grades.values()]
        if any(len(own) > 1 for own in results):
            return self._time_doubts()
        if any(own != results[0] for own in results):
            return [because("slip-days-unknown", weeks=" and ".join(balance.unknown))]
        return []

    def in_doubt(self) -> list[Timed]:
        chains = (chain for own in self.situation.timeline.senders for chain in own)
        return [timed for chain in chains for timed in chain if timed.first_day != timed.last_day]

    def _time_doubts(self) -> list[Reason]:
        senders, week = self.situation.timeline.senders, self.situation.week
        for chains in senders:
            if len(chains) > 1:
                old, newer = chains[0][0], chains[1][-1]
                sources = {"source": old.version.hand_in.source, "newer": newer.version.graded.source}
                return [because("may-be-old", week=week, student=old.sent.submissions.name, **sources)]
        if doubts := {str(timed.doubt): timed.doubt for timed in self.in_doubt() if timed.doubt}:
            return [*list(doubts.values())[-3:], because("settle", week=week)]
        names = ", ".join(chains[0][0].sent.submissions.name for chains in senders)
        return [because("undecided", submissions=names, week=week)]

    def _missed_work(self, grades: Mapping[Choice | None, Grade], left: int) -> Reason | None:
        """Work that no fetch has seen matters only if it could give a better grade."""
        if not (unfetched := self.situation.unfetched):
            return None
        terms = self.situation.terms
        best = (terms.max_score + terms.bonus) * (1 - terms.late_percent(unfetched.day - left) / 100)
        could_gain = any(grade.at_most < round(best, 6) for grade in grades.values())
        return unfetched.reason if could_gain else None

    def _row(self, shown: Choice | None, grade: Grade, holds: list[Reason]) -> Row:
        situation, timed = self.situation, self._timed(shown)
        upload = (
            Upload(timed.version.work, sender_at(timed.version, timed.sent), _file(timed)) if timed else None
        )
        in_doubt, unfetched = [], []
        if any(hold.kind == "settle" for hold in holds):
            in_doubt = [each.version.hand_in.id for each in self.in_doubt()]
        if situation.unfetched and situation.unfetched.look and situation.unfetched.reason in holds:
            unfetched.append(situation.unfetched.look)
        if not timed and any(hold.kind == "fetch-failed" for hold in holds):
            grade = replace(grade, status="error")
        others = [
            mark
            for mark in self.marks
            if mark not in grade.marks.values()
            and any(
                mark.answer == each.timed.version.work.answer_id(mark.question) for each in self.contenders
            )
        ]
        return Row(
            self.person,
            upload,
            situation.team.listed,
            grade,
            tuple(in_doubt),
            tuple(unfetched),
            tuple(others),
        )


def _file(timed: Timed) -> str:
    """An LMS takes feedback back under the name of the newest upload, whichever version counts."""
    origins = [version.hand_in.origin for version in timed.sent.submissions.versions]
    return max(
        reversed(origins), key=lambda origin: (bool(origin.lms), origin.attachment, origin.submitted)
    ).file


def _result(grade: Grade) -> tuple[float | None, float]:
    """Equal for two grades that are the same, or that will be once their marks are given."""
    return grade.score, grade.at_most if grade.score is None else 0


def _preference(choice: Choice | None, grade: Grade) -> tuple[float, float, int]:
    return (grade.at_most, -choice.days, choice.timed.version.hand_in.id) if choice else (-math.inf, 0, 0)


def _may_overtake(rival: Grade, winner: Grade) -> bool:
    """Whether the rival could turn out better once the winner is marked or graded."""
    if winner.at_least == winner.at_most:
        return False
    has_the_same_marks = rival.answers == winner.answers and winner.at_most != math.inf
    return rival.at_least > winner.at_least if has_the_same_marks else rival.at_most > winner.at_least
