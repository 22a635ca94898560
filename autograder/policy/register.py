"""Every student of one week: whose submission counts for them, and what the instructor's files add to it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import InputError
from ..intake.submission import LmsRecord
from .adjustments import Adjustment, read_marks, read_overrides
from .lateness import Deadlines, Lateness
from .roster import Directory, Person, is_worksheet, name_key, people_in, read_people
from .settings import Sources, read_policy, week_policy
from .sheets import plain


@dataclass
class Seat:
    person: Person
    student: str  # the id in reports: that of their own submission, or else the roster's
    submission: str | None = None
    lateness: Lateness = Lateness()
    marks: list[Adjustment] = field(default_factory=list)
    override: Adjustment | None = None
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)


class Register:
    """Making one checks all the files, so a fault in them shows before any grading."""

    def __init__(
        self,
        sources: Sources,
        week: str,
        weeks: dict[str, str],
        max_score: float,
        records: Mapping[str, LmsRecord],
    ) -> None:
        self._policy = policy = read_policy(sources)
        self.rules = week_policy(policy, sources.path("policy"), week, weeks)
        self.max_score = max_score + self.rules.written_points
        self._sheet = read_people(path) if (path := sources.path("roster")) else None
        self._roster = people_in(self._sheet) if self._sheet else Directory([])
        try:
            due = policy.moment(self.rules.due) if self.rules.due else None
        except ValueError as error:
            raise InputError(f"{sources.path('policy')}: the due date of {week}: {error}") from None
        deadlines = Deadlines(policy, due, self._sheet, self._roster.people, week, weeks)
        self._groups: dict[str, list[Person]] = {}
        for person in self._roster.people:
            if plain(person.group):
                self._groups.setdefault(plain(person.group), []).append(person)
        seats = self._seat(records)
        for person, seat in seats.items():
            if seat.submission is not None:
                seat.lateness = deadlines.of(
                    records[seat.submission], self._groups.get(plain(person.group), [person])
                )
        everyone = Directory(Person(s.student, (s.student, *person.ids)) for person, s in seats.items())
        self.seats = {seat.student: seat for seat in seats.values()}
        if path := sources.path("marks"):
            marks = read_marks(
                path, everyone, week, weeks, shared=not sources.marks, most=self.rules.written_points
            )
            for person, own in marks.items():
                self.seats[person.id].marks = own
            for members in self._groups.values():
                given = next(filter(None, (seats[member].marks for member in members)), [])
                for member in members:
                    seats[member].marks = seats[member].marks or given
        if path := sources.path("overrides"):
            overrides = read_overrides(
                path, everyone, week, weeks, shared=not sources.overrides, most=self.max_score
            )
            for person, override in overrides.items():
                self.seats[person.id].override = override

    def _owners(self, student: str, record: LmsRecord, namesakes: int) -> list[Person]:
        roster, sheet = self._roster, self._sheet
        # In the LMS's own list its id is the only one that counts: another column may hold the same number.
        own_list = sheet and (
            is_worksheet(sheet)
            if record.lms == "moodle"
            else record.lms == "canvas" and sheet.column("sis login id") is not None
        )
        if record.lms == "moodle" and plain(record.name) in self._groups:  # the number is the team's
            return self._groups[plain(record.name)]
        person = roster.find(student, main_only=bool(own_list)) or (
            roster.find(record.email) if record.email else None
        )
        # Brightspace's numbers are in no gradebook, and Moodle's differ from one assignment to the next.
        if not person and record.lms in ("brightspace", "moodle") and not own_list and namesakes == 1:
            person = roster.named(record.name)
        if not person and not record.lms:  # a clone is called assignment-login
            parts = student.split("-")
            person = next(
                filter(None, (roster.find("-".join(parts[i:])) for i in range(1, len(parts)))), None
            )
        return [person] if person else self._groups.get(plain(student), [])

    def _seat(self, records: Mapping[str, LmsRecord]) -> dict[Person, Seat]:
        seats = {person: Seat(person, person.id) for person in self._roster.people}
        namesakes = Counter(name_key(record.name) for record in records.values())
        # Whoever is on the roster under exactly this id comes first.
        for student, record in sorted(
            records.items(), key=lambda pair: (not self._is_exact(pair[0]), pair[0])
        ):
            owners = [
                p
                for p in self._owners(student, record, namesakes[name_key(record.name)])
                if seats[p].submission is None
            ]
            for person in owners:
                seats[person].submission = student
                seats[person].student = student if len(owners) == 1 else person.id
            if not owners:
                person = Person(
                    student, tuple(filter(None, (student, record.email))), record.name, record.email
                )
                seats[person] = Seat(person, student, student)
                seats[person].concerns += (
                    ["Not on the roster, or a second submission."] if self._sheet else []
                )
        for members in self._groups.values():
            handed_in = sorted({name for member in members if (name := seats[member].submission) is not None})
            for member in members if handed_in else ():
                seats[member].submission = max(handed_in, key=lambda name: records[name].submitted)
                seats[member].notes.append(f"One grade for the group {member.group}.")
                if len(handed_in) > 1:
                    seats[member].concerns.append(
                        f"The group handed in {', '.join(handed_in)}; {seats[member].submission} counts."
                    )
        if clashes := [
            name for name, count in Counter(seat.student for seat in seats.values()).items() if count > 1
        ]:
            raise InputError(f"{clashes[0]} is one student's id on the roster and another's in the download.")
        status = self._sheet.column("status") if self._sheet else None
        for person, seat in seats.items():
            if person.line and seat.submission and "draft" in person.line[status].lower():
                seat.concerns.append("The LMS has this as a draft.")
        return seats

    def _is_exact(self, student: str) -> bool:
        person = self._roster.find(student)
        return person is not None and person.id == student

    def penalty(self, seat: Seat) -> float:
        return min(self._policy.late_percent_most, seat.lateness.days * self._policy.late_percent_per_day)

    def final(self, seat: Seat, earned: float | None) -> float | None:
        """None while there is no grade: nothing was graded, or written answers still wait for their marks."""
        if seat.override:
            return seat.override.points
        if earned is None or (self.rules.written_points and not seat.marks):
            return None
        total = earned + sum(mark.points for mark in seat.marks)
        return (
            math.floor(total * (100 - self.penalty(seat)) + 1e-6) / 100
            if self.penalty(seat)
            else round(total, 6)
        )
