"""A week's gradebook in memory, with indexes, so that a page costs the same in a class of any size."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from heapq import nsmallest
from pathlib import Path

from autograder.staff.authoring.rubrics import Guide, guides
from autograder.staff.gradebook.book import Row
from autograder.staff.gradebook.marks import Mark
from autograder.staff.gradebook.work import text_id
from autograder.staff.lms.models import Person
from autograder.staff.record.desk_log import Event, Log, Slot
from autograder.staff.workflows.opening import Opened
from autograder.staff.workflows.results_folders import is_current
from autograder.staff.workflows.term import Term
from autograder.trusted.course import Week

EMPTY = text_id("")
_COMMENTS_OFFERED = 30
_EVENTS_SEARCHED = 500  # for comments to offer


def short_id(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:12]


@dataclass
class ProblemGroup:
    """The students who share a concern or a finding, by their keys."""

    text: str
    exercise: str = ""
    holds: bool = False  # it prevents a grade
    cost: float = 0  # of a finding, for all of them together
    members: set[str] = field(default_factory=set)


@dataclass
class Section:
    everyone: set[str] = field(default_factory=set)
    flagged: set[str] = field(default_factory=set)
    scores: dict[str, float] = field(default_factory=dict)
    tested: dict[str, float] = field(default_factory=dict)  # the points for the exercises
    groups: dict[str, ProblemGroup] = field(default_factory=dict)
    queue: list[str] = field(default_factory=list)  # those whose answers are marked; a group is there once
    places: dict[str, int] = field(default_factory=dict)
    unmarked: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by question


class WeekView:
    """A week as the desk shows it. Pages name a student by a key, which does not show who they are."""

    def __init__(self, term: Term, opened: Opened) -> None:
        self.term = term
        self.results = term.results(*opened)
        self._cases = self.results.cases
        self.grades = term.grades([self.results])
        self.about = self._cases.about
        self.log = Log(term.record, opened.folder.week)
        self.book = self.grades.book(self.results)
        self.history = self.results.contents.grade_changes
        self._cases.check_waivers()
        term.remember(self.results)
        self.is_written = is_current(self.results, self.book)
        self.not_written = ""  # why the files could not be written
        self._place_of = {row.student: place for place, row in enumerate(self.book.rows)}
        self.key_of = {row.student: short_id(self.about.name, row.student) for row in self.book.rows}
        self._students = {key: student for student, key in self.key_of.items()}
        self.searchable = {self.key_of[row.student]: row.label.casefold() for row in self.book.rows}
        self.sections: dict[str, Section] = defaultdict(Section, {"": Section()})  # "" is the whole class
        self.empty: dict[str, set[str]] = {question: set() for question in self.about.questions}
        self._fill_queues()
        for row in self.book.rows:
            self._index(row, present=True)

    def _fill_queues(self) -> None:
        """A group's answers are marked once, under its first member."""
        firsts = {
            row.work.id: row for row in reversed(self.book.rows) if row.work and row.work.score is not None
        }
        for key in sorted(self.key_of[row.student] for row in firsts.values()):
            for section in self._sections_of(self.row(key)):
                section.places[key] = len(section.queue)
                section.queue.append(key)

    @cached_property
    def week(self) -> Week:
        return self.term.course.week(self.about.name)

    @cached_property
    def guides(self) -> dict[str, Guide]:
        return guides(self.week)

    def files(self) -> list[Path]:
        """The instructor's files that these grades are made from."""
        return [
            path
            for results in (self.results, *self.grades.others)
            for path in results.cases.about.sources.paths()
        ]

    def clock(self, time: datetime) -> str:
        """On the course's clock, or else on this machine's."""
        policy = self.book.terms.policy
        return f"{policy.local(time) if policy.timezone else time.astimezone():%Y-%m-%d %H:%M}"

    def catch_up(self) -> set[str]:
        """Take in the desk's new events, also those that change slip days in another week. Gives whose rows changed."""
        people: list[Person] = []
        for results in (self.results, *self.grades.others):
            cases = results.cases
            if events := Log(self.term.record, results.folder.week).since(cases.desk.last):
                people += [cases.cases[student].person for student in cases.apply(events)]
        changed = set()
        for student in self.grades.gradebooks.students(self._cases, people) & self._place_of.keys():
            old = self.book.rows[self._place_of[student]]
            new = self.grades.gradebooks.row(self._cases, student)
            self.book.rows[self._place_of[student]] = new
            self._index(old, present=False)
            self._index(new, present=True)
            if old.grade != new.grade:
                changed.add(student)
        self.is_written = self.is_written and not changed
        return changed

    def touched_by(self, slots: Iterable[Slot]) -> set[str]:
        """The students whose grade or feedback a change of these slots can alter."""
        students: set[str] = set()
        for slot in slots:
            if slot.kind == "rubric":
                return set(self.key_of)
            if student := self._cases.desk.owner(slot):
                is_shared = slot.kind in ("mark", "comment") and student in self._cases.cases
                students.update(self._cases.members(student) if is_shared else [student])
        return students & self.key_of.keys()

    def key_at(self, slot: Slot) -> str | None:
        return self.key_of.get(self._cases.desk.owner(slot))

    def _sections_of(self, row: Row) -> list[Section]:
        return [self.sections[name] for name in {"", row.section}]

    def _groups(self, row: Row) -> Iterator[tuple[ProblemGroup, float]]:
        for reason in row.to_look_at:
            yield ProblemGroup(str(reason), holds=reason.role == "hold" and row.grade.score is None), 0
        if row.work:
            for finding in row.work.findings:
                yield ProblemGroup(finding.topic, finding.exercise), finding.cost

    def _index(self, row: Row, *, present: bool) -> None:
        """Add the row to every index that it belongs in. With `present` false, take it out of them all."""
        key = self.key_of[row.student]

        def set_membership(members: set[str], belongs: object = True) -> None:
            if present and belongs:
                members.add(key)
            else:
                members.discard(key)

        is_unmarked = {question: not self.mark(row, question) for question in self.about.questions}
        for section in self._sections_of(row):
            set_membership(section.everyone)
            set_membership(section.flagged, row.to_look_at)
            section.scores.pop(key, None)
            section.tested.pop(key, None)
            if present and row.grade.score is not None:
                section.scores[key] = row.grade.score
            if present and row.grade.exercises:
                section.tested[key] = sum(row.grade.exercises.values())
            for new, cost in self._groups(row):
                name = short_id(new.exercise, new.text)
                group = section.groups.setdefault(name, new)
                set_membership(group.members)
                group.cost += cost if present else -cost
                if not group.members:
                    del section.groups[name]
            if key in section.places:
                for question in self.about.questions:
                    set_membership(section.unmarked[question], is_unmarked[question])
        if row.work and key in self.sections[""].places:
            for question in self.about.questions:
                is_empty = row.work.answer_id(question) == EMPTY and not row.work.may_lack_answers
                set_membership(self.empty[question], is_unmarked[question] and is_empty)

    def desk_mark(self, row: Row, question: str) -> Event | None:
        """The latest event for the answer, from the student or else from their group."""
        members = self._cases.members(row.student)
        events = (self._cases.desk.slots("mark", member).get(question) for member in members)
        return max(filter(None, events), key=lambda event: event.id, default=None)

    def mark(self, row: Row, question: str) -> Mark | None:
        """The answer's mark, also if marks do not count in this week."""
        if mark := row.grade.marks.get(question) or row.grade.marks.get(""):
            return mark
        event = self.desk_mark(row, question)
        mark = self._cases.desk.mark_of(event) if event else None
        return mark if mark and row.work and mark.answer == row.work.answer_id(question) else None

    def rubric(self, question: str) -> dict[str, Event]:
        """The latest event of each item, also of those that were removed."""
        return self._cases.desk.slots("rubric", question)

    def marks_with(self, question: str) -> dict[str, list[Event]]:
        """For each item of the rubric, the marks that have it."""
        marks: dict[str, list[Event]] = {}
        for key in self.sections[""].queue:
            event = self.desk_mark(self.row(key), question)
            if event and event.value:
                for item in event.value["items"]:
                    marks.setdefault(item, []).append(event)
        return marks

    def line_comments(self, row: Row) -> list[Event]:
        members = self._cases.members(row.student)
        events = (event for member in members for event in self._cases.desk.slots("comment", member).values())
        return [event for event in events if event.value]

    def adjustments(self, row: Row) -> list[Event]:
        """An adjustment of no points is shown as a comment."""
        return [event for event in self._cases.desk.slots("adjustment", row.student).values() if event.value]

    def drawn_for_viva(self) -> set[str]:
        sheets = (
            (key, self._cases.desk.slots("viva", student).get("sheet"))
            for student, key in self.key_of.items()
        )
        return {key for key, event in sheets if event and event.value}

    def events(self, row: Row) -> list[Event]:
        """All that was done to the student, and the marks and comments of their group. The latest is first."""
        ids = {identifier.value for identifier in row.person.ids} | set(self._cases.members(row.student))
        events = (event for subject in ids for event in self.log.about(subject))
        return sorted(
            (event for event in events if row.student in self.touched_by([event.slot])), reverse=True
        )

    def used_comments(self, kind: str, question: str = "") -> list[str]:
        """Recent texts of this kind, to be used again."""
        field_name = {"mark": "comment", "comment": "text", "adjustment": "reason"}[kind]
        events = (
            event for event in self.log.recent(_EVENTS_SEARCHED) if event.slot.kind == kind and event.value
        )
        texts = (
            event.value[field_name] for event in events if event.value and question in ("", event.slot.key)
        )
        return list(dict.fromkeys(filter(None, texts)))[:_COMMENTS_OFFERED]

    def row(self, key: str) -> Row:
        """Raises KeyError for a key that nobody has."""
        return self.book.rows[self._place_of[self._students[key]]]

    def rows(self, keys: Collection[str], start: int, count: int, *, anonymous: bool) -> list[Row]:
        """One page of these students. With `anonymous` they are sorted by key, as the order of ids identifies them."""
        order = None if anonymous else self._students.__getitem__
        return [self.row(key) for key in nsmallest(start + count, keys, key=order)[start:]]
