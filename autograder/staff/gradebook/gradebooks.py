"""A term's grades, as a pure function of the cases of its weeks."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property

from autograder.staff.lms.models import Person

from .book import Book, Row
from .case import Balance, StudentCase
from .identity import Directory, lasting_ids
from .making import WeekCases
from .policy import Weeks, week_terms
from .slip_days import TermStep, refuse_conflicts, term_outcome


class _Folder:
    """The students of one results folder, to be recognised in another week."""

    def __init__(self, path: str, week: WeekCases) -> None:
        self.path = path
        self.week = week

    @cached_property
    def _directory(self) -> Directory:
        return Directory(case.person for case in self.week.cases.values())

    @cached_property
    def _kinds(self) -> set[str]:
        return {id_.kind for person in self._directory.people for id_ in person.ids}

    def find(self, person: Person) -> tuple[StudentCase | None, bool]:
        """The person's case here, if there is one, and whether it is sure that they have no other work here."""
        ids = lasting_ids(person)
        people, candidates = self._directory.find(ids)
        if people:
            case = self.week.cases[people[0].id]
            situation = case.situation
            # Work that is matched with nobody may be theirs.
            return case, bool(situation.timeline.senders) or not situation.unmatched
        comparable = not self._kinds or any(id_.kind in self._kinds for id_ in ids)
        return None, comparable and self.week.about.whole_class and not candidates


class Gradebooks:
    """`weeks` has the cases of each results folder, by its path. Only slip days connect one week with another."""

    def __init__(self, weeks: Mapping[str, WeekCases]) -> None:
        self._folders = [_Folder(path, week) for path, week in weeks.items()]
        self._orders: dict[WeekCases, list[tuple[str, list[_Folder]]]] = {}
        self._rows: dict[tuple[StudentCase, int, tuple[TermStep, ...]], Row] = {}

    def book(self, week: WeekCases) -> Book:
        cases = [case for _, case in sorted(week.cases.items())]
        rows = [self.row(week, case.person.id) for case in cases if not case.person.dropped]
        dropped = [case.person for case in cases if case.person.dropped]
        return Book(week.about, week.terms, rows, _earns_until(week), dropped, list(week.remarks))

    def row(self, week: WeekCases, student: str) -> Row:
        case = week.cases[student]
        if not case.slip_days:
            return case.outcome(Balance()).row
        steps = tuple(self._step(name, folders, week, case) for name, folders in self._order(week))
        if row := self._rows.pop((case, case.slip_days, steps), None):
            return row
        term = term_outcome(steps, case.slip_days)
        refuse_conflicts(term, case)
        if not term.conflicts:
            # The student's rows in the other weeks are now known too, and may be asked for next.
            for other, outcome in term.outcomes.items():
                if other is not case:
                    self._rows[other, case.slip_days, steps] = outcome.row
        return term.outcomes[case].row

    def students(self, week: WeekCases, people: Iterable[Person]) -> set[str]:
        """Who these people, of any week, are in this one."""
        (folder,) = (each for each in self._folders if each.week is week)
        cases = (week.cases.get(person.id) or folder.find(person)[0] for person in people)
        return {case.person.id for case in cases if case}

    def _order(self, week: WeekCases) -> list[tuple[str, list[_Folder]]]:
        """The weeks that have a due time, in that order. A week with none comes after them."""
        if week not in self._orders:
            names = week.about.weeks
            dues = {name: week_terms(None, week.terms.policy, Weeks(names, name)).due for name in names}
            for folder in self._folders:
                if folder.week.terms.due:
                    dues[folder.week.about.name] = folder.week.terms.due
            order = [name for _, name in sorted((due, name) for name, due in dues.items() if due)]
            if week.about.name not in order:
                order.append(week.about.name)
            self._orders[week] = [
                (name, [folder for folder in self._folders if folder.week.about.name == name])
                for name in order
            ]
        return self._orders[week]

    def _step(self, name: str, folders: Sequence[_Folder], week: WeekCases, case: StudentCase) -> TermStep:
        """What the folders of the week `name` hold for the student whose case in `week` is `case`."""
        if name == week.about.name:
            return TermStep(name, tuple((folder.path, case) for folder in folders if folder.week is week))
        # A trial with one submission does not count beside a whole class.
        folders = [folder for folder in folders if folder.week.about.whole_class] or folders
        matches = [(folder.path, *folder.find(case.person)) for folder in folders]
        cases = [(path, other) for path, other, _ in matches if other]
        with_work = [(path, other) for path, other in cases if other.situation.timeline.senders]
        is_known = bool(with_work) or (bool(matches) and all(is_sure for _, _, is_sure in matches))
        return TermStep(name, tuple(with_work or cases[:1]), is_known)


def _earns_until(week: WeekCases) -> datetime | None:
    """The last moment at which anyone can earn points. None if someone has no such limit."""
    cases = [case for case in week.cases.values() if not case.person.dropped]
    deadlines = [(case.situation.timeline.deadline, case.slip_days) for case in cases]
    # The roster may not be the whole class, and a section's students may still be to come.
    deadlines += [(deadline, week.terms.policy.slip_days) for deadline in week.deadlines.of_the_policy()]
    ends = [deadline.last_moment(days) for deadline, days in deadlines if deadline]
    return max(filter(None, ends)) if ends and all(ends) else None
