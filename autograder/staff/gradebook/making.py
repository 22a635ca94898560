"""Make one results folder's cases from what was handed in, the instructor's files and the desk's events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import product

from autograder.errors import InputError
from autograder.staff.lms.models import Id, Person
from autograder.staff.record.desk_log import Event
from autograder.staff.record.facts import Fact, MarkSeen, RosterSeen

from .about import About
from .book import Rules
from .case import StudentCase
from .deadlines import Deadlines
from .desk_entries import DeskEntries
from .entries import Students
from .former import Former
from .identity import Directory
from .marks import Mark, read_marks
from .matching import Team, teams_of
from .overrides import read_overrides
from .reasons import Reason, because
from .situation import Situation
from .timing import Timer, week_argument
from .unfetched import unfetched
from .versions import Submissions
from .work import Work, text_id


@dataclass(frozen=True)
class Recorded:
    """What the record holds for one results folder."""

    submissions: Mapping[str, Submissions]
    events: Sequence[Event] = ()
    # For each row of marks, the id of the text that it belongs to.
    marked: Mapping[str, str] = field(default_factory=dict)
    rosters: Sequence[RosterSeen] = ()  # the earlier states of its roster
    other_rosters: Sequence[RosterSeen] = ()


class WeekCases:
    """The case of each student in one results folder.

    The constructor reads all of the instructor's files, so it also shows their faults before any grading.
    """

    def __init__(self, about: About, rules: Rules, recorded: Recorded, now: datetime) -> None:
        self.about = about
        self.rules = rules
        self.terms = rules.terms
        self._recorded = recorded
        self._former = Former(rules.roster.directory.people, recorded.rosters, recorded.other_rosters)
        roster = replace(rules.roster, directory=Directory(self._former.people))
        self.deadlines = Deadlines(self.terms, roster.directory.people)
        teams = teams_of(roster, recorded.submissions)
        self._known = {person: team.identified(person) for team in teams for person in team.members}
        self._students = _students(teams, self._known, self._former)
        files = about.sources.files
        self._marks = read_marks(files("marks"), self._students, rules.weeks, self.terms)
        self._overrides, remarks = read_overrides(files("overrides"), self._students, rules.weeks, self.terms)
        self.desk = DeskEntries(self._students, about.questions)
        self.desk.apply(recorded.events)
        if not about.whole_class:
            teams = [team for team in teams if team.sent]
        self._situations = self._situations_of(teams, now)
        self._situation_of = {
            person.id: situation for situation in self._situations for person in situation.team.members
        }
        self._new_marks: dict[str, str] = {}
        self._doubted = self._doubted_newcomers()
        self.cases = self._cases_by_student(self._situations)
        self.remarks = [*roster.remarks, *self._marks.remarks, *remarks, *self._remarks()]

    def members(self, student: str) -> list[str]:
        return [person.id for person in self._situation_of[student].team.members]

    def apply(self, events: Iterable[Event]) -> list[str]:
        """Take in new events of the desk. Gives the students whose cases were made again."""
        students = self.desk.apply(events)
        if students is None:
            cases = self._cases_by_student(self._situations)
        else:
            situations = filter(None, map(self._situation_of.get, students))
            # The members of a team share one situation, and its cases are made only once.
            cases = self._cases_by_student({id(situation): situation for situation in situations}.values())
        self.cases |= cases
        return list(cases)

    def new_facts(self, week: str, folder: str) -> Iterator[Fact]:
        """What was seen here for the first time, and must be remembered for the grades to stay as they are."""
        for situation in self._situations:
            yield from situation.timeline.new_times
        for row, answer in self._new_marks.items():
            yield MarkSeen(week=week, folder=folder, row=row, answer=answer)

    def check_waivers(self) -> None:
        """Refuse a waiver that matches no test. The names of the tests are known only once some work is graded."""
        works = [version.work for sent in self._recorded.submissions.values() for version in sent.versions]
        graded = [work for work in works if work.score is not None]
        if not graded:
            return
        for pattern in self.terms.week.waive:
            if not any(pattern in work.waivers for work in graded):
                raise InputError(
                    f"The policy waives {pattern!r}, but no test of {self.about.name} has that name. "
                    "Write it as in the results, such as test_train.py::test_ties."
                )

    def _situations_of(self, teams: list[Team], now: datetime) -> list[Situation]:
        week = week_argument(self.about.name, self.about.weeks)
        timer = Timer(self.deadlines, week)
        timelines = [timer.timeline(team) for team in teams]
        unmatched = tuple(
            team.members[0].id
            for team, timeline in zip(teams, timelines, strict=True)
            if team.may_be_for_others and timeline.senders and not self._former.called(team.members[0].id)
        )
        collected = self.about.from_repositories
        return [
            Situation(
                self.terms,
                team,
                timeline,
                unfetched(team, timeline.deadline, week, now, is_collected=collected),
                week,
                now,
                unmatched,
            )
            for team, timeline in zip(teams, timelines, strict=True)
        ]

    def _doubted_newcomers(self) -> dict[str, str]:
        """Each student who may be a former member that has marks or adjustments, with that member's id."""
        formers = sorted(filter(None, map(self._former.called, self._students_with_entries())))
        return {person.id: former for former in formers for person in self._former.successors(former)}

    def _students_with_entries(self) -> set[str]:
        return {*self._marks.by_student, *self._overrides, *self.desk.subjects()}

    def _cases_by_student(self, situations: Iterable[Situation]) -> dict[str, StudentCase]:
        return {case.person.id: case for situation in situations for case in self._cases(situation)}

    def _cases(self, situation: Situation) -> Iterator[StudentCase]:
        team = situation.team
        works = [timed.version.work for chains in situation.timeline.senders for timed in chains[0]]
        marks = {person: self._marks_of(person, works) for person in team.members}
        for person in team.members:
            others = [other for other in team.members if other is not person]
            yield StudentCase(
                situation,
                self._known[person],
                marks=marks[person],
                group_marks=[mark for other in others for mark in marks[other]],
                questions=self._marks.questions | self.desk.marked_questions,
                overrides=[*self._overrides.get(person.id, ()), *self.desk.overrides(person.id)],
                reasons=self._reasons(person, team),
                viva=self.desk.viva(person.id),
            )

    def _reasons(self, person: Person, team: Team) -> list[Reason]:
        reasons = self.desk.reasons(person.id, [member.id for member in team.members])
        if former := self._doubted.get(person.id):
            reasons.append(because("may-be-former", former=former))
        return reasons

    def _marks_of(self, person: Person, works: list[Work]) -> list[Mark]:
        typed = [self._with_answer(person, mark, works) for mark in self._marks.by_student.get(person.id, ())]
        in_desk = self.desk.marks(person.id)
        for one, other, work in product(typed, in_desk, works):
            current = all(mark.answer == work.answer_id(mark.question) for mark in (one, other))
            if current and one.question in ("", other.question):
                raise InputError(
                    f"{person.id} has two marks for {other.question}: one in {one.line}, and one in {other.line}. "
                    "Remove the row, or undo that change in the desk's history."
                )
        return typed + in_desk

    def _with_answer(self, person: Person, mark: Mark, works: list[Work]) -> Mark:
        """A row that does not say which text it marks is for the newest text when the row was first read."""
        if mark.answer:
            return mark
        rows = [text_id(repr((id_.value, mark.question, mark.points, mark.comment))) for id_ in person.ids]
        answer = next(filter(None, map(self._recorded.marked.get, rows)), "")
        if not answer and works:
            answer = works[-1].answer_id(mark.question)
            if works[-1].run:
                self._new_marks[rows[0]] = answer
        return replace(mark, answer=answer)

    def _remarks(self) -> Iterator[str]:
        about = self.about
        for kind in ("policy", "marks", "overrides"):
            for file in about.sources.passed_over(kind):
                yield f"{file.path} is not used, because --{kind} names another."
        if about.questions and self.terms.week.written_points is None:
            yield (
                f"{about.name} has written questions worth {sum(about.questions.values()):g} points, and they are "
                "not counted. Set the week's `written_points` in policy.yaml to count them, or to 0 to leave them out."
            )
        unused = self._students_with_entries() - self.cases.keys()
        if unused and about.whole_class:
            yield (
                f"There are marks, overrides or adjustments for {', '.join(sorted(unused))}, and nobody here has "
                "that id. They count again once the roster has it."
            )


def _students(teams: list[Team], known: Mapping[Person, Person], former: Former) -> Students:
    """Marks and overrides may also name a student by their submission, as `results/` does."""
    names: dict[Person, list[Id]] = {}
    for team in teams:
        for sent in team.sent:
            if len(sent.by) == 1:
                names.setdefault(sent.by[0], []).append(Id("own", sent.submissions.name))
    people = [
        replace(identified, ids=(*identified.ids, *names.get(person, ())))
        for person, identified in known.items()
    ]
    return Students(people, former.directory)
