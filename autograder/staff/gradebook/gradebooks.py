"""A term's grades, as a pure function of the cases of its weeks."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property

from autograder.staff.lms.models import Person

from .book import Book, Row
from .case import Balance, Case
from .identity import Directory, lasting_ids
from .making import WeekCases
from .policy import Weeks, week_terms
from .slip_days import Step, passage_of, refuse_conflicts


class _Class:
    """The students of one results folder, to be recognised in another week."""

    def __init__(self, path: str, week: WeekCases) -> None:
        self.path, self.week = path, week

    @cached_property
    def _directory(self) -> Directory:
        return Directory(case.person for case in self.week.cases.values())

    @cached_property
    def _kinds(self) -> set[str]:
        return {each.kind for person in self._directory.people for each in person.ids}

    def find(self, person: Person) -> tuple[Case | None, bool]:
        """Their case, and whether it is sure that they have no other."""
        ids = lasting_ids(person)
        people, candidates = self._directory.find(ids)
        if people:
            case = self.week.cases[people[0].id]
            situation = case.situation
            # Work that is matched with nobody may be theirs.
            return case, bool(situation.timeline.senders) or not situation.unmatched
        comparable = not self._kinds or any(each.kind in self._kinds for each in ids)
        return None, comparable and self.week.about.whole_class and not candidates


class Gradebooks:
    """`weeks` has the cases of each results folder, by its path. Only slip days connect one week with another."""

    def __init__(self, weeks: Mapping[str, WeekCases]) -> None:
        self._classes = [_Class(path, week) for path, week in weeks.items()]
        self._orders: dict[WeekCases, list[tuple[str, list[_Class]]]] = {}
        self._rows: dict[tuple[Case, int, tuple[Step, ...]], Row] = {}

    def book(self, week: WeekCases) -> Book:
        cases = [case for _, case in sorted(week.cases.items())]
        rows = [self.row(week, case.person.id) for case in cases if not case.person.dropped]
        dropped = [case.person for case in cases if case.person.dropped]
        return Book(week.about, week.terms, rows, _earns_until(week), dropped, list(week.remarks))

    def row(self, week: WeekCases, student: str) -> Row:
        case = week.cases[student]
        if not case.slip_days:
            return case.outcome(Balance()).row
        steps = tuple(self._step(name, classes, week, case) for name, classes in self._order(week))
        if (row := self._rows.pop((case, case.slip_days, steps), None)) is None:
            passage = passage_of(steps, case.slip_days)
            refuse_conflicts(passage, case)
            row = passage.outcomes[case].row
            # The same passage gives the student's rows in the other weeks, which may be asked for next.
            for other, outcome in passage.outcomes.items() if not passage.conflicts else ():
                if other is not case:
                    self._rows[other, case.slip_days, steps] = outcome.row
        return row

    def students(self, week: WeekCases, people: Iterable[Person]) -> set[str]:
        """Who these people, of any week, are in this one."""
        (own,) = (each for each in self._classes if each.week is week)
        cases = (week.cases.get(person.id) or own.find(person)[0] for person in people)
        return {case.person.id for case in cases if case}

    def _order(self, week: WeekCases) -> list[tuple[str, list[_Class]]]:
        """The weeks that have a due time, in that order. A week with none comes after them."""
        if week not in self._orders:
            names, policy = week.about.weeks, week.terms.policy
            dues = {name: week_terms(None, policy, Weeks(names, name)).due for name in names}
            dues |= {
                each.week.about.name: each.week.terms.due for each in self._classes if each.week.terms.due
            }
            order = [name for _, name in sorted((due, name) for name, due in dues.items() if due)]
            if week.about.name not in order:
                order.append(week.about.name)
            self._orders[week] = [
                (name, [each for each in self._classes if each.week.about.name == name]) for name in order
            ]
        return self._orders[week]

    def _step(self, name: str, classes: Sequence[_Class], week: WeekCases, case: Case) -> Step:
        if name == week.about.name:
            return Step(name, tuple((each.path, case) for each in classes if each.week is week))
        # A trial with one submission does not count beside a whole class.
        classes = [each for each in classes if each.week.about.whole_class] or classes
        found = [(each.path, *each.find(case.person)) for each in classes]
        cases = [(path, other) for path, other, _ in found if other]
        with_work = [(path, other) for path, other in cases if other.situation.timeline.senders]
        is_known = bool(with_work) or (bool(found) and all(is_sure for _, _, is_sure in found))
        return Step(name, tuple(with_work or cases[:1]), is_known)


def _earns_until(week: WeekCases) -> datetime | None:
    cases = [case for case in week.cases.values() if not case.person.dropped]
    deadlines = [(case.situation.timeline.deadline, case.slip_days) for case in cases]
    # The roster may not be the whole class, and a section's students may still be to come.
    deadlines += [(each, week.terms.policy.slip_days) for each in week.deadlines.of_the_policy()]
    ends = [deadline.last_moment(days) for deadline, days in deadlines if deadline]
    return max(filter(None, ends)) if ends and all(ends) else None
