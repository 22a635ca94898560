"""One student's grade in one week, when some facts may not be known.

The time of a version, or the number of slip days that are left, can be in doubt. The grade is then worked out for
every possibility. If all of them give the same grade, the doubt does not matter. If not, the grade is held.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from autograder.staff.lms.models import Person

from .book import CountedVersion, Row
from .choosing import VersionChoice, contenders, winners
from .deadlines import CLOSED
from .grade import Facts, Grade, grade_of, is_settled
from .marks import Mark
from .overrides import Override
from .reasons import Reason, because
from .situation import Situation
from .timing import Timed, lateness_notes, sender_at
from .versions import SHORT_COMMIT, Version
from .viva import Viva

# The grade of each version that may count. The key None stands for the possibility that no work counts.
_Grades = Mapping[VersionChoice | None, Grade]
_Grader = Callable[[VersionChoice | None, int], Grade]  # takes a version, and the slip days that are left


class Balance(NamedTuple):
    """The slip days that may be left when a week begins."""

    left: frozenset[int] = frozenset({0})
    unknown: tuple[str, ...] = ()  # the weeks in which it is not known how many were used


class CaseOutcome(NamedTuple):
    row: Row
    spent: frozenset[int]  # the numbers of slip days that the week may use
    choices: frozenset[VersionChoice | None]  # the versions that may count


@dataclass(frozen=True, eq=False)
class StudentCase:
    """All that one student's grade in one week depends on, apart from the slip days that are left."""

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
        personal = self.person.slip_days
        return self.situation.terms.policy.slip_days if personal is None else personal

    @cached_property
    def contenders(self) -> list[VersionChoice]:
        return contenders(self.situation.timeline.senders)

    def outcome(self, balance: Balance, among: Collection[VersionChoice | None] | None = None) -> CaseOutcome:
        """With `among`, those versions count, and not the ones that are best for this balance."""
        grade = cache(self._grade)
        grades_by_left = self._possible_grades(grade, balance, among)
        most_left = max(balance.left)
        grades = grades_by_left[most_left]
        shown = max(grades, key=lambda choice: _preference(choice, grades[choice]))
        holds: list[Reason] = []
        if is_settled(self.overrides):
            spent = {0}
        else:
            spent = self._possible_spending(grade, grades_by_left)
            holds = self._doubts(grades_by_left, balance)
            if missed := self._missed_work(grades, most_left):
                holds.append(missed)
                spent |= set(range(most_left + 1))
        final = self._grade(shown, most_left, holds) if holds else grades[shown]
        if self.slip_days and len(balance.left) == len(spent) == 1:
            left_after = because("slip-days-left", left=most_left - min(spent), allowed=self.slip_days)
            final = replace(final, reasons=(*final.reasons, left_after))
        choices = frozenset(choice for possible in grades_by_left.values() for choice in possible)
        return CaseOutcome(self._row(shown, final, holds), frozenset(spent), choices)

    def _possible_grades(
        self, grade: _Grader, balance: Balance, among: Collection[VersionChoice | None] | None
    ) -> dict[int, _Grades]:
        """The versions that may count, with their grades, for each number of slip days that may be left."""

        def worth(left: int, choice: VersionChoice) -> float:
            return grade(choice, left).at_most

        grades_by_left: dict[int, _Grades] = {}
        for left in sorted(balance.left, reverse=True):
            choices = among or winners(self.situation.timeline.senders, partial(worth, left), left)
            grades_by_left[left] = {choice: grade(choice, left) for choice in choices}
        return grades_by_left

    def _possible_spending(self, grade: _Grader, grades_by_left: Mapping[int, _Grades]) -> set[int]:
        """The numbers of slip days that the week may use, also if another version wins after the marking."""
        spent = set()
        for left, grades in grades_by_left.items():
            for choice, winner in grades.items():
                spent.add(min(left, choice.days) if choice else 0)
                for rival in self.contenders:
                    if _may_overtake(grade(rival, left), winner):
                        spent.add(min(left, rival.days))
        return spent

    def _timed(self, choice: VersionChoice | None) -> Timed | None:
        return choice.timed if choice else self.situation.timeline.without_work

    def _grade(self, choice: VersionChoice | None, left: int, holds: Sequence[Reason] = ()) -> Grade:
        timed = self._timed(choice)
        lateness: Sequence[Reason] = ()
        # With any other hold, it is not sure which version counts or when it came, so the student is told no time.
        if choice and all(hold.kind == "slip-days-unknown" for hold in holds):
            lateness = lateness_notes(choice.timed, choice.days, self.situation.timeline.deadline)
        gets_zero = False
        zero_holds: list[Reason] = []
        if not choice and not holds:
            gets_zero, zero_holds = self.situation.gets_zero(left)
        facts = Facts(
            work=timed.version.work if timed else None,
            days_late=choice.days if choice else 0,
            lateness=lateness,
            slip_days=left,
            marks=self.marks,
            group_marks=self.group_marks,
            questions=self.questions,
            overrides=self.overrides,
            reasons=[*self._notes(choice), *self.reasons, *holds, *zero_holds],
            zero_if_missing=gets_zero,
            viva=self.viva,
        )
        return grade_of(self.situation.terms, facts)

    def _notes(self, choice: VersionChoice | None) -> list[Reason]:
        team = self.situation.team
        timeline = self.situation.timeline
        timed = self._timed(choice)
        versions = [version for chains in timeline.senders for version in chains[0]]
        notes = list(team.reasons)
        if timed and len(team.members) > 1:
            notes.append(because("group", group=self.person.group))
        if timed and self.person.draft:
            notes.append(because("draft"))
        if choice:
            notes += self._why_chosen(choice.timed.version, len(versions))
        if timeline.deadline and any(version.first_day == CLOSED for version in versions):
            closing = timeline.deadline.text(timeline.deadline.boundary(CLOSED))
            notes.append(because("closed" if choice else "only-after-closing", time=closing))
        if timed and timed.version.is_commit:
            notes.append(because("commit", commit=timed.version.hand_in.origin.commit[:SHORT_COMMIT]))
        return notes

    def _why_chosen(self, chosen: Version, version_count: int) -> list[Reason]:
        """The notes that say why this version counts, if there are others."""
        contending = [contender.timed.version for contender in self.contenders]
        contents_differ = len({version.graded.content for version in contending}) > 1
        notes = []
        if contents_differ and any(contender.days for contender in self.contenders):
            notes.append(because("best-version"))
        elif not chosen.is_commit and version_count > 1:
            notes.append(because("latest-upload", count=version_count))
        if contents_differ and len(self.situation.timeline.senders) > 1:
            notes.append(because("chosen", submissions=self.situation.sender_names(), chosen=chosen.work.id))
        unreadable = [version for version in contending if version.graded.status == "error"]
        if unreadable and chosen not in unreadable:
            notes.append(because("other-unreadable"))
        return notes

    def _doubts(self, grades_by_left: Mapping[int, _Grades], balance: Balance) -> list[Reason]:
        """Why there is no grade, if the possible grades differ."""
        results = [{_result(grade) for grade in grades.values()} for grades in grades_by_left.values()]
        if any(len(possible) > 1 for possible in results):
            return self.situation.time_doubts()
        if any(possible != results[0] for possible in results):
            return [because("slip-days-unknown", weeks=" and ".join(balance.unknown))]
        return []

    def _missed_work(self, grades: _Grades, left: int) -> Reason | None:
        """Work that no fetch has seen matters only if it could give a better grade."""
        if not (unfetched := self.situation.unfetched):
            return None
        terms = self.situation.terms
        best = (terms.max_score + terms.bonus) * (1 - terms.late_percent(unfetched.day - left) / 100)
        could_gain = any(grade.at_most < round(best, 6) for grade in grades.values())
        return unfetched.reason if could_gain else None

    def _row(self, shown: VersionChoice | None, grade: Grade, holds: list[Reason]) -> Row:
        timed = self._timed(shown)
        upload = None
        if timed:
            sender = sender_at(timed.version, timed.sent)
            upload = CountedVersion(timed.version.work, sender, _feedback_file_name(timed))
        elif any(hold.kind == "fetch-failed" for hold in holds):
            grade = replace(grade, status="error")
        in_doubt = []
        if any(hold.kind == "settle" for hold in holds):
            in_doubt = [doubtful.version.hand_in.id for doubtful in self.situation.in_doubt()]
        looks = []
        unfetched = self.situation.unfetched
        if unfetched and unfetched.look and unfetched.reason in holds:
            looks.append(unfetched.look)
        return Row(
            self.person,
            upload,
            self.situation.team.listed,
            grade,
            in_doubt=tuple(in_doubt),
            unfetched=tuple(looks),
            other_marks=self._marks_of_other_versions(grade),
        )

    def _marks_of_other_versions(self, grade: Grade) -> tuple[Mark, ...]:
        works = [contender.timed.version.work for contender in self.contenders]
        unused = [mark for mark in self.marks if mark not in grade.marks.values()]
        return tuple(
            mark for mark in unused if any(mark.answer == work.answer_id(mark.question) for work in works)
        )


def _feedback_file_name(timed: Timed) -> str:
    """An LMS takes feedback back under the name of the newest upload, whichever version counts."""
    origins = [version.hand_in.origin for version in timed.sent.submissions.versions]
    return max(
        reversed(origins), key=lambda origin: (bool(origin.lms), origin.attachment, origin.submitted)
    ).file


def _result(grade: Grade) -> tuple[float | None, float]:
    """Equal for two grades that are the same, or that will be once their marks are given."""
    if grade.score is None:
        return None, grade.at_most
    return grade.score, 0


def _preference(choice: VersionChoice | None, grade: Grade) -> tuple[float, float, int]:
    """A sort key. The best grade is preferred, then the least late version, and then the latest."""
    if not choice:
        return -math.inf, 0, 0
    return grade.at_most, -choice.days, choice.timed.version.hand_in.id


def _may_overtake(rival: Grade, winner: Grade) -> bool:
    """Whether the rival could turn out better once the winner is marked or graded."""
    if winner.at_least == winner.at_most:
        return False
    has_the_same_marks = rival.answers == winner.answers and winner.at_most != math.inf
    if has_the_same_marks:
        return rival.at_least > winner.at_least
    return rival.at_most > winner.at_least
